#pragma once

// Conveyors, and rolling resistance, of which every cylinder has some. Only batches that have
// either come here, and for their other
// lanes all of this adds zero.

#include "dynamics/kernels/contact_rows.hpp"

namespace plumb::dynamics {

template <class L, bool TwoBodies>
struct ContactTraits {
  using Rows = ContactRows<L, TwoBodies>;
  using Vector = Vector3<L>;

  /// Applies an angular impulse to B, and its opposite to A.
  [[gnu::noinline]] static void turn(const SolverView& view, const Rows& rows,
                                     const Vector& impulse) {
    typename Rows::Sides sides = rows.load(view.velocities);
    if constexpr (TwoBodies) sides.a.angular -= Rows::inertia(view, rows.index_a) * impulse;
    sides.b.angular += Rows::inertia(view, rows.index_b) * impulse;
    rows.store(sides, view.velocities);
  }

  // A ball or a wheel rolls without loss. A tilted cylinder rolls on a sharp edge, which digs in:
  // that is why a coin settles, and a barrel stops rocking. The normal meets the rim unless it is
  // along the axis or across it. Its side loses two thirds as much where it bears on a loose body
  // in one point, as crossed barrels do.
  PLUMB_INLINE static L rim_arm(const SolverView& view, const typename Rows::Slots& slots,
                                const Vector& normal, Slot Pair::* side,
                                Quat PairManifold::* rotation) {
    constexpr float resistance = 0.03f;
    constexpr float flat_sine = 0.002f;
    Slot collider[L::width];
    float radii[L::width];
    float least[L::width];
    for (int lane = 0; lane < L::width; ++lane) {
      const Pair& pair = view.pairs[slots.pair[lane]];
      collider[lane] = pair.*side;
      least[lane] = TwoBodies && pair.point_count == 1 ? 2.0f / 3 : 0;
      const ColliderShape& shape = view.shapes[collider[lane]];
      radii[lane] = shape.kind == ShapeKind::Cylinder ? shape.half_extents.x : 0;
    }
    const Vector axis =
        Rows::axis_of(view, collider, gather_rotation<L>(view.manifolds, slots.pair, rotation));
    const L arm = L::load(radii) * max(abs(dot(axis, normal)), L::load(least)) * L(resistance);
    return select(length_squared(cross(axis, normal)) > L(flat_sine * flat_sine), arm, L(0.0f));
  }

  [[gnu::noinline]] static void prepare(const SolverView& view, const ContactBatch& batch) {
    Rows& rows = Rows::of(batch);
    auto& traits = rows.traits;
    const typename Rows::Slots slots(view, batch);
    const auto [own_a, arm] = gather<L>(view.traits, slots.pair, &PairTraits::surface_velocity_a);
    const Vector own_b = gather<L>(view.traits, slots.pair, &PairTraits::surface_velocity_b).xyz;
    const Vector belt =
        rotate(gather_rotation<L>(view.poses, slots.body_a, &BodyPose::rotation), own_a) -
        rotate(gather_rotation<L>(view.poses, slots.body_b, &BodyPose::rotation), own_b);
    traits.belt_speeds[0] = flushed(dot(belt, rows.tangents[0]));
    traits.belt_speeds[1] = flushed(dot(belt, rows.tangents[1]));
    traits.rolling_arm =
        max(rim_arm(view, slots, rows.normal, &Pair::collider_b, &PairManifold::rotation_b), arm);
    if constexpr (TwoBodies) {
      traits.rolling_arm =
          max(rim_arm(view, slots, rows.normal, &Pair::collider_a, &PairManifold::rotation_a),
              traits.rolling_arm);
    }
    traits.rolling_impulse =
        gather<L>(view.traits, slots.pair, &PairTraits::rolling_torque).xyz * L(view.timing.h);
    if constexpr (!TwoBodies) {
      traits.spin_a = gather<L>(view.motions, slots.body_a, &BodyMotion::angular_velocity).xyz;
    }
    turn(view, rows, traits.rolling_impulse);
  }

  // The impulse goes straight against the spin, as far as stops the spin along that line. It acts
  // about the normal too, so that a ball on one point does not spin for ever.
  [[gnu::noinline]] static void resist_rolling(const SolverView& view, const ContactBatch& batch) {
    Rows& rows = Rows::of(batch);
    auto& traits = rows.traits;
    const typename Rows::Sides sides = rows.load(view.velocities);
    Symmetric3<L> inverse_inertia = Rows::inertia(view, rows.index_b);
    Vector spin;
    if constexpr (TwoBodies) {
      inverse_inertia = inverse_inertia + Rows::inertia(view, rows.index_a);
      spin = sides.b.angular - sides.a.angular;
    } else {
      spin = sides.b.angular - traits.spin_a;
    }
    const Vector axis = spin * inverse_or_zero(length(spin));
    const L mass = min(inverse_or_zero(dot(axis, inverse_inertia * axis)), L(1e14f));
    const Vector wanted = traits.rolling_impulse - spin * mass;

    L load(0.0f);
    for (int index = 0; index < batch.point_count; ++index) {
      load = load + rows.points()[index].impulse;
    }
    const L share = min(traits.rolling_arm * load * inverse_or_zero(length(wanted)), L(1.0f));
    const Vector impulse = flushed(wanted * share);
    turn(view, rows, impulse - traits.rolling_impulse);
    traits.rolling_impulse = impulse;
  }
};

}  // namespace plumb::dynamics
