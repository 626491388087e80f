#pragma once

#include "dynamics/kernels/contact_rows.hpp"
#include "state/tuning.hpp"

namespace plumb::dynamics {

/// What follows the last substep, while the world's tables still hold the velocities from before.
template <class L, bool TwoBodies>
struct ContactFinish {
  using Rows = ContactRows<L, TwoBodies>;
  using Slots = typename Rows::Slots;
  using Sides = typename Rows::Sides;
  using Vector = Vector3<L>;

  // A speculative contact was made while the body was still falling. This is the speed that
  // it has gained since, from the work that gravity did: along the normal, or in all if that is
  // less, as it is for a body that something else holds up.
  PLUMB_INLINE static L speed_from_fall(const SolverView& view, const Slots& slots,
                                        const Rows& rows, L closing_speed) {
    const L gravity_scale = gather<L>(view.masses, slots.body_b, &BodyMass::rotation_freedom).w;
    const Vector gravity = broadcast<L>(view.timing.gravity) * gravity_scale;
    const Vector shift = gather<L>(view.shifts, rows.index_b, &SolverShift::linear).xyz;
    const L whole_work = dot(gravity, shift);
    const L normal_work = dot(gravity, rows.normal) * dot(rows.normal, shift);
    const L zero(0.0f);
    const L work = clamp(normal_work, min(whole_work, zero), max(whole_work, zero));
    const L gain = sqrt(max(closing_speed * closing_speed + (work + work), zero)) - closing_speed;
    return select(closing_speed > zero, gain, zero);
  }

  /// How fast each point was closing when it hit.
  PLUMB_INLINE static void find_approach(const SolverView& view, const Slots& slots, Rows& rows,
                                         int count, L (&speeds)[4]) {
    Sides before{{}, Motion<L>::load(view.motions, slots.body_b)};
    if constexpr (TwoBodies) before.a = Motion<L>::load(view.motions, slots.body_a);
    const L linear = dot(rows.normal, Rows::linear_part(before));
    L gain(0.0f);
    if constexpr (!TwoBodies) gain = speed_from_fall(view, slots, rows, -linear);
    for (int index = 0; index < count; ++index) {
      speeds[index] = gain - Rows::speed(rows.points()[index], before, linear);
    }
  }

  /// Finite, and neither −0 nor nearly denormal.
  PLUMB_INLINE static L storable(L value) { return clamp(flushed(value), L(-1e24f), L(1e24f)); }

  PLUMB_INLINE static void note_changes(const SolverView& view, const ContactBatch& batch,
                                        const Slots& slots, unsigned started, unsigned ended) {
    float speeds[L::width] = {};
    if (started != 0) {
      Rows& rows = Rows::of(batch);
      L approach[4];
      find_approach(view, slots, rows, batch.point_count, approach);
      L fastest(0.0f);
      for (int index = 0; index < batch.point_count; ++index) {
        const auto& point = rows.points()[index];
        const auto hit = (point.step_impulse > L(0.0f)) | (point.separation < L(0.0f));
        fastest = select(hit, max(approach[index], fastest), fastest);
      }
      storable(fastest).store(speeds);
    }
    for (unsigned lane = 0; lane < batch.count; ++lane) {
      Constraint& constraint = batch.constraints[lane];
      constraint.approach_speed = speeds[lane];
      if (((started >> lane) & 1U) != 0) constraint.change = TouchChange::Started;
      if (((ended >> lane) & 1U) != 0) constraint.change = TouchChange::Ended;
    }
  }

  PLUMB_INLINE static void store(const SolverView& view, const ContactBatch& batch,
                                 Substep /*substep*/) {
    Rows& rows = Rows::of(batch);
    const Slots slots(view, batch);
    const L zero(0.0f);
    const L to_force(view.timing.impulse_to_force);
    L forces[4] = {zero, zero, zero, zero};
    L impulses[4] = {zero, zero, zero, zero};
    L largest = zero;
    L closest = rows.first_gap;
    for (int index = 0; index < batch.point_count; ++index) {
      const auto& point = rows.points()[index];
      forces[index] = storable(point.impulse * to_force);
      impulses[index] = storable(point.step_impulse);
      largest = max(impulses[index], largest);
      closest = min(point.separation, closest);
    }
    const Vector friction = (rows.tangents[0] * rows.friction_rows[0].impulse +
                             rows.tangents[1] * rows.friction_rows[1].impulse) *
                            to_force;
    scatter<L>(view.responses, slots.pair, &PairResponse::normal_forces,
               {forces[0], forces[1], forces[2]}, forces[3]);
    scatter<L>(view.responses, slots.pair, &PairResponse::friction_force,
               {storable(friction.x), storable(friction.y), storable(friction.z)},
               storable(rows.twist_impulse * to_force));
    scatter<L>(view.responses, slots.pair, &PairResponse::step_impulses,
               {impulses[0], impulses[1], impulses[2]}, impulses[3]);
    if (rows.has_traits) {
      const Vector torque = rows.traits.rolling_impulse * to_force;
      scatter<L>(view.traits, slots.pair, &PairTraits::rolling_torque,
                 {storable(torque.x), storable(torque.y), storable(torque.z)});
    }

    unsigned touching = 0;
    for (unsigned lane = 0; lane < batch.count; ++lane) {
      touching |= unsigned{batch.constraints[lane].touching} << lane;
    }
    const unsigned pressed = bits((largest > zero) | (closest < zero));
    const unsigned started = pressed & ~touching & ((1U << batch.count) - 1);
    const unsigned ended = touching & ~pressed & bits(closest > L(tuning::slop));
    if ((started | ended) != 0) note_changes(view, batch, slots, started, ended);
  }
};

}  // namespace plumb::dynamics
