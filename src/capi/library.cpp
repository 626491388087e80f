// The calls that need no world.

#include <cstdlib>
#include <vector>

#include "base/spelling.hpp"
#include "capi/call.hpp"

using namespace plumb;
using namespace plumb::capi;

static_assert(PLUMB_SIMD_SCALAR == to_c(Simd::Scalar) && PLUMB_SIMD_SSE2 == to_c(Simd::Sse2) &&
              PLUMB_SIMD_AVX2 == to_c(Simd::Avx2) && PLUMB_SIMD_AVX512 == to_c(Simd::Avx512) &&
              PLUMB_SIMD_NEON == to_c(Simd::Neon) && PLUMB_SIMD_WASM == to_c(Simd::Wasm));

uint32_t plumb_interface_version() { return PLUMB_INTERFACE_VERSION; }

PlumbStatus plumb_likely_meant(const char* word, const char* names, uint32_t* place,
                               PlumbError* error) {
  Call call(error);
  if (!call.given(word, "word") || !call.given(names, "names") || !call.given(place, "place")) {
    return call.status();
  }
  std::vector<std::string_view> choices;
  for (std::string_view rest = names; !rest.empty();) {
    choices.push_back(rest.substr(0, rest.find(' ')));
    rest.remove_prefix(std::min(choices.back().size() + 1, rest.size()));
  }
  const std::optional<std::string_view> meant = likely_meant(word, choices);
  *place = meant ? static_cast<uint32_t>(std::ranges::find(choices, *meant) - choices.begin())
                 : UINT32_MAX;
  return call.status();
}

void* plumb_allocate(size_t size) { return std::malloc(std::max<size_t>(size, 1)); }
void plumb_free(void* memory) { std::free(memory); }

double plumb_sin(double radians) { return plumb::sin(radians); }
double plumb_cos(double radians) { return plumb::cos(radians); }
double plumb_atan2(double y, double x) { return plumb::atan2(y, x); }

PlumbStatus plumb_rotation_about(const PlumbVec3* axis, float radians, PlumbQuat* rotation,
                                 PlumbError* error) {
  Call call(error);
  if (call.given(axis, "axis") && call.given(rotation, "rotation")) {
    *rotation = to_c(rotation_about(from_c(*axis), radians));
  }
  return call.status();
}

uint32_t plumb_collision_groups(uint16_t layer, uint16_t mask) {
  return collision_groups(Layer{layer}, mask);
}

uint32_t plumb_layers_collide(uint16_t layer_a, uint16_t mask_a, uint16_t layer_b,
                              uint16_t mask_b) {
  return to_c(layers_collide(Layer{layer_a}, mask_a, Layer{layer_b}, mask_b));
}

uint32_t plumb_simd_is_supported(uint32_t simd) {
  return to_c(is_supported(enum_from_c<Simd>(simd)));
}

uint32_t plumb_simd_widest() { return to_c(widest_simd()); }

const char* plumb_simd_name(uint32_t simd) { return simd_name(enum_from_c<Simd>(simd)).data(); }

PlumbStatus plumb_simd_named(const char* name, uint32_t* simd, PlumbError* error) {
  Call call(error);
  if (!call.given(name, "name") || !call.given(simd, "simd")) return call.status();
  if (const std::optional<Simd> found = simd_named(name)) {
    *simd = to_c(*found);
  } else {
    call.fail(PLUMB_BAD_ARGUMENT, name, "is not an instruction set");
  }
  return call.status();
}
