#pragma once

// Decides how each mechanism is solved, from nothing but that mechanism.
//
// - A tree whose masses and lengths floats can hold is swept, in a lane beside others like it.
// - Any other is a sparse matrix of doubles.
// - One whose matrix would fill in too much, as a large net's does, is refused. The caller then
// adds
//   its joints one by one.
//
// Every order in here follows from that of the joints' ids.

#include <span>

#include "dynamics/joints/batch.hpp"

namespace plumb::dynamics {

class Mechanisms {
 public:
  /// `blocks` count as for `BlockMatrices`.
  void reserve(std::size_t joints, std::size_t bodies, std::size_t blocks);
  void begin(std::size_t joints, std::size_t bodies);

  /// Writes `joints`, which are in the order of their ids, to `place` in that of solving. They must
  /// stay there until the step is solved. Of `form` it takes `has_contacts` and `in_net`. Returns
  /// null for a net.
  Mechanism* add(const SolverView& view, std::span<const JointConstraint> joints,
                 JointConstraint* place, MechanismForm form);

  BlockMatrices& matrices() { return matrices_; }
  std::size_t block_room() const { return matrices_.room(); }

 private:
  /// A dynamic body of the mechanism that is being added.
  struct Node {
    std::uint32_t index;   ///< In the view.
    std::uint32_t degree;  ///< Of the joints that are left, as is the next.
    std::uint32_t
        places;  ///< Those of its joints, combined by XOR: the last one's is what is left.
    std::uint32_t link;
    float mass;   ///< With all that hangs on it.
    float reach;  ///< From its centre to the farthest point at which that mass can resist its
                  ///< turning.
  };

  /// Returns whether any has a locked axis.
  bool find_nodes(const SolverView& view, std::span<const JointConstraint> joints);
  /// Orders the joints from the leaves to the root. Returns whether floats will do.
  bool order_tree(const SolverView& view, std::span<const JointConstraint> joints,
                  const Mechanism& mechanism);
  void number_links(const SolverView& view, const Mechanism& mechanism);
  bool order_matrix(const SolverView& view, Mechanism& mechanism);

  Buffer<Mechanism> mechanisms_;
  Buffer<JointShape> shapes_;
  Buffer<Node> nodes_;
  Buffer<Slot> node_of_;  ///< By index in the view. All `no_slot` between mechanisms.
  BlockMatrices matrices_;
};

}  // namespace plumb::dynamics
