#pragma once

#include "math/rotation.hpp"

namespace plumb {

/// A capsule's core, or an edge. Places on it count from its centre, along its axis.
struct Segment {
  Vec3 center;
  Vec3 axis;  ///< Of unit length.
  float half_length = 0;

  [[nodiscard]] PLUMB_INLINE Vec3 at(float place) const { return center + axis * place; }

  [[nodiscard]] PLUMB_INLINE float clamped(float place) const {
    return clamp(place, -half_length, half_length);
  }

  [[nodiscard]] PLUMB_INLINE Vec3 end_towards(const Vec3& direction) const {
    return at(__builtin_copysignf(half_length, dot(direction, axis)));
  }

  [[nodiscard]] PLUMB_INLINE Vec3 nearest_to(const Vec3& point) const {
    return at(clamped(dot(point - center, axis)));
  }
};

PLUMB_INLINE Segment placed(const Segment& segment, const Mat3& turn, const Vec3& position) {
  return {turn * segment.center + position, turn * segment.axis, segment.half_length};
}

struct PointPair {
  Vec3 on_a;
  Vec3 on_b;
};

PLUMB_INLINE PointPair nearest_points(const Segment& a, const Segment& b) {
  // Cross products keep their digits when the axes are nearly parallel, where 1 - cos² has none.
  const Vec3 across = cross(a.axis, b.axis);
  const float crossing = dot(cross(b.center - a.center, b.axis), across);
  const Vec3 start = a.at(a.clamped(crossing / max(length_squared(across), 1e-20f)));
  const Vec3 on_b = b.nearest_to(start);
  return {a.nearest_to(on_b), on_b};
}

}  // namespace plumb
