#pragma once

// `Bounds` with the world's axes in lanes, for the tests that every awake collider takes in every
// step. The results are those of math/bounds.hpp.

#include "simd/quad.hpp"
#include "state/colliders.hpp"

namespace plumb::collision {

/// The fourth lanes mean nothing.
struct BoxLanes {
  Float4 lower;
  Float4 upper;

  PLUMB_INLINE static BoxLanes tight(const ColliderBounds& bounds) {
    return at(bounds.lower, bounds.upper);
  }
  PLUMB_INLINE static BoxLanes fat(const Proxy& proxy) {
    return at(proxy.fat.lower, proxy.fat.upper);
  }
  PLUMB_INLINE static BoxLanes paired(const Proxy& proxy) {
    return at(proxy.paired.lower, proxy.paired.upper);
  }

  // As friends, these do not hide their namesakes for `Bounds`.
  PLUMB_INLINE friend bool contains(const BoxLanes& outer, const BoxLanes& inner) {
    return (bits((outer.lower <= inner.lower) & (inner.upper <= outer.upper)) & 7U) == 7U;
  }

  PLUMB_INLINE friend BoxLanes swept(const BoxLanes& box, const Vec3& travel, float margin) {
    const Float4 shift = quad(travel);
    return {box.lower + (min(shift, Float4(0.0f)) - margin),
            box.upper + (max(shift, Float4(0.0f)) + margin)};
  }

 private:
  /// Four more bytes of the same record must follow each.
  PLUMB_INLINE static BoxLanes at(const Vec3& low, const Vec3& high) {
    return {Float4::load(reinterpret_cast<const float*>(&low)),
            Float4::load(reinterpret_cast<const float*>(&high))};
  }
};

}  // namespace plumb::collision
