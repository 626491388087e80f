#pragma once

// The solve of one mechanism of any form, in doubles. With masses M, rows J and their weights w,
// the change of velocity Δ solves
//
//   (M + Jᵀ w J) Δ = Jᵀ (base + w × lack).
//
// That matrix has a block for each body and one for each two that are jointed, as in David Baraff's
// "Linear-time dynamics using Lagrange multipliers" (1996). It is positive definite whatever the
// rows, so those of a loop may repeat each other. A held axis is a row whose weight is hundreds of
// times the mass of the whole mechanism, and doubles have the digits for it.
//
// All lanes must hold the same mechanism.

#include "dynamics/joints/parts.hpp"

namespace plumb::dynamics {

template <class L>
class SparseSolve {
  using Wide = Vector3<double>;
  using Joint = MechanismJoint<L>;

 public:
  SparseSolve(MechanismParts<L>& parts, BlockMatrices& matrices)
      : parts_(parts), matrices_(matrices), matrix_(parts.first->matrix) {}

  void factor() {
    matrices_.clear_blocks(matrix_);
    for (const Link<L>& link : parts_.links) {
      const double m = only(link.mass + link.added_mass);
      const Wide d = only(link.inertia.diagonal) + splat(only(link.added_inertia));
      const Wide x = only(link.inertia.mixed);
      Block& block = node_of(link)->diagonal;
      // Only what is on or above the diagonal is read.
      block = {{{{m}},
                {{0, m}},
                {{0, 0, m}},
                {{0, 0, 0, d.x, x.z, x.y}},
                {{0, 0, 0, 0, d.y, x.x}},
                {{0, 0, 0, 0, 0, d.z}}}};
      for (const Support<L>& support : link) {
        const Six row = only(support.row);
        Six weighted{};
        weighted.add(row, only(support.weight()));
        block.add_products(&weighted, &row, 1);
      }
    }
    for (Joint& joint : parts_.joints) add_to_matrix(joint);
    matrices_.factor(matrix_);
  }

  /// Sets the links' changes, the joints' impulses and the free axes' excesses.
  void solve() {
    for (const Link<L>& link : parts_.links) {
      Six& load = node_of(link)->value = only(link.lag());
      for (const Support<L>& support : link)
        load.add(only(support.row), only(support.first_impulse()));
    }
    for (Joint& joint : parts_.joints) {
      Wide impulse[2];
      find_impulse(joint, {}, {}, impulse);
      for (const int side : {0, 1}) {
        BlockMatrices::Node* node = node_of(*joint.link[side]);
        if (node == nullptr) continue;
        node->value.add(joined(impulse[0], impulse[1] + cross(only(joint.arm[side]), impulse[0])),
                        side == 0 ? -1 : 1);
      }
    }
    matrices_.solve(matrix_);
    for (Link<L>& link : parts_.links) {
      const Six& change = node_of(link)->value;
      link.change = {narrowed(linear_part(change)), narrowed(angular_part(change))};
    }
    for (Joint& joint : parts_.joints) {
      Wide change[2] = {};
      for (const int side : {0, 1}) {
        const BlockMatrices::Node* node = node_of(*joint.link[side]);
        if (node == nullptr) continue;
        const Wide spin = angular_part(node->value);
        const double sign = side == 0 ? -1 : 1;
        change[0] += (linear_part(node->value) + cross(spin, only(joint.arm[side]))) * sign;
        change[1] += spin * sign;
      }
      Wide impulse[2];
      find_impulse(joint, change[0], change[1], impulse);
      joint.impulse = {narrowed(impulse[0]), narrowed(impulse[1])};
    }
  }

 private:
  /// It acts along its direction where the arms end, or about it.
  struct Row {
    Wide direction;
    bool turns;
    double weight;
    FreeAxis<L>* axis;  ///< Null if it is held.
  };

  PLUMB_INLINE static double only(const L& value) {
    float lanes[L::width];
    value.store(lanes);
    return lanes[0];
  }
  PLUMB_INLINE static Wide only(const Vector3<L>& v) { return {only(v.x), only(v.y), only(v.z)}; }
  PLUMB_INLINE static Six only(const Motion<L>& v) {
    return joined(only(v.linear), only(v.angular));
  }

  PLUMB_INLINE static L narrowed(double value) {
    return __builtin_fabs(value) < 1e30 ? static_cast<float>(value) : 0.0f;
  }
  PLUMB_INLINE static Vector3<L> narrowed(const Wide& v) {
    return {narrowed(v.x), narrowed(v.y), narrowed(v.z)};
  }

