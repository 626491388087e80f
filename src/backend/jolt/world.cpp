// The calls that make, change, move and read bodies and joints.

#include "backend/jolt/world.hpp"

#include "backend/core/descriptions.hpp"
#include "backend/features.hpp"
#include "backend/jolt/bodies.hpp"
#include "base/text.hpp"
#include "world/record_functions.hpp"

namespace plumb::scene::jolt {
namespace {

Check check_pose(const Pose& pose) {
  return Check()
      .position("position", pose.position)
      .adopt(check_reach("position", pose.position))
      .rotation("rotation", pose.rotation);
}

Check check_push(const char* name, const Vec3& amount, const std::optional<Position>& point) {
  const Position at = point.value_or(Position{});
  return Check()
      .vector(name, amount, limits::max_force)
      .point("point", at)
      .adopt(check_reach("point", at));
}

Error soft_bodies_do_not_spin() {
  return unsupported("cannot spin a soft body, or push one point of it");
}

}  // namespace

bool JoltWorld::supports(Feature feature) const {
  return feature == Feature::Sensor || feature == Feature::RollingResistance ||
         feature == Feature::SurfaceVelocity || feature == Feature::OneWay ||
         feature == Feature::Disabled || feature == Feature::Group ||
         feature == Feature::DisabledCollider || feature == Feature::ColliderUserData ||
         feature == Feature::Shapeless;
}

Result<Record*> JoltWorld::checked(BodyId id, const Check& check) {
  Record* record = simulation_.find(id);
  if (record == nullptr) return no_such_body(id);
  if (check.failed()) return check.error();
  return record;
}

Result<Record*> JoltWorld::rigid_body(BodyId id, const char* deed) {
  Result<Record*> record = checked(id);
  if (!record || record.value()->kind == Kind::Rigid) return record;
  const char* kind = record.value()->kind == Kind::Soft ? "soft body" : "character";
  return Error{ErrorCode::BadArgument, fill_in("body {} is a {}, which {}", {id, kind, deed})};
}

Result<BodyId> JoltWorld::add_body(const BodyDesc& body, std::span<const ColliderDesc> colliders) {
  if (const Status known = check_features(*this, body, colliders); !known) return known.error();
  if (const Check placed = check_pose(body.pose); placed.failed()) return placed.error();
  return add_rigid_body(simulation_, core_body(body, colliders), Kind::Rigid);
}

Result<BodyId> JoltWorld::add_soft_body(const SoftBodyDesc& body) {
  if (const Check placed = check_pose(body.pose); placed.failed()) return placed.error();
  return jolt::add_soft_body(simulation_, body);
}

Result<BodyId> JoltWorld::add_character(const CharacterDesc& options) {
  if (const Status known = check_features(*this, options); !known) return known.error();
  if (const Status valid = check_character(options); !valid) return valid.error();
  if (const Status near = check_reach("position", options.position); !near) return near.error();
  Result<BodyId> id = add_rigid_body(simulation_, body_for(options), Kind::Character);
  if (id) characters_.try_emplace(id.value(), simulation_, *simulation_.find(id.value()), options);
  return id;
}

Status JoltWorld::remove_body(BodyId id) {
  const Result<Record*> record = checked(id);
  if (!record) return record.error();
  joints_.remove_all_of(id);
  characters_.erase(id);
  simulation_.erase(*record.value());
  return {};
}

Status JoltWorld::remake(Record& record, BodyPlan changed, const Shape* parts) {
  Status status = remake_body(simulation_, record, std::move(changed), parts);
  if (status) joints_.renew_all_of(record.id);
  return status;
}

Status JoltWorld::set_colliders(BodyId id, std::span<const ColliderDesc> colliders) {
  const Result<Record*> record = rigid_body(id, "has no colliders to change");
  if (!record) return record.error();
  if (Status known = check_features(*this, {}, colliders); !known) return known;
  const Shape parts = compound_of(colliders);
  return remake(*record.value(), record.value()->plan, &parts);
}

Status JoltWorld::set_body_options(BodyId id, const BodyDesc& body) {
  const Result<Record*> record = rigid_body(id, "has no such options");
  if (!record) return record.error();
  const BodySettings options = core_settings(body);
  Check check;
  check_fields(check.adopt(check_features(*this, body, {})), options);
  if (check.failed()) return check.error();
  BodyPlan changed = record.value()->plan;
  keep(options, changed.info);
  keep(options, changed.recipe);
  return remake(*record.value(), std::move(changed), nullptr);
}

Status JoltWorld::set_body_type(BodyId id, BodyType type) {
  const Result<Record*> record = rigid_body(id, "cannot change its type");
  if (!record) return record.error();
  if (type > BodyType::Static) return Error{ErrorCode::BadArgument, "type is not a body type"};
  if (type == record.value()->type()) return {};
  BodyPlan changed = record.value()->plan;
  changed.info.type = type;
  return remake(*record.value(), std::move(changed), nullptr);
}

Status JoltWorld::set_character_options(BodyId id, const CharacterDesc& options) {
  const auto character = characters_.find(id);
  Check check;
  check.that(character != characters_.end(), fill_in("body {}", {id}), "is not a character")
      .adopt(check_features(*this, options))
      .adopt(check_character(options));
  const Result<Record*> found = checked(id, check);
  if (!found) return found.error();
  Record& record = *found.value();
  const CharacterDesc& old = character->second.options();
  const Shape capsule = body_for(options).shape;
  if (Status remade = remake(record, record.plan, &capsule); !remade) return remade;
  Pose pose = record.pose;  // The foot stays in place.
  pose.position.y += (options.half_height + options.radius) - (old.half_height + old.radius);
  simulation_.teleport(record, pose);
  character->second.restart(options);
  return {};
}

Status JoltWorld::set_enabled(BodyId id, bool enabled) {
  const Result<Record*> record = checked(id);
  if (!record) return record.error();
  if (enabled == record.value()->enabled()) return {};
  simulation_.set_enabled(*record.value(), enabled);
  simulation_.orders.erase(id);
  joints_.renew_all_of(id);
  return {};
}

Status JoltWorld::set_pair_ignored(BodyId a, BodyId b, bool ignored) {
  for (const BodyId id : {a, b}) {
    const Result<Record*> record =
        checked(id, Check().that(a != b, "a and b", "must be two different bodies"));
    if (!record) return record.error();
  }
  const BodyPair pair = pair_of(a, b);
  const bool changes =
      ignored ? simulation_.ignored.insert(pair).second : simulation_.ignored.erase(pair) > 0;
  if (changes) simulation_.keep_apart(pair, ignored);
  return {};
}

Result<BodyType> JoltWorld::body_type(BodyId id) const {
  const Record* record = simulation_.find(id);
  if (record == nullptr) return no_such_body(id);
  return record->type();
}

Result<BodyState> JoltWorld::body_state(BodyId id) const {
  const Record* record = simulation_.find(id);
  if (record == nullptr) return no_such_body(id);
  const Pose pose = pose_of(*record);
  if (record->kind == Kind::Character) {
    return BodyState{pose.position, pose.rotation, from_jolt(characters_.at(id).velocity())};
  }
  const JPH::Body& body = *record->body;
  return BodyState{pose.position, pose.rotation, from_jolt(velocity_of(*record)),
                   body.IsSoftBody() ? Vec3{} : from_jolt(body.GetAngularVelocity()),
                   !body.IsStatic() && record->enabled() && !body.IsActive()};
}

Status JoltWorld::soft_body_points(BodyId id, std::vector<Vec3>& points) const {
  const Record* record = simulation_.find(id);
  if (record == nullptr) return no_such_body(id);
  if (record->kind != Kind::Soft) {
    return Error{ErrorCode::BadArgument, fill_in("body {} is not a soft body", {id})};
  }
  read_points(*record, points);
  return {};
}

Result<JointId> JoltWorld::add_joint(const JointDesc& joint) {
  if (const Status known = check_features(*this, joint); !known) return known.error();
  return joints_.add(core_joint(joint));
}

Status JoltWorld::remove_joint(JointId id) {
  joints_.remove(id);
  return {};
}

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

Status JoltWorld::push(BodyId id, const Push& push, PushOptions options) {
  const bool lasts_a_step = push.kind == Push::Kind::Force || push.kind == Push::Kind::Torque;
  const bool turns = push.kind == Push::Kind::AngularImpulse || push.kind == Push::Kind::Torque;
  const Vec3 linear = turns ? Vec3{} : push.amount;
  const Vec3 angular = turns ? push.amount : Vec3{};
  const std::optional<Position> point = turns ? std::nullopt : push.point;
  const char* const lasting_name = turns ? "torque" : "force";
  const Check check = check_push(lasts_a_step ? lasting_name : "impulse", push.amount, point);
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
    add_momentum(simulation_, record, to_jolt(linear), moment, options);
  } else if (record.body->IsDynamic() && (options.wake || record.body->IsActive())) {
    simulation_.orders[id].wakes |= options.wake;
    simulation_.orders[id].force += to_jolt(linear);
    simulation_.orders[id].torque += moment;
  }
  return {};
}

Status JoltWorld::apply_impulse(BodyId id, Vec3 impulse, std::optional<Position> point) {
  return push(id, {Push::Kind::Impulse, impulse, point});
}

Status JoltWorld::apply_angular_impulse(BodyId id, Vec3 impulse) {
  return push(id, {Push::Kind::AngularImpulse, impulse});
}

Status JoltWorld::apply_force(BodyId id, Vec3 force, std::optional<Position> point) {
  return push(id, {Push::Kind::Force, force, point});
}

Status JoltWorld::apply_torque(BodyId id, Vec3 torque) {
  return push(id, {Push::Kind::Torque, torque});
}

Status JoltWorld::push_without_waking(BodyId id, const Push& gentle) {
  return push(id, gentle, {.wake = false});
}

Result<CharacterMove> JoltWorld::move_and_slide(BodyId id, Vec3 displacement) {
  Check check;
  check.that(characters_.contains(id), fill_in("body {}", {id}), "is not a character")
      .vector("displacement", displacement, limits::max_coordinate);
  if (const Result<Record*> record = checked(id, check); !record) return record.error();
  return characters_.at(id).move_and_slide(to_jolt(displacement));
}

}  // namespace plumb::scene::jolt
