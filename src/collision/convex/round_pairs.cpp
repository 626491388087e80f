// The pairs that have closed forms.

#include <initializer_list>

#include "collision/convex/lying_capsule.hpp"
#include "collision/convex/shape_pairs.hpp"
#include "geometry/axes.hpp"

namespace plumb::collision {
namespace {

/// Under this, the square of a distance is too near to denormal to give a direction.
constexpr float least_distance = 1e-15f;

/// `offset` leads from the nearest point of the first core to `center`, on the second.
PLUMB_INLINE Manifold between_cores(const Convex& a, const Convex& b, const Vec3& center,
                                    const Vec3& offset, const Vec3& normal_if_none, float margin) {
  const float distance = length(offset);
  const Vec3 normal = distance > least_distance ? offset * (1 / distance) : normal_if_none;
  return single_point(normal, center - normal * b.radius, distance - (a.radius + b.radius), margin);
}

/// For a test that takes its sphere second.
template <auto test>
PLUMB_INLINE Manifold with_sphere_first(const Convex& sphere, const Convex& other,
                                        const LocalPose& pose, float margin) {
  const Mat3 turn = to_matrix(pose.rotation);
  Manifold manifold = test(other, sphere, -transposed_times(turn, pose.position), margin);
  ManifoldPoint& point = manifold.points[0];
  manifold.normal = -(turn * manifold.normal);
  point.position = manifold.normal * (sphere.radius + 0.5f * point.separation);
  return manifold;
}

}  // namespace

Manifold collide_spheres(const Convex& a, const Convex& b, const Vec3& center, float margin) {
  return between_cores(a, b, center, center, {0, 1, 0}, margin);
}

Manifold collide_capsule_sphere(const Convex& a, const Convex& b, const Vec3& center,
                                float margin) {
  const float beyond_end = center.y - clamp(center.y, -a.half_extents.y, a.half_extents.y);
  return between_cores(a, b, center, {center.x, beyond_end, center.z}, {1, 0, 0}, margin);
}

Manifold collide_box_sphere(const Convex& a, const Convex& b, const Vec3& center, float margin) {
  const Vec3 heights = abs(center) - a.half_extents;
  const float height = max_component(heights);
  if (height > least_distance) {
    const Vec3 offset = center - min(max(center, -a.half_extents), a.half_extents);
    return between_cores(a, b, center, offset, {0, 1, 0}, margin);
  }
  const Vec3 normal = with_signs(unit_axis(greatest_axis(heights)), center);
  return single_point(normal, center - normal * b.radius, height - b.radius, margin);
}

[[gnu::flatten]] Manifold collide_sphere_capsule(const Convex& a, const Convex& b,
                                                 const LocalPose& b_in_a, float margin) {
  return with_sphere_first<collide_capsule_sphere>(a, b, b_in_a, margin);
}

[[gnu::flatten]] Manifold collide_sphere_box(const Convex& a, const Convex& b,
                                             const LocalPose& b_in_a, float margin) {
  return with_sphere_first<collide_box_sphere>(a, b, b_in_a, margin);
}

Manifold collide_round_box_sphere(const Convex& a, const Convex& b, const LocalPose& b_in_a,
                                  float margin) {
  // The sphere takes the box's rounding for its own, which only moves the point.
  const Convex core{ShapeKind::Box, a.half_extents};
  const Convex grown{ShapeKind::Sphere, {}, a.radius + b.radius};
  Manifold manifold = collide_box_sphere(core, grown, b_in_a.position, margin);
  manifold.points[0].position += manifold.normal * a.radius;
  return manifold;
}

// In the plane through its axis and the sphere's centre, a cylinder is a box.
Manifold collide_cylinder_sphere(const Convex& a, const Convex& b, const LocalPose& b_in_a,
                                 float margin) {
  const Vec3& center = b_in_a.position;
  const Vec3 radial{center.x, 0, center.z};
  const float distance = length(radial);
  const Vec3 outwards = distance > least_distance ? radial * (1 / distance) : Vec3{1, 0, 0};
  Manifold manifold = collide_box_sphere(a, b, {distance, center.y, 0}, margin);
  for (Vec3* in_plane : {&manifold.normal, &manifold.points[0].position}) {
    *in_plane = outwards * in_plane->x + Vec3{0, in_plane->y, 0};
  }
  return manifold;
}

Manifold collide_capsules(const Convex& a, const Convex& b, const LocalPose& b_in_a, float margin) {
  const Segment rail{{}, {0, 1, 0}, a.half_extents.y};
  const Segment core = core_of(b, b_in_a);
  const auto [on_rail, on_core] = nearest_points(rail, core);

  Vec3 offset = on_core - on_rail;
  Vec3 normal_if_none{1, 0, 0};
  // Where the cores cross, what is left of the offset is rounding, and may point along either.
  const float rounding = 1e-6f * (rail.half_length + core.half_length);
  if (length_squared(offset) <= rounding * rounding) {
    const Vec3 across = cross(rail.axis, core.axis);
    if (length(across) > least_distance) normal_if_none = normalized(across);
    offset = {};
  }
  Manifold manifold = between_cores(a, b, on_core, offset, normal_if_none, margin);
  if (abs(core.axis.y) >= lying_cosine && manifold.point_count > 0) {
    lay_along_rail(manifold, core, b.radius, rail, a.radius, margin);
  }
  return manifold;
}

}  // namespace plumb::collision
