#pragma once

// For code that picks a box's axis at run time.

#include "geometry/segment.hpp"
#include "math/vector.hpp"

namespace plumb {

PLUMB_INLINE float with_sign(float size, float sign) { return __builtin_copysignf(size, sign); }

/// Of half extents, the corner that lies farthest along `signs`.
PLUMB_INLINE Vec3 with_signs(const Vec3& sizes, const Vec3& signs) {
  return {with_sign(sizes.x, signs.x), with_sign(sizes.y, signs.y), with_sign(sizes.z, signs.z)};
}

/// Axes count 0, 1, 2 and go round again to 4, so the two after any axis are `axis + 1` and `+ 2`.
PLUMB_INLINE const Vec3& unit_axis(int axis) {
  static constexpr Vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
  return axes[axis];
}

PLUMB_INLINE float component(const Vec3& a, int axis) {
  static constexpr float Vec3::* members[] = {&Vec3::x, &Vec3::y, &Vec3::z, &Vec3::x, &Vec3::y};
  return a.*members[axis];
}

/// The first axis with the greatest component.
PLUMB_INLINE int greatest_axis(const Vec3& a) {
  const int of_two = static_cast<int>(a.y > a.x);
  const int last = static_cast<int>(a.z > max(a.x, a.y));
  return of_two + last * (2 - of_two);
}

/// The edge along `axis` that lies farthest along `normal`.
PLUMB_INLINE Segment box_edge_towards(const Vec3& half, int axis, const Vec3& normal) {
  const Vec3 corner = with_signs(half, normal);
  return {corner - scaled(corner, unit_axis(axis)), unit_axis(axis), component(half, axis)};
}

}  // namespace plumb
