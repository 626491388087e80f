#pragma once

// The solve of a tree in linear time, by Roy Featherstone's articulated-body algorithm, for
// impulses and in world axes.
//
// A link moves as its parent does, plus what their joint lacks, plus whatever it likes along the
// joint's free axes. So held axes hold exactly, and rounding can only make a mass a little wrong:
// floats are enough for most trees.
//
// Factoring goes from the leaves to the root. A link's *articulated inertia* I is its own plus what
// its children pass on. A free axis s with weight w lets go of what moves along it, so the link
// passes on I − (I s)(I s)ᵀ / (s · I s + w). A solve carries the links' loads to the root in the
// same way, and then the changes of velocity back out.
//
// Each link is measured at the anchor of its joint towards the root. A joint that swivels then
// passes on a mass alone, in one step for its three axes, and that makes chains cheap.

#include "dynamics/joints/parts.hpp"

namespace plumb::dynamics {

template <class L>
class TreeSolve {
  using Vector = Vector3<L>;
  using Joint = MechanismJoint<L>;
  using Axis = FreeAxis<L>;

 public:
  static void factor(MechanismParts<L>& parts) {
    for (Link<L>& link : parts.links) begin_inertia(link, anchor_of(parts, link));
    for (Joint& joint : parts.joints) {
      SpatialInertia<L>& own = child_of(joint).articulated;
      Link<L>& parent = parent_of(joint);
      const bool passes_on = &parent < parts.fixed_links.data();
      if (joint.swivels) swivel(own, joint.pivot, joint.carry);
      if (!joint.axes().empty() || !joint.swivels) {
        factor_axes(joint, passes_on ? &parent : nullptr, offset_of(parts, joint));
      } else if (passes_on) {
        pass_on<false>(own, offset_of(parts, joint), parent.articulated);
      }
    }
  }

  /// Sets the links' changes, the joints' impulses and the free axes' excesses.
  static void solve(MechanismParts<L>& parts) {
    for (Link<L>& link : parts.links) begin_load(parts, link);
    for (Joint& joint : parts.joints) {
      const Motion<L> passed = pass_load(joint);
      Link<L>& parent = parent_of(joint);
      if (&parent >= parts.fixed_links.data()) continue;
      parent.load.linear += passed.linear;
      parent.load.angular += passed.angular + cross(offset_of(parts, joint), passed.linear);
    }
    if (parts.links.size() > parts.joints.size()) solve_root(parts.links.back());
    for (std::size_t number = parts.joints.size(); number-- > 0;) follow(parts.joints[number]);
  }

 private:
  PLUMB_INLINE static Link<L>& child_of(const Joint& joint) {
    return *joint.link[joint.shape.child];
  }
  PLUMB_INLINE static Link<L>& parent_of(const Joint& joint) {
    return *joint.link[1 - joint.shape.child];
  }
  /// Turns what is of B against A into what is of the child against its parent, and back.
  PLUMB_INLINE static L sense_of(const Joint& joint) {
    return joint.shape.child == 1 ? 1.0f : -1.0f;
  }

  /// From the centre of mass. A root that is free is measured at that.
  PLUMB_INLINE static Vector anchor_of(const MechanismParts<L>& parts, const Link<L>& link) {
    const auto number = static_cast<std::size_t>(&link - parts.links.data());
    if (number >= parts.joints.size()) return {};
    return parts.joints[number].arm[parts.joints[number].shape.child];
  }

  /// From where the parent is measured to the joint.
  PLUMB_INLINE static Vector offset_of(const MechanismParts<L>& parts, const Joint& joint) {
    return joint.arm[1 - joint.shape.child] - anchor_of(parts, parent_of(joint));
  }

  /// An impulse at the centre of mass, as seen from the anchor.
  PLUMB_INLINE static Motion<L> about(const Vector& anchor, const Motion<L>& impulse) {
    return {impulse.linear, impulse.angular + cross(impulse.linear, anchor)};
  }

  PLUMB_INLINE static Factors3<L> factors_of(const Symmetric3<L>& matrix) {
    return Factors3<L>::of(matrix, trace(matrix) * L(matrix_noise));
  }

  PLUMB_INLINE static void begin_inertia(Link<L>& link, const Vector& anchor) {
    const L zero(0.0f);
    const L mass = link.mass + link.added_mass;
    const Vector moment = anchor * mass;
    const auto [squares, mixed] = outer(moment, anchor);
    const Vector across{squares.y + squares.z, squares.x + squares.z, squares.x + squares.y};
    link.articulated = {
        {splat(mass), {}},
        {{zero, moment.z, -moment.y}, {-moment.z, zero, moment.x}, {moment.y, -moment.x, zero}},
        {link.inertia.diagonal + splat(link.added_inertia) + across, link.inertia.mixed - mixed}};
    for (const Support<L>& support : link) {
      const L weight = support.weight();
      if (!any(weight > zero)) continue;
      const Motion<L> row = about(anchor, support.row);
      link.articulated.add_product(row * weight, row);
    }
  }

  /// Leaves in `linear` the mass that is felt at the anchor of a link that may turn as it likes.
  /// For each unit of velocity there, it then turns by minus `carry`.
  PLUMB_INLINE static void swivel(SpatialInertia<L>& inertia, Factors3<L>& pivot,
                                  Matrix3<L>& carry) {
    const Factors3<L> factors = factors_of(inertia.angular);
    const Matrix3<L> rows = transposed(inertia.coupling);
    const Matrix3<L> turns{factors.solve(rows.x), factors.solve(rows.y), factors.solve(rows.z)};
    inertia.linear.diagonal -=
        Vector{dot(rows.x, turns.x), dot(rows.y, turns.y), dot(rows.z, turns.z)};
    inertia.linear.mixed -=
        Vector{dot(rows.y, turns.z), dot(rows.x, turns.z), dot(rows.x, turns.y)};
    pivot = factors;
    carry = turns;
  }

