#pragma once

#include "dynamics/kernels/contact_traits.hpp"
#include "state/tuning.hpp"

namespace plumb::dynamics {

/// Builds a batch's rows from its manifolds, and applies the last step's forces.
template <class L, bool TwoBodies>
struct ContactPrepare {
  using Rows = ContactRows<L, TwoBodies>;
  using Vector = Vector3<L>;

  /// What all rows of a manifold are built from.
  struct Frame {
    Vector offset;  ///< rA − rB
    Symmetric3<L> inertia_a;
    Symmetric3<L> inertia_b;
    Motion<L> surface;  ///< A's velocity, without `TwoBodies`.
  };

  PLUMB_INLINE static void aim(typename Rows::Row& row, const Frame& frame, const Vector& anchor,
                               const Vector& direction) {
    const Vector lever_a = cross(anchor + frame.offset, direction);
    if constexpr (TwoBodies) {
      row.a = {lever_a, frame.inertia_a * lever_a};
    } else {
      row.a.speed = dot(direction, frame.surface.linear) + dot(lever_a, frame.surface.angular);
    }
    const Vector lever_b = cross(anchor, direction);
    row.b = {lever_b, frame.inertia_b * lever_b};
  }

  /// What a unit impulse along one row adds to the angular part of another's speed.
  PLUMB_INLINE static L coupling(const typename Rows::Row& row, const typename Rows::Row& other) {
    if constexpr (TwoBodies) {
      return dot(row.b.lever, other.b.response) + dot(row.a.lever, other.a.response);
    } else {
      return dot(row.b.lever, other.b.response);
    }
  }

  /// Of a body, since its manifold was found.
  PLUMB_INLINE static Quaternion<L> turn_since(const SolverView& view,
                                               const typename Rows::Slots& slots, const Slot* body,
                                               Quat PairManifold::* old) {
    return gather_rotation<L>(view.poses, body, &BodyPose::rotation) *
           conjugate(gather_rotation<L>(view.manifolds, slots.pair, old));
  }

  struct TurnedShape {
    Quaternion<L> turn;
    L radius;
  };

  /// How a manifold's separations have changed since it was found: by `common + anchor · tilt`.
  struct Settling {
    L common;
    Vector tilt;
  };

  // An anchor r that has turned by q has risen by n · (q r − r) = r · (q⁻¹ n − n), so one rotation
  // of the normal serves all points. Round shapes are measured from their cores, or a rolling ball
  // would seem to lift off.
  PLUMB_INLINE static Settling settling(const SolverView& view, const typename Rows::Slots& slots,
                                        const Vector& normal, const Vector& old_offset,
                                        const TurnedShape& a, const TurnedShape& b) {
    const Vector tilt_a = rotation_shift(conjugate(a.turn), normal);
    const Vector tilt_b = rotation_shift(conjugate(b.turn), normal);
    const Vector offset =
        gather_offset<L>(view.poses, slots.body_a, slots.body_b, &BodyPose::center);
    const Vector moved = (offset - old_offset) + (tilt_a * a.radius + tilt_b * b.radius);
    return {dot(normal, moved) - dot(old_offset, tilt_a), tilt_b - tilt_a};
  }

  // A round shape touches under its core, which swings about the centre of mass as it rolls. Arms
  // that lagged behind that would pump up anything that rocks, so they are those of the step's
  // middle. This is B's turn until then, to first order.
  PLUMB_INLINE static Vector roll_by_mid_step(const SolverView& view,
                                              const typename Rows::Slots& slots,
                                              const Quaternion<L>& turn) {
    const Vector spin = gather<L>(view.motions, slots.body_b, &BodyMotion::angular_velocity).xyz;
    const Vector roll = vector_part(turn) * (turn.w + turn.w) + spin * L(0.5f * view.timing.dt);
    const L most(0.25f);
    return roll * (most / max(length(roll), most));
  }

  /// 1, or less for a manifold under 10 cm wide. Its tolerances shrink by this.
  PLUMB_INLINE static L smallness(Rows& rows, const Vector (&anchors)[4], int count) {
    L widest(0.0f);
    for (int index = 1; index < count; ++index) {
      const L wider = max(length_squared(anchors[index] - anchors[0]), widest);
      widest = select(rows.points()[index].separation < L(ContactPoint::absent), wider, widest);
    }
    return clamp(sqrt(widest) * L(10.0f), L(1e-4f), L(1.0f));
  }

