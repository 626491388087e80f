#pragma once

#include "geometry/blocks.hpp"
#include "geometry/gjk.hpp"

namespace plumb::collision {

PLUMB_INLINE float distance_from_axis(const Vec3& point) {
  return sqrt(point.x * point.x + point.z * point.z);
}

/// How far the core reaches along a unit direction.
PLUMB_INLINE float core_extent_along(const Convex& shape, const Vec3& direction) {
  const Vec3& half = shape.half_extents;
  switch (shape.kind) {
    case ShapeKind::Cylinder:
      return half.x * distance_from_axis(direction) + half.y * abs(direction.y);
    case ShapeKind::Hull: return reach(shape.hull->vertex_blocks, direction);
    case ShapeKind::Triangle: return dot(core_support(shape, direction), direction);
    default: return dot(half, abs(direction));
  }
}

/// The same for the whole shape.
PLUMB_INLINE float extent_along(const Convex& shape, const Vec3& direction) {
  return core_extent_along(shape, direction) + shape.radius;
}

}  // namespace plumb::collision
