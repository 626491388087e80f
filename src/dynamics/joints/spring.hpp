#pragma once

// A spring or a servo as a goal and a weight, by the Bossak–Newmark rule (Wood, Bossak and
// Zienkiewicz, 1980). With stiffness k, damping d, stretch x, and the speed s and impulse λ of this
// substep and the last:
//
//   λ = c λ₋ − (1 − c) h (k x + h k (s − ρ² s₋) / (1 + ρ)² + d s),   c = (1 − ρ) / 2.
//
// At ρ = 1 that is the trapezoidal rule, which keeps a swing's energy at any frequency. But it also
// keeps up a ringing that substeps are too long to follow. At ρ = 0 such ringing dies at once, and
// a slow swing loses only (ω h)³ / 2 of itself in a radian. So ρ falls as ω h may pass a half.

#include "dynamics/joints/tuning.hpp"
#include "dynamics/solver/solver_data.hpp"

namespace plumb::dynamics {

template <class L>
struct SpringRule {
  L weight;
  L rate;        ///< 1/s. Times the stretch, the speed that it seeks.
  L memory;      ///< The share of the last speed in its goal.
  L compliance;  ///< Times the last impulse, more of its goal.

  /// A negative `damping` stands for a motor that holds its speed with `most_weight`. `response`
  /// times a stiffness is no less than ω².
  static SpringRule of(const StepTiming& timing, bool in_net, const L& stiffness, const L& damping,
                       const L& response, const L& most_weight) {
    const L h(timing.h);
    const L pace = h * h * stiffness * response;
    const L rho =
        clamp((L(1.0f) - pace) * L(1 / (1 - tuning::max_lossless_spring_pace)), L(0.0f), L(1.0f));
    const L lag = in_net ? L(0.0f) : (L(1.0f) - rho) * L(0.5f);
    const L ahead = h * stiffness / ((L(1.0f) + rho) * (L(1.0f) + rho));
    L resistance = damping + ahead;
    L bound = most_weight;
    if (in_net) {
      // Springs that were stiffer than a net's held rows would shake it apart.
      const auto [bias_rate, mass_scale] = timing.joints;
      resistance = resistance + (L(1.0f) - rho) * stiffness * L(mass_scale / bias_rate);
      const L held = L(mass_scale / (1 - mass_scale)) * inverse_or_zero(response);
      bound = select(stiffness > L(0.0f), min(held, bound), bound);
    }
    const auto is_spring = damping >= L(0.0f);
    const L weight = min((L(1.0f) - lag) * h * resistance, bound);
    const L ease = select(is_spring, inverse_or_zero(resistance), L(0.0f));
    return {select(is_spring, weight, most_weight), stiffness * ease, ahead * rho * rho * ease,
            select(is_spring, lag * inverse_or_zero(weight), L(0.0f))};
  }

  PLUMB_INLINE L goal(const L& velocity, const L& stretch, const L& last_speed,
                      const L& last_impulse) const {
    return (velocity - stretch * rate) +
           ((last_speed - velocity) * memory + last_impulse * compliance);
  }
};

}  // namespace plumb::dynamics
