// Changing what a body is.

#include "capi/shape_reader.hpp"

using namespace plumb;
using namespace plumb::capi;

namespace {

/// Any other negative number becomes an index that no body has.
std::optional<uint32_t> collider_from_c(int32_t collider) {
  if (collider == PLUMB_ALL_COLLIDERS) return std::nullopt;
  return static_cast<uint32_t>(collider);
}

}  // namespace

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
