#include "plumb/scene/runner.hpp"

#include <algorithm>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "plumb/limits.hpp"
#include "scene/links.hpp"
#include "simd/float_mode.hpp"

namespace plumb::scene {
namespace {

Error misuse(std::string message) { return {ErrorCode::BadArgument, std::move(message)}; }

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

Error not_started() { return misuse("the runner has not started: call start() first"); }

void report(const RunnerSettings& settings, const EntityError& error) {
  if (settings.on_error) {
    settings.on_error(error.entity, error.error);
  } else {
    std::fprintf(stderr, "plumb: %s\n", error.error.message.c_str());
  }
}

}  // namespace

struct RunnerState {
  entt::registry* registry = nullptr;
  RunnerSettings settings{};
  std::unique_ptr<PhysicsWorld> world{};
  std::unique_ptr<Links> links{};
  std::vector<EntityEvent> events{};
  std::vector<CharacterCommand> inputs{};  // By id, as are the reports.
  std::vector<CharacterReport> reports{};
};

PhysicsRunner::PhysicsRunner(entt::registry& registry, RunnerSettings settings)
    : state_(std::make_unique<RunnerState>()) {
  state_->registry = &registry;
  state_->settings = std::move(settings);
}

PhysicsRunner::PhysicsRunner(PhysicsRunner&& other) noexcept = default;
PhysicsRunner& PhysicsRunner::operator=(PhysicsRunner&& other) noexcept = default;
PhysicsRunner::~PhysicsRunner() = default;

Status PhysicsRunner::start() {
  if (state_->world) return misuse("the runner has already started: call stop() first");
  Result<std::unique_ptr<PhysicsWorld>> created = create_world(state_->settings);
  if (!created) return created.error();
  state_->world = std::move(created).value();
  state_->links = std::make_unique<Links>(*state_->registry, *state_->world);
  std::vector<EntityError> errors;
  {
    const FloatMode float_mode;
    errors = state_->links->populate(state_->settings.two_d);
  }
  for (const EntityError& error : errors) report(state_->settings, error);
  return {};
}

Result<std::span<const EntityEvent>> PhysicsRunner::step() {
  if (!state_->world) return not_started();
  const FloatMode float_mode;
  const float dt = 1.0f / static_cast<float>(state_->settings.fixed_rate);
  const Result<StepResult> result = state_->inputs.empty()
                                        ? state_->world->step(dt)
                                        : state_->world->step_with(dt, state_->inputs);
  if (!result) return result.error();
  state_->reports.assign(result->characters.begin(), result->characters.end());
  state_->links->write_back();
  state_->events.clear();
  for (const Event& event : result->events) {
    state_->events.push_back(
        {entity_of(event.a), entity_of(event.b), event, state_->links->entity_of(event.joint)});
  }
  return {state_->events};
}

void PhysicsRunner::stop() {
  state_->links.reset();
  state_->world.reset();
  state_->inputs.clear();
  state_->reports.clear();
}

Status PhysicsRunner::set_input(entt::entity entity, const CharacterInput& input) {
  if (!state_->world) return not_started();
  if (!state_->registry->valid(entity)) return no_entity(entity);
  const BodyId id = body_of(entity);
  if (!state_->links->is_character(id)) {
    const Error error = misuse("only a character takes input. Give it one before start().");
    return blame(*state_->registry, entity, error).error;
  }
  std::vector<CharacterCommand>& inputs = state_->inputs;
  auto place = std::ranges::lower_bound(inputs, id, {}, &CharacterCommand::id);
  if (place == inputs.end() || place->id != id) place = inputs.insert(place, {id});
  place->input = input;
  return {};
}

std::optional<CharacterReport> PhysicsRunner::report_of(entt::entity entity) const {
  const BodyId id = body_of(entity);
  const auto found = std::ranges::lower_bound(state_->reports, id, {}, &CharacterReport::id);
  if (found == state_->reports.end() || found->id != id) return std::nullopt;
  return *found;
}

BodyId PhysicsRunner::body_of(entt::entity entity) const {
  return state_->links ? state_->links->body_of(entity) : BodyId::None;
}

entt::entity PhysicsRunner::entity_of(BodyId body) const {
  return state_->links ? state_->links->entity_of(body) : entt::null;
}

JointId PhysicsRunner::joint_of(entt::entity entity) const {
  return state_->links ? state_->links->joint_of(entity) : JointId::None;
}

World* PhysicsRunner::world() { return state_->world ? state_->world->core_world() : nullptr; }

}  // namespace plumb::scene
