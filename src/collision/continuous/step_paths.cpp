#include "collision/continuous/step_paths.hpp"

#include "collision/broad/collider_bounds.hpp"
#include "math/rotation.hpp"

namespace plumb::collision {

Pose StepPaths::start_of(Slot body) const {
  const BodyPose& pose =
      tables.bodies.status[body].moves() ? starts[body] : tables.bodies.pose[body];
  return {pose.center, pose.rotation};
}

Travel StepPaths::travel_of(Slot body) const {
  if (!tables.bodies.status[body].moves()) return {};
  const BodyPose& end = tables.bodies.pose[body];
  Vec3 turn = tables.bodies.motion[body].angular_velocity * dt;
  if (tables.bodies.info[body].type == BodyType::Dynamic) {
    turn = turn_between(starts[body].rotation, end.rotation);
    const bool went_the_long_way = (end.rotation * conjugate(starts[body].rotation)).w < 0;
    if (went_the_long_way && turn != Vec3{}) turn = turn * (1 - 2 * pi / length(turn));
  }
  return {end.center - starts[body].center, turn};
}

MovingShape StepPaths::moving(Slot collider, const Position& origin) const {
  const Slot body = tables.colliders.proxy[collider].body;
  const Pose start = start_of(body);
  return {tables, collider, {start.position - origin, start.rotation}, travel_of(body)};
}

Bounds StepPaths::box_of(Slot collider) const {
  const Slot body = tables.colliders.proxy[collider].body;
  const Bounds end = tight_box(tables, collider);
  if (!tables.bodies.status[body].moves()) return end;
  const BodyPose& pose = tables.bodies.pose[body];
  const float swing = tables.bodies.info[body].type == BodyType::Dynamic
                          ? swing_of(body)
                          : length(tables.bodies.motion[body].angular_velocity) * dt;
  return path_of(end, tables.colliders.shape[collider],
                 {starts[body].center - pose.center, {swing, 0, 0}});
}

}  // namespace plumb::collision
