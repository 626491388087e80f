#pragma once

// The last stage for boxes and hulls: from the axis of greatest separation to points. That axis
// tells the depth of an overlap, but shapes that are apart may be nearest at a corner, off every
// axis, and a face that won only by the tolerance may have lost the deepest point to clipping. So
// what the features give is checked against the axis, and the distance query settles any doubt.

#include "collision/convex/shape_pairs.hpp"
#include "geometry/segment.hpp"

namespace plumb::collision {

/// The share of the tolerance by which the second shape's face must beat the first's, so that two
/// flush faces do not take turns.
inline constexpr float second_face_handicap = 0.2f;

/// Two boxes or hulls under test.
struct FlatPair {
  const Convex& a;
  const Convex& b;
  const LocalPose& b_in_a;
  float margin;
  float tolerance;
};

/// In the frame of the first shape, pointing at the second.
struct SeparatingAxis {
  Vec3 normal;
  float separation = -FLT_MAX;
};

/// Whether clipped faces have a point as deep as the axis promises.
PLUMB_INLINE bool reaches(const Manifold& manifold, float separation, float tolerance) {
  return least_separation(manifold) <= separation + 2 * tolerance;
}

/// Returns `clipped` if it proves as deep as the shapes' nearest points, and else those.
Manifold settle_by_distance(const FlatPair& pair, const SeparatingAxis& axis,
                            const Manifold& clipped);

/// Two edges and the axis across them, in the frame of the first shape.
struct EdgeCrossing {
  SeparatingAxis axis;
  Segment edge_a;
  Segment edge_b;
  PointPair nearest = nearest_points(edge_a, edge_b);

  /// Whether the edges pass each other, as far apart as the shapes are along the axis.
  [[nodiscard]] PLUMB_INLINE bool meets(float tolerance) const {
    const Vec3 miss = nearest.on_b - nearest.on_a - axis.normal * axis.separation;
    return length_squared(miss) <= tolerance * tolerance;
  }
};

PLUMB_INLINE Manifold point_at_crossing(const FlatPair& pair, const EdgeCrossing& crossing) {
  const SeparatingAxis& axis = crossing.axis;
  if (!crossing.meets(pair.tolerance)) return settle_by_distance(pair, axis, {});
  return single_point(axis.normal, crossing.nearest.on_b, axis.separation, pair.margin);
}

}  // namespace plumb::collision
