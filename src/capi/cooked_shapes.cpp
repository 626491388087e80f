#include <utility>

#include "capi/shape_reader.hpp"

using namespace plumb;
using namespace plumb::capi;

namespace {

void hand_over(Call& call, Result<CookedShape> shape, PlumbCookedShape** cooked) {
  if (call.accept(shape)) *cooked = new PlumbCookedShape{.core = std::move(shape).value()};
}

}  // namespace

PlumbStatus plumb_cook_shape(const PlumbShape* shape, uint32_t flags, PlumbCookedShape** cooked,
                             PlumbError* error) {
  Call call(error);
  Shape core;
  if (call.knows_flags(flags, PLUMB_COOK_DYNAMIC, "flags") && call.given(cooked, "cooked") &&
      read_shape(call, shape, core, [] { return Status(); })) {
    hand_over(call, cook_shape(core, {.dynamic = (flags & PLUMB_COOK_DYNAMIC) != 0}), cooked);
  }
  return call.status();
}

PlumbStatus plumb_load_shape(const uint8_t* bytes, size_t size, PlumbCookedShape** cooked,
                             PlumbError* error) {
  Call call(error);
  if (call.given(bytes, "bytes") && call.given(cooked, "cooked")) {
    hand_over(call, load_shape(std::as_bytes(std::span(bytes, size))), cooked);
  }
  return call.status();
}

PlumbStatus plumb_cooked_shape_bytes(const PlumbCookedShape* cooked, uint8_t** bytes, size_t* size,
                                     PlumbError* error) {
  Call call(error);
  if (call.is_live(cooked) && call.given(bytes, "bytes") && call.given(size, "size")) {
    call.write_bytes(cooked->core.bytes(), bytes, size);
  }
  return call.status();
}

PlumbStatus plumb_cooked_shape_destroy(PlumbCookedShape** cooked, PlumbError* error) {
  Call call(error);
  call.destroy(cooked, "cooked");
  return call.status();
}