  // Friction acts at the middle of the points that bear load, which those still in the air do not.
  PLUMB_INLINE static Vector friction_center(Rows& rows, const Vector (&anchors)[4], int count) {
    if (count == 1) return anchors[0];
    const auto* points = rows.points();
    L lowest = points[0].separation;
    for (int index = 1; index < count; ++index) lowest = min(points[index].separation, lowest);
    const L level = max(lowest, L(0.0f));
    const L per_height = L(1 / tuning::slop) / rows.smallness;
    Vector sum;
    L total(0.0f);
    for (int index = 0; index < count; ++index) {
      const L height = (points[index].separation - level) * per_height;
      const L weight = clamp(L(2.0f) - height, L(0.0f), L(1.0f));
      sum += (anchors[index] - anchors[0]) * weight;
      total = total + weight;
    }
    return anchors[0] + sum * (L(1.0f) / total);
  }

  PLUMB_INLINE static void prepare_friction(Rows& rows, const Frame& frame,
                                            const Vector (&anchors)[4], int count,
                                            const Vector& inverse_mass) {
    const Vector center = friction_center(rows, anchors, count);
    rows.points()[0].twist_arm = 0.0f;
    for (int index = 0; count > 1 && index < count; ++index) {
      rows.points()[index].twist_arm = length(anchors[index] - center);
    }
    const Vector first = perpendicular(rows.normal);
    const Vector second = cross(rows.normal, first);
    rows.tangents[0] = first;
    rows.tangents[1] = second;
    auto& [row_0, row_1] = rows.friction_rows;
    aim(row_0, frame, center, first);
    aim(row_1, frame, center, second);

    // The mass matrix K is scaled to a trace of 1, so that its determinant cannot overflow. Locked
    // axes can make it singular; then it is its own pseudo-inverse.
    const L k00 = dot(first, scaled(inverse_mass, first)) + coupling(row_0, row_0);
    const L k01 = dot(first, scaled(inverse_mass, second)) + coupling(row_0, row_1);
    const L k11 = dot(second, scaled(inverse_mass, second)) + coupling(row_1, row_1);
    const L scale = inverse_or_zero(k00 + k11);
    const Vector k = Vector{k00, k01, k11} * scale;
    const L determinant = k.x * k.z - k.y * k.y;
    const L smallest(1e-5f);
    const Vector mass =
        select(determinant > smallest,
               Vector{k.z, -k.y, k.x} * (scale / max(determinant, smallest)), k * scale);
    rows.friction_mass[0] = mass.x;
    rows.friction_mass[1] = mass.y;
    rows.friction_mass[2] = mass.z;
    // One over K's larger eigenvalue: the most that is safe in every direction.
    rows.sliding_mass = scale / (L(0.5f) + sqrt(max(L(0.25f) - determinant, L(0.0f))));

    rows.twist_b = frame.inertia_b * rows.normal;
    rows.twist_response = dot(rows.normal, rows.twist_b);
    for (int index = 0; index < 2; ++index) {
      rows.twist_coupling[index] = dot(rows.friction_rows[index].b.lever, rows.twist_b);
    }
    if constexpr (TwoBodies) {
      rows.twist_a = frame.inertia_a * rows.normal;
      rows.twist_response = rows.twist_response + dot(rows.normal, rows.twist_a);
      for (int index = 0; index < 2; ++index) {
        rows.twist_coupling[index] =
            rows.twist_coupling[index] + dot(rows.friction_rows[index].a.lever, rows.twist_a);
      }
    } else {
      rows.twist_a.speed = dot(rows.normal, frame.surface.angular);
    }
    rows.twist_mass = inverse_or_zero(rows.twist_response);
  }

  PLUMB_INLINE static void warm_start(const SolverView& view, const typename Rows::Slots& slots,
                                      Rows& rows, int count) {
    const L h(view.timing.h);
    const Quad<L> quad = gather<L>(view.responses, slots.pair, &PairResponse::normal_forces);
    const L forces[4] = {quad.xyz.x, quad.xyz.y, quad.xyz.z, quad.w};
    const auto [friction, twist] =
        gather<L>(view.responses, slots.pair, &PairResponse::friction_force);

    typename Rows::Sides sides = rows.load(view.velocities);
    L total(0.0f);
    for (int index = 0; index < count; ++index) {
      auto& point = rows.points()[index];
      point.impulse = forces[index] * h;
      Rows::turn(point, sides, point.impulse);
      total = total + point.impulse;
    }
    Vector impulse = rows.normal * total;
    for (int index = 0; index < 2; ++index) {
      auto& row = rows.friction_rows[index];
      row.impulse = dot(friction, rows.tangents[index]) * h;
      Rows::turn(row, sides, row.impulse);
      impulse += rows.tangents[index] * row.impulse;
    }
    rows.twist_impulse = 0.0f;
    if (count > 1) {
      const auto has_second = rows.points()[1].first_separation < L(ContactPoint::absent);
      rows.twist_impulse = select(has_second, twist * h, L(0.0f));
      rows.twist(sides, rows.twist_impulse);
    }
    rows.shove(sides, impulse);
    rows.store(sides, view.velocities);
  }

