#pragma once

// How far an upright capsule is from one convex shape or triangle. That is the distance from its
// axis, less its radius. Triangles and boxes have closed forms, which also serve spheres and
// capsules. Hulls, cylinders and deep penetration take the general search.

#include "geometry/convex.hpp"
#include "math/bounds.hpp"
#include "math/rotation.hpp"

namespace plumb::characters {

inline constexpr Vec3 straight_up{0, 1, 0};

PLUMB_INLINE Vec3 horizontal_part(const Vec3& vector) { return {vector.x, 0, vector.z}; }

struct UprightCapsule {
  float half_height = 0;
  float radius = 0;
  float skin = 0;

  /// With its skin.
  PLUMB_INLINE Bounds box_at(const Vec3& center) const {
    const Vec3 half = Vec3{0, half_height, 0} + splat(radius + skin);
    return {center - half, center + half};
  }

  /// Of its surface, above a plane.
  PLUMB_INLINE float height_above(const Plane& plane, const Vec3& center) const {
    return dot(plane.normal, center) - plane.offset - (abs(plane.normal.y) * half_height + radius);
  }
};

struct Gap {
  Vec3 normal = straight_up;  ///< Towards the capsule.
  Vec3 point;                 ///< On the shape.
  float distance = 0;         ///< Between the surfaces; negative where they overlap.
  bool on_face = false;
  bool buried = false;  ///< The capsule's axis is in the shape, so the normal says little.
};

/// `plane` is the triangle's, and its normal is that of the front.
Gap gap_to(const Triangle& triangle, const Plane& plane, const UprightCapsule& capsule,
           const Vec3& center);

Gap gap_to(const Convex& shape, const LocalPose& pose, const UprightCapsule& capsule,
           const Vec3& center);

}  // namespace plumb::characters
