#pragma once

#include <cstdint>

#include "geometry/hull.hpp"
#include "plumb/math.hpp"

namespace plumb {

/// A hull with the tables that the narrow phase reads. Immutable, and shared between colliders.
struct CookedHull {
  Hull hull;
};

CookedHull cook_hull(Hull hull);

enum class ShapeKind : std::uint8_t { Sphere, Capsule, Box, Hull };

/// A convex shape in its own frame: a core (point, segment along y, box or hull) grown by a radius.
struct Convex {
  ShapeKind kind = ShapeKind::Sphere;
  Vec3 half_extents;  ///< Of the core: zero for a sphere, (0, half height, 0) for a capsule.
  float radius = 0;   ///< Zero for a box or a hull.
  const CookedHull* hull = nullptr;
};

}  // namespace plumb
