#include "collision/narrow/tangent_plane.hpp"

#include <algorithm>

#include "collision/curved/separation.hpp"
#include "math/rotation.hpp"

namespace plumb::collision {
namespace {

/// A ball is large if its radius is this many times the other shape's reach.
constexpr float large_ball_ratio = 4;

/// Rounding by this share of a shape's reach tilts the ground under it by as many radians.
constexpr float harmless_rounding = 3e-4f;

/// The normal and the height of a point above a shape, as a manifold's.
Manifold height_over(const Convex& shape, const Vec3& point) {
  FeatureCache unused{};
  return collide(shape, {ShapeKind::Sphere, {}, 0}, {point, {}}, FLT_MAX, unused);
}

/// `top` is a point of the plane, from the origin of `b`. So are the points that it finds.
Manifold collide_with_plane(const Vec3& normal, const Vec3& top, const Convex& b,
                            const Quat& rotation, float reach, float margin) {
  const LocalPose slab{top - normal * (2 * reach), turn_from_x(normal)};
  FeatureCache unused{};
  Manifold found = collide({ShapeKind::Box, splat(2 * reach)}, b, relative_to(slab, {{}, rotation}),
                           margin, unused);
  found.normal = rotate(slab.rotation, found.normal);
  for (ManifoldPoint& point : found.points) point.position = transform(slab, point.position);
  return found;
}

}  // namespace

void lay_on_tangent_plane(PairFrame& frame, Manifold& found) {
  const float reach = reach_of(frame.shape_b);
  const float rounding = frame.rounding();
  const bool rough = rounding > harmless_rounding * reach;
  const bool on_ball = frame.shape_a.kind == ShapeKind::Sphere && !frame.a_is_dynamic() &&
                       frame.shape_a.radius >= large_ball_ratio * reach &&
                       frame.shape_b.kind != ShapeKind::Sphere;
  if (!rough && !on_ball) return;

  const Convex a = frame.convex_a();
  const Convex b = frame.convex_b();
  const Vec3& place = frame.b_in_a.position;
  const Vec3 middle = rotate(frame.b_in_a.rotation, middle_of(b));
  const Manifold under = height_over(a, place + middle);
  if (under.points[0].separation < 0) return;
  const Vec3& up = under.normal;
  const Vec3d precise_up = precise_direction(converted<double>(up));
  const auto height =
      static_cast<float>(dot(precise_up, frame.precise_b_in_a()) - precise_extent(a, precise_up));
  const Manifold lying = collide_with_plane(up, middle - up * (height + dot(up, middle)), b,
                                            frame.b_in_a.rotation, reach, frame.within.margin);

  // Beyond an edge of A, the plane would hold B up by thin air.
  const auto is_on_a = [&](const ManifoldPoint& point) {
    const Vec3 on_plane = point.position - up * (0.5f * point.separation);
    return abs(height_over(a, place + on_plane).points[0].separation) <= 4 * rounding;
  };
  const bool stands = on_ball && lying.point_count > 1;
  if (!stands && (!rough || lying.point_count == 0 ||
                  !std::all_of(lying.points, lying.points + lying.point_count, is_on_a))) {
    return;
  }
  found = lying;
  frame.measure_from_b();
}

}  // namespace plumb::collision
