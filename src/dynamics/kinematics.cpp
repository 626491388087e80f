#include "dynamics/kinematics.hpp"

#include "dynamics/sleep.hpp"
#include "plumb/limits.hpp"
#include "state/tuning.hpp"

namespace plumb {
namespace {

/// The axis times the angle, the short way round.
Vec3 turn_between(const Quat& from, const Quat& to) {
  const Quat turn = to * conjugate(from);
  const float sine = length(vector_part(turn));
  if (sine < 1e-15f) return {};
  const auto angle = static_cast<float>(2 * atan2(sine, abs(turn.w)));
  return vector_part(turn) * ((turn.w < 0 ? -angle : angle) / sine);
}

}  // namespace

void place_body(Bodies& bodies, Slot body, const Pose& pose) {
  bodies.motion.edit(body).origin = pose.position;
  bodies.pose.edit(body) = {.center = transform(pose, bodies.mass[body].local_center),
                            .rotation = pose.rotation};
}

void steer_kinematic(Tables& tables, Slot body, float dt) {
  Bodies& bodies = tables.bodies;
  const Steering steering = bodies.status[body].steering;
  BodyMotion& motion = bodies.motion.edit(body);
  if (steering == Steering::ToTarget) {
    const Pose& target = bodies.target[body];
    const Quat& rotation = bodies.pose[body].rotation;
    if (target == Pose{motion.origin, rotation}) return put_to_sleep(tables, body);
    const Vec3 shift = target.position - motion.origin;
    motion.velocity = limited(shift * (1 / dt), limits::max_speed);
    motion.angular_velocity =
        limited(turn_between(rotation, target.rotation) * (1 / dt), limits::max_spin);
  } else if (steering == Steering::Arrived ||
             (motion.velocity == Vec3{} && motion.angular_velocity == Vec3{})) {
    put_to_sleep(tables, body);
  }
}

void move_kinematic(Tables& tables, Slot body, float dt) {
  Bodies& bodies = tables.bodies;
  if (bodies.status[body].steering == Steering::ToTarget) {
    place_body(bodies, body, bodies.target[body]);
    bodies.status.edit(body).steering = Steering::Arrived;
    return;
  }
  const BodyMotion& motion = bodies.motion[body];
  const Vec3 edge = splat(tuning::world_edge);
  Pose pose{flushed(clamp(motion.origin + motion.velocity * dt, -edge, edge)),
            bodies.pose[body].rotation};
  if (const float spin = length(motion.angular_velocity); spin > 0) {
    pose.rotation = normalized(rotation_about(motion.angular_velocity, spin * dt) * pose.rotation);
  }
  place_body(bodies, body, pose);
}

}  // namespace plumb
