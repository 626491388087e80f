#include "dynamics/kinematics.hpp"

#include "dynamics/sleep.hpp"
#include "math/position.hpp"
#include "plumb/limits.hpp"

namespace plumb::dynamics {

void place_body(Bodies& bodies, Slot body, const Pose& pose) {
  bodies.motion.edit(body).origin = pose.position;
  bodies.pose.edit(body) = {.center = transform(pose, bodies.mass[body].local_center),
                            .rotation = pose.rotation};
}

void place_center(Bodies& bodies, Slot body, const Pose& center) {
  const Vec3 axis = flushed(vector_part(center.rotation));
  const Quat rotation{axis.x, axis.y, axis.z, flushed(center.rotation.w)};
  // With an uneven inertia, the same spin in another pose would be another energy.
  if (bodies.mass[body].tumbles > 0) {
    Vec3& spin = bodies.motion.edit(body).angular_velocity;
    spin = limited(rotate(rotation, unrotate(bodies.pose[body].rotation, spin)), limits::max_spin);
  }
  const Position origin = center.position - rotate(rotation, bodies.mass[body].local_center);
  place_body(bodies, body, {confined(origin), rotation});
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
  const Pose pose{confined(motion.origin + motion.velocity * dt),
                  turned(bodies.pose[body].rotation, motion.angular_velocity, dt)};
  place_body(bodies, body, pose);
}

}  // namespace plumb::dynamics
