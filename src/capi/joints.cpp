#include "capi/call.hpp"

using namespace plumb;
using namespace plumb::capi;

static_assert(PLUMB_JOINT_FIXED == to_c(JointKind::Fixed) &&
              PLUMB_JOINT_BALL == to_c(JointKind::Ball) &&
              PLUMB_JOINT_HINGE == to_c(JointKind::Hinge) &&
              PLUMB_JOINT_SLIDER == to_c(JointKind::Slider) &&
              PLUMB_JOINT_SPRING == to_c(JointKind::Spring) &&
              PLUMB_JOINT_ROPE == to_c(JointKind::Rope));

namespace {

constexpr uint32_t motor_flags = 2 * PLUMB_MOTOR_HAS_ROTATION - 1;
constexpr uint32_t joint_flags = 2 * PLUMB_JOINT_NEVER_COLLIDES - 1;

/// Null is no motor.
bool read_motor(Call& call, const PlumbJointMotor* given, std::optional<JointMotor>& to) {
  if (given == nullptr) return true;
  PlumbJointMotor from;
  if (!call.read(given, from, "motor") ||
      !call.knows_flags(from.flags, motor_flags, "motor flags")) {
    return false;
  }
  to = JointMotor{
      .velocity = from.velocity,
      .max_force = from.max_force,
      .position = if_set(from.flags, PLUMB_MOTOR_HAS_POSITION, from.position),
      .stiffness = from.stiffness,
      .damping = from.damping,
      .angular_velocity = from_c(from.angular_velocity),
      .rotation = if_set(from.flags, PLUMB_MOTOR_HAS_ROTATION, from_c(from.rotation)),
  };
  return true;
}

JointDesc desc_from_c(const PlumbJointDesc& from) {
  const uint32_t flags = from.flags;
  return {
      .kind = enum_from_c<JointKind>(from.kind),
      .a = BodyId{from.a},
      .b = BodyId{from.b},
      .anchor_a = from_c(from.anchor_a),
      .anchor_b = from_c(from.anchor_b),
      .axis = from_c(from.axis),
      .frame_a = from_c(from.frame_a),
      .frame_b = from_c(from.frame_b),
      .at = if_set(flags, PLUMB_JOINT_HAS_AT, from_c(from.at)),
      .collide = (flags & PLUMB_JOINT_NEVER_COLLIDES) == 0,
      .limits = if_set(flags, PLUMB_JOINT_HAS_LIMITS, from_c(from.limits)),
      .cone_limit = if_set(flags, PLUMB_JOINT_HAS_CONE_LIMIT, from.cone_limit),
      .friction = from.friction,
      .length = if_set(flags, PLUMB_JOINT_HAS_LENGTH, from.length),
      .stiffness = from.stiffness,
      .damping = from.damping,
      .break_force = if_set(flags, PLUMB_JOINT_HAS_BREAK_FORCE, from.break_force),
      .break_torque = if_set(flags, PLUMB_JOINT_HAS_BREAK_TORQUE, from.break_torque),
      .id = JointId{from.id},
  };
}

}  // namespace

PlumbStatus plumb_joint_motor_init(PlumbJointMotor* motor, uint32_t size, PlumbError* error) {
  PlumbJointMotor value{};
  value.max_force = JointMotor{}.max_force;
  value.rotation = to_c(Quat{});
  Call call(error);
  call.write(value, motor, size, "motor");
  return call.status();
}

PlumbStatus plumb_joint_desc_init(PlumbJointDesc* desc, uint32_t size, PlumbError* error) {
  const JointDesc defaults;
  PlumbJointDesc value{};
  value.kind = to_c(defaults.kind);
  value.axis = to_c(defaults.axis);
  value.frame_a = to_c(defaults.frame_a);
  value.frame_b = to_c(defaults.frame_b);
  Call call(error);
  call.write(value, desc, size, "desc");
  return call.status();
}

PlumbStatus plumb_joint_add(PlumbWorld* world, const PlumbJointDesc* desc,
                            const PlumbJointMotor* motor, PlumbJointId* id, PlumbError* error) {
  Call call(error);
  PlumbJointDesc copy;
  if (call.can_add(world) && call.read(desc, copy, "desc") &&
      call.knows_flags(copy.flags, joint_flags, "desc flags")) {
    JointDesc core = desc_from_c(copy);
    if (read_motor(call, motor, core.motor)) call.write_id(world->core.add_joint(core), id);
  }
  return call.status();
}

PlumbStatus plumb_joint_remove(PlumbWorld* world, PlumbJointId id, uint32_t* removed,
                               PlumbError* error) {
  Call call(error);
  if (call.is_live(world)) {
    const bool found = world->core.remove_joint(JointId{id});
    if (removed != nullptr) *removed = to_c(found);
  }
  return call.status();
}

PlumbStatus plumb_world_joint_count(const PlumbWorld* world, uint32_t* count, PlumbError* error) {
  return read_value(world, count, "count", error,
                    [](const World& core) { return core.joint_count(); });
}

PlumbStatus plumb_world_joint_ids(const PlumbWorld* world, PlumbJointId* ids, uint32_t capacity,
                                  uint32_t* count, PlumbError* error) {
  Call call(error);
  if (call.is_live(world)) {
    call.write_list([&] { return world->core.joint_ids(); }, ids, sizeof(*ids), capacity, count,
                    "ids");
  }
  return call.status();
}

PlumbStatus plumb_joint_exists(const PlumbWorld* world, PlumbJointId id, uint32_t* exists,
                               PlumbError* error) {
  return read_value(world, exists, "exists", error,
                    [&](const World& core) { return core.has_joint(JointId{id}); });
}

PlumbStatus plumb_joint_state(const PlumbWorld* world, PlumbJointId id, PlumbJointState* state,
                              PlumbError* error) {
  Call call(error);
  if (!call.is_live(world)) return call.status();
  if (const Result<JointState> found = world->core.joint_state(JointId{id}); call.accept(found)) {
    call.write({0, to_c(found->kind), to_c(found->a), to_c(found->b), found->position,
                found->velocity, found->swing, to_c(found->force), to_c(found->torque)},
               state, "state");
  }
  return call.status();
}

PlumbStatus plumb_joint_set_motor(PlumbWorld* world, PlumbJointId id, const PlumbJointMotor* motor,
                                  PlumbError* error) {
  Call call(error);
  std::optional<JointMotor> core;
  if (call.is_live(world) && read_motor(call, motor, core)) {
    call.accept(world->core.set_joint_motor(JointId{id}, core));
  }
  return call.status();
}

PlumbStatus plumb_joint_set_limits(PlumbWorld* world, PlumbJointId id,
                                   const PlumbJointLimits* limits, PlumbError* error) {
  Call call(error);
  if (call.is_live(world)) {
    call.accept(world->core.set_joint_limits(JointId{id}, optional_from_c(limits)));
  }
  return call.status();
}
