// Changing, pushing and removing bodies.

#include "capi/records.hpp"

using namespace plumb;
using namespace plumb::capi;

namespace {

PlumbStatus act_on_body(PlumbWorld* world, PlumbBodyId id, Status (World::*act)(BodyId),
                        PlumbError* error) {
  Call call(error);
  if (call.is_live(world)) call.accept((world->core.*act)(BodyId{id}));
  return call.status();
}

/// `value` must be given. `more` follows it, and is already in the core's types.
template <class Method, class Value, class... More>
PlumbStatus change_body(PlumbWorld* world, PlumbBodyId id, Method change, const Value* value,
                        const char* name, PlumbError* error, const More&... more) {
  Call call(error);
  if (call.is_live(world) && call.given(value, name)) {
    call.accept((world->core.*change)(BodyId{id}, from_c(*value), more...));
  }
  return call.status();
}

}  // namespace

PlumbStatus plumb_body_remove(PlumbWorld* world, PlumbBodyId id, PlumbError* error) {
  return act_on_body(world, id, &World::remove_body, error);
}

PlumbStatus plumb_body_wake(PlumbWorld* world, PlumbBodyId id, PlumbError* error) {
  return act_on_body(world, id, &World::wake, error);
}

PlumbStatus plumb_body_sleep(PlumbWorld* world, PlumbBodyId id, PlumbError* error) {
  return act_on_body(world, id, &World::sleep, error);
}

PlumbStatus plumb_body_set_state(PlumbWorld* world, PlumbBodyId id, const PlumbBodyState* state,
                                 PlumbError* error) {
  Call call(error);
  BodyState core;
  if (call.is_live(world) && read(call, state, core, "state")) {
    call.accept(world->core.set_body_state(BodyId{id}, core));
  }
  return call.status();
}

PlumbStatus plumb_body_set_position(PlumbWorld* world, PlumbBodyId id, const PlumbVec3* position,
                                    PlumbError* error) {
  return change_body(world, id, &World::set_position, position, "position", error);
}

PlumbStatus plumb_body_set_rotation(PlumbWorld* world, PlumbBodyId id, const PlumbQuat* rotation,
                                    PlumbError* error) {
  return change_body(world, id, &World::set_rotation, rotation, "rotation", error);
}

PlumbStatus plumb_body_set_linear_velocity(PlumbWorld* world, PlumbBodyId id,
                                           const PlumbVec3* velocity, PlumbError* error) {
  return change_body(world, id, &World::set_linear_velocity, velocity, "velocity", error);
}

PlumbStatus plumb_body_set_angular_velocity(PlumbWorld* world, PlumbBodyId id,
                                            const PlumbVec3* velocity, PlumbError* error) {
  return change_body(world, id, &World::set_angular_velocity, velocity, "velocity", error);
}

PlumbStatus plumb_body_set_kinematic_target(PlumbWorld* world, PlumbBodyId id,
                                            const PlumbVec3* position, const PlumbQuat* rotation,
                                            PlumbError* error) {
  return change_body(world, id, &World::set_kinematic_target, position, "position", error,
                     optional_from_c(rotation));
}

PlumbStatus plumb_body_apply_impulse(PlumbWorld* world, PlumbBodyId id, const PlumbVec3* impulse,
                                     const PlumbVec3* point, PlumbError* error) {
  return change_body(world, id, &World::apply_impulse, impulse, "impulse", error,
                     optional_from_c(point));
}

PlumbStatus plumb_body_apply_angular_impulse(PlumbWorld* world, PlumbBodyId id,
                                             const PlumbVec3* impulse, PlumbError* error) {
  return change_body(world, id, &World::apply_angular_impulse, impulse, "impulse", error);
}

PlumbStatus plumb_body_apply_force(PlumbWorld* world, PlumbBodyId id, const PlumbVec3* force,
                                   const PlumbVec3* point, PlumbError* error) {
  return change_body(world, id, &World::apply_force, force, "force", error, optional_from_c(point));
}

PlumbStatus plumb_body_apply_torque(PlumbWorld* world, PlumbBodyId id, const PlumbVec3* torque,
                                    PlumbError* error) {
  return change_body(world, id, &World::apply_torque, torque, "torque", error);
}

PlumbStatus plumb_body_apply_knockback(PlumbWorld* world, PlumbBodyId id, const PlumbVec3* from,
                                       float strength, float lift, uint32_t by_mass,
                                       PlumbError* error) {
  return change_body(world, id, &World::apply_knockback, from, "from", error, strength,
                     KnockbackOptions{lift, by_mass != 0});
}
