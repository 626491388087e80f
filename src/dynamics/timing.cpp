#include "dynamics/timing.hpp"

#include "dynamics/joints/tuning.hpp"
#include "plumb/limits.hpp"
#include "state/tuning.hpp"

namespace plumb::dynamics {
namespace {

Softness softness(float hertz, float damping_ratio, float h) {
  const float omega = 2 * pi * hertz;
  const float damping = 2 * damping_ratio + h * omega;
  const float stiffness = h * omega * damping;
  const float mass_scale = stiffness / (1 + stiffness);
  return {.bias_rate = mass_scale * omega / damping, .mass_scale = mass_scale};
}

}  // namespace

StepTiming timing_for(const Globals& globals, float dt, unsigned doublings) {
  const auto usual_rate = static_cast<float>(globals.substep_rate);
  const auto rate = static_cast<float>(globals.substep_rate << doublings);
  // The small allowance keeps 240 × (1 / 60), rounded up by a hair, at four.
  const float wanted = max(usual_rate * dt - 0.01f, 1.0f);
  const auto whole = static_cast<std::uint32_t>(wanted);
  const std::uint32_t substeps = (static_cast<float>(whole) < wanted ? whole + 1 : whole)
                                 << doublings;
  const float h = dt / static_cast<float>(substeps);
  return {
      .dt = dt,
      .substeps = substeps,
      .h = h,
      .inverse_h = 1 / h,
      // An impact in a very short step is a huge force, which a normal step must not start from.
      .impulse_to_force = min(1 / h, 4 * rate),
      .max_spin = min(tuning::max_turn_per_substep / h, limits::max_spin),
      .between_dynamic =
          softness(rate / tuning::substeps_per_contact_period, tuning::contact_damping_ratio, h),
      .against_fixed = softness(rate / tuning::substeps_per_fixed_contact_period,
                                tuning::fixed_contact_damping_ratio, h),
      .joints = softness(rate / tuning::substeps_per_joint_period, tuning::joint_damping_ratio, h),
      .gravity = globals.gravity,
      .sleep_speed = globals.sleep ? tuning::sleep_speed : -1,
  };
}

}  // namespace plumb::dynamics
