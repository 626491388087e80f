#pragma once

#include <cstddef>

#include "simd/gather.hpp"

namespace plumb::testing {

inline constexpr const char* lane_operations[] = {
    "+",  "-", "*",  "/",   "negate", "min", "max",  "abs",    "sqrt",    "<",
    "<=", ">", ">=", "and", "or",     "not", "bits", "gather", "scatter", "flushed"};
inline constexpr std::size_t lane_operation_count = sizeof(lane_operations) / sizeof(char*);

/// Applies each operation to `count` pairs of numbers, a multiple of 16. `out` gets `count` results
/// for one operation after another.
using ApplyLanes = void (*)(const float* a, const float* b, std::size_t count, float* out);

struct FourFloats {
  float values[4];
};

template <class L>
void apply_lanes(const float* first, const float* second, std::size_t count, float* out) {
  for (std::size_t start = 0; start < count; start += L::width) {
    const L a = L::load(first + start);
    const L b = L::load(second + start);

    // The records lie in reverse, so that a lane in the wrong place shows.
    FourFloats records[L::width];
    std::uint32_t index[L::width];
    float mask_bits[L::width];
    float scattered[L::width];
    for (std::uint32_t lane = 0; lane < L::width; ++lane) {
      const float x = first[start + lane];
      const float y = second[start + lane];
      index[lane] = L::width - 1 - lane;
      records[index[lane]] = {{x, y, x * y, 3}};
      mask_bits[lane] = static_cast<float>((bits(a < b) >> lane) & 1U);
    }
    const Quad<L> quad = gather<L>(records, index, &FourFloats::values);
    scatter<L>(records, index, &FourFloats::values, {b, a + b, a}, a * b);
    for (std::uint32_t lane = 0; lane < L::width; ++lane) {
      const float* values = records[index[lane]].values;
      scattered[lane] = (values[0] - values[1]) * values[2] + values[3];
    }

    const L zero(0.0f);
    const L results[lane_operation_count] = {a + b,
                                             a - b,
                                             a * b,
                                             a / b,
                                             -a,
                                             min(a, b),
                                             max(a, b),
                                             abs(a),
                                             sqrt(abs(a)),
                                             select(a < b, a, b),
                                             select(a <= b, a, b),
                                             select(a > b, a, b),
                                             select(a >= b, a, b),
                                             select((a < b) & (a > zero), a, b),
                                             select((a < b) | (a > zero), a, b),
                                             select(!(a < b), a, b),
                                             L::load(mask_bits),
                                             (quad.xyz.x - quad.xyz.y) * quad.w + quad.xyz.z,
                                             L::load(scattered),
                                             flushed(a)};
    for (std::size_t operation = 0; operation < lane_operation_count; ++operation) {
      results[operation].store(out + operation * count + start);
    }
  }
}

extern const ApplyLanes apply_avx2;
extern const ApplyLanes apply_avx512;

}  // namespace plumb::testing
