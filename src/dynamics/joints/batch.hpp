#pragma once

// What the joints' kernel is handed. Like `SolverView`, it is plain pointers and arrays.

#include "dynamics/joints/block_matrix.hpp"
#include "dynamics/solver/solver_data.hpp"

namespace plumb::dynamics {

/// A joint's place in its mechanism. The dynamic links are numbered first, and then the others.
struct JointShape {
  std::uint32_t link[2];
  std::uint32_t edge;  ///< Of the sparse matrix, if there is one and both links are dynamic.
  JointLayout layout;
  std::uint8_t child;  ///< In a tree, the side that is away from the root. Its link is numbered as
                       ///< the joint is.
  std::uint16_t unused = 0;
};

/// How a mechanism is solved. Those with equal forms and equal shapes can share a batch.
struct MechanismForm {
  std::uint32_t joint_count = 0;
  std::uint32_t link_count = 0;  ///< The dynamic ones.
  std::uint32_t fixed_count = 0;
  bool is_sparse : 1 =
      false;                  ///< Otherwise it is a tree, with its joints in order from the leaves.
  bool has_loop : 1 = false;  ///< A lock counts as one.
  bool has_weights : 1 = false;  ///< It is sparse, or has a limit or a drive.
  bool has_contacts : 1 = false;
  bool has_cone : 1 = false;
  bool may_wobble : 1 = false;  ///< More than one of its joints can move.
  bool in_net : 1 = false;      ///< It is one joint of a net, and shares its bodies with others.

  friend bool operator==(const MechanismForm&, const MechanismForm&) = default;
};

struct Mechanism {
  MechanismForm form;
  JointConstraint* joints;
  JointShape* shapes;
  BlockMatrices::Matrix matrix;
};

/// Mechanisms that are alike, one to a lane. Spare lanes repeat the first.
struct MechanismBatch {
  const Mechanism* mechanisms[16];
  std::size_t rows_offset;
};

/// A body's part of `MechanismSpace::points`.
struct Footing {
  std::uint32_t first;
  std::uint32_t count;
};

/// What all batches of a group share.
struct MechanismSpace {
  std::byte* rows;
  BlockMatrices* matrices;
  const Footing* footings;  ///< By the body's index in the view.
  const SupportPoint* points;
};

}  // namespace plumb::dynamics
