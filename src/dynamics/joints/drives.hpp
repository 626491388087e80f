#pragma once

// Motors, springs, friction and limits. They act on a joint's free rows, of which a ball has three
// and the other kinds use only x.

#include "dynamics/joints/factors.hpp"
#include "dynamics/joints/sides.hpp"

namespace plumb::dynamics {

/// The free rows during one solve.
template <class L>
struct Freedom {
  using Vector = Vector3<L>;

  Symmetric3<L> response;  ///< S: what unit impulses add to the speeds.
  Vector speed;
  Vector driven;  ///< The impulses of motor and friction.
  bool three_rows;
};

/// An impulse λ of limited size that seeks the speed `goal − give × λ`.
template <class L>
struct Drive {
  using Vector = Vector3<L>;

  Vector impulse;
  Vector goal;
  L give;        ///< As a share of the trace of S.
  L least_give;  ///< More of it, as a share of S itself.
  L most;

  // A spring's force is taken `lead` substeps ahead. With 1 that is the implicit Euler step, which
  // drains a soft spring for nothing, and is not enough for a chain of stiff ones. So the lead
  // grows with the stiffness, until the spring closes an error no faster than a held row does.
  void aim(const StepTiming& timing, const Freedom<L>& freedom, const Vector& velocity,
           const Vector& error, L stiffness, L damping) {
    const L h(timing.h);
    const L response = trace(freedom.response);
    const L lead = clamp(L(tuning::spring_lead_rate) * (h * h * stiffness) * response,
                         L(tuning::min_spring_lead), L(tuning::max_spring_lead));
    const L resistance = damping + lead * h * stiffness;
    const auto is_spring = damping >= L(0.0f);
    const L rate = select(is_spring, stiffness * inverse_or_zero(resistance), L(0.0f));
    goal = velocity - error * rate;
    give = select(is_spring, L(1.0f) / max(h * resistance * response, L(1e-12f)), L(0.0f));
    // A chain of springs that were stiffer than held rows would shake itself apart.
    least_give = rate * L((1 - timing.joints.mass_scale) / timing.joints.bias_rate);
    if (!freedom.three_rows) give = max(give - least_give, L(0.0f));
  }

  // Solves (S + give + μ) λ' = goal − speed + S λ for the least μ ≥ 0 that keeps λ' within its
  // limit, by Newton's method on 1 / |λ'| (Moré and Sorensen, "Computing a trust region step").
  // Impulses are scaled by the trace of S, so that their squares cannot overflow.
  [[gnu::noinline]] void solve(Freedom<L>& freedom) {
    const L scale = trace(freedom.response);
    const L unscale = inverse_or_zero(scale);
    const Symmetric3<L> response = freedom.response * (unscale * (L(1.0f) + least_give));
    // S may be singular. What is added for that mostly slows the solve, and hardly gives.
    L more = give + L(matrix_noise);
    const Vector wanted = (goal - freedom.speed) + freedom.response * impulse +
                          impulse * (scale * L(0.9f * matrix_noise));
    const L limit = most * scale;
    Vector found;
    L size;
    for (int round = 0;; ++round) {
      const Factors3<L> factors = Factors3<L>::of(response, more);
      found = factors.solve(wanted);
      size = max(length(found), L(1e-18f));
      const L excess = max(size / max(limit, L(1e-12f)) - L(1.0f), L(0.0f));
      if (!freedom.three_rows || round == 2 || !any(excess > L(0.0f))) break;
      const Vector along = found * (L(1.0f) / size);
      more = more + excess * inverse_or_zero(dot(along, factors.solve(along)));
    }
    const Vector change = found * (min(limit / size, L(1.0f)) * unscale) - impulse;
    impulse += change;
    freedom.driven += change;
    freedom.speed += freedom.response * change;
  }
};

/// Keeps a position, whose rate is `direction · speed`, between two ends.
template <class L>
struct Limit {
  using Vector = Vector3<L>;

  Vector direction;
  L room_below;
  L room_above;
  L impulse;

  // An end lets the gap close within the substep, and beyond it is a spring, as a contact is. The
  // spring yields only to the load from outside, so no motor of the same joint can force it.
  [[gnu::noinline]] void solve(Freedom<L>& freedom, const Softness& softness, float inverse_h) {
    const Vector effect = freedom.response * direction;
    const L response = dot(direction, effect);
    const L mass = select(response > trace(freedom.response) * L(matrix_noise),
                          inverse_or_zero(response), L(0.0f));
    const L speed = dot(direction, freedom.speed);
    const L load = impulse + dot(effect, freedom.driven) * mass;
    const auto needed = [&](L room, float sign) PLUMB_INLINE_LAMBDA {
      const L scale = select(room > L(0.0f), L(1.0f), L(softness.mass_scale));
      const L bias =
          max(max(room, L(-tuning::max_limit_error)) * L(softness.bias_rate), room * L(inverse_h));
      const L unbiased = impulse + (scale - L(1.0f)) * load - mass * scale * speed;
      return max(unbiased * L(sign) - mass * bias, L(0.0f));
    };
    const L found = select(mass > L(0.0f), needed(room_below, 1) - needed(room_above, -1), L(0.0f));
    freedom.speed += effect * (found - impulse);
    impulse = found;
  }
};

}  // namespace plumb::dynamics
