#include "plumb/scene/runner.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "plumb/limits.hpp"
#include "scene/runner/state.hpp"
#include "simd/float_mode.hpp"

namespace plumb::scene {
namespace {

Result<std::unique_ptr<PhysicsWorld>> create_world(const RunnerSettings& settings) {
  if (settings.fixed_rate < 1 || settings.fixed_rate > limits::max_tick_rate) {
    return misuse("fixed_rate must be from 1 to " + std::to_string(limits::max_tick_rate));
  }
  if (settings.max_steps_per_frame < 1) return misuse("max_steps_per_frame must be at least 1");
  const PhysicsBackend& backend = settings.backend != nullptr ? *settings.backend : core_backend();
  return backend.create_world({.tick_rate = settings.fixed_rate,
                               .gravity = settings.gravity,
                               .sleep = settings.sleep,
                               .substep_rate = settings.substep_rate,
                               .threads = settings.threads,
                               .tasks = settings.tasks,
                               .simd = settings.simd});
}

Status open_world(RunnerState& state, bool starts) {
  if (!state.world) {
    if (Status scale = ScriptApi(state, entt::null).set_time_scale(state.sim.time_scale); !scale) {
      return scale;
    }
    Result<std::unique_ptr<PhysicsWorld>> created = create_world(state.settings);
    if (!created) return created.error();
    state.world = std::move(created).value();
    listen(state, true);
    suspect_all(state);
  }
  const Busy busy(state);
  catch_up(state);
  state.is_started = state.is_started || starts;
  return {};
}

// A script has its entity watched, `Static` or not.
EntityHooks& hooks_of(RunnerState& state, entt::entity entity) {
  if (state.world && state.registry->valid(entity) && !state.hooks.has(entity)) {
    state.changes.places.entities.push_back(entity);
  }
  return state.hooks.of(entity);
}

template <class Signals, class Which>
auto& pick(Signals& signals, Which which) {
  return signals[static_cast<std::size_t>(which)];
}

}  // namespace

RunnerState::RunnerState(entt::registry& entities, RunnerSettings chosen)
    : registry(&entities), settings(std::move(chosen)), hierarchy(entities, settings.traits) {
  sim.time_scale = settings.time_scale;
}

RunnerState::~RunnerState() {
  if (world) listen(*this, false);
}

PhysicsRunner::PhysicsRunner(entt::registry& registry, RunnerSettings settings)
    : state_(std::make_unique<RunnerState>(registry, std::move(settings))) {}

PhysicsRunner::PhysicsRunner(PhysicsRunner&& other) noexcept = default;
PhysicsRunner& PhysicsRunner::operator=(PhysicsRunner&& other) noexcept = default;
PhysicsRunner::~PhysicsRunner() = default;

Status PhysicsRunner::prewarm() { return state_->world ? Status() : open_world(*state_, false); }

Status PhysicsRunner::start() {
  if (state_->is_busy) return inside_hook("start");
  if (state_->is_started) return misuse("the runner has already started: call stop() first");
  return open_world(*state_, true);
}

Status PhysicsRunner::frame(double dt) {
  if (state_->is_busy) return inside_hook("frame");
  return state_->is_started ? run_frame(*state_, dt) : not_started();
}

Result<std::span<const EntityEvent>> PhysicsRunner::step() {
  if (state_->is_busy) return inside_hook("step");
  if (!state_->is_started) return not_started();
  if (const Status status = run_one_step(*state_); !status) return status.error();
  return {state_->events};
}

void PhysicsRunner::stop() {
  state_->is_stopping = true;
  if (!state_->is_busy) free_world(*state_);
}

bool PhysicsRunner::is_started() const { return state_->is_started && !state_->is_stopping; }

double PhysicsRunner::time_scale() const { return state_->sim.time_scale; }
Status PhysicsRunner::set_time_scale(double scale) { return api(entt::null).set_time_scale(scale); }
float PhysicsRunner::alpha() const { return static_cast<float>(state_->sim.clock); }
std::uint64_t PhysicsRunner::tick() const { return state_->sim.ticks; }
std::uint64_t PhysicsRunner::step_count() const { return state_->sim.steps; }

Sink<float> PhysicsRunner::on_fixed_update() {
  return pick(state_->hooks.updates, UpdateHook::Fixed);
}
Sink<float> PhysicsRunner::on_update() { return pick(state_->hooks.updates, UpdateHook::Frame); }
Sink<const PhaseInfo&> PhysicsRunner::on_phase(Phase phase) {
  return pick(state_->hooks.phases, phase);
}
ContactSink PhysicsRunner::on_collision_enter() {
  return pick(state_->hooks.contacts, EventType::ContactStart);
}
ContactSink PhysicsRunner::on_collision_exit() {
  return pick(state_->hooks.contacts, EventType::ContactEnd);
}
ContactSink PhysicsRunner::on_trigger_enter() {
  return pick(state_->hooks.contacts, EventType::TriggerEnter);
}
ContactSink PhysicsRunner::on_trigger_exit() {
  return pick(state_->hooks.contacts, EventType::TriggerExit);
}

UpdateSink PhysicsRunner::on_fixed_update(entt::entity entity) {
  return pick(hooks_of(*state_, entity).updates, UpdateHook::Fixed);
}
UpdateSink PhysicsRunner::on_update(entt::entity entity) {
  return pick(hooks_of(*state_, entity).updates, UpdateHook::Frame);
}
ContactSink PhysicsRunner::on_collision_enter(entt::entity entity) {
  return pick(hooks_of(*state_, entity).contacts, EventType::ContactStart);
}
ContactSink PhysicsRunner::on_collision_exit(entt::entity entity) {
  return pick(hooks_of(*state_, entity).contacts, EventType::ContactEnd);
}
ContactSink PhysicsRunner::on_trigger_enter(entt::entity entity) {
  return pick(hooks_of(*state_, entity).contacts, EventType::TriggerEnter);
}
ContactSink PhysicsRunner::on_trigger_exit(entt::entity entity) {
  return pick(hooks_of(*state_, entity).contacts, EventType::TriggerExit);
}

Status PhysicsRunner::add_script(entt::entity entity, Script script) {
  if (!state_->registry->valid(entity)) return no_entity(entity);
  hooks_of(*state_, entity).scripts.push_back(std::make_unique<Script>(std::move(script)));
  return {};
}

void PhysicsRunner::remove_scripts(entt::entity entity) {
  if (state_->world && state_->hooks.has(entity)) state_->changes.places.entities.push_back(entity);
  state_->hooks.remove(entity);
}

ScriptApi PhysicsRunner::api(entt::entity entity) { return {*state_, entity}; }

void PhysicsRunner::moved(entt::entity entity) {
  const TrackId id = state_->sim.tracks.find(entity);
  if (id == no_index) return;
  const bool has_same_parent =
      state_->hierarchy.parent_of(entity) == state_->sim.tracks[id].parent_entity;
  (has_same_parent ? state_->changes.transforms : state_->changes.places)
      .entities.push_back(entity);
}

void PhysicsRunner::sync_collider_poses() {
  if (!state_->world) return;
  const Busy busy(*state_);
  catch_up(*state_);
  const FloatMode float_mode;
  repose_fixed(*state_);
}

std::span<const entt::entity> PhysicsRunner::take_written() {
  state_->taken.swap(state_->writes);
  state_->writes.clear();
  // A new stamp unlists them all at once.
  ++state_->write_stamp;
  return state_->taken;
}

Status PhysicsRunner::set_input(entt::entity entity, const CharacterInput& input) {
  return api(entity).set_input(input);
}

std::optional<CharacterReport> PhysicsRunner::report_of(entt::entity entity) const {
  const BodyId id = body_of(entity);
  const std::vector<CharacterReport>& reports = state_->sim.reports;
  const auto found = std::ranges::lower_bound(reports, id, {}, &CharacterReport::id);
  if (found == reports.end() || found->id != id) return std::nullopt;
  return *found;
}

Status PhysicsRunner::debug_lines(std::vector<ColoredLine>& lines) {
  if (state_->world) {
    Status drawn =
        state_->world->debug_lines(state_->outlines, {.contacts = false, .joints = false});
    if (!drawn) return drawn;
  } else {
    state_->outlines.clear();
  }
  lines.clear();
  for (const DebugLine& line : state_->outlines) {
    const DebugKind kind = line.kind == DebugKind::Sleeping ? DebugKind::Moving : line.kind;
    lines.push_back({line.from, line.to, debug_color(kind)});
  }
  lines.insert(lines.end(), state_->lines.begin(), state_->lines.end());
  return {};
}

BodyId PhysicsRunner::body_of(entt::entity entity) const {
  return state_->sim.tracks.body_of(entity);
}

entt::entity PhysicsRunner::entity_of(BodyId body) const {
  const TrackId id = state_->sim.tracks.find(body);
  return id != no_index ? state_->sim.tracks[id].entity : entt::null;
}

JointId PhysicsRunner::joint_of(entt::entity entity) const {
  const auto found = state_->sim.joints.find(entity);
  return found != state_->sim.joints.end() ? found->second.joint : JointId::None;
}

BodyRegistry PhysicsRunner::bodies() { return BodyRegistry(*state_); }
World* PhysicsRunner::world() { return state_->world ? state_->world->core_world() : nullptr; }
PhysicsWorld* PhysicsRunner::backend_world() { return state_->world.get(); }

}  // namespace plumb::scene
