#include "kinds/characters/mover/riding.hpp"

#include "kinds/characters/mover/gaps.hpp"
#include "kinds/characters/state/lookup.hpp"
#include "kinds/characters/tuning.hpp"
#include "plumb/limits.hpp"

namespace plumb::characters {

Ride ride_of(const State& world, Slot body, const CharacterState& state, float dt) {
  const Bodies& bodies = world.tables.bodies;
  const Slot ground = state.ground_body == BodyId::None ? no_slot : bodies.find(state.ground_body);
  if (!state.grounded || ground == no_slot || ground == body) return {};
  const Pose now = bodies.origin_pose(ground);
  if (now == Pose{state.ground_position, state.ground_rotation}) return {ground, {}, {}};

  // The centre of the lower end is the one point that keeps its distance from a ground that tilts.
  const float half_height =
      world.tables.colliders.shape[bodies.info[body].first_collider].half_extents.y;
  const Position point = bodies.motion[body].origin - straight_up * half_height;
  const Quat turn = now.rotation * conjugate(state.ground_rotation);
  const Vec3 shift =
      (now.position - state.ground_position) + rotation_shift(turn, point - state.ground_position);
  const float explained = length(velocity_at(world, ground, point + shift)) * dt;
  if (length(shift) > tuning::max_carry + min(explained, limits::max_speed * dt)) return {};
  return {ground, shift, turn};
}

Vec3 world_velocity(const CharacterState& state) {
  if (!state.grounded) return state.velocity;
  return limited(state.velocity + state.platform_velocity, limits::max_speed);
}

Vec3 velocity_at(const State& world, Slot body, const Position& point) {
  const Bodies& bodies = world.tables.bodies;
  if (is_character(bodies.info[body])) return world_velocity(character_at(world, body).state);
  const BodyMotion& motion = bodies.motion[body];
  return motion.velocity + cross(motion.angular_velocity, point - bodies.pose[body].center);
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
