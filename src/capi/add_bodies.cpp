// Making bodies.

#include "capi/shape_reader.hpp"
#include "world/validation.hpp"

using namespace plumb;
using namespace plumb::capi;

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
