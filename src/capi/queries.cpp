// Queries. They write only to the stack and to the caller's outputs, so any number may run at once.

#include "capi/shape_reader.hpp"
#include "capi/shared_structs.hpp"

using namespace plumb;
using namespace plumb::capi;

namespace {

void write_hit(Call& call, const Result<std::optional<RayHit>>& found, PlumbHit* hit,
               uint32_t size) {
  if (call.accept(found)) call.write(to_c(found->value_or(RayHit{})), hit, size, "hit");
}

}  // namespace

PlumbStatus plumb_query_options_init(PlumbQueryOptions* options, uint32_t size, PlumbError* error) {
  const QueryOptions defaults;
  PlumbQueryOptions value{};
  value.mask = defaults.mask;
  value.rotation = to_c(defaults.rotation);
  Call call(error);
  call.write(value, options, size, "options");
  return call.status();
}

PlumbStatus plumb_world_raycast(const PlumbWorld* world, const PlumbPosition* origin,
                                const PlumbVec3* direction, float max_distance,
                                const PlumbQueryOptions* options, PlumbHit* hit, uint32_t item_size,
                                PlumbError* error) {
  Call call(error);
  QueryOptions core;
  if (call.is_live(world) && call.given(origin, "origin") && call.given(direction, "direction") &&
      read_options(call, options, core)) {
    write_hit(call, world->core.raycast(from_c(*origin), from_c(*direction), max_distance, core),
              hit, item_size);
  }
  return call.status();
}

PlumbStatus plumb_world_raycast_all(const PlumbWorld* world, const PlumbPosition* origin,
                                    const PlumbVec3* direction, float max_distance,
                                    const PlumbQueryOptions* options, PlumbHit* hits,
                                    uint32_t item_size, uint32_t capacity, uint32_t* count,
                                    PlumbError* error) {
  Call call(error);
  QueryOptions core;
  const auto ask = [&] {
    return world->core.raycast_all(from_c(*origin), from_c(*direction), max_distance, core);
  };
  if (call.is_live(world) && call.given(origin, "origin") && call.given(direction, "direction") &&
      read_options(call, options, core)) {
    call.write_list(ask, hits, item_size, capacity, count, "hits");
  }
  return call.status();
}

// A query changes nothing, so asking it of a shape's outline is the way to check its arguments.

PlumbStatus plumb_world_shape_cast(const PlumbWorld* world, const PlumbShape* shape,
                                   const PlumbPosition* from, const PlumbVec3* direction,
                                   float max_distance, const PlumbQueryOptions* options,
                                   PlumbHit* hit, uint32_t item_size, PlumbError* error) {
  Call call(error);
  QueryOptions core;
  Shape probe;
  const auto ask = [&] {
    return world->core.shape_cast(probe, from_c(*from), from_c(*direction), max_distance, core);
  };
  if (call.is_live(world) && call.given(from, "from") && call.given(direction, "direction") &&
      call.given(hit, "hit") && call.knows_size<PlumbHit>(item_size, "hit") &&
      read_options(call, options, core) && read_shape(call, shape, probe, ask)) {
    write_hit(call, ask(), hit, item_size);
  }
  return call.status();
}

PlumbStatus plumb_world_overlap(const PlumbWorld* world, const PlumbShape* shape,
                                const PlumbPosition* position, const PlumbQueryOptions* options,
                                PlumbBodyId* ids, uint32_t capacity, uint32_t* count,
                                PlumbError* error) {
  Call call(error);
  QueryOptions core;
  Shape probe;
  const auto ask = [&] { return world->core.overlap(probe, from_c(*position), core); };
  if (call.is_live(world) && call.given(position, "position") &&
      call.can_write_list(ids, sizeof(*ids), capacity, count, "ids") &&
      read_options(call, options, core) && read_shape(call, shape, probe, ask)) {
    call.write_list(ask, ids, sizeof(*ids), capacity, count, "ids");
  }
  return call.status();
}
