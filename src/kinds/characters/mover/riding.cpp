#include "kinds/characters/mover/riding.hpp"

#include "kinds/characters/mover/gaps.hpp"
#include "kinds/characters/state/lookup.hpp"
#include "kinds/characters/tuning.hpp"
#include "plumb/limits.hpp"

namespace plumb::characters {

namespace {

/// The centre of the lower end is the one point that keeps its distance from a ground that tilts.
Position pivot_of(const Tables& tables, Slot body) {
  const Slot collider = tables.bodies.info[body].first_collider;
  return tables.bodies.motion[body].origin -
         straight_up * tables.colliders.shape[collider].half_extents.y;
}

}  // namespace

Ride whole_ride_of(const State& world, Slot body, const CharacterState& state) {
  const Bodies& bodies = world.tables.bodies;
  const Slot ground = state.ground_body == BodyId::None ? no_slot : bodies.find(state.ground_body);
  if (!state.grounded || ground == no_slot || ground == body) return {};
  const Pose now = bodies.origin_pose(ground);
  if (now == Pose{state.ground_position, state.ground_rotation}) return {ground, {}, {}};

  const Quat turn = now.rotation * conjugate(state.ground_rotation);
  const Vec3 arm = pivot_of(world.tables, body) - state.ground_position;
  return {ground, (now.position - state.ground_position) + rotation_shift(turn, arm), turn};
}

Ride ride_of(const State& world, Slot body, const CharacterState& state, float dt) {
  const Ride ride = whole_ride_of(world, body, state);
  if (length(ride.shift) <= tuning::max_carry) return ride;
  const Vec3 velocity = velocity_at(world, ride.body, pivot_of(world.tables, body) + ride.shift);
  const float explained = min(length(velocity), limits::max_speed) * dt;
  return length(ride.shift) <= tuning::max_carry + explained ? ride : Ride{};
}

Position carried_place(const Tables& tables, Slot body, Slot ground, const CharacterState& state) {
  const Position pivot = pivot_of(tables, body);
  const Vec3 on_ground = unrotate(state.ground_rotation, pivot - state.ground_position);
  return transform(tables.bodies.origin_pose(ground), on_ground) +
         (tables.bodies.motion[body].origin - pivot);
}

void turn_facing(CharacterState& state, const Quat& turn) {
  if (vector_part(turn) == Vec3{}) return;
  const Vec3 turned = horizontal_part(rotate(turn, {state.facing_x, 0, state.facing_z}));
  if (length_squared(turned) < 0.01f) return;
  const Vec3 facing = flushed(normalized(turned));
  state.facing_x = facing.x;
  state.facing_z = facing.z;
}

void note_ground_pose(const Bodies& bodies, Slot ground, CharacterState& state) {
  state.ground_position = bodies.motion[ground].origin;
  const Quat& rotation = bodies.pose[ground].rotation;
  state.ground_rotation = {flushed(rotation.x), flushed(rotation.y), flushed(rotation.z),
                           flushed(rotation.w)};
}

Vec3 world_velocity(const CharacterState& state) {
  if (!state.grounded) return state.velocity;
  return limited(state.velocity + state.platform_velocity, limits::max_speed);
}

Vec3 velocity_at(const State& world, Slot body, const Position& point) {
  const Bodies& bodies = world.tables.bodies;
  if (is_character(bodies.info[body])) return world_velocity(character_at(world, body).state);
  return bodies.velocity_at(body, point - bodies.pose[body].center);
}

void leave_ground(CharacterState& state) {
  state.velocity = world_velocity(state);
  state.grounded = false;
  state.ground_normal = straight_up;
  state.ground_body = BodyId::None;
  state.ground_position = {};
  state.ground_rotation = {};
}

}  // namespace plumb::characters
