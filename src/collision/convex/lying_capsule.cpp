#include "collision/convex/lying_capsule.hpp"

#include "geometry/polytope.hpp"

namespace plumb::collision {
namespace {

/// Takes the two ends unless they coincide, one is beyond the margin, or they miss the true depth.
bool take_ends(Manifold& manifold, const ManifoldPoint (&ends)[2], Stretch stretch, float radius,
               float margin) {
  const float span = stretch.high - stretch.low;
  const float tolerance = depth_tolerance(min(radius, span), radius + span);
  const float lost = min(ends[0].separation, ends[1].separation) - manifold.points[0].separation;
  if (span <= 0.01f * radius || abs(lost) > tolerance ||
      max(ends[0].separation, ends[1].separation) > margin) {
    return false;
  }
  manifold.point_count = 2;
  manifold.points[0] = ends[0];
  manifold.points[1] = ends[1];
  return true;
}

}  // namespace

bool lay_on_face(Manifold& manifold, const Segment& core, float radius, const Plane& face,
                 Stretch over_face, float margin) {
  if (over_face.low >= over_face.high || abs(dot(core.axis, face.normal)) > lying_sine)
    return false;
  const auto end_at = [&](float place) {
    const Vec3 lowest = core.at(place) - face.normal * radius;
    return point_from_b(face.normal, lowest, height_above(face, lowest));
  };
  const ManifoldPoint ends[2] = {end_at(over_face.low), end_at(over_face.high)};
  if (!take_ends(manifold, ends, over_face, radius, margin)) return false;
  manifold.normal = face.normal;
  return true;
}

void lay_along_rail(Manifold& manifold, const Segment& core, float radius, const Segment& rail,
                    float rail_radius, float margin) {
  const Vec3 normal = manifold.normal;
  const float cosine = dot(core.axis, rail.axis);
  if (abs(cosine) < lying_cosine || abs(dot(core.axis, normal)) > lying_sine) return;
  const float middle = dot(rail.center - core.center, rail.axis) / cosine;
  const float half = rail.half_length / abs(cosine);
  const Stretch beside{core.clamped(middle - half), core.clamped(middle + half)};

  const float radii = radius + rail_radius;
  const Vec3 on_core[2] = {core.at(beside.low), core.at(beside.high)};
  ManifoldPoint ends[2];
  for (int i = 0; i < 2; ++i) {
    const Vec3 on_rail = rail.nearest_to(on_core[i]);
    const float height = dot(on_core[i] - on_rail, normal);
    const Vec3 sideways = on_core[i] - on_rail - normal * height;
    // An end that has swung off to the side would be held up by thin air.
    if (length_squared(sideways) > 0.01f * radii * radii) return;
    const float separation = height - radii;
    ends[i] = {
        on_rail + sideways * (rail_radius / radii) + normal * (rail_radius + 0.5f * separation),
        separation};
  }
  take_ends(manifold, ends, beside, radius, margin);
}

}  // namespace plumb::collision
