#include "scene/runner/state.hpp"
#include "world/validation.hpp"

namespace plumb::scene {
namespace {

using namespace runner;

// Takes in what bears on the entity, without a look at all the others' transforms. Then it acts,
// and names the entity in any error.
template <class Act>
auto on_entity(RunnerState& state, entt::entity entity, const Act& act)
    -> decltype(act(state.simulation())) {
  if (!state.is_started()) return not_started();
  if (!state.registry().valid(entity)) return no_entity(entity);
  const FloatMode float_mode;
  Simulation& sim = state.simulation();
  for (TrackId id = sim.tracks.find(entity); id != no_index; id = sim.tracks.parent_of(id)) {
    sim.reader.find_write(id);
  }
  sim.take_changes();
  auto result = act(sim);
  if (result) return result;
  return blame(state.registry(), entity, result.error()).error;
}

template <class Act, class... Arguments>
auto on_body(RunnerState& state, entt::entity entity, const Act& act,
             const Arguments&... arguments) {
  using Outcome = std::invoke_result_t<Act, PhysicsWorld&, BodyId, Arguments...>;
  return on_entity(state, entity, [&](Simulation& sim) -> Outcome {
    const std::span<const BodyId> limbs = get<Ragdolls>(sim.kinds.each).limbs_of(entity);
    const BodyId body = limbs.empty() ? sim.tracks.body_of(entity) : limbs.front();
    if (body == BodyId::None) return misuse("it has no body. Give it a collider.");
    return std::invoke(act, *state.world(), body, arguments...);
  });
}

Status push_gently(RunnerState& state, entt::entity entity, const Push& push) {
  return on_body(state, entity, &PhysicsWorld::push_without_waking, push);
}

Result<Vec3> read(RunnerState& state, entt::entity entity, Vec3 BodyState::* field) {
  const Result<BodyState> now = on_body(state, entity, &PhysicsWorld::body_state);
  if (!now) return now.error();
  return now.value().*field;
}

}  // namespace

Result<CharacterMove> ScriptApi::move_and_slide(Vec3 displacement) {
  return on_entity(*runner_, entity_, [&](Simulation& sim) -> Result<CharacterMove> {
    // Before the entity is converted.
    Check check;
    if (check.vector("displacement", displacement, limits::max_coordinate).failed())
      return check.error();
    if (is_ragdoll()) return CharacterMove{};
    const Result<bool> is_new = get<Characters>(sim.kinds.each).convert(entity_);
    if (!is_new) return is_new.error();
    if (is_new.value()) {
      runner_->changes_.bodies.entities.push_back(entity_);
      sim.take_changes();
    }
    return get<Characters>(sim.kinds.each).move_and_slide(entity_, displacement);
  });
}

Status ScriptApi::set_input(const CharacterInput& input) {
  return on_entity(*runner_, entity_, [&](Simulation& sim) {
    return get<Characters>(sim.kinds.each).set_input(entity_, input);
  });
}

Result<std::optional<EntityHit>> ScriptApi::raycast(Position origin, Vec3 direction,
                                                    float max_distance,
                                                    const QueryOptions& options) {
  return on_entity(*runner_, entity_, [&](Simulation& sim) -> Result<std::optional<EntityHit>> {
    const std::span<const BodyId> limbs = get<Ragdolls>(sim.kinds.each).limbs_of(entity_);
    std::vector<BodyId>& excluded = runner_->excluded_;
    excluded.assign(options.exclude.begin(), options.exclude.end());
    excluded.insert(excluded.end(), limbs.begin(), limbs.end());
    excluded.push_back(sim.tracks.body_of(entity_));
    QueryOptions others = options;
    others.exclude = excluded;
    const auto hit = runner_->world()->raycast(origin, direction, max_distance, others);
    if (!hit) return hit.error();
    if (!hit.value()) return std::optional<EntityHit>{};
    return std::optional{EntityHit{*hit.value(), sim.bodies.subject_of(hit.value()->body)}};
  });
}

Result<Vec3> ScriptApi::velocity() { return read(*runner_, entity_, &BodyState::linear_velocity); }

Result<Vec3> ScriptApi::angular_velocity() {
  return read(*runner_, entity_, &BodyState::angular_velocity);
}

Status ScriptApi::set_velocity(Vec3 velocity) {
  return on_body(*runner_, entity_, &PhysicsWorld::set_linear_velocity, velocity);
}

Status ScriptApi::set_angular_velocity(Vec3 velocity) {
  return on_body(*runner_, entity_, &PhysicsWorld::set_angular_velocity, velocity);
}

Status ScriptApi::apply_impulse(Vec3 impulse, std::optional<Position> point, PushOptions options) {
  if (!options.wake) return push_gently(*runner_, entity_, {Push::Kind::Impulse, impulse, point});
  return on_body(*runner_, entity_, &PhysicsWorld::apply_impulse, impulse, point);
}

Status ScriptApi::apply_angular_impulse(Vec3 impulse, PushOptions options) {
  if (!options.wake) return push_gently(*runner_, entity_, {Push::Kind::AngularImpulse, impulse});
  return on_body(*runner_, entity_, &PhysicsWorld::apply_angular_impulse, impulse);
}

Status ScriptApi::apply_force(Vec3 force, std::optional<Position> point, PushOptions options) {
  if (!options.wake) return push_gently(*runner_, entity_, {Push::Kind::Force, force, point});
  return on_body(*runner_, entity_, &PhysicsWorld::apply_force, force, point);
}

Status ScriptApi::apply_torque(Vec3 torque, PushOptions options) {
  if (!options.wake) return push_gently(*runner_, entity_, {Push::Kind::Torque, torque});
  return on_body(*runner_, entity_, &PhysicsWorld::apply_torque, torque);
}

Status ScriptApi::ragdoll(bool on, const RagdollBlow& blow) {
  return on_entity(*runner_, entity_, [&](Simulation& sim) -> Status {
    Ragdolls& ragdolls = get<Ragdolls>(sim.kinds.each);
    if (!on) {
      ragdolls.switch_off(entity_);
      return {};
    }
    Check check;
    check.vector("impulse", blow.impulse, limits::max_force)
        .point("point", blow.point.value_or(Position{}));
    if (check.failed()) return check.error();
    if (!is_ragdoll()) {
      if (Status fitted = ragdolls.refit(entity_); !fitted) return fitted;
      sim.take_changes();
      if (Status switched = ragdolls.switch_on(entity_); !switched) return switched;
    }
    return ragdolls.strike(entity_, blow);
  });
}

bool ScriptApi::is_ragdoll() const {
  return !get<Ragdolls>(runner_->simulation().kinds.each).limbs_of(entity_).empty();
}

void ScriptApi::debug_line(Position from, Position to, std::uint32_t color) {
  runner_->lines_.push_back({from, to, color});
}

double ScriptApi::time_scale() const { return runner_->clock_.time_scale(); }
Status ScriptApi::set_time_scale(double scale) { return runner_->clock_.set_time_scale(scale); }

}  // namespace plumb::scene
