#include "kinds/characters/kind.hpp"

#include "dynamics/sleep.hpp"
#include "kinds/characters/body_hooks.hpp"
#include "kinds/characters/controller/pushing.hpp"
#include "plumb/limits.hpp"

namespace plumb {
namespace {

/// Calls `visit(body, slot)` for each enabled character, in id order.
template <class Visit>
void for_each_character(const Tables& tables, const Visit& visit) {
  for (const Characters::Entry& entry : tables.characters.by_id) {
    const Slot body = tables.bodies.find(entry.id);
    if (tables.bodies.info[body].enabled) visit(body, entry.slot);
  }
}

}  // namespace

void CharacterStep::look_before_step(State& state, bool all) {
  Tables& tables = state.tables;
  const Arena arena{tables, state.broad_phase, 0};
  for_each_character(tables, [&](Slot body, Slot slot) {
    if (!all && tables.characters.records[slot].trail == tables.bodies.motion[body].origin) return;
    Character& character = tables.characters.records.edit(slot);
    Controller controller(arena, scratch_, body, character);
    controller.look();
    touches_.sight(tables, character, controller);
  });
}

// A conveyor's share is left out, or it would press a rider into a crate with no limit to the
// force.
void CharacterStep::lend_velocities(Tables& tables) {
  Bodies& bodies = tables.bodies;
  for (const Character& character : tables.characters.records) {
    const CharacterState& state = character.state;
    const Slot ground =
        state.ground_body == BodyId::None ? no_slot : bodies.find(state.ground_body);
    const bool rides = ground != no_slot && bodies.status[ground].awake;
    if (state.grounded ? !rides : state.platform_velocity == Vec3{}) continue;
    const Slot body = bodies.find(character.options.id);
    const Vec3 velocity =
        rides ? velocity_at(tables, ground, bodies.motion[body].origin) : state.platform_velocity;
    bodies.motion.edit(body).velocity = limited(velocity, limits::max_speed);
    riders_.push_back(body);
  }
}

void CharacterStep::commit(State& state, Slot body, Controller& controller, BodyId former_ground,
                           bool pushes) {
  Bodies& bodies = state.tables.bodies;
  const Vec3 position = controller.position();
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
void CharacterStep::press_ground(Tables& tables, Character& character, Controller& controller,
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

void CharacterStep::tick_all(State& state, const collision::StepPaths& paths,
                             std::span<const Slot> awake_kinematic,
                             std::span<const CharacterCommand> inputs) {
  Tables& tables = state.tables;
  Characters& characters = tables.characters;
  reports_.clear();
  if (characters.by_id.empty()) return;
  while (!riders_.empty()) tables.bodies.motion.edit(riders_.pop_back()).velocity = {};
  inputs_.assign(characters.records.size(), {});
  for (const CharacterCommand& command : inputs) {
    if (const Slot slot = characters.find(command.id); slot != no_slot)
      inputs_[slot] = command.input;
  }
  for (const Slot body : awake_kinematic) {
    tables.for_each_collider(body, [&](Slot collider) {
      state.broad_phase.cover(tables, collider, paths.box_of(collider));
    });
  }

  const Arena arena{tables, state.broad_phase, paths.dt, &paths};
  for_each_character(tables, [&](Slot body, Slot slot) {
    Character& character = characters.records.edit(slot);
    const CharacterState before = character.state;
    Controller controller(arena, scratch_, body, character);
    reports_.push_back(controller.tick(inputs_[slot]));
    touches_.sight(tables, character, controller);
    press_ground(tables, character, controller, before, paths.dt);
    commit(state, body, controller, before.ground_body, true);
  });
}

void CharacterStep::keep_all(Tables& tables) {
  reports_.clear();
  for_each_character(tables, [&](Slot body, Slot slot) {
    Character& character = tables.characters.records.edit(slot);
    character.trail = tables.bodies.motion[body].origin;
    reports_.push_back({.id = character.options.id,
                        .grounded = character.state.grounded,
                        .ground_normal = character.state.ground_normal});
  });
}

void CharacterStep::list_walkers(Tables& tables, Scratch& scratch) {
  Bodies& bodies = tables.bodies;
  for_each_character(tables, [&](Slot body, Slot slot) {
    Vec3& trail = tables.characters.records.edit(slot).trail;
    const Pose pose = bodies.origin_pose(body);
    if (trail == pose.position) return;
    scratch.starts[body] = {.center = std::exchange(trail, pose.position),
                            .rotation = pose.rotation};
    scratch.awake_bodies.push_back(body);
    scratch.moved_ids.push_back(bodies.info[body].id);
    scratch.moved_poses.push_back(pose);
    bodies.status.edit(body).walked = true;
    walkers_.push_back(body);
  });
}

void CharacterStep::settle(State& state, Scratch& scratch) {
  for (const Slot body : walkers_) state.tables.bodies.status.edit(body).walked = false;
  for (const Slot body : disturbed_) dynamics::wake_body(state.tables, body, scratch.flood);
  for (const Change& change : changes_) {
    if (change.moved) wake_around_character(state, scratch, change.body);
    change_ground(state, scratch, change.body, change.former_ground);
  }
  walkers_.clear();
  disturbed_.clear();
  changes_.clear();
}

CharacterMove CharacterStep::move(State& state, Slot body, const Vec3& displacement, float dt) {
  Tables& tables = state.tables;
  Character& character = tables.characters.edit(tables.bodies.info[body].id);
  const CharacterState& now = character.state;
  const BodyId former_ground = now.ground_body;
  const Arena arena{tables, state.broad_phase, dt};
  Controller controller(arena, scratch_, body, character);
  controller.move(displacement);
  commit(state, body, controller, former_ground, true);
  hits_.clear();
  for (const Bump& bump : controller.bumps()) {
    const Touch& touch = bump.touch;
    const ColliderInfo& other = tables.colliders.info[touch.collider];
    hits_.push_back(
        {other.body_id, other.part, touch.triangle, touch.point, flushed(touch.normal)});
  }
  const Mover& mover = controller.mover();
  return {flushed(mover.moved()), now.grounded,        now.ground_normal,
          now.ground_body,        mover.hit_ceiling(), hits_};
}

CharacterReport CharacterStep::replay(State& state, Slot body, const CharacterInput& input,
                                      float dt) {
  Character& character = state.tables.characters.edit(state.tables.bodies.info[body].id);
  const BodyId former_ground = character.state.ground_body;
  const Arena arena{state.tables, state.broad_phase, dt};
  Controller controller(arena, scratch_, body, character);
  const CharacterReport report = controller.tick(input);
  character.trail = controller.position();
  commit(state, body, controller, former_ground, false);
  return report;
}

void CharacterStep::lift_onto(State& state, Scratch& scratch, Slot platform, const BodyPose& from) {
  Tables& tables = state.tables;
  if (length(tables.bodies.pose[platform].center - from.center) > tuning::max_carry) return;
  const Arena arena{tables, state.broad_phase, 0, nullptr, platform, from};
  const BodyId platform_id = tables.bodies.info[platform].id;
  for_each_character(tables, [&](Slot body, Slot slot) {
    const Character& character = tables.characters.records[slot];
    const Bounds box = tables.colliders.bounds[tables.bodies.info[body].first_collider].box();
    bool meets = false;
    tables.for_each_collider(
        platform, [&](Slot part) { meets |= overlap(box, tables.colliders.bounds[part].box()); });
    if (!meets || character.state.ground_body == platform_id || character.state.dropping) return;
    Mover mover(arena, scratch_.mover, body, character, {}, {});
    mover.give_way(false);
    if (mover.moved() == Vec3{}) return;
    place_character(state, body, flushed(mover.origin() + mover.moved()));
    wake_around_character(state, scratch, body);
  });
}

bool CharacterStep::has_room(const State& state, Slot body, float half_height, float radius) {
  const Tables& tables = state.tables;
  const Arena arena{tables, state.broad_phase, 0};
  return Mover(arena, scratch_.mover, body, tables.characters[tables.bodies.info[body].id], {}, {})
      .has_room_for(half_height, radius);
}

}  // namespace plumb
