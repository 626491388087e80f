#include "plumb/scene/runner.hpp"

#include "scene/runner/state.hpp"

namespace plumb::scene {

using runner::UpdateHook;

struct RunnerCheckpoint::Saved {
  std::weak_ptr<PhysicsWorld> owner;
  std::unique_ptr<SavedWorld> world;
  runner::Simulation simulation;
  runner::Clock clock;
  std::uint64_t edition = 0;
};

namespace {

template <class Signals, class Which>
auto& pick(Signals& signals, Which which) {
  return signals[static_cast<std::size_t>(which)];
}

}  // namespace

PhysicsRunner::PhysicsRunner(entt::registry& registry, RunnerSettings settings)
    : state_(std::make_unique<RunnerState>(registry, std::move(settings))) {}

PhysicsRunner::PhysicsRunner(PhysicsRunner&& other) noexcept = default;
PhysicsRunner& PhysicsRunner::operator=(PhysicsRunner&& other) noexcept = default;
PhysicsRunner::~PhysicsRunner() = default;

Status PhysicsRunner::prewarm() { return state_->world_ ? Status() : state_->open(false); }

Status PhysicsRunner::start() {
  if (Status idle = state_->check_idle("start", false); !idle) return idle;
  return state_->open(true);
}

Status PhysicsRunner::frame(double dt) {
  if (Status idle = state_->check_idle("frame"); !idle) return idle;
  if (!std::isfinite(dt)) return misuse("dt must be finite");
  return state_->run(state_->clock_.advance(dt));
}

Result<std::span<const EntityEvent>> PhysicsRunner::step() {
  if (const Status idle = state_->check_idle("step"); !idle) return idle.error();
  if (const Status ran = state_->run(state_->clock_.force_one_tick()); !ran) return ran.error();
  return {state_->events_};
}

void PhysicsRunner::stop() { state_->stop(); }
bool PhysicsRunner::is_started() const {
  return state_->is_started() && !is_stopping(state_->lifecycle_);
}

double PhysicsRunner::time_scale() const { return state_->clock_.time_scale(); }
Status PhysicsRunner::set_time_scale(double scale) { return state_->clock_.set_time_scale(scale); }
float PhysicsRunner::alpha() const { return state_->clock_.alpha(); }
std::uint64_t PhysicsRunner::tick() const { return state_->clock_.ticks(); }
std::uint64_t PhysicsRunner::step_count() const { return state_->simulation().step_count(); }

Sink<float> PhysicsRunner::on_fixed_update() {
  return pick(state_->hooks_.updates, UpdateHook::Fixed);
}
Sink<float> PhysicsRunner::on_update() { return pick(state_->hooks_.updates, UpdateHook::Frame); }
Sink<const PhaseInfo&> PhysicsRunner::on_phase(Phase phase) {
  return pick(state_->hooks_.phases, phase);
}
ContactSink PhysicsRunner::on_collision_enter() {
  return pick(state_->hooks_.contacts, EventType::ContactStart);
}
ContactSink PhysicsRunner::on_collision_exit() {
  return pick(state_->hooks_.contacts, EventType::ContactEnd);
}
ContactSink PhysicsRunner::on_trigger_enter() {
  return pick(state_->hooks_.contacts, EventType::TriggerEnter);
}
ContactSink PhysicsRunner::on_trigger_exit() {
  return pick(state_->hooks_.contacts, EventType::TriggerExit);
}

UpdateSink PhysicsRunner::on_fixed_update(entt::entity entity) {
  return pick(state_->hooks_of(entity).updates, UpdateHook::Fixed);
}
UpdateSink PhysicsRunner::on_update(entt::entity entity) {
  return pick(state_->hooks_of(entity).updates, UpdateHook::Frame);
}
ContactSink PhysicsRunner::on_collision_enter(entt::entity entity) {
  return pick(state_->hooks_of(entity).contacts, EventType::ContactStart);
}
ContactSink PhysicsRunner::on_collision_exit(entt::entity entity) {
  return pick(state_->hooks_of(entity).contacts, EventType::ContactEnd);
}
ContactSink PhysicsRunner::on_trigger_enter(entt::entity entity) {
  return pick(state_->hooks_of(entity).contacts, EventType::TriggerEnter);
}
ContactSink PhysicsRunner::on_trigger_exit(entt::entity entity) {
  return pick(state_->hooks_of(entity).contacts, EventType::TriggerExit);
}

Status PhysicsRunner::add_script(entt::entity entity, Script script) {
  if (!state_->registry_->valid(entity)) return no_entity(entity);
  state_->hooks_of(entity).scripts.push_back(std::make_unique<Script>(std::move(script)));
  return {};
}

void PhysicsRunner::remove_scripts(entt::entity entity) {
  if (!state_->hooks_.has(entity)) return;
  if (state_->world_) state_->changes_.places.entities.push_back(entity);
  state_->hooks_.remove(entity);
}

ScriptApi PhysicsRunner::api(entt::entity entity) { return {*state_, entity}; }

void PhysicsRunner::moved(entt::entity entity) { state_->simulation().note_move(entity); }

void PhysicsRunner::sync_collider_poses() {
  if (!state_->world_) return;
  const auto busy = state_->enter();
  state_->catch_up(true);
}

std::span<const entt::entity> PhysicsRunner::take_written() { return state_->writes_.take(); }

Status PhysicsRunner::set_input(entt::entity entity, const CharacterInput& input) {
  return api(entity).set_input(input);
}

std::optional<CharacterReport> PhysicsRunner::report_of(entt::entity entity) const {
  return get<runner::Characters>(state_->simulation().kinds.each).report_of(entity);
}

Result<RunnerCheckpoint> PhysicsRunner::save() {
  RunnerState& state = *state_;
  if (const Status idle = state.check_idle("save"); !idle) return idle.error();
  if (const auto busy = state.enter()) state.catch_up();
  if (!state.is_started()) return not_started();
  Result<std::unique_ptr<SavedWorld>> world = state.world_->save();
  if (!world) return world.error();
  RunnerCheckpoint checkpoint;
  checkpoint.saved_ = std::make_shared<RunnerCheckpoint::Saved>(
      RunnerCheckpoint::Saved{state.world_, std::move(world).value(), state.simulation(),
                              state.clock_, state.changes_.edition()});
  return checkpoint;
}

Status PhysicsRunner::restore(const RunnerCheckpoint& checkpoint) {
  RunnerState& state = *state_;
  if (Status idle = state.check_idle("restore"); !idle) return idle;
  if (checkpoint.empty() || checkpoint.saved_->owner.lock() != state.world_) {
    return misuse("the checkpoint is empty, is another runner's, or is from before a stop");
  }
  const RunnerCheckpoint::Saved& saved = *checkpoint.saved_;
  if (Status restored = state.world_->restore(*saved.world); !restored) return restored;
  const FloatMode float_mode;
  state.clock_ = saved.clock;
  state.events_.clear();
  state.simulation().restore(saved.simulation, saved.edition);
  return {};
}

Status PhysicsRunner::debug_lines(std::vector<ColoredLine>& lines) {
  state_->outlines_.clear();
  if (PhysicsWorld* drawn = state_->world()) {
    Status status = drawn->debug_lines(state_->outlines_, {.contacts = false, .joints = false});
    if (!status) return status;
  }
  lines.clear();
  for (const DebugLine& line : state_->outlines_) {
    const DebugKind kind = line.kind == DebugKind::Sleeping ? DebugKind::Moving : line.kind;
    lines.push_back({line.from, line.to, debug_color(kind)});
  }
  lines.insert(lines.end(), state_->lines_.begin(), state_->lines_.end());
  return {};
}

BodyId PhysicsRunner::body_of(entt::entity entity) const {
  return state_->simulation().tracks.body_of(entity);
}

entt::entity PhysicsRunner::entity_of(BodyId body) const {
  const runner::Tracks& tracks = state_->simulation().tracks;
  const runner::TrackId id = tracks.find(body);
  return id != no_index ? tracks.at(id).entity : entt::null;
}

JointId PhysicsRunner::joint_of(entt::entity entity) const {
  return get<runner::Joints>(state_->simulation().kinds.each).joint_of(entity);
}

BodyRegistry PhysicsRunner::bodies() { return BodyRegistry(*state_); }
World* PhysicsRunner::world() { return state_->world_ ? state_->world_->core_world() : nullptr; }
PhysicsWorld* PhysicsRunner::backend_world() { return state_->world(); }

}  // namespace plumb::scene
