#pragma once

// Moves and comparisons between the four lanes of a `Float4`. All are exact, so they give the same
// bits on every target. Sums across lanes are left out on purpose.

#include <cstdint>

#include "math/rotation.hpp"
#include "simd/lanes.hpp"

namespace plumb {

using Vec3x4 = Vector3<Float4>;

PLUMB_INLINE Float4 quad(float a, float b, float c, float d) { return Float4::Batch(a, b, c, d); }

/// The fourth lane repeats the third.
PLUMB_INLINE Float4 quad(const Vec3& a) { return quad(a.x, a.y, a.z, a.z); }

PLUMB_INLINE Vec3x4 broadcast(const Vec3& a) { return {a.x, a.y, a.z}; }

PLUMB_INLINE Matrix3<Float4> broadcast(const Mat3& m) {
  return {broadcast(m.x), broadcast(m.y), broadcast(m.z)};
}

template <std::uint32_t... From>
PLUMB_INLINE Float4 shuffled(Float4 a) {
  using Order = xsimd::batch_constant<std::uint32_t, Float4::Batch::arch_type, From...>;
  return xsimd::swizzle(a.value, Order{});
}

PLUMB_INLINE float first_lane(Float4 a) { return a.value.first(); }

PLUMB_INLINE float max_lane(Float4 a) {
  const Float4 pairs = max(a, shuffled<2, 3, 2, 3>(a));
  return first_lane(max(pairs, shuffled<1, 1, 1, 1>(pairs)));
}

PLUMB_INLINE float min_lane(Float4 a) {
  const Float4 pairs = min(a, shuffled<2, 3, 2, 3>(a));
  return first_lane(min(pairs, shuffled<1, 1, 1, 1>(pairs)));
}

/// Finds the greatest of many values, four at a time and without a branch. Each value comes with a
/// label, a whole number under 2²⁴. If labels rise within each lane, the lowest wins a tie.
class Greatest {
 public:
  PLUMB_INLINE void offer(Float4 values, Float4 labels) {
    labels_ = select(values > values_, labels, labels_);
    values_ = max(values, values_);
  }

  /// `-FLT_MAX` if nothing was offered.
  [[nodiscard]] PLUMB_INLINE float value() const { return max_lane(values_); }

  [[nodiscard]] PLUMB_INLINE int label() const {
    return static_cast<int>(min_lane(select(values_ < Float4(value()), Float4(0x1p24f), labels_)));
  }

 private:
  Float4 values_ = -FLT_MAX;
  Float4 labels_ = 0.0f;
};

PLUMB_INLINE Float4 lane_numbers() { return quad(0, 1, 2, 3); }

}  // namespace plumb
