#pragma once

// What a `PhysicsRunner` is: the parts that outlast a world, and the order of a frame.
//
// The game's code may run at many points of a frame, and change anything. So each call into it
// follows a `hand_over`, and each use of the world follows a `catch_up`. It runs in its own
// floating-point mode, so the engine's is set only between the two.

#include "backend/features.hpp"
#include "plumb/limits.hpp"
#include "scene/cooked_shapes.hpp"
#include "scene/runner/settings_copy.hpp"
#include "scene/runner/simulation.hpp"

namespace plumb::scene {

inline Error not_started() { return misuse("the runner has not started: call start() first"); }

inline Result<std::unique_ptr<PhysicsWorld>> create_world(const RunnerSettings& settings) {
  if (settings.fixed_rate < 1 || settings.fixed_rate > limits::max_tick_rate) {
    return misuse("fixed_rate must be from 1 to " + std::to_string(limits::max_tick_rate));
  }
  if (settings.max_steps_per_frame < 1) return misuse("max_steps_per_frame must be at least 1");
  const PhysicsBackend& backend = settings.backend != nullptr ? *settings.backend : core_backend();
  WorldSettings wanted{.tick_rate = settings.fixed_rate,
                       .threads = settings.threads,
                       .tasks = settings.tasks,
                       .simd = settings.simd};
  copy_fields(settings, wanted);
  Result<std::unique_ptr<PhysicsWorld>> world = backend.create_world(wanted);
  if (!world) return world;
  if (const Status known = check_features(*world.value(), wanted); !known) return known.error();
  return world;
}

struct RunnerState {
  RunnerState(entt::registry& registry, RunnerSettings settings)
      : registry_(&registry), settings_(std::move(settings)) {
    make_simulation();
  }
  RunnerState(const RunnerState&) = delete;
  RunnerState& operator=(const RunnerState&) = delete;
  ~RunnerState() {
    if (world_) simulation_->listen(false);
  }

  const entt::registry& registry() const { return *registry_; }
  /// Null before `prewarm` and after `stop`.
  PhysicsWorld* world() { return world_.get(); }
  bool is_started() const { return has_started(lifecycle_); }
  runner::Simulation& simulation() { return *simulation_; }

 private:
  using Lifecycle = runner::Lifecycle;
  friend class PhysicsRunner;
  friend class ScriptApi;

  /// Spans a call that runs the game's code, and afterwards carries out a `stop` from it.
  [[nodiscard]] auto enter() {
    const auto leave = [is_nested = is_busy(lifecycle_)](RunnerState* state) {
      state->simulation_->reader.expect_writes();
      if (is_nested) return;
      if (is_stopping(state->lifecycle_)) return state->close();
      state->lifecycle_ = state->is_started() ? Lifecycle::Idle : Lifecycle::NotStarted;
    };
    if (!is_busy(lifecycle_)) lifecycle_ = is_started() ? Lifecycle::InCall : Lifecycle::Starting;
    simulation_->reader.expect_writes();
    return std::unique_ptr<RunnerState, decltype(leave)>(this, leave);
  }

  /// Refuses a call from a hook, and one that finds the runner started or not against its need.
  Status check_idle(const std::string& call, bool needs_start = true) const {
    if (is_busy(lifecycle_)) return misuse(call + " cannot be called from inside a hook");
    if (is_started() == needs_start) return {};
    if (needs_start) return not_started();
    return misuse("the runner has already started: call stop() first");
  }

  void make_simulation() {
    simulation_.emplace(runner::SimulationServices{registry_, &settings_, world_.get(), &lifecycle_,
                                                   &clock_, &errors_, &hooks_, &changes_,
                                                   settings_.list_writes ? &writes_ : nullptr});
  }

  Status open(bool starts) {
    if (!world_) {
      if (Status scale = clock_.set_time_scale(clock_.time_scale()); !scale) return scale;
      Result<std::unique_ptr<PhysicsWorld>> created = create_world(settings_);
      if (!created) return created.error();
      world_ = std::move(created).value();
      share_cooked_shapes(*registry_, *world_);
      make_simulation();
      simulation_->listen(true);
      simulation_->suspect({});
    }
    const auto busy = enter();
    catch_up();
    if (starts && !is_stopping(lifecycle_)) lifecycle_ = Lifecycle::InCall;
    return {};
  }

  void stop() {
    if (is_busy(lifecycle_)) {
      lifecycle_ = is_started() ? Lifecycle::Stopping : Lifecycle::Aborting;
    } else if (world_) {
      close();
    }
  }

  void close() {
    // Or a later start would begin from interpolated poses.
    hand_over();
    simulation_->listen(false);
    world_.reset();
    make_simulation();
    lifecycle_ = Lifecycle::NotStarted;
    clock_ = {settings_, clock_.time_scale()};
    errors_ = runner::ErrorQueue(*registry_);
    events_.clear();
    lines_.clear();
  }

