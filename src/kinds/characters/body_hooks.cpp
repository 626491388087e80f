#include "kinds/characters/body_hooks.hpp"

#include "base/text.hpp"
#include "collision/broad/collider_bounds.hpp"
#include "dynamics/kinematics.hpp"
#include "dynamics/sleep.hpp"
#include "plumb/limits.hpp"
#include "world/bodies/table_edits.hpp"
#include "world/joints/joint_edits.hpp"
#include "world/validation.hpp"

namespace plumb {
namespace {

Character& character_of(Tables& tables, Slot body) {
  return tables.characters.edit(tables.bodies.info[body].id);
}

Slot dynamic_body(const Bodies& bodies, BodyId id) {
  const Slot body = id == BodyId::None ? no_slot : bodies.find(id);
  return body != no_slot && bodies.info[body].type == BodyType::Dynamic ? body : no_slot;
}

void take_off(WorldParts& world, Slot body, CharacterState& state) {
  const BodyId former = state.ground_body;
  leave_ground(state);
  state.coyote = 0;
  state.jumping = false;
  change_ground(world.state, world.scratch, body, former);
}

}  // namespace

void unground_character(WorldParts& world, Slot body) {
  Character& character = character_of(world.state.tables, body);
  character.trail = world.state.tables.bodies.motion[body].origin;
  character.state.dropping = false;
  take_off(world, body, character.state);
  character.state.platform_velocity = {};
}

void set_character_velocity(WorldParts& world, Slot body, const Vec3& velocity) {
  Character& character = character_of(world.state.tables, body);
  CharacterState& state = character.state;
  const Vec3 old = world_velocity(state);
  if (velocity == old) return;
  if (velocity.y > old.y) take_off(world, body, state);
  Vec3 own = state.grounded ? level_part(velocity - state.platform_velocity) : velocity;
  if (character.options.lock_z) own.z = 0;
  state.velocity = limited(own, limits::max_speed);
}

void change_ground(State& state, Scratch& scratch, Slot body, BodyId former) {
  Tables& tables = state.tables;
  Character& character = character_of(tables, body);
  if (character.state.ground_body == former) return;
  const Slot left = dynamic_body(tables.bodies, former);
  if (left != no_slot && character.weight > 0) dynamics::wake_body(tables, left, scratch.flood);
  character.weight = 0;
  if (left != no_slot || dynamic_body(tables.bodies, character.state.ground_body) != no_slot) {
    filter_again(state, body);
  }
}

void place_character(State& state, Slot body, const Vec3& position) {
  Tables& tables = state.tables;
  const Vec3 shift = position - tables.bodies.motion[body].origin;
  dynamics::place_body(tables.bodies, body, {position, tables.bodies.pose[body].rotation});
  const Slot collider = tables.bodies.info[body].first_collider;
  collision::update_bounds(tables, collider, tables.bodies.pose[body]);
  // The box is kept until it is outgrown, and the next has room for going on the same way.
  const Bounds box = tables.colliders.bounds[collider].box();
  if (!contains(tables.colliders.proxy[collider].fat, box)) {
    state.broad_phase.refit(tables, collider, {limited(shift, 1), {}});
  }
  note_for_triggers(state, body);
}

void wake_around_character(State& state, Scratch& scratch, Slot body) {
  wake_contacts(state.tables, scratch, body);
  wake_joint_partners(state.tables, scratch, body);
}

void list_character_contacts(const WorldParts& world, Slot body,
                             std::vector<BodyContact>& contacts) {
  const Tables& tables = world.state.tables;
  const Arena arena{tables, world.state.broad_phase, 0};
  const BodyId id = tables.bodies.info[body].id;
  const auto list = [&](BodyId walker) {
    const Slot slot = tables.bodies.find(walker);
    if (slot == no_slot || !tables.bodies.info[slot].character || !tables.bodies.info[slot].enabled)
      return;
    Mover::Scratch scratch;
    Mover mover(arena, scratch, slot, tables.characters[walker], {}, {});
    for (const Touch& touch : mover.touches()) {
      if (touch.on_seam || !mover.is_touching(touch)) continue;
      const ColliderInfo& other = tables.colliders.info[touch.collider];
      const Vec3 point = mover.origin() + touch.point;
      if (slot == body) {
        contacts.push_back(
            {other.body_id, 0, other.part, point, flushed(-touch.normal), touch.distance});
      } else if (touch.body == body) {
        contacts.push_back({walker, other.part, 0, point, flushed(touch.normal), touch.distance});
      }
    }
  };
  if (tables.bodies.info[body].character) return list(id);
  for (const BodyPairKey key : tables.characters.touches) {
    if (first_body(key) == id) list(second_body(key));
    if (second_body(key) == id) list(first_body(key));
  }
}

Quat upright_part(const Quat& rotation) {
  const Quat twist{0, rotation.y, 0, rotation.w};
  return length_squared(twist) > 1e-12f ? unit_rotation(twist) : Quat{};
}

Error is_a_character(BodyId id, const char* consequence) {
  return {ErrorCode::BadArgument, fill_in("body {} is a character, so {}", {id, consequence})};
}

}  // namespace plumb