  std::uint32_t number_of(const Link<L>& link) const {
    return matrix_.first_node + static_cast<std::uint32_t>(&link - parts_.links.data());
  }
  /// Null if it is not dynamic.
  BlockMatrices::Node* node_of(const Link<L>& link) const {
    return number_of(link) < matrix_.end_node ? &matrices_.node(number_of(link)) : nullptr;
  }

  // A row that locks leave nothing to do would only report a load that is not there.
  bool is_mobile(const Joint& joint, const Row& row) const {
    const auto is_left = [](const Wide& part, unsigned frozen) {
      const Wide left{(frozen & 1U) != 0 ? 0 : part.x, (frozen & 2U) != 0 ? 0 : part.y,
                      (frozen & 4U) != 0 ? 0 : part.z};
      return dot(left, left) > dot(part, part) * tuning::least_joint_mobility;
    };
    for (const int side : {0, 1}) {
      const BlockMatrices::Node* node = node_of(*joint.link[side]);
      if (node == nullptr) continue;
      if (node->frozen == 0 || (!row.turns && is_left(row.direction, node->frozen))) return true;
      const Wide lever = row.turns ? row.direction : cross(only(joint.arm[side]), row.direction);
      if (is_left(lever, node->frozen >> 3U)) return true;
    }
    return false;
  }

  /// Returns how many it wrote.
  int list_rows(Joint& joint, Row (&rows)[6]) const {
    int count = 0;
    for (FreeAxis<L>& axis : joint.axes())
      rows[count++] = {only(axis.direction), axis.turns, only(axis.weight), &axis};
    for (const bool turns : {false, true}) {
      const std::size_t free = turns == joint.slides() ? 0 : joint.axes().size();
      if (free == 3 || (turns && joint.swivels)) continue;
      const double weight = only(parts_.scale.held_weight[turns ? 1 : 0]);
      Wide held[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
      if (free == 1) {
        held[1] = only(perpendicular(joint.axes()[0].direction));
        held[2] = cross(rows[0].direction, held[1]);
      }
      for (std::size_t number = free; number < 3; ++number)
        rows[count++] = {held[number], turns, weight, nullptr};
    }
    return count;
  }

  void add_to_matrix(Joint& joint) {
    Row rows[6];
    Matrix3<double> weights[2] = {};
    for (const Row& row : std::span(rows, list_rows(joint, rows))) {
      if (row.weight == 0 || !is_mobile(joint, row)) continue;
      const Wide weighted = row.direction * row.weight;
      Matrix3<double>& sum = weights[row.turns];
      sum.x += weighted * row.direction.x;
      sum.y += weighted * row.direction.y;
      sum.z += weighted * row.direction.z;
    }
    const Wide arm[2] = {only(joint.arm[0]), only(joint.arm[1])};
    for (const int side : {0, 1}) {
      if (BlockMatrices::Node* node = node_of(*joint.link[side]))
        node->diagonal.add_coupling(weights, arm[side], arm[side], 1);
    }
    if (joint.shape.edge == no_slot) return;
    const int first =
        matrices_.before(number_of(*joint.link[0]), number_of(*joint.link[1])) ? 0 : 1;
    matrices_.block(joint.shape.edge).add_coupling(weights, arm[first], arm[1 - first], -1);
  }

  /// The linear and the angular impulse on B, and the excesses, if B's velocity against A's changes
  /// by this much.
  void find_impulse(Joint& joint, const Wide& velocity, const Wide& spin,
                    Wide (&impulse)[2]) const {
    const Wide beyond[2] = {velocity - only(joint.lack.linear),
                            joint.swivels ? Wide{} : spin - only(joint.lack.angular)};
    impulse[0] = impulse[1] = {};
    Row rows[6];
    for (const Row& row : std::span(rows, list_rows(joint, rows))) {
      const bool acts = is_mobile(joint, row);
      const double excess = acts ? dot(row.direction, beyond[row.turns]) : 0;
      const double base = acts && row.axis != nullptr ? only(row.axis->base) : 0;
      if (row.axis != nullptr) row.axis->excess = narrowed(excess);
      impulse[row.turns] += row.direction * (base - row.weight * excess);
    }
  }

  MechanismParts<L>& parts_;
  BlockMatrices& matrices_;
  const BlockMatrices::Matrix& matrix_;
};

}  // namespace plumb::dynamics
