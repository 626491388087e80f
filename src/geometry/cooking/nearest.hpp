#pragma once

// "Nearest" is to the origin throughout.

#include <algorithm>

#include "geometry/precise.hpp"

namespace plumb::cooking {

inline Vec3d nearer(const Vec3d& a, const Vec3d& b) { return dot(b, b) < dot(a, a) ? b : a; }

inline Vec3d nearest_on_segment(const Vec3d& a, const Vec3d& b) {
  const Vec3d along = b - a;
  if (along == Vec3d{}) return a;
  return a + along * std::clamp(-dot(a, along) / dot(along, along), 0.0, 1.0);
}

inline Vec3d nearest_on_triangle(const Vec3d& a, const Vec3d& b, const Vec3d& c) {
  const Vec3d normal = cross(b - a, c - a);
  const auto is_inside = [&](const Vec3d& from, const Vec3d& to) {
    return dot(cross(from, to - from), normal) > 0;
  };
  if (is_inside(a, b) && is_inside(b, c) && is_inside(c, a)) {
    return normal * (dot(a, normal) / dot(normal, normal));
  }
  return nearer(nearest_on_segment(a, b),
                nearer(nearest_on_segment(b, c), nearest_on_segment(c, a)));
}

}  // namespace plumb::cooking
