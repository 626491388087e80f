#pragma once

// A capsule that lies on something needs a point at each end of the stretch that it lies on. These
// functions take the manifold of its one deepest point, and replace that with two if they can.

#include "collision/convex/shape_pairs.hpp"
#include "geometry/convex.hpp"
#include "geometry/segment.hpp"

namespace plumb::collision {

/// Of 11°. At a greater angle a capsule stands on a face or crosses a rail, rather than lies on it.
inline constexpr float lying_cosine = 0.98f;
inline constexpr float lying_sine = 0.2f;

/// The core of a sphere or a capsule.
PLUMB_INLINE Segment core_of(const Convex& shape, const LocalPose& pose) {
  return {pose.position, to_matrix(pose.rotation).y, shape.half_extents.y};
}

/// Nearer to a shape than this, the direction to a core is mostly rounding.
PLUMB_INLINE float least_core_distance(const Segment& core, float radius) {
  return 1e-4f * radius + 1e-5f * core.half_length;
}

/// Places on a segment. Empty if `low` exceeds `high`.
struct Stretch {
  float low = 0;
  float high = 0;

  /// Keeps the places where `height + slope * place` is at most zero.
  PLUMB_INLINE void keep_below(float height, float slope) {
    const float limit = -height / max(abs(slope), 1e-20f);
    high = min(high, slope >= 0 ? limit : FLT_MAX);
    low = max(low, slope >= 0 ? -FLT_MAX : -limit);
  }
};

/// `over_face` is the part of the core that lies over the face. Returns whether it now has two.
bool lay_on_face(Manifold& manifold, const Segment& core, float radius, const Plane& face,
                 Stretch over_face, float margin);

/// `rail` is an edge, or another capsule's core.
void lay_along_rail(Manifold& manifold, const Segment& core, float radius, const Segment& rail,
                    float rail_radius, float margin);

}  // namespace plumb::collision
