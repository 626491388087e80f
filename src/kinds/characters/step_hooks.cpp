// The characters' share of a step, and the moves that a game makes between steps.

#include "kinds/characters/body_hooks.hpp"
#include "kinds/characters/controller/pushing.hpp"
#include "plumb/limits.hpp"

namespace plumb::characters {

void CharacterKind::sight_touches(State& state, bool moved_only) {
  auto& records = characters_of(state).records;
  const Arena arena(state, 0);
  for_each_character(state, [&](Slot body, Slot slot) {
    if (moved_only && records[slot].trail == state.tables.bodies.motion[body].origin) return;
    Character& character = records.edit(slot);
    Controller controller(arena, scratch_, body, character);
    controller.look();
    list_sightings(state, character, controller, log_.sightings);
  });
}

// A tick takes about as long as a step of four bodies in a heap.
std::size_t CharacterKind::workload(const State& state) const {
  return 4 * std::size_t{characters_of(state).by_id.size()};
}

// The game's own moves may have pushed into bodies, which the solver is about to take away.
void CharacterKind::before_step(WorldParts& world) { sight_touches(world.state, true); }

// Until its tick, the solver sees each move with its platform. One that stood still in the world
// would stop the cargo behind it, or the very boat that it has jumped in. A conveyor's share is
// left out, or it would press a rider into a crate with no limit to the force. Joints see all
// of its motion, so that what it tows has its speed.
void CharacterKind::before_solve(WorldParts& world) {
  Bodies& bodies = world.state.tables.bodies;
  Joints& joints = world.state.tables.joints;
  for (const Character& character : characters_of(world.state).records) {
    const CharacterState& state = character.state;
    const Slot body = bodies.find(character.options.id);
    if (joints.holds(body))
      joints.of_body.edit(body).expected_velocity =
          flushed(limited(world_velocity(state), limits::max_speed));
    const Slot ground =
        state.ground_body == BodyId::None ? no_slot : bodies.find(state.ground_body);
    const bool rides = ground != no_slot && bodies.status[ground].awake;
    if (state.grounded ? !rides : state.platform_velocity == Vec3{}) continue;
    const Vec3 velocity = rides ? velocity_at(world.state, ground, bodies.motion[body].origin)
                                : state.platform_velocity;
    bodies.motion.edit(body).velocity = limited(velocity, limits::max_speed);
    riders_.push_back(body);
  }
}

void CharacterKind::list_turns(const State& state) {
  const Characters& characters = characters_of(state);
  const Bodies& bodies = state.tables.bodies;
  const auto is_at = [&](std::uint32_t place, BodyId id) {
    return place < characters.by_id.size() && characters.by_id[place].id == id;
  };
  inputs_.assign(characters.by_id.size(), {});
  // Most games give commands in the order of ids.
  for (std::uint32_t place = 0; const CharacterCommand& command : commands) {
    if (!is_at(place, command.id)) place = characters.place_of(command.id);
    if (is_at(place, command.id)) inputs_[place++] = command.input;
  }
  turns_.clear();
  for (std::uint32_t place = 0; const auto [id, record] : characters.by_id) {
    const Slot body = bodies.find(id);
    const CharacterInput& input = inputs_[place++];
    if (bodies.info[body].enabled) turns_.push_back({body, record, input});
  }
}

void CharacterKind::take_turns(State& state, Team& team, const Arena& arena) {
  if (Waves::suit(team, turns_.size()) && waves_.run(state, team, arena, turns_, log_)) {
    for (const Turn& turn : turns_) {
      if (turn.moved) follow_character(state, turn.body, turn.shift);
    }
    return;
  }
  for (Turn& turn : turns_) {
    const std::size_t first = log_.effects.size();
    take_turn(arena, scratch_, turn, characters_of(state).records.edit(turn.record), log_);
    give_impulses(state.tables.bodies, std::span(log_.effects).subspan(first));
    if (turn.moved) place_character(state, turn.body, turn.position);
  }
}

void CharacterKind::after_solve(WorldParts& world, const SolvedStep& step) {
  State& state = world.state;
  Tables& tables = state.tables;
  const collision::StepPaths& paths = step.paths;
  reports_.clear();
  if (characters_of(state).by_id.empty()) return;
  while (!riders_.empty()) tables.bodies.motion.edit(riders_.pop_back()).velocity = {};
  for (const Slot body : step.awake_kinematic) {
    tables.for_each_tracked_collider(body, [&](Slot collider) {
      state.broad_phase.cover(tables, collider, paths.box_of(collider));
    });
  }

  list_turns(state);
  take_turns(state, world.team, Arena(state, paths.dt, &paths));
  for (const Effect& effect : log_.effects) {
    if (effect.kind != Effect::Kind::Weight) continue;
    PushPoint(tables.bodies, effect.body, effect.point, effect.direction)
        .apply_force(tables.bodies, effect.amount);
  }
  for (const Turn& turn : turns_) {
    reports_.push_back(turn.report);
    if (turn.disturbs) moved_.push_back(turn.body);
    if (turn.changed_ground) ground_changes_.push_back({turn.body, turn.former_ground});
    if (turn.position != turn.former_trail)
      step.displaced.push_back({turn.body, turn.former_trail});
  }
}

void CharacterKind::stand_still(WorldParts& world) {
  State& state = world.state;
  sight_touches(state, false);
  reports_.clear();
  for_each_character(state, [&](Slot body, Slot slot) {
    Character& character = characters_of(state).records.edit(slot);
    character.trail = state.tables.bodies.motion[body].origin;
    reports_.push_back({.id = character.options.id,
                        .grounded = character.state.grounded,
                        .ground_normal = character.state.ground_normal});
  });
}

void CharacterKind::report_events(WorldParts& world, EventReport& events) {
  touches_.report(world.state, log_.sightings, events);
}

void CharacterKind::wake_disturbed(WorldParts& world) {
  for (const Effect& effect : log_.effects) {
    if (effect.kind != Effect::Kind::Weight) wake_island(world, effect.body);
  }
  for (const Slot body : moved_) wake_around_character(world, body);
  for (const auto [body, former] : ground_changes_) change_ground(world, body, former);
  log_.effects.clear();
  moved_.clear();
  ground_changes_.clear();
}

// After a move between steps.
void CharacterKind::commit(WorldParts& world, Slot body, Controller& controller,
                           BodyId former_ground) {
  give_impulses(world.state.tables.bodies, log_.effects);
  if (controller.position() != world.state.tables.bodies.motion[body].origin) {
    place_character(world.state, body, controller.position());
    moved_.push_back(body);
  }
  ground_changes_.push_back({body, former_ground});
  wake_disturbed(world);
}

CharacterMove CharacterKind::move(WorldParts& world, Slot body, const Vec3& displacement,
                                  float dt) {
  const Tables& tables = world.state.tables;
  Character& character = edit_character(world.state, body);
  const CharacterState& now = character.state;
  const BodyId former_ground = now.ground_body;
  const Arena arena(world.state, dt);
  Controller controller(arena, scratch_, body, character);
  controller.move(displacement);
  list_pushes(controller, controller.position() != tables.bodies.motion[body].origin, log_.effects);
  commit(world, body, controller, former_ground);
  hits_.clear();
  for (const Bump& bump : controller.bumps()) {
    const Touch& touch = bump.touch;
    const ColliderInfo& other = tables.colliders.info[touch.collider];
    hits_.push_back(
        {other.body_id, other.part, touch.triangle, bump.contact, flushed(touch.normal)});
  }
  const Mover& mover = controller.mover();
  return {flushed(mover.moved()), now.grounded,        now.ground_normal,
          now.ground_body,        mover.hit_ceiling(), hits_};
}

CharacterReport CharacterKind::replay(WorldParts& world, Slot body, const CharacterInput& input,
                                      float dt) {
  Character& character = edit_character(world.state, body);
  const BodyId former_ground = character.state.ground_body;
  const Arena arena(world.state, dt);
  Controller controller(arena, scratch_, body, character);
  const CharacterReport report = controller.tick(input);
  character.trail = controller.position();
  commit(world, body, controller, former_ground);
  return report;
}

bool CharacterKind::has_room(const State& state, Slot body, float half_height, float radius) {
  const Arena arena(state, 0);
  return Mover(arena, scratch_.mover, body, character_at(state, body), {}, {})
      .has_room_for(half_height, radius);
}

}  // namespace plumb::characters