  static void factor_axes(Joint& joint, Link<L>* parent, const Vector& offset) {
    SpatialInertia<L> rest = child_of(joint).articulated;
    if (joint.swivels) rest = {rest.linear, {}, {}};
    const L noise = trace(joint.slides() ? rest.linear : rest.angular) * L(matrix_noise);
    for (Axis& axis : joint.axes()) {
      const Vector& s = axis.direction;
      axis.effect = axis.turns ? Motion<L>{rest.coupling * s, rest.angular * s}
                               : Motion<L>{rest.linear * s, transposed_times(rest.coupling, s)};
      axis.inverse_pivot = inverse_or_zero(max(axis.along(axis.effect), noise) + axis.weight);
      rest.add_product(axis.effect * -axis.inverse_pivot, axis.effect);
    }
    if (parent != nullptr) pass_on<true>(rest, offset, parent->articulated);
  }

  /// Adds an inertia that acts at `offset`. Unless it `Turns`, only its linear part counts.
  template <bool Turns>
  PLUMB_INLINE static void pass_on(const SpatialInertia<L>& own, const Vector& offset,
                                   SpatialInertia<L>& sum) {
    const auto& [d, m] = own.linear;
    const Vector x{d.x, m.z, m.y};
    const Vector y{m.z, d.y, m.x};
    const Vector z{m.y, m.x, d.z};
    Matrix3<L> coupling{z * offset.y - y * offset.z, x * offset.z - z * offset.x,
                        y * offset.x - x * offset.y};
    if constexpr (Turns) {
      coupling = sum_of(coupling, own.coupling);
      sum.angular =
          sum.angular + own.angular + lower_part(transposed(crossed(offset, own.coupling)));
    }
    sum.linear = sum.linear + own.linear;
    sum.coupling = sum_of(sum.coupling, coupling);
    sum.angular = sum.angular + lower_part(crossed(offset, coupling));
  }

  PLUMB_INLINE static Matrix3<L> crossed(const Vector& v, const Matrix3<L>& m) {
    return {cross(v, m.x), cross(v, m.y), cross(v, m.z)};
  }
  PLUMB_INLINE static Symmetric3<L> lower_part(const Matrix3<L>& m) {
    return {{m.x.x, m.y.y, m.z.z}, {m.y.z, m.x.z, m.x.y}};
  }

  PLUMB_INLINE static void begin_load(const MechanismParts<L>& parts, Link<L>& link) {
    if (!parts.has_added && link.begin() == link.end()) {
      link.load = {};
      return;
    }
    Motion<L> load = link.lag();
    for (const Support<L>& support : link) load = load + support.row * support.first_impulse();
    link.load = about(anchor_of(parts, link), load);
  }

  /// Returns what the joint would pass on to a parent that did not yield, and leaves each free axis
  /// the excess that it would then have.
  PLUMB_INLINE static Motion<L> pass_load(Joint& joint) {
    Link<L>& child = child_of(joint);
    const L sense = sense_of(joint);
    Motion<L> rest;
    if (joint.swivels) {
      child.load.linear -= transposed_times(joint.carry, child.load.angular);
      rest = {child.load.linear - child.articulated.linear * (joint.lack.linear * sense), {}};
    } else {
      rest = child.load - child.articulated * (joint.lack * sense);
    }
    for (Axis& axis : joint.axes()) {
      axis.excess = (axis.along(rest) + axis.base * sense) * axis.inverse_pivot;
      rest = rest - axis.effect * axis.excess;
    }
    return rest;
  }

  static void solve_root(Link<L>& root) {
    SpatialInertia<L> inertia = root.articulated;
    Factors3<L> pivot;
    Matrix3<L> carry;
    swivel(inertia, pivot, carry);
    const Vector velocity =
        factors_of(inertia.linear)
            .solve(root.load.linear - transposed_times(carry, root.load.angular));
    root.change = {velocity, pivot.solve(root.load.angular) - carry * velocity};
  }

  /// Moves the child after its parent.
  PLUMB_INLINE static void follow(Joint& joint) {
    Link<L>& child = child_of(joint);
    const Motion<L>& lead = parent_of(joint).change;
    const L sense = sense_of(joint);
    Motion<L> change{lead.linear + cross(lead.angular, joint.arm[1 - joint.shape.child]),
                     lead.angular};
    const std::span<Axis> axes = joint.axes();
    for (std::size_t number = axes.size(); number-- > 0;) {
      Axis& axis = axes[number];
      const L excess = axis.excess - power(axis.effect, change) * axis.inverse_pivot;
      axis.part_of(change) += axis.direction * excess;
      axis.excess = excess * sense;
    }
    change.linear += joint.lack.linear * sense;
    Motion<L> impulse;
    if (joint.swivels) {
      change.angular = joint.pivot.solve(child.load.angular) - joint.carry * change.linear;
      impulse = {(child.articulated.linear * change.linear - child.load.linear) * sense, {}};
    } else {
      change.angular += joint.lack.angular * sense;
      impulse = (child.articulated * change - child.load) * sense;
    }
    // Along free axes the laws tell it without rounding, so that a slack rope reads nothing.
    if (axes.size() == 3) axes[0].part_of(impulse) = {};
    for (const Axis& axis : axes) {
      const L had = axes.size() == 3 ? L(0.0f) : axis.along(impulse);
      axis.part_of(impulse) += axis.direction * (axis.impulse() - had);
    }
    joint.impulse = impulse;
    child.change = {change.linear + cross(joint.arm[joint.shape.child], change.angular),
                    change.angular};
  }
};

}  // namespace plumb::dynamics
