// Making bodies.

#include "capi/shape_reader.hpp"
#include "world/validation.hpp"

using namespace plumb;
using namespace plumb::capi;

static_assert(PLUMB_BODY_DYNAMIC == to_c(BodyType::Dynamic) &&
              PLUMB_BODY_KINEMATIC == to_c(BodyType::Kinematic) &&
              PLUMB_BODY_STATIC == to_c(BodyType::Static));
static_assert(PLUMB_COMBINE_AVERAGE == to_c(CombineRule::Average) &&
              PLUMB_COMBINE_MIN == to_c(CombineRule::Min) &&
              PLUMB_COMBINE_MULTIPLY == to_c(CombineRule::Multiply) &&
              PLUMB_COMBINE_MAX == to_c(CombineRule::Max));

namespace {

constexpr uint32_t body_flags = 2 * PLUMB_BODY_DISABLED - 1;

AxisLocks locks_of(uint32_t flags, uint32_t x) {
  return {(flags & x) != 0, (flags & (x << 1U)) != 0, (flags & (x << 2U)) != 0};
}

bool read_desc(Call& call, const PlumbBodyDesc* given, BodyDesc& to) {
  PlumbBodyDesc from;
  if (!call.read(given, from, "desc") || !call.knows_flags(from.flags, body_flags, "desc flags") ||
      !call.at_most(from.layer, all_layers, "layer") ||
      !call.at_most(from.mask, all_layers, "mask")) {
    return false;
  }
  const uint32_t flags = from.flags;
  to = {
      .type = enum_from_c<BodyType>(from.type),
      .position = from_c(from.position),
      .rotation = from_c(from.rotation),
      .linear_velocity = from_c(from.linear_velocity),
      .angular_velocity = from_c(from.angular_velocity),
      .mass = if_set(flags, PLUMB_BODY_HAS_MASS, from.mass),
      .density = from.density,
      .friction = from.friction,
      .restitution = from.restitution,
      .friction_rule = enum_from_c<CombineRule>(from.friction_rule),
      .restitution_rule = enum_from_c<CombineRule>(from.restitution_rule),
      .linear_damping = from.linear_damping,
      .angular_damping = from.angular_damping,
      .gravity_scale = from.gravity_scale,
      .layer = static_cast<Layer>(from.layer),
      .mask = static_cast<LayerMask>(from.mask),
      .ccd = (flags & PLUMB_BODY_CCD) != 0,
      .lock_translation = locks_of(flags, PLUMB_BODY_LOCK_TRANSLATION_X),
      .lock_rotation = locks_of(flags, PLUMB_BODY_LOCK_ROTATION_X),
      .can_sleep = (flags & PLUMB_BODY_NEVER_SLEEPS) == 0,
      .center_of_mass = if_set(flags, PLUMB_BODY_HAS_CENTER_OF_MASS, from_c(from.center_of_mass)),
      .inertia = if_set(flags, PLUMB_BODY_HAS_INERTIA, from_c(from.inertia)),
      .user_data = from.user_data,
      .id = BodyId{from.id},
      .sensor = (flags & PLUMB_BODY_SENSOR) != 0,
      .one_way = (flags & PLUMB_BODY_ONE_WAY) != 0,
      .enabled = (flags & PLUMB_BODY_DISABLED) == 0,
      .rolling_resistance = from.rolling_resistance,
      .surface_velocity = from_c(from.surface_velocity),
  };
  return true;
}

}  // namespace

PlumbStatus plumb_body_desc_init(PlumbBodyDesc* desc, uint32_t size, PlumbError* error) {
  const BodyDesc defaults;
  PlumbBodyDesc value{};
  value.type = to_c(defaults.type);
  value.rotation = to_c(defaults.rotation);
  value.density = defaults.density;
  value.friction = defaults.friction;
  value.restitution = defaults.restitution;
  value.gravity_scale = defaults.gravity_scale;
  value.friction_rule = to_c(defaults.friction_rule);
  value.restitution_rule = to_c(defaults.restitution_rule);
  value.layer = to_c(defaults.layer);
  value.mask = defaults.mask;
  Call call(error);
  call.write(value, desc, size, "desc");
  return call.status();
}

PlumbStatus plumb_body_add(PlumbWorld* world, const PlumbBodyDesc* desc, const PlumbShape* shape,
                           PlumbBodyId* id, PlumbError* error) {
  Call call(error);
  BodyDesc core;
  if (call.can_plan(world) && read_desc(call, desc, core) &&
      read_shape(call, shape, core.shape, [&] { return validate(core); })) {
    call.write_id(world->core.add_body(core), id);
  }
  return call.status();
}

PlumbStatus plumb_body_add_static_box(PlumbWorld* world, const PlumbVec3* half_extents,
                                      const PlumbVec3* position, PlumbBodyId* id,
                                      PlumbError* error) {
  Call call(error);
  if (call.can_plan(world) && call.given(half_extents, "half_extents") &&
      call.given(position, "position")) {
    call.write_id(world->core.add_static_box(from_c(*half_extents), from_c(*position)), id);
  }
  return call.status();
}

PlumbStatus plumb_body_add_trigger(PlumbWorld* world, const PlumbShape* shape,
                                   const PlumbVec3* position, PlumbBodyId* id, PlumbError* error) {
  Call call(error);
  Shape core;
  const auto check_position = [&] { return validate(BodyDesc{.position = from_c(*position)}); };
  if (call.can_plan(world) && call.given(position, "position") &&
      read_shape(call, shape, core, check_position)) {
    call.write_id(world->core.add_trigger(core, from_c(*position)), id);
  }
  return call.status();
}
