// Making, changing, pushing and removing bodies.

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "capi/records.hpp"
#include "capi/shape_reader.hpp"
#include "world/validation.hpp"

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

Status push_body(World& world, BodyId id, uint32_t push, Vec3 vector,
                 std::optional<Position> point) {
  const PushOptions options{.wake = (push & PLUMB_PUSH_WITHOUT_WAKING) == 0};
  if (push == PLUMB_PUSH_VELOCITY) return world.set_linear_velocity(id, vector);
  if (push == PLUMB_PUSH_ANGULAR_VELOCITY) return world.set_angular_velocity(id, vector);
  switch (push & ~uint32_t{PLUMB_PUSH_WITHOUT_WAKING}) {
    case PLUMB_PUSH_IMPULSE: return world.apply_impulse(id, vector, point, options);
    case PLUMB_PUSH_ANGULAR_IMPULSE: return world.apply_angular_impulse(id, vector, options);
    case PLUMB_PUSH_FORCE: return world.apply_force(id, vector, point, options);
    case PLUMB_PUSH_TORQUE: return world.apply_torque(id, vector, options);
    default: return Error{ErrorCode::BadArgument, "push is not one of PLUMB_PUSH_*"};
  }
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

PlumbStatus plumb_bodies_add(PlumbWorld* world, const PlumbBodyDesc* descs,
                             const PlumbShape* const* shapes, uint32_t count, PlumbBodyId* ids,
                             PlumbError* error) {
  Call call(error);
  if (!call.can_plan(world) || !call.has_list(descs, "descs", count, "count", limits::max_bodies) ||
      !call.has_list(static_cast<const void*>(shapes), "shapes", count, "count",
                     limits::max_bodies)) {
    return call.status();
  }
  std::vector<BodyDesc> core;
  core.reserve(std::min(count, 65'536U));
  for (uint32_t index = 0; index < count; ++index) {
    PlumbError fault;
    Call item(&fault);
    BodyDesc& desc = core.emplace_back();
    if (!read(item, descs + index, desc, "desc") ||
        !read_shape(item, shapes[index], desc.shape, [&] { return validate(desc); })) {
      call.fail(item.status(), fill_in("bodies[{}]:", {index}).c_str(), fault.message);
      return call.status();
    }
  }
  const Result<std::vector<BodyId>> added = world->core.add_bodies(core);
  if (call.accept(added) && ids != nullptr) {
    for (const BodyId id : added.value()) *ids++ = to_c(id);
  }
  return call.status();
}

PlumbStatus plumb_bodies_remove(PlumbWorld* world, const PlumbBodyId* ids, uint32_t count,
                                PlumbError* error) {
  Call call(error);
  if (call.is_live(world) && call.has_list(ids, "ids", count, "count", limits::max_bodies)) {
    std::vector<BodyId> core(count);
    for (BodyId& id : core) id = BodyId{*ids++};
    call.accept(world->core.remove_bodies(core));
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

PlumbStatus plumb_body_set_options(PlumbWorld* world, PlumbBodyId id,
                                   const PlumbBodySettings* options, PlumbError* error) {
  Call call(error);
  BodySettings core;
  if (call.is_live(world) && read(call, options, core, "options")) {
    call.accept(world->core.set_body_options(BodyId{id}, core));
  }
  return call.status();
}

PlumbStatus plumb_body_add_collider(PlumbWorld* world, PlumbBodyId id, const PlumbPart* part,
                                    uint32_t* collider, PlumbError* error) {
  Call call(error);
  CompoundPart core;
  if (call.can_plan(world) && read(call, part, core, "part") &&
      ShapeReader::read_part_shape(call, part->shape, core.shape)) {
    call.write_id(world->core.add_collider(BodyId{id}, core), collider);
  }
  return call.status();
}

PlumbStatus plumb_body_set_collider(PlumbWorld* world, PlumbBodyId id, uint32_t collider,
                                    const PlumbColliderChange* change, PlumbError* error) {
  Call call(error);
  ColliderChange core;
  if (call.can_plan(world) && read(call, change, core, "change") &&
      (change->shape == nullptr ||
       ShapeReader::read_part_shape(call, change->shape, core.shape.emplace()))) {
    call.accept(world->core.set_collider(BodyId{id}, collider, core));
  }
  return call.status();
}

PlumbStatus plumb_body_remove_collider(PlumbWorld* world, PlumbBodyId id, uint32_t collider,
                                       PlumbError* error) {
  Call call(error);
  if (call.is_live(world)) call.accept(world->core.remove_collider(BodyId{id}, collider));
  return call.status();
}

PlumbStatus plumb_body_set_user_bits(PlumbWorld* world, PlumbBodyId id, int32_t collider,
                                     uint64_t bits, PlumbError* error) {
  Call call(error);
  if (call.is_live(world))
    call.accept(world->core.set_user_bits(BodyId{id}, bits, collider_from_c(collider)));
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

PlumbStatus plumb_body_push(PlumbWorld* world, PlumbBodyId id, uint32_t push,
                            const PlumbVec3* vector, const PlumbPosition* point,
                            PlumbError* error) {
  Call call(error);
  if (call.is_live(world) && call.given(vector, "vector")) {
    call.accept(push_body(world->core, BodyId{id}, push, from_c(*vector), optional_from_c(point)));
  }
  return call.status();
}

PlumbStatus plumb_body_apply_impulse(PlumbWorld* world, PlumbBodyId id, const PlumbVec3* impulse,
                                     const PlumbPosition* point, PlumbError* error) {
  return change_body(world, id, &World::apply_impulse, impulse, "impulse", error,
                     optional_from_c(point), PushOptions{});
}

PlumbStatus plumb_body_apply_angular_impulse(PlumbWorld* world, PlumbBodyId id,
                                             const PlumbVec3* impulse, PlumbError* error) {
  return change_body(world, id, &World::apply_angular_impulse, impulse, "impulse", error,
                     PushOptions{});
}

PlumbStatus plumb_body_apply_force(PlumbWorld* world, PlumbBodyId id, const PlumbVec3* force,
                                   const PlumbPosition* point, PlumbError* error) {
  return change_body(world, id, &World::apply_force, force, "force", error, optional_from_c(point),
                     PushOptions{});
}

PlumbStatus plumb_body_apply_torque(PlumbWorld* world, PlumbBodyId id, const PlumbVec3* torque,
                                    PlumbError* error) {
  return change_body(world, id, &World::apply_torque, torque, "torque", error, PushOptions{});
}

PlumbStatus plumb_body_apply_knockback(PlumbWorld* world, PlumbBodyId id, const PlumbPosition* from,
                                       float strength, float lift, uint32_t by_mass,
                                       PlumbError* error) {
  return change_body(world, id, &World::apply_knockback, from, "from", error, strength,
                     KnockbackOptions{lift, by_mass != 0});
}
