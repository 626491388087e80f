// What the calls for any body do to a character.

#include "kinds/characters/body_hooks.hpp"

#include <algorithm>

#include "base/sort.hpp"
#include "base/text.hpp"
#include "collision/broad/collider_bounds.hpp"
#include "dynamics/kinematics.hpp"
#include "plumb/limits.hpp"
#include "world/bodies/table_edits.hpp"
#include "world/events/trigger_report.hpp"
#include "world/joints/joint_edits.hpp"
#include "world/validation.hpp"

namespace plumb::characters {
namespace {

Slot dynamic_body(const Bodies& bodies, BodyId id) {
  const Slot body = id == BodyId::None ? no_slot : bodies.find(id);
  return body != no_slot && bodies.info[body].type == BodyType::Dynamic ? body : no_slot;
}

void take_off(WorldParts& world, Slot body, CharacterState& state) {
  const BodyId former = state.ground_body;
  leave_ground(state);
  state.coyote = 0;
  state.jumping = false;
  change_ground(world, body, former);
}

/// For when it cannot go on from where it was.
void unground(WorldParts& world, Slot body) {
  Character& character = edit_character(world.state, body);
  character.trail = world.state.tables.bodies.motion[body].origin;
  character.state.dropping = false;
  take_off(world, body, character.state);
  character.state.platform_velocity = {};
}

/// The characters whose boxes overlap one of the body's, in id order, in `found`.
std::span<const Slot> characters_within(const State& state, Slot body, Buffer<Slot>& found) {
  const Tables& tables = state.tables;
  found.clear();
  if (!tables.bodies.info[body].enabled || characters_of(state).by_id.empty()) return found;
  tables.for_each_collider(body, [&](Slot part) {
    const Bounds box = collision::tight_box(tables, part);
    std::size_t count = found.size();
    state.broad_phase.find(tables, collision::Among::Movers, box, found);
    for (const Slot other : std::span(found).subspan(count)) {
      const Slot walker = tables.colliders.proxy[other].body;
      if (is_character(tables.bodies.info[walker]) &&
          overlap(box, collision::tight_box(tables, other)))
        found[count++] = walker;
    }
    found.resize(count);
  });
  sort_items(found, [&](Slot walker) { return tables.bodies.info[walker].id; });
  return {found.begin(), std::unique(found.begin(), found.end())};
}

// A tick slides a rider after its ground, which is no way to follow a jump across the level.
void take_riders_along(WorldParts& world, Slot ground, const BodyPose& from) {
  State& state = world.state;
  const Bodies& bodies = state.tables.bodies;
  const BodyPose& to = bodies.pose[ground];
  const float chord = 2 * length(vector_part(to.rotation * conjugate(from.rotation)));
  // A static body has no record of its mass to tell this.
  float reach = 0;
  if (chord > 0) {
    state.tables.for_each_tracked_collider(ground, [&](Slot collider) {
      const ColliderShape& shape = state.tables.colliders.shape[collider];
      reach = max(shape.core_reach + shape.radius, reach);
    });
  }
  // Several teleports may add up before the next tick.
  if (length(to.center - from.center) + chord * reach < tuning::max_carry / 4) return;
  for_each_character(state, [&](Slot body, Slot slot) {
    const CharacterState& seen = characters_of(state).records[slot].state;
    if (seen.ground_body != bodies.info[ground].id) return;
    const Ride ride = whole_ride_of(state, body, seen);
    if (length(ride.shift) <= tuning::max_carry) return;
    Character& character = edit_character(state, body);
    Position place = carried_place(state.tables, body, ground, seen);
    if (character.options.lock_z) {
      place.z = bodies.motion[body].origin.z;
    } else {
      turn_facing(character.state, ride.turn);
    }
    note_ground_pose(bodies, ground, character.state);
    wake_around_character(world, body);
    character.trail = confined(place + (character.trail - bodies.motion[body].origin));
    place_character(state, body, confined(place));
    wake_neighbours(world, body);
  });
}

}  // namespace

void change_ground(WorldParts& world, Slot body, BodyId former) {
  Bodies& bodies = world.state.tables.bodies;
  Character& character = edit_character(world.state, body);
  const BodyId ground = character.state.ground_body;
  if (ground == former) return;
  bodies.carrier.edit(body) = ground;
  const Slot left = dynamic_body(bodies, former);
  if (left != no_slot && character.weight > 0) wake_island(world, left);
  character.weight = 0;
  if (left != no_slot || dynamic_body(bodies, ground) != no_slot) filter_again(world.state, body);
}

void place_character(State& state, Slot body, const Position& position) {
  const Vec3 shift = position - state.tables.bodies.motion[body].origin;
  put_character(state.tables, body, position);
  follow_character(state, body, shift);
}

void put_character(Tables& tables, Slot body, const Position& position) {
  dynamics::place_body(tables.bodies, body, {position, tables.bodies.pose[body].rotation});
  const Slot collider = tables.bodies.info[body].first_collider;
  collision::update_bounds(tables, collider, tables.bodies.pose[body]);
}

void follow_character(State& state, Slot body, const Vec3& shift) {
  Tables& tables = state.tables;
  const Slot collider = tables.bodies.info[body].first_collider;
  // The box is kept until it is outgrown, and the next has room for going on the same way.
  const Bounds box = tables.colliders.bounds[collider].box();
  if (!contains(tables.colliders.proxy[collider].fat, box)) {
    state.broad_phase.refit(tables, collider, {limited(shift, 1), {}});
  }
  note_for_triggers(state, body);
}

void wake_around_character(WorldParts& world, Slot body) {
  wake_contacts(world, body);
  wake_joint_partners(world, body);
}

// A step could not tell whom a one-way platform has risen past from who has come from below.
void CharacterKind::lift_onto(WorldParts& world, Slot platform, const BodyPose& from) {
  State& state = world.state;
  const Tables& tables = state.tables;
  if (length(tables.bodies.pose[platform].center - from.center) > tuning::max_carry) return;
  Arena arena(state, 0);
  arena.reposed = platform;
  arena.reposed_from = from;
  const BodyId platform_id = tables.bodies.info[platform].id;
  for (const Slot body : characters_within(state, platform, world.waking.neighbours)) {
    const Character& character = character_at(state, body);
    if (character.state.ground_body == platform_id || character.state.dropping) continue;
    Mover mover(arena, scratch_.mover, body, character, {}, {});
    mover.give_way(false);
    if (mover.moved() == Vec3{}) continue;
    place_character(state, body, confined(mover.origin() + mover.moved()));
    wake_around_character(world, body);
  }
}

void CharacterKind::after_teleport(WorldParts& world, Slot body, const BodyPose& from) {
  const Bodies& bodies = world.state.tables.bodies;
  take_riders_along(world, body, from);
  if (bodies.info[body].one_way) lift_onto(world, body, from);
  if (is_character(bodies.info[body]) && bodies.pose[body].center != from.center) {
    unground(world, body);
  }
}

// Of a character, what is within its skin. Of another body, the characters reported to touch it.
void CharacterKind::list_contacts(const State& state, Slot body,
                                  std::vector<BodyContact>& contacts) const {
  const Tables& tables = state.tables;
  const Arena arena(state, 0);
  const BodyId id = tables.bodies.info[body].id;
  const auto list = [&](BodyId walker) {
    const Slot slot = tables.bodies.find(walker);
    if (slot == no_slot) return;
    if (!is_character(tables.bodies.info[slot]) || !tables.bodies.info[slot].enabled) return;
    Mover::Scratch scratch;
    Mover mover(arena, scratch, slot, character_at(state, slot), {}, {});
    for (const Touch& touch : mover.touches()) {
      if (touch.on_seam || !mover.is_touching(touch)) continue;
      const ColliderInfo& other = tables.colliders.info[touch.collider];
      const Position point = mover.origin() + touch.point;
      if (slot == body) {
        contacts.push_back(
            {other.body_id, 0, other.part, point, flushed(-touch.normal), touch.distance});
      } else if (touch.body == body) {
        contacts.push_back({walker, other.part, 0, point, flushed(touch.normal), touch.distance});
      }
    }
  };
  if (is_character(tables.bodies.info[body])) return list(id);
  for (const BodyPairKey key : characters_of(state).touches) {
    if (first_body(key) == id) list(second_body(key));
    if (second_body(key) == id) list(first_body(key));
  }
}

Status CharacterKind::allow(BodyId id, BodyChange change) const {
  const char* consequence = "its type cannot change";
  if (change == BodyChange::SetShape) consequence = "it can only be resized";
  if (change == BodyChange::SetTarget) consequence = "it cannot have a target";
  if (change == BodyChange::SetOptions)
    consequence = "of a body's options it takes only user_data and group";
  return Error{ErrorCode::BadArgument, fill_in("body {} is a character, so {}", {id, consequence})};
}

// It stays upright, so only the twist about y is kept.
Quat CharacterKind::allowed_rotation(const Quat& wanted) const {
  const Quat twist{0, wanted.y, 0, wanted.w};
  return length_squared(twist) > 1e-12f ? unit_rotation(twist) : Quat{};
}

void CharacterKind::before_toggle(WorldParts& world, Slot body) { unground(world, body); }

void CharacterKind::before_removal(WorldParts& world, Slot body) {
  unground(world, body);
  characters_of(world.state).erase(world.state.tables.bodies.info[body].id);
}

float CharacterKind::mass(const State& state, Slot body) const {
  return character_at(state, body).options.mass;
}

Vec3 CharacterKind::velocity(const State& state, Slot body) const {
  return world_velocity(character_at(state, body).state);
}

// An upward change takes it off the ground, and ends its jump.
void CharacterKind::set_velocity(WorldParts& world, Slot body, const Vec3& velocity) {
  Character& character = edit_character(world.state, body);
  CharacterState& state = character.state;
  const Vec3 old = world_velocity(state);
  if (velocity == old) return;
  if (velocity.y > old.y) take_off(world, body, state);
  Vec3 own = state.grounded ? horizontal_part(velocity - state.platform_velocity) : velocity;
  if (character.options.lock_z) own.z = 0;
  state.velocity = limited(own, limits::max_speed);
}

}  // namespace plumb::characters
