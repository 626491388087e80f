#pragma once

#include "math/vector.hpp"

namespace plumb {

/// A box along the world's axes. The default one is empty: it overlaps nothing.
struct Bounds {
  Vec3 lower{FLT_MAX, FLT_MAX, FLT_MAX};
  Vec3 upper{-FLT_MAX, -FLT_MAX, -FLT_MAX};

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

PLUMB_INLINE bool all_at_most(const Vec3& a, const Vec3& b) {
  // No short cuts: which axis fails cannot be predicted.
  return (unsigned{a.x <= b.x} & unsigned{a.y <= b.y} & unsigned{a.z <= b.z}) != 0;
}

PLUMB_INLINE bool overlap(const Bounds& a, const Bounds& b) {
  return all_at_most(max(a.lower, b.lower), min(a.upper, b.upper));
}

PLUMB_INLINE bool contains(const Bounds& outer, const Bounds& inner) {
  return all_at_most(outer.lower, inner.lower) && all_at_most(inner.upper, outer.upper);
}

PLUMB_INLINE Bounds merged(const Bounds& a, const Bounds& b) {
  return {min(a.lower, b.lower), max(a.upper, b.upper)};
}

PLUMB_INLINE Bounds padded(const Bounds& bounds, float margin) {
  return {bounds.lower - splat(margin), bounds.upper + splat(margin)};
}

/// All that comes within `margin` of `bounds` while it moves by `travel`. Each side is rounded only
/// once, so boxes that truly overlap still do, however far out they are.
PLUMB_INLINE Bounds swept(const Bounds& bounds, const Vec3& travel, float margin = 0) {
  return {bounds.lower + (min(travel, Vec3{}) - splat(margin)),
          bounds.upper + (max(travel, Vec3{}) + splat(margin))};
}

PLUMB_INLINE float girth(const Bounds& bounds) {
  const Vec3 size = bounds.upper - bounds.lower;
  return size.x + size.y + size.z;
}

}  // namespace plumb
