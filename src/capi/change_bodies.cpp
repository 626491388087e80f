// Making, changing, pushing and removing bodies.

#include "capi/records.hpp"
#include "capi/shape_reader.hpp"
#include "world/validation.hpp"

using namespace plumb;
using namespace plumb::capi;

namespace {

/// Any other negative number becomes an index that no body has.
std::optional<uint32_t> collider_from_c(int32_t collider) {
  if (collider == PLUMB_ALL_COLLIDERS) return std::nullopt;
  return static_cast<uint32_t>(collider);
}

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

PlumbStatus plumb_body_add(PlumbWorld* world, const PlumbBodyDesc* desc, const PlumbShape* shape,
                           PlumbBodyId* id, PlumbError* error) {
  Call call(error);
  BodyDesc core;
  if (call.can_plan(world) && read(call, desc, core, "desc") &&
      read_shape(call, shape, core.shape, [&] { return validate(core); })) {
    call.write_id(world->core.add_body(core), id);
  }
  return call.status();
}

PlumbStatus plumb_body_add_static_box(PlumbWorld* world, const PlumbVec3* half_extents,
                                      const PlumbPosition* position, PlumbBodyId* id,
                                      PlumbError* error) {
  Call call(error);
  if (call.can_plan(world) && call.given(half_extents, "half_extents") &&
      call.given(position, "position")) {
    call.write_id(world->core.add_static_box(from_c(*half_extents), from_c(*position)), id);
  }
  return call.status();
}

PlumbStatus plumb_body_add_trigger(PlumbWorld* world, const PlumbShape* shape,
                                   const PlumbPosition* position, PlumbBodyId* id,
                                   PlumbError* error) {
  Call call(error);
  Shape core;
  const auto check_position = [&] { return validate(BodyDesc{.position = from_c(*position)}); };
  if (call.can_plan(world) && call.given(position, "position") &&
      read_shape(call, shape, core, check_position)) {
    call.write_id(world->core.add_trigger(core, from_c(*position)), id);
  }
  return call.status();
}

PlumbStatus plumb_body_set_type(PlumbWorld* world, PlumbBodyId id, uint32_t type,
                                PlumbError* error) {
  Call call(error);
  if (call.can_plan(world)) {
    call.accept(world->core.set_body_type(BodyId{id}, enum_from_c<BodyType>(type)));
  }
  return call.status();
}

PlumbStatus plumb_body_set_shape(PlumbWorld* world, PlumbBodyId id, const PlumbShape* shape,
                                 PlumbError* error) {
  Call call(error);
  Shape core;
  const auto find_body = [&] { return world->core.body_type(BodyId{id}); };
  if (call.can_plan(world) && read_shape(call, shape, core, find_body)) {
    call.accept(world->core.set_shape(BodyId{id}, core));
  }
  return call.status();
}

PlumbStatus plumb_body_set_heights(PlumbWorld* world, PlumbBodyId id, uint32_t row, uint32_t column,
                                   uint32_t rows, uint32_t columns, const float* heights,
                                   int32_t collider, PlumbError* error) {
  Call call(error);
  const auto count =
      static_cast<uint32_t>(std::min<uint64_t>(uint64_t{rows} * columns, UINT32_MAX));
  if (call.can_plan(world) &&
      call.has_list(heights, "heights", count, "rows × columns", 2 * limits::max_mesh_triangles)) {
    call.accept(world->core.set_heights(BodyId{id},
                                        {row, column, rows, columns, {heights, heights + count}},
                                        collider_from_c(collider)));
  }
  return call.status();
}

PlumbStatus plumb_body_set_material(PlumbWorld* world, PlumbBodyId id,
                                    const PlumbMaterialChange* change, int32_t collider,
                                    PlumbError* error) {
  Call call(error);
  MaterialChange core;
  if (call.is_live(world) && read(call, change, core, "change")) {
    call.accept(world->core.set_material(BodyId{id}, core, collider_from_c(collider)));
  }
  return call.status();
}

PlumbStatus plumb_body_set_layers(PlumbWorld* world, PlumbBodyId id, uint32_t layer, uint32_t mask,
                                  int32_t collider, PlumbError* error) {
  Call call(error);
  if (call.is_live(world) && call.at_most(layer, all_layers, "layer") &&
      call.at_most(mask, all_layers, "mask")) {
    call.accept(world->core.set_layers(BodyId{id}, static_cast<Layer>(layer),
                                       static_cast<LayerMask>(mask), collider_from_c(collider)));
  }
  return call.status();
}

PlumbStatus plumb_body_set_enabled(PlumbWorld* world, PlumbBodyId id, uint32_t enabled,
                                   PlumbError* error) {
  Call call(error);
  if (call.can_plan(world)) call.accept(world->core.set_enabled(BodyId{id}, enabled != 0));
  return call.status();
}

PlumbStatus plumb_body_set_pair_ignored(PlumbWorld* world, PlumbBodyId a, PlumbBodyId b,
                                        uint32_t ignored, PlumbError* error) {
  Call call(error);
  if (call.can_add(world)) {
    call.accept(world->core.set_pair_ignored(BodyId{a}, BodyId{b}, ignored != 0));
  }
  return call.status();
}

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

PlumbStatus plumb_body_set_position(PlumbWorld* world, PlumbBodyId id,
                                    const PlumbPosition* position, PlumbError* error) {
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
                                            const PlumbPosition* position,
                                            const PlumbQuat* rotation, PlumbError* error) {
  return change_body(world, id, &World::set_kinematic_target, position, "position", error,
                     optional_from_c(rotation));
}

PlumbStatus plumb_body_apply_impulse(PlumbWorld* world, PlumbBodyId id, const PlumbVec3* impulse,
                                     const PlumbPosition* point, PlumbError* error) {
  return change_body(world, id, &World::apply_impulse, impulse, "impulse", error,
                     optional_from_c(point));
}

PlumbStatus plumb_body_apply_angular_impulse(PlumbWorld* world, PlumbBodyId id,
                                             const PlumbVec3* impulse, PlumbError* error) {
  return change_body(world, id, &World::apply_angular_impulse, impulse, "impulse", error);
}

PlumbStatus plumb_body_apply_force(PlumbWorld* world, PlumbBodyId id, const PlumbVec3* force,
                                   const PlumbPosition* point, PlumbError* error) {
  return change_body(world, id, &World::apply_force, force, "force", error, optional_from_c(point));
}

PlumbStatus plumb_body_apply_torque(PlumbWorld* world, PlumbBodyId id, const PlumbVec3* torque,
                                    PlumbError* error) {
  return change_body(world, id, &World::apply_torque, torque, "torque", error);
}

PlumbStatus plumb_body_apply_knockback(PlumbWorld* world, PlumbBodyId id, const PlumbPosition* from,
                                       float strength, float lift, uint32_t by_mass,
                                       PlumbError* error) {
  return change_body(world, id, &World::apply_knockback, from, "from", error, strength,
                     KnockbackOptions{lift, by_mass != 0});
}
