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
    touches_.sight(state, character, controller);
  });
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

void CharacterKind::commit(State& state, Slot body, Controller& controller, BodyId former_ground,
                           bool pushes) {
  Bodies& bodies = state.tables.bodies;
  const Position position = controller.position();
  const bool moved = position != bodies.motion[body].origin;
  if (pushes) {
    for (const Bump& bump : controller.bumps()) {
      if (bump.impulse == 0) continue;
      PushPoint(bodies, bump.touch.body, bump.point, bump.direction)
          .apply_impulse(bodies, bump.impulse);
      disturbed_.push_back(bump.touch.body);
    }
    for (const Touch& touch : controller.mover().touches()) {
      const bool pressed = (touch.traits & trait::dynamic) != 0 && touch.distance < -tuning::slop;
      if (pressed && moved) disturbed_.push_back(touch.body);
    }
  }
  if (moved) place_character(state, body, position);
  changes_.push_back({body, former_ground, moved});
}

// A ground that sleeps under a character that stands still is left to sleep.
void CharacterKind::press_ground(Tables& tables, Character& character, Controller& controller,
                                 const CharacterState& before, float dt) {
  const CharacterState& state = character.state;
  if (!state.grounded || !character.options.push_bodies) return;
  const Touch& touch = controller.mover().footing()->touch;
  if ((touch.traits & trait::dynamic) == 0) return;
  if (state.ground_body != before.ground_body) return disturbed_.push_back(touch.body);
  if (!tables.bodies.status[touch.body].awake) {
    if (character.weight > 0 && controller.position() == character.trail) return;
    disturbed_.push_back(touch.body);
  }
  const PushPoint at(tables.bodies, touch.body, controller.mover().origin() + touch.point,
                     -straight_up);
  const float sinking = (before.platform_velocity.y - state.platform_velocity.y) / dt;
  character.weight = pressing_weight(character, at, tables.globals->gravity.y, sinking);
  at.apply_force(tables.bodies, character.weight);
}

void CharacterKind::after_solve(WorldParts& world, const SolvedStep& step) {
  State& state = world.state;
  Tables& tables = state.tables;
  Characters& characters = characters_of(state);
  const collision::StepPaths& paths = step.paths;
  reports_.clear();
  if (characters.by_id.empty()) return;
  while (!riders_.empty()) tables.bodies.motion.edit(riders_.pop_back()).velocity = {};
  inputs_.assign(characters.records.size(), {});
  for (const CharacterCommand& command : commands) {
    if (const Slot slot = characters.find(command.id); slot != no_slot)
      inputs_[slot] = command.input;
  }
  for (const Slot body : step.awake_kinematic) {
    tables.for_each_tracked_collider(body, [&](Slot collider) {
      state.broad_phase.cover(tables, collider, paths.box_of(collider));
    });
  }

  const Arena arena(state, paths.dt, &paths);
  for_each_character(state, [&](Slot body, Slot slot) {
    Character& character = characters.records.edit(slot);
    const CharacterState before = character.state;
    Controller controller(arena, scratch_, body, character);
    reports_.push_back(controller.tick(inputs_[slot]));
    touches_.sight(state, character, controller);
    press_ground(tables, character, controller, before, paths.dt);
    commit(state, body, controller, before.ground_body, true);
    const Position& position = tables.bodies.motion[body].origin;
    if (character.trail == position) return;
    step.displaced.push_back({body, std::exchange(character.trail, position)});
  });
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

void CharacterKind::report_events(WorldParts& world, std::span<const dynamics::Constraint> solved,
                                  EventReport& events) {
  touches_.report(world.state, solved, events);
}

void CharacterKind::wake_disturbed(WorldParts& world) {
  for (const Slot body : disturbed_) wake_island(world, body);
  for (const Change& change : changes_) {
    if (change.moved) wake_around_character(world, change.body);
    change_ground(world, change.body, change.former_ground);
  }
  disturbed_.clear();
  changes_.clear();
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
  commit(world.state, body, controller, former_ground, true);
  wake_disturbed(world);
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
  commit(world.state, body, controller, former_ground, false);
  wake_disturbed(world);
  return report;
}

bool CharacterKind::has_room(const State& state, Slot body, float half_height, float radius) {
  const Arena arena(state, 0);
  return Mover(arena, scratch_.mover, body, character_at(state, body), {}, {})
      .has_room_for(half_height, radius);
}

}  // namespace plumb::characters