  /// Call before the game's code: it must see the true poses, and may write any.
  bool hand_over() {
    if (simulation_->writer.shows_blend()) {
      const FloatMode float_mode;
      simulation_->reader.find_writes();
      simulation_->writer.show_all(1);
    }
    simulation_->reader.expect_writes();
    return true;
  }

  /// Takes in all that the game has done, and reports errors.
  void catch_up(bool reposes = false) {
    const auto take_all = [&] {
      const FloatMode float_mode;
      simulation_->reader.find_writes();
      simulation_->take_changes();
    };
    take_all();
    if (!errors_.empty()) {
      hand_over();
      errors_.deliver(settings_.on_error);
      take_all();
    }
    const FloatMode float_mode;
    if (reposes) simulation_->reader.repose_fixed();
  }

  void catch_up_in(float dt, bool reposes) {
    catch_up(reposes);
    if (lifecycle_ == Lifecycle::InTick) return;
    const FloatMode float_mode;
    for (auto* kind : simulation_->kinds.all) kind->after_writes(dt);
  }

  Status run(const runner::FramePlan& plan) {
    const auto busy = enter();
    hooks_.sweep();
    lines_.clear();
    catch_up_in(plan.dt, false);
    Status status;
    for (int left = plan.ticks; left > 0 && status && !is_stopping(lifecycle_); --left) {
      if (clock_.time_scale() == 0 && !plan.is_forced) break;
      status = run_tick(plan, left);
    }
    if (status && plan.step_dt > 0) status = run_physics(plan, plan.step_dt, 1);
    hooks_.call_update(runner::UpdateHook::Frame, plan.dt);
    hooks_.call_contacts(settings_.brief_contacts);
    catch_up_in(plan.dt, true);
    const FloatMode float_mode;
    for (auto* kind : simulation_->kinds.all) kind->after_time(plan.dt);
    simulation_->writer.show_all(plan.alpha);
    return status;
  }

  Status run_tick(const runner::FramePlan& plan, int ticks_left) {
    const float dt = clock_.tick_dt();
    clock_.tick();
    if (plan.steps_on_ticks) lifecycle_ = Lifecycle::InTick;
    hooks_.call_update(runner::UpdateHook::Fixed, dt);
    catch_up_in(dt, false);
    if (!plan.steps_on_ticks) return {};
    Status status = run_physics(plan, dt, ticks_left);
    // Leaves nothing for the end of the frame, which may or may not come before the next tick.
    const FloatMode float_mode;
    simulation_->reader.repose_fixed();
    for (auto* kind : simulation_->kinds.all) kind->after_writes(dt);
    for (auto* kind : simulation_->kinds.all) kind->after_time(dt);
    if (!is_stopping(lifecycle_)) lifecycle_ = Lifecycle::InCall;
    return status;
  }

  Status run_physics(const runner::FramePlan& plan, float dt, int steps_left) {
    if (!plan.is_forced && !simulation_->bodies.need_step()) return {};
    hooks_.call_phase(Phase::PrePhysics, {dt});
    hooks_.call_phase(Phase::Physics, {dt});
    catch_up_in(dt, plan.steps_on_ticks);
    if (is_stopping(lifecycle_)) return {};
    if (Status stepped = simulation_->step(dt, steps_left, events_); !stepped) return stepped;
    hooks_.queue_contacts(events_);
    hooks_.call_phase(Phase::PostPhysics, {dt, events_});
    catch_up();
    return {};
  }

  // A script has its entity watched, `Static` or not.
  runner::EntityHooks& hooks_of(entt::entity entity) {
    if (world_ && registry_->valid(entity) && !hooks_.has(entity)) {
      changes_.places.entities.push_back(entity);
    }
    return hooks_.of(entity);
  }

  entt::registry* registry_;
  RunnerSettings settings_;
  runner::Lifecycle lifecycle_ = runner::Lifecycle::NotStarted;
  runner::Clock clock_{settings_, settings_.time_scale};
  runner::ErrorQueue errors_{*registry_};
  runner::Hooks hooks_{
      {this, registry_, &errors_, [this] { return !is_stopping(lifecycle_) && hand_over(); }}};
  runner::ChangeLog changes_;
  runner::WriteList writes_;
  std::shared_ptr<PhysicsWorld> world_;           // Checkpoints watch it, to know their own.
  std::optional<runner::Simulation> simulation_;  // Never empty: made anew with each world.
  std::vector<EntityEvent> events_;               // Of the last step.
  std::vector<ColoredLine> lines_;                // Drawn by scripts.
  std::vector<DebugLine> outlines_;               // Scratch, as is the next.
  std::vector<BodyId> excluded_;
};

}  // namespace plumb::scene
