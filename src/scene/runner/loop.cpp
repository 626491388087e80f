// The order within a frame.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <utility>

#include "scene/runner/state.hpp"
#include "simd/float_mode.hpp"

namespace plumb::scene {
namespace {

constexpr double longest_step = 1.0 / 30;
// In ticks. Without it, frames of exactly one tick would round to none and then two.
constexpr double clock_slack = 1e-6;

struct FramePlan {
  float dt = 0;
  float tick_dt = 0;
  float step_dt = 0;  ///< Of the one step after the ticks, if it is not 0.
  int ticks = 0;
  bool steps_on_ticks = true;
  bool is_forced = false;  ///< It steps even if paused, or if nothing can move.
  float alpha = 1;
};

void take_all(RunnerState& state) {
  const FloatMode float_mode;
  find_writes(state);
  take_changes(state);
}

void report_errors(RunnerState& state) {
  hand_over(state);
  for (const EntityError& each : std::exchange(state.errors, {})) {
    if (state.settings.on_error) {
      state.settings.on_error(each.entity, each.error);
    } else {
      std::fprintf(stderr, "plumb: %s\n", each.error.message.c_str());
    }
  }
}

void catch_up_in(RunnerState& state, float dt, bool reposes) {
  catch_up(state);
  const FloatMode float_mode;
  if (!state.is_in_tick) sample_bones(state, dt);
  if (reposes) repose_fixed(state);
}

// Leaves nothing for the end of the frame, which may or may not come before the next tick.
void finish_tick(RunnerState& state, float dt) {
  const FloatMode float_mode;
  repose_fixed(state);
  sample_bones(state, dt);
  age_bones(state, dt);
}

Status step_world(RunnerState& state, float dt, int steps_left) {
  const FloatMode float_mode;
  Simulation& sim = state.sim;
  aim_steered(state, steps_left);
  const Result<StepResult> result =
      sim.inputs.empty() ? state.world->step(dt) : state.world->step_with(dt, sim.inputs);
  if (!result) return result.error();
  ++sim.steps;
  sim.could_move = !state.world->is_all_static();
  sim.reports.assign(result->characters.begin(), result->characters.end());
  take_events(state, result->events);
  write_back(state);
  release_steered(state, steps_left);
  return {};
}

Status run_physics(RunnerState& state, const FramePlan& plan, float dt, int steps_left) {
  // The step after the last thing that could move has gone reports the ends of its contacts.
  if (!plan.is_forced && !state.sim.could_move && state.world->is_all_static()) return {};
  state.hooks.call_phase(state, Phase::PrePhysics, {dt});
  state.hooks.call_phase(state, Phase::Physics, {dt});
  catch_up_in(state, dt, plan.steps_on_ticks);
  if (state.is_stopping) return {};
  if (Status stepped = step_world(state, dt, steps_left); !stepped) return stepped;
  state.hooks.call_phase(state, Phase::PostPhysics, {dt, state.events});
  catch_up(state);
  return {};
}

Status run_ticks(RunnerState& state, const FramePlan& plan) {
  for (int left = plan.ticks; left > 0 && !state.is_stopping; --left) {
    if (state.sim.time_scale == 0 && !plan.is_forced) break;
    ++state.sim.ticks;
    state.is_in_tick = plan.steps_on_ticks;
    state.hooks.call_update(state, UpdateHook::Fixed, plan.tick_dt);
    catch_up_in(state, plan.tick_dt, false);
    Status status = plan.steps_on_ticks ? run_physics(state, plan, plan.tick_dt, left) : Status();
    if (plan.steps_on_ticks) finish_tick(state, plan.tick_dt);
    state.is_in_tick = false;
    if (!status) return status;
  }
  return plan.step_dt > 0 ? run_physics(state, plan, plan.step_dt, 1) : Status();
}

Status run(RunnerState& state, const FramePlan& plan) {
  const Busy busy(state);
  state.hooks.sweep(*state.registry);
  state.lines.clear();
  state.sim.frame_dt = plan.dt;
  catch_up_in(state, plan.dt, false);
  Status status = run_ticks(state, plan);
  state.hooks.call_update(state, UpdateHook::Frame, plan.dt);
  call_contact_hooks(state);
  catch_up_in(state, plan.dt, true);
  const FloatMode float_mode;
  age_bones(state, plan.dt);
  show_all(state, plan.alpha);
  return status;
}

float tick_dt_of(const RunnerState& state) {
  const FloatMode float_mode;
  return 1.0f / static_cast<float>(state.settings.fixed_rate);
}

// Advances the clock. Ticks beyond the most are dropped, so the game slows down.
FramePlan plan_frame(RunnerState& state, double elapsed) {
  const FloatMode float_mode;
  const RunnerSettings& settings = state.settings;
  double& clock = state.sim.clock;
  constexpr double longest_frame = 1e9;
  const double dt = std::min(std::max(elapsed, 0.0) * state.sim.time_scale, longest_frame);
  clock += dt * settings.fixed_rate;
  const double due = std::floor(clock + clock_slack);
  clock = std::max(clock - due, 0.0);
  const bool blends = settings.fixed_clock && settings.interpolate;
  return {.dt = static_cast<float>(dt),
          .tick_dt = tick_dt_of(state),
          .step_dt = settings.fixed_clock ? 0 : static_cast<float>(std::min(dt, longest_step)),
          .ticks = static_cast<int>(std::min<double>(due, settings.max_steps_per_frame)),
          .steps_on_ticks = settings.fixed_clock,
          .alpha = blends ? static_cast<float>(clock) : 1};
}

}  // namespace

void hand_over(RunnerState& state) {
  if (!state.is_shown) {
    const FloatMode float_mode;
    find_writes(state);
    show_all(state, 1);
  }
  state.needs_scan = true;
}

void catch_up(RunnerState& state) {
  take_all(state);
  if (state.errors.empty()) return;
  report_errors(state);
  take_all(state);
}

Status run_frame(RunnerState& state, double dt) {
  if (!std::isfinite(dt)) return misuse("dt must be finite");
  return run(state, plan_frame(state, dt));
}

Status run_one_step(RunnerState& state) {
  const float dt = tick_dt_of(state);
  return run(state, {.dt = dt, .tick_dt = dt, .ticks = 1, .is_forced = true});
}

void free_world(RunnerState& state) {
  state.is_stopping = false;
  if (!state.world) return;
  // Or a later start would begin from blended poses.
  state.needs_scan = true;
  hand_over(state);
  listen(state, false);
  state.world.reset();
  state.sim = {.time_scale = state.sim.time_scale};
  state.changes = {};
  state.is_started = false;
  for (auto* list : {&state.written, &state.dirty}) list->clear();
  state.errors.clear();
  state.events.clear();
  state.contacts.clear();
  state.lines.clear();
}

Error not_started() { return misuse("the runner has not started: call start() first"); }

Error inside_hook(const char* call) {
  return misuse(std::string(call) + " cannot be called from inside a hook");
}

}  // namespace plumb::scene