  PLUMB_INLINE static void run(const SolverView& view, const ContactBatch& batch,
                               Substep /*substep*/) {
    Rows& rows = Rows::of(batch);
    const typename Rows::Slots slots(view, batch);
    const int count = batch.point_count;
    bool has_traits = false;
    bool bounces = false;
    for (int lane = 0; lane < L::width; ++lane) {
      const Constraint& constraint = batch.constraints[lane < batch.count ? lane : 0];
      has_traits |= constraint.has_traits;
      bounces |= constraint.bounces;
      rows.index_a[lane] = constraint.index_a;
      rows.index_b[lane] = constraint.index_b;
    }

    Frame frame;
    frame.offset = gather<L>(view.manifolds, slots.pair, &PairManifold::offset).xyz;
    frame.inertia_b = Rows::inertia(view, rows.index_b);
    rows.inverse_mass_b = gather<L>(view.inertias, rows.index_b, &SolverInertia::inverse_mass).xyz;
    Vector inverse_mass = rows.inverse_mass_b;
    if constexpr (TwoBodies) {
      frame.inertia_a = Rows::inertia(view, rows.index_a);
      rows.inverse_mass_a =
          gather<L>(view.inertias, rows.index_a, &SolverInertia::inverse_mass).xyz;
      inverse_mass += rows.inverse_mass_a;
    } else {
      frame.surface = Motion<L>::load(view.motions, slots.body_a);
    }

    const Vector normal = gather<L>(view.manifolds, slots.pair, &PairManifold::normal).xyz;
    const Quad<L> material = gather<L>(view.responses, slots.pair, &PairResponse::friction);
    const Quaternion<L> turn_a = turn_since(view, slots, slots.body_a, &PairManifold::rotation_a);
    const Quaternion<L> turn_b = turn_since(view, slots, slots.body_b, &PairManifold::rotation_b);
    const Settling change =
        settling(view, slots, normal, frame.offset, {turn_a, material.xyz.z}, {turn_b, material.w});
    rows.normal = normal;
    rows.normal_response = dot(normal, scaled(inverse_mass, normal));
    const L lightest = max_component(inverse_mass);
    rows.mobility =
        select(lightest > L(0.0f), sqrt(rows.normal_response * inverse_or_zero(lightest)), L(1.0f));
    rows.friction = material.xyz.x;
    rows.bounces = bounces;
    rows.hits = false;
    if (bounces) {
      const L fall = abs(dot(normal, broadcast<L>(view.timing.gravity))) * L(view.timing.dt);
      rows.impact.restitution = min(material.xyz.y, L(tuning::max_restitution));
      rows.impact.least_speed = fall + L(tuning::min_bounce_speed);
    }
    Vector roll;
    if constexpr (!TwoBodies) {
      // A kept manifold rides round with A. The surface speed at its old place would lead outwards.
      frame.offset = rotate(turn_a, frame.offset);
      roll = select(material.w > L(0.0f), roll_by_mid_step(view, slots, turn_b), Vector{});
    }

    Vector anchors[4];
    L first_gap(ContactPoint::absent);
    for (int index = 0; index < count; ++index) {
      auto& point = rows.points()[index];
      const auto [anchor, separation] =
          gather<L>(view.manifolds, slots.pair, &PairManifold::points, 4 * index);
      anchors[index] = anchor;
      if constexpr (!TwoBodies) {
        const L to_core = material.w + min(separation, L(tuning::speculative_margin)) * L(0.5f);
        anchors[index] += cross(roll, anchor + normal * to_core);
      }
      aim(point, frame, anchors[index], normal);
      // A point that a lane lacks has no mass, so it never has an impulse.
      const auto present = separation < L(ContactPoint::absent);
      point.mass =
          select(present, inverse_or_zero(rows.normal_response + coupling(point, point)), L(0.0f));
      point.first_separation =
          select(present, separation + (change.common + dot(anchor, change.tilt)), L(1e30f));
      point.separation = point.first_separation;
      point.step_impulse = 0.0f;
      first_gap = min(point.first_separation, first_gap);
    }

    rows.first_gap = first_gap;
    if (count > 1) rows.smallness = smallness(rows, anchors, count);
    if constexpr (!TwoBodies) {
      // Friction meets the surface where B will be in mid-step, or a turntable would shed its load.
      if (const auto turns = length_squared(frame.surface.angular) > L(0.0f); any(turns)) {
        const Vector own = gather<L>(view.motions, slots.body_b, &BodyMotion::velocity).xyz;
        const Vector way = (own - frame.surface.linear) * L(0.5f * view.timing.dt);
        frame.offset += select(turns, way, Vector{});
      }
    }
    prepare_friction(rows, frame, anchors, count, inverse_mass);
    warm_start(view, slots, rows, count);
    rows.has_traits = has_traits;
    if (has_traits) ContactTraits<L, TwoBodies>::prepare(view, batch);
  }
};

}  // namespace plumb::dynamics
