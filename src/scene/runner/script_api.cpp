#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/runner/state.hpp"
#include "simd/float_mode.hpp"
#include "world/validation.hpp"

namespace plumb::scene {
namespace {

// Takes in what bears on this entity, without a look at all the others' transforms.
Status prepare(RunnerState& state, entt::entity entity) {
  if (!state.is_started) return not_started();
  if (!state.registry->valid(entity)) return no_entity(entity);
  const Tracks& tracks = state.sim.tracks;
  for (TrackId id = tracks.find(entity); id != no_index; id = tracks.link(id).parent) {
    find_write(state, id);
  }
  take_changes(state);
  return {};
}

template <class Value>
Result<Value> named(const RunnerState& state, entt::entity entity, Result<Value> result) {
  if (result) return result;
  return blame(*state.registry, entity, result.error()).error;
}

std::span<const BodyId> limbs_of(const RunnerState& state, entt::entity entity) {
  const auto found = state.sim.rigs.find(entity);
  return found != state.sim.rigs.end() ? found->second.bodies : std::span<const BodyId>{};
}

template <class Act>
auto on_body(RunnerState& state, entt::entity entity, const Act& act)
    -> decltype(act(*state.world, BodyId::None)) {
  const FloatMode float_mode;
  if (const Status ready = prepare(state, entity); !ready) return ready.error();
  const std::span<const BodyId> limbs = limbs_of(state, entity);
  const BodyId body = limbs.empty() ? state.sim.tracks.body_of(entity) : limbs.front();
  if (body != BodyId::None) return named(state, entity, act(*state.world, body));
  return blame(*state.registry, entity, misuse("it has no body. Give it a collider.")).error;
}

Result<Vec3> read(RunnerState& state, entt::entity entity, Vec3 BodyState::* field) {
  return on_body(state, entity, [&](PhysicsWorld& world, BodyId body) -> Result<Vec3> {
    const Result<BodyState> now = world.body_state(body);
    if (!now) return now.error();
    return now.value().*field;
  });
}

// Returns its track.
Result<TrackId> make_character(RunnerState& state, entt::entity entity) {
  Tracks& tracks = state.sim.tracks;
  const TrackId id = track(state, entity);
  if (tracks[id].role == Role::Character) return id;
  if (tracks.link(id).is_adopted || tracks.link(id).is_driven) {
    return misuse("its body does not come from its components, so it cannot become a character.");
  }
  if (!std::exchange(tracks.link(id).is_promoted, true)) {
    state.changes.bodies.entities.push_back(entity);
    take_changes(state);
  }
  if (tracks[id].role == Role::Character) return id;
  return misuse("it is in error, so it cannot move.");
}

Result<CharacterMove> move(RunnerState& state, entt::entity entity, const Vec3& displacement) {
  // Before anything is promoted.
  Check check;
  if (check.position("displacement", displacement).failed()) return check.error();
  if (!limbs_of(state, entity).empty()) return CharacterMove{};
  const Result<TrackId> id = make_character(state, entity);
  if (!id) return id.error();
  const BodyId body = state.sim.tracks[id.value()].body;
  Result<CharacterMove> moved = state.world->move_and_slide(body, displacement);
  if (!moved) return moved;
  const Result<BodyState> now = state.world->body_state(body);
  if (!now) return now.error();
  // Re-posing what it carries is a call on the world, which ends the life of the hits.
  state.hits.assign(moved->hits.begin(), moved->hits.end());
  moved->hits = state.hits;
  follow_body(state, id.value(), {now->position, now->rotation});
  return moved;
}

}  // namespace

Result<CharacterMove> ScriptApi::move_and_slide(Vec3 displacement) {
  const FloatMode float_mode;
  if (const Status ready = prepare(*runner_, entity_); !ready) return ready.error();
  return named(*runner_, entity_, move(*runner_, entity_, displacement));
}

Status ScriptApi::set_input(const CharacterInput& input) {
  const FloatMode float_mode;
  if (Status ready = prepare(*runner_, entity_); !ready) return ready;
  const Tracks& tracks = runner_->sim.tracks;
  const TrackId id = tracks.find(entity_);
  if (id == no_index || tracks[id].role != Role::Character) {
    return named<void>(*runner_, entity_, misuse("only a character takes input. Give it one."));
  }
  const BodyId body = tracks[id].body;
  std::vector<CharacterCommand>& inputs = runner_->sim.inputs;
  auto place = std::ranges::lower_bound(inputs, body, {}, &CharacterCommand::id);
  if (place == inputs.end() || place->id != body) place = inputs.insert(place, {body});
  place->input = input;
  return {};
}

Result<std::optional<EntityHit>> ScriptApi::raycast(Vec3 origin, Vec3 direction, float max_distance,
                                                    const QueryOptions& options) {
  const FloatMode float_mode;
  RunnerState& state = *runner_;
  if (const Status ready = prepare(state, entity_); !ready) return ready.error();
  const std::span<const BodyId> limbs = limbs_of(state, entity_);
  state.excluded.assign(options.exclude.begin(), options.exclude.end());
  state.excluded.insert(state.excluded.end(), limbs.begin(), limbs.end());
  state.excluded.push_back(state.sim.tracks.body_of(entity_));
  QueryOptions others = options;
  others.exclude = state.excluded;
  const auto hit =
      named(state, entity_, state.world->raycast(origin, direction, max_distance, others));
  if (!hit) return hit.error();
  if (!hit.value()) return std::optional<EntityHit>{};
  return std::optional{EntityHit{*hit.value(), subject_of(state, hit.value()->body)}};
}

Result<Vec3> ScriptApi::velocity() { return read(*runner_, entity_, &BodyState::linear_velocity); }

Result<Vec3> ScriptApi::angular_velocity() {
  return read(*runner_, entity_, &BodyState::angular_velocity);
}

Status ScriptApi::set_velocity(Vec3 velocity) {
  return on_body(*runner_, entity_, [&](PhysicsWorld& world, BodyId body) {
    return world.set_linear_velocity(body, velocity);
  });
}

Status ScriptApi::set_angular_velocity(Vec3 velocity) {
  return on_body(*runner_, entity_, [&](PhysicsWorld& world, BodyId body) {
    return world.set_angular_velocity(body, velocity);
  });
}

Status ScriptApi::apply_impulse(Vec3 impulse, std::optional<Vec3> point) {
  return on_body(*runner_, entity_, [&](PhysicsWorld& world, BodyId body) {
    return world.apply_impulse(body, impulse, point);
  });
}

Status ScriptApi::apply_angular_impulse(Vec3 impulse) {
  return on_body(*runner_, entity_, [&](PhysicsWorld& world, BodyId body) {
    return world.apply_angular_impulse(body, impulse);
  });
}

Status ScriptApi::apply_force(Vec3 force, std::optional<Vec3> point) {
  return on_body(*runner_, entity_, [&](PhysicsWorld& world, BodyId body) {
    return world.apply_force(body, force, point);
  });
}

Status ScriptApi::apply_torque(Vec3 torque) {
  return on_body(*runner_, entity_, [&](PhysicsWorld& world, BodyId body) {
    return world.apply_torque(body, torque);
  });
}

Status ScriptApi::ragdoll(bool on, const RagdollBlow& blow) {
  const FloatMode float_mode;
  RunnerState& state = *runner_;
  if (Status ready = prepare(state, entity_); !ready) return ready;
  if (on) return named(state, entity_, start_ragdoll(state, entity_, blow));
  end_ragdoll(state, entity_);
  return {};
}

bool ScriptApi::is_ragdoll() const { return !limbs_of(*runner_, entity_).empty(); }

void ScriptApi::debug_line(Vec3 from, Vec3 to, std::uint32_t color) {
  runner_->lines.push_back({from, to, color});
}

double ScriptApi::time_scale() const { return runner_->sim.time_scale; }

Status ScriptApi::set_time_scale(double scale) {
  if (!std::isfinite(scale) || scale < 0) return misuse("time_scale must be finite, and from 0");
  runner_->sim.time_scale = scale;
  return {};
}

}  // namespace plumb::scene
