#pragma once

// The last stage for boxes and hulls: from the axis of greatest separation to points. That axis
// tells the depth of an overlap, but shapes that are apart may be nearest at a corner, off every
// axis, and a face that won only by the tolerance may have lost the deepest point to clipping. So
// what the features give is checked against the axis, and the distance query settles any doubt.

#include "collision/shape_pairs.hpp"
#include "geometry/segment.hpp"

namespace plumb {

/// The share of the tolerance by which the second shape's face must beat the first's, so that two
/// flush faces do not take turns.
inline constexpr float second_face_handicap = 0.2f;

/// Two boxes or hulls under test.
struct FlatPair {
  const Convex& a;
  const Convex& b;
  const Pose& b_in_a;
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
  float deepest = FLT_MAX;
  for (int i = 0; i < manifold.point_count; ++i) {
    deepest = min(deepest, manifold.points[i].separation);
  }
  return deepest <= separation + 2 * tolerance;
}

/// Returns `clipped` if it proves as deep as the shapes' nearest points, and else those.
Manifold settle_by_distance(const FlatPair& pair, const SeparatingAxis& axis,
                            const Manifold& clipped);

/// For an axis across two edges, both given in the frame of the first shape.
Manifold cross_edges(const FlatPair& pair, const SeparatingAxis& axis, const Segment& edge_a,
                     const Segment& edge_b);

}  // namespace plumb
