#pragma once

// Contact manifolds between two convex shapes.
//
// A shape is a core and a radius: a sphere is a point, a capsule a segment, and a box or a hull has
// no radius. Pairs with a point or a segment need only the distance between the cores. Two
// polytopes take the separating axis test, which also gives the depth of a penetration, and then
// one face is clipped to the other for up to four points. A whole manifold comes from one call, so
// a box rests at once and need not gather its points over several steps.

#include <cfloat>
#include <cstdint>
#include <optional>

#include "geometry/convex.hpp"
#include "math/scalar.hpp"
#include "math/vector.hpp"

namespace plumb::collision {

inline constexpr int max_manifold_points = 4;

struct ManifoldPoint {
  Vec3 position;         ///< Half way between the two surfaces.
  float separation = 0;  ///< Along the normal; negative where the shapes overlap.
};

/// Where two shapes touch or nearly do, in the frame of the first.
struct Manifold {
  Vec3 normal;  ///< From the first shape to the second. Unit length if there are points.
  int point_count = 0;
  /// Four points come as two diagonals: 0 is across from 1, and 2 from 3.
  ManifoldPoint points[max_manifold_points];
  /// With no points: a distance that the shapes are at least apart, from 0.
  float clearance = 0;
};

/// `FLT_MAX` if there are no points.
PLUMB_INLINE float least_separation(const Manifold& found) {
  float least = FLT_MAX;
  for (int index = 0; index < found.point_count; ++index) {
    least = min(found.points[index].separation, least);
  }
  return least;
}

/// The axis that last decided a pair, to be tried first. Zero holds none, and any value is safe.
using FeatureCache = std::uint32_t;

/// Finds the points whose separation is at most `margin`. The shapes may come in either order,
/// though it is quicker with the later `ShapeKind` first.
Manifold collide(const Convex& a, const Convex& b, const LocalPose& b_in_a, float margin,
                 FeatureCache& cache);

/// Moves `b` by `travel`, given in the frame of `a`, without turning it. Returns the first
/// fraction of that at which the shapes are about `gap` apart: 0 if they start closer.
std::optional<float> cast(const Convex& a, const Convex& b, const LocalPose& b_in_a, Vec3 travel,
                          float gap);

}  // namespace plumb::collision
