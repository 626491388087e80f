#pragma once

#include <span>

#include "base/team.hpp"
#include "dynamics/islands.hpp"
#include "dynamics/joints/mechanisms.hpp"
#include "dynamics/kernels.hpp"
#include "state/tables.hpp"

namespace plumb::dynamics {

/// What a group's joints take, beyond what their count tells.
struct JointRoom {
  std::size_t row_bytes = 0;
  std::size_t direct_joints = 0;
  std::size_t blocks = 0;
  std::size_t supports = 0;

  void include(const JointRoom& other);
};

/// The joints' part in solving one group of islands.
class JointSolver {
 public:
  /// Makes room for any group up to this size.
  void reserve(std::size_t joints, std::size_t bodies, const JointRoom& room);
  /// The most that any group has taken.
  JointRoom room() const {
    return {most_row_bytes_, mechanisms_.joint_room(), mechanisms_.block_room(),
            mechanisms_.support_room()};
  }

  /// Chooses a solver for each mechanism, and puts the joints in the order of solving. Each side
  /// that is not dynamic gets a place in the view, as a body that nothing can push.
  void plan(Tables& tables, const Kernels& kernels, const SolverView& view,
            const IslandGroup& group);

  /// Lets mechanisms take part in a prepared batch of contacts against fixed bodies.
  void add_supports(const SolverView& view, const ContactKernels& kernels,
                    const ContactBatch& batch);

  void run(const SolverView& view, JointStage stage, Team& team);

  /// Takes the kinematic sides through a substep.
  void advance_carriers(const SolverView& view) const;

 private:
  /// The batches of one colour.
  struct Run {
    const JointKernels* kernels;
    std::uint32_t first_batch;
    std::uint32_t batch_count;
    bool in_sequence;  ///< Overflow: its joints may share bodies.
  };

  /// A kinematic side that moves, and how far it does in a substep.
  struct Carrier {
    std::uint32_t index;
    Vec3 shift;
    Quat turn;
  };

  /// A body. The one that is its own parent stands for its mechanism.
  struct Member {
    Slot parent;
    std::uint32_t joint_count;  ///< Of the mechanism; then where its next one goes.
    std::uint32_t body_count;
    bool has_contacts;     ///< Of the mechanism.
    std::uint32_t degree;  ///< Of the body, as is the next. Only chains count them.
    std::uint32_t places;  ///< Those of its joints in their mechanism, combined by XOR.
  };

  /// A mechanism's part of `unsorted_`.
  struct Chain {
    std::uint32_t first;
    std::uint32_t length;
    std::uint32_t end_joint;  ///< At the end that is fixed, if one is.
  };

  void group_by_mechanism(const SolverView& view, const IslandGroup& group);
  /// Where to start along these joints, if they are a chain that its kernel can take; or `no_slot`.
  Slot end_of_even_chain(const Tables& tables, const SolverView& view,
                         std::span<const JointConstraint> joints);
  /// Gives each mechanism to a direct solver if one will take it. Returns the joints that are left.
  std::span<JointConstraint> plan_mechanisms(const Tables& tables, const SolverView& view,
                                             const IslandGroup& group);
  void plan_chains(const SolverView& view, JointConstraint* joints);
  void run_colors(const SolverView& view, JointPass JointKernels::* pass, Team& team);
  void sort(const Joints& tables, std::span<JointConstraint> joints);
  void place_fixed_sides(const Tables& tables, const SolverView& view,
                         std::span<JointConstraint> joints);
  void plan_batches(const Kernels& kernels, std::span<JointConstraint> joints);

  Buffer<JointConstraint> unsorted_;
  Buffer<JointBatch> batches_;
  Buffer<Run> runs_;
  Buffer<Carrier> carriers_;
  Buffer<std::byte> rows_;
  std::size_t row_bytes_ = 0;
  std::size_t most_row_bytes_ = 0;
  Buffer<Member> members_;
  Buffer<Slot> node_of_;
  Buffer<Chain> chains_;
  Buffer<ChainBatch> chain_batches_;
  const JointKernels* chain_kernels_ = nullptr;
  MechanismSolver mechanisms_;
};

/// After the solve: restarts the wait for sleep of the joints that are busy.
void keep_busy_awake(Tables& tables, std::span<const JointConstraint> joints);

}  // namespace plumb::dynamics
