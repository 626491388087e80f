#pragma once

// Restitution, at the start of each substep, after Smith, Kaufman, Vouga, Tamstorf and Grinspun,
// "Reflections on simultaneous impact" (2012).
//
// Solving all contacts at once makes a row of balls move as one body. Solving one after another
// makes a stool that lands flat leave spinning. So a *round* takes just the points that would hit
// within this substep, and solves those together:
// - Compression finds the impulses that stop them.
// - Expansion adds those again, times the restitution. That is Poisson's rule, and with it a round
//   cannot add energy.
// - Friction acts with the whole of both.
// What this throws against something else is the next round's, so a blow travels along a row.
//
// A pass changes no bit in a lane that has no impact left. So an island gets the same result
// however many more passes and rounds the others in its group ask for.

#include "dynamics/kernels/contact_friction.hpp"
#include "state/tuning.hpp"

namespace plumb::dynamics {

template <class L, bool TwoBodies>
struct ContactImpact {
  using Rows = ContactRows<L, TwoBodies>;
  using Sides = typename Rows::Sides;

  PLUMB_INLINE static void ask_for_more(const SolverView& view) {
    __atomic_store_n(view.unsettled, true, __ATOMIC_RELAXED);
  }

  PLUMB_INLINE static void find(const SolverView& view, const ContactBatch& batch,
                                Substep /*substep*/) {
    Rows& rows = Rows::of(batch);
    if (!rows.bounces) return;
    auto& impact = rows.impact;
    const Sides sides = rows.load(view.velocities);
    const L linear = dot(rows.normal, Rows::linear_part(sides));
    const L zero(0.0f);
    L load = zero;
    for (int index = 0; index < batch.point_count; ++index)
      load = load + rows.points()[index].impulse;
    const L least = impact.least_speed +
                    load * rows.normal_response * L(static_cast<float>(view.timing.substeps));
    // A little more than a substep, or the push would slow a point that is still gaining speed.
    const L horizon(1.25f * view.timing.h);

    L fastest = zero;
    for (int index = 0; index < batch.point_count; ++index) {
      const auto& point = rows.points()[index];
      const L closing = -Rows::speed(point, sides, linear);
      const auto hits = (impact.restitution > zero) & (point.mass > zero) & (closing > least) &
                        (point.separation < closing * horizon);
      impact.mass[index] = select(hits, point.mass, zero);
      impact.impulse[index] = zero;
      impact.closing[index] = closing;
      fastest = select(hits, max(closing, fastest), fastest);
    }
    impact.tolerance = fastest * L(tuning::impact_tolerance);
    rows.hits = any(fastest > zero);
    if (rows.hits) ask_for_more(view);
  }

  PLUMB_INLINE static void compress(const SolverView& view, const ContactBatch& batch,
                                    Substep /*substep*/) {
    Rows& rows = Rows::of(batch);
    if (!rows.hits) return;
    auto& impact = rows.impact;
    Sides sides = rows.load(view.velocities);
    for (int index = 0; index < batch.point_count; ++index) {
      const auto& point = rows.points()[index];
      const L speed = Rows::speed(point, sides, dot(rows.normal, Rows::linear_part(sides)));
      const L wanted = max(-impact.mass[index] * speed, -impact.impulse[index]);
      const auto matters = abs(wanted) > impact.mass[index] * impact.tolerance;
      if (!any(matters)) continue;
      const L change = select(matters, wanted, L(0.0f));
      impact.impulse[index] = impact.impulse[index] + change;
      Rows::turn(point, sides, change);
      rows.shove(sides, rows.normal * change);
      ask_for_more(view);
    }
    rows.store(sides, view.velocities);
  }

  // Points that lie close together can run out of passes. Let W be the sum of each impulse times
  // the speed that it met, and R that of each times the speed that it has left. Then the round adds
  // no energy if 1 + restitution is at most 2 W / (W + R).
  PLUMB_INLINE static void limit_rebound(const SolverView& view, const ContactBatch& batch,
                                         Substep /*substep*/) {
    Rows& rows = Rows::of(batch);
    if (!rows.hits) return;
    auto& impact = rows.impact;
    const Sides sides = rows.load(view.velocities);
    const L linear = dot(rows.normal, Rows::linear_part(sides));
    L met(0.0f);
    L left(0.0f);
    for (int index = 0; index < batch.point_count; ++index) {
      met = met + impact.impulse[index] * impact.closing[index];
      left = left + impact.impulse[index] * Rows::speed(rows.points()[index], sides, linear);
    }
    impact.rebound = clamp((met - left) * inverse_or_zero(met + max(left, L(0.0f))), L(0.0f),
                           impact.restitution);
  }

  PLUMB_INLINE static void expand(const SolverView& view, const ContactBatch& batch,
                                  Substep /*substep*/) {
    Rows& rows = Rows::of(batch);
    if (!rows.hits) return;
    auto& impact = rows.impact;
    Sides sides = rows.load(view.velocities);
    L total(0.0f);
    for (int index = 0; index < batch.point_count; ++index) {
      auto& point = rows.points()[index];
      const L rebound = impact.impulse[index] * impact.rebound;
      impact.impulse[index] = impact.impulse[index] + rebound;
      point.step_impulse = point.step_impulse + impact.impulse[index];
      Rows::turn(point, sides, rebound);
      total = total + rebound;
    }
    rows.shove(sides, rows.normal * total);
    rows.store(sides, view.velocities);
  }

  /// The rows' own impulses are those of the lasting contact, so they are set aside meanwhile.
  PLUMB_INLINE static void rub(const SolverView& view, const ContactBatch& batch,
                               Substep /*substep*/) {
    Rows& rows = Rows::of(batch);
    if (!rows.hits) return;
    L load(0.0f);
    L twist_load(0.0f);
    for (int index = 0; index < batch.point_count; ++index) {
      load = load + rows.impact.impulse[index];
      twist_load = twist_load + rows.impact.impulse[index] * rows.points()[index].twist_arm;
    }
    L* const own[3] = {&rows.friction_rows[0].impulse, &rows.friction_rows[1].impulse,
                       &rows.twist_impulse};
    const L lasting[3] = {*own[0], *own[1], *own[2]};
    for (L* const impulse : own) *impulse = 0.0f;
    Sides sides = rows.load(view.velocities);
    ContactFriction<L, TwoBodies>::solve(rows, sides, load, twist_load);
    rows.store(sides, view.velocities);
    for (int index = 0; index < 3; ++index) *own[index] = lasting[index];
  }
};

}  // namespace plumb::dynamics
