#include "collision/convex/flat_contact.hpp"

#include "geometry/gjk.hpp"

namespace plumb::collision {

Manifold settle_by_distance(const FlatPair& pair, const SeparatingAxis& axis,
                            const Manifold& clipped) {
  // Shapes that overlap are drawn apart until they only touch, which they do at the deepest point.
  const bool overlapping = axis.separation < -2 * pair.tolerance;
  const Vec3 shift = axis.normal * (overlapping ? -axis.separation : 0.0f);
  const LocalPose pose{pair.b_in_a.position + shift, pair.b_in_a.rotation};
  const Nearest nearest = nearest_of_cores(pair.a, pair.b, pose, axis.normal);

  if (overlapping || nearest.distance <= 0.1f * pair.tolerance) {
    return single_point(axis.normal, nearest.on_b - shift, axis.separation, pair.margin);
  }
  if (reaches(clipped, nearest.distance, pair.tolerance)) return clipped;
  return single_point(nearest.normal, nearest.on_b, nearest.distance, pair.margin);
}

}  // namespace plumb::collision
