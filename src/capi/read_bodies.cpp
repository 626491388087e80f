// Reading bodies.

#include "capi/records.hpp"

using namespace plumb;
using namespace plumb::capi;

namespace {

template <class Value, class Out>
PlumbStatus read_body(const PlumbWorld* world, PlumbBodyId id, Value (World::*get)(BodyId) const,
                      Out* out, const char* name, PlumbError* error) {
  return read_value(world, out, name, error,
                    [&](const World& core) { return (core.*get)(BodyId{id}); });
}

}  // namespace

PlumbStatus plumb_world_body_ids(const PlumbWorld* world, PlumbBodyId* ids, uint32_t capacity,
                                 uint32_t* count, PlumbError* error) {
  Call call(error);
  if (call.is_live(world)) {
    call.write_list([&] { return world->core.body_ids(); }, ids, sizeof(*ids), capacity, count,
                    "ids");
  }
  return call.status();
}

PlumbStatus plumb_body_exists(const PlumbWorld* world, PlumbBodyId id, uint32_t* exists,
                              PlumbError* error) {
  return read_body(world, id, &World::has, exists, "exists", error);
}

PlumbStatus plumb_body_type(const PlumbWorld* world, PlumbBodyId id, uint32_t* type,
                            PlumbError* error) {
  return read_body(world, id, &World::body_type, type, "type", error);
}

PlumbStatus plumb_body_user_data(const PlumbWorld* world, PlumbBodyId id, double* user_data,
                                 PlumbError* error) {
  return read_body(world, id, &World::user_data, user_data, "user_data", error);
}

PlumbStatus plumb_body_position(const PlumbWorld* world, PlumbBodyId id, PlumbPosition* position,
                                PlumbError* error) {
  return read_body(world, id, &World::position, position, "position", error);
}

PlumbStatus plumb_body_rotation(const PlumbWorld* world, PlumbBodyId id, PlumbQuat* rotation,
                                PlumbError* error) {
  return read_body(world, id, &World::rotation, rotation, "rotation", error);
}

PlumbStatus plumb_body_velocity(const PlumbWorld* world, PlumbBodyId id, PlumbVec3* velocity,
                                PlumbError* error) {
  return read_body(world, id, &World::velocity, velocity, "velocity", error);
}

PlumbStatus plumb_body_angular_velocity(const PlumbWorld* world, PlumbBodyId id,
                                        PlumbVec3* velocity, PlumbError* error) {
  return read_body(world, id, &World::angular_velocity, velocity, "velocity", error);
}

PlumbStatus plumb_body_center_of_mass(const PlumbWorld* world, PlumbBodyId id,
                                      PlumbPosition* center, PlumbError* error) {
  return read_body(world, id, &World::center_of_mass, center, "center", error);
}

PlumbStatus plumb_body_mass(const PlumbWorld* world, PlumbBodyId id, float* mass,
                            PlumbError* error) {
  return read_body(world, id, &World::mass, mass, "mass", error);
}

PlumbStatus plumb_body_is_sleeping(const PlumbWorld* world, PlumbBodyId id, uint32_t* sleeping,
                                   PlumbError* error) {
  return read_body(world, id, &World::is_sleeping, sleeping, "sleeping", error);
}

PlumbStatus plumb_body_is_enabled(const PlumbWorld* world, PlumbBodyId id, uint32_t* enabled,
                                  PlumbError* error) {
  return read_body(world, id, &World::is_enabled, enabled, "enabled", error);
}

PlumbStatus plumb_body_state(const PlumbWorld* world, PlumbBodyId id, PlumbBodyState* state,
                             PlumbError* error) {
  Call call(error);
  if (!call.is_live(world)) return call.status();
  if (const Result<BodyState> found = world->core.body_state(BodyId{id}); call.accept(found)) {
    call.write(to_c(found.value()), state, "state");
  }
  return call.status();
}

PlumbStatus plumb_body_velocity_at(const PlumbWorld* world, PlumbBodyId id,
                                   const PlumbPosition* point, PlumbVec3* velocity,
                                   PlumbError* error) {
  Call call(error);
  if (!call.is_live(world) || !call.given(point, "point")) return call.status();
  return read_value(world, velocity, "velocity", error, [&](const World& core) {
    return core.velocity_at(BodyId{id}, from_c(*point));
  });
}

PlumbStatus plumb_body_options(const PlumbWorld* world, PlumbBodyId id, PlumbBodySettings* options,
                               PlumbError* error) {
  Call call(error);
  if (!call.is_live(world)) return call.status();
  if (const Result<BodySettings> found = world->core.body_options(BodyId{id}); call.accept(found)) {
    call.write(to_c(found.value()), options, "options");
  }
  return call.status();
}

PlumbStatus plumb_body_bounds(const PlumbWorld* world, PlumbBodyId id, PlumbPosition* min,
                              PlumbPosition* max, PlumbError* error) {
  Call call(error);
  if (!call.is_live(world) || !call.given(min, "min") || !call.given(max, "max"))
    return call.status();
  if (const Result<BodyBounds> found = world->core.bounds(BodyId{id}); call.accept(found)) {
    *min = to_c(found->min);
    *max = to_c(found->max);
  }
  return call.status();
}

PlumbStatus plumb_body_colliders(const PlumbWorld* world, PlumbBodyId id, uint32_t* colliders,
                                 uint32_t capacity, uint32_t* count, PlumbError* error) {
  Call call(error);
  if (call.is_live(world)) {
    call.write_list([&] { return world->core.colliders(BodyId{id}); }, colliders,
                    sizeof(*colliders), capacity, count, "colliders");
  }
  return call.status();
}

PlumbStatus plumb_body_user_bits(const PlumbWorld* world, PlumbBodyId id, int32_t collider,
                                 uint64_t* bits, PlumbError* error) {
  Call call(error);
  if (!call.is_live(world) || !call.given(bits, "bits")) return call.status();
  const Result<uint64_t> found = world->core.user_bits(BodyId{id}, collider_from_c(collider));
  if (call.accept(found)) *bits = found.value();
  return call.status();
}

PlumbStatus plumb_body_contacts(const PlumbWorld* world, PlumbBodyId id, PlumbContact* contacts,
                                uint32_t item_size, uint32_t capacity, uint32_t* count,
                                PlumbError* error) {
  Call call(error);
  if (call.is_live(world)) {
    call.write_list([&] { return world->core.contacts(BodyId{id}); }, contacts, item_size, capacity,
                    count, "contacts");
  }
  return call.status();
}
