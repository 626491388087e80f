// The calls that move and push bodies.

#include "backend/jolt/bodies.hpp"
#include "backend/jolt/world.hpp"
#include "base/text.hpp"

namespace plumb::scene::jolt {
namespace {

Check check_pose(const Pose& pose) {
  return Check().position("position", pose.position).rotation("rotation", pose.rotation);
}

Check check_push(const char* name, const Vec3& amount, const std::optional<Vec3>& point = {}) {
  return Check().vector(name, amount, limits::max_force).position("point", point.value_or(Vec3{}));
}

Error soft_bodies_do_not_spin() {
  return unsupported("cannot spin a soft body, or push one point of it");
}

}  // namespace

Status JoltWorld::set_pose(BodyId id, const Pose& pose) {
  const Result<Record*> record = checked(id, check_pose(pose));
  if (!record) return record.error();
  const auto character = characters_.find(id);
  const bool is_upright = character != characters_.end();
  simulation_.teleport(*record.value(),
                       {pose.position, is_upright ? Quat{} : unit_rotation(pose.rotation)});
  if (is_upright) character->second.restart(character->second.options());
  joints_.wake_all_of(id);
  return {};
}

Status JoltWorld::set_kinematic_target(BodyId id, const Pose& target) {
  const Result<Record*> found = rigid_body(id, "takes no target");
  if (!found) return found.error();
  const Record& record = *found.value();
  Check check = check_pose(target);
  check.that(record.type() == BodyType::Kinematic, fill_in("body {}", {id}), "is not kinematic");
  if (check.failed()) return check.error();
  if (!record.enabled()) return set_pose(id, target);
  simulation_.orders[id].target = {target.position, unit_rotation(target.rotation)};
  return {};
}

Status JoltWorld::set_linear_velocity(BodyId id, Vec3 velocity) {
  const Result<Record*> record =
      checked(id, Check().vector("velocity", velocity, limits::max_speed));
  if (!record) return record.error();
  simulation_.forget_target(id);
  if (record.value()->kind == Kind::Character) {
    characters_.at(id).set_velocity(to_jolt(velocity));
  } else {
    set_velocity(simulation_, *record.value(), to_jolt(velocity));
  }
  return {};
}

Status JoltWorld::set_angular_velocity(BodyId id, Vec3 velocity) {
  const Result<Record*> record =
      checked(id, Check().vector("velocity", velocity, limits::max_spin));
  if (!record) return record.error();
  if (record.value()->kind == Kind::Soft && velocity != Vec3{}) return soft_bodies_do_not_spin();
  simulation_.forget_target(id);
  set_spin(simulation_, *record.value(), to_jolt(velocity));
  return {};
}

Status JoltWorld::push(BodyId id, const Check& check, Vec3 linear, std::optional<Vec3> point,
                       Vec3 angular, bool lasts_a_step) {
  const Result<Record*> found = checked(id, check);
  if (!found) return found.error();
  Record& record = *found.value();
  if (record.kind == Kind::Soft && (point || angular != Vec3{})) return soft_bodies_do_not_spin();
  if (!record.enabled()) return {};
  if (record.kind == Kind::Character && !lasts_a_step) {
    Character& character = characters_.at(id);
    character.set_velocity(character.velocity() + to_jolt(linear) / character.options().mass);
    return {};
  }
  JPH::Vec3 moment = to_jolt(angular);
  if (point)
    moment += (to_jolt(*point) - record.body->GetCenterOfMassPosition()).Cross(to_jolt(linear));
  if (!lasts_a_step) {
    add_momentum(simulation_, record, to_jolt(linear), moment);
  } else if (record.body->IsDynamic()) {
    simulation_.orders[id].force += to_jolt(linear);
    simulation_.orders[id].torque += moment;
  }
  return {};
}

Status JoltWorld::apply_impulse(BodyId id, Vec3 impulse, std::optional<Vec3> point) {
  return push(id, check_push("impulse", impulse, point), impulse, point, {}, false);
}

Status JoltWorld::apply_angular_impulse(BodyId id, Vec3 impulse) {
  return push(id, check_push("impulse", impulse), {}, {}, impulse, false);
}

Status JoltWorld::apply_force(BodyId id, Vec3 force, std::optional<Vec3> point) {
  return push(id, check_push("force", force, point), force, point, {}, true);
}

Status JoltWorld::apply_torque(BodyId id, Vec3 torque) {
  return push(id, check_push("torque", torque), {}, {}, torque, true);
}

Result<CharacterMove> JoltWorld::move_and_slide(BodyId id, Vec3 displacement) {
  Check check;
  check.that(characters_.contains(id), fill_in("body {}", {id}), "is not a character")
      .position("displacement", displacement);
  if (const Result<Record*> record = checked(id, check); !record) return record.error();
  return characters_.at(id).move_and_slide(to_jolt(displacement));
}

}  // namespace plumb::scene::jolt
