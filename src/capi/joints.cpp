#include "capi/records.hpp"

using namespace plumb;
using namespace plumb::capi;

namespace {

/// Null is no motor.
bool read_motor(Call& call, const PlumbJointMotor* given, std::optional<JointMotor>& to) {
  return given == nullptr || read(call, given, to.emplace(), "motor");
}

}  // namespace

PlumbStatus plumb_joint_add(PlumbWorld* world, const PlumbJointDesc* desc,
                            const PlumbJointMotor* motor, PlumbJointId* id, PlumbError* error) {
  Call call(error);
  JointDesc core;
  if (call.can_add(world) && read(call, desc, core, "desc") &&
      read_motor(call, motor, core.motor)) {
    call.write_id(world->core.add_joint(core), id);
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
    call.write(to_c(found.value()), state, "state");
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
