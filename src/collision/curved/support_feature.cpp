#include "collision/convex/shape_pairs.hpp"
#include "collision/curved/separation.hpp"
#include "geometry/axes.hpp"
#include "geometry/blocks.hpp"
#include "geometry/polytope.hpp"
#include "geometry/precise.hpp"

namespace plumb::collision {
namespace {

/// Of 25°. A cylinder that leans farther can roll fast on its rim, and the corners of a polygon in
/// its cap would seem to strike the ground.
constexpr float cap_cosine = 0.9f;

}  // namespace

SupportFeature::SupportFeature(const Convex& shape, const Vec3& direction) {
  switch (shape.kind) {
    case ShapeKind::Cylinder: take_from_cylinder(shape.half_extents, direction); break;
    case ShapeKind::Hull: take_from_hull(*shape.hull, direction); break;
    case ShapeKind::Triangle: take_from_triangle(*shape.triangle, direction); break;
    default: take_from_box(shape.half_extents, 1e-4f * shape.radius, direction);
  }
}

// The core of a sphere, a capsule or a round box is a box that may lack some dimensions.
void SupportFeature::take_from_box(const Vec3& half, float least_half, const Vec3& direction) {
  const auto has = [&](int axis) { return component(half, axis) > least_half; };
  const Vec3 corner = with_signs(half, direction);
  const auto side_along = [&](int axis) { return scaled(corner, unit_axis(axis)) * -2.0f; };
  corners_[0] = corner;

  const int facing = greatest_axis(abs(direction));
  const int u = facing + 1;
  const int v = facing + 2;
  if (has(u) && has(v)) {
    const Vec3 normal = with_signs(unit_axis(facing), direction);
    const bool mirrored = dot(cross(side_along(u), side_along(v)), normal) < 0;
    corners_[mirrored ? 3 : 1] = corner + side_along(u);
    corners_[2] = corner + side_along(u) + side_along(v);
    corners_[mirrored ? 1 : 3] = corner + side_along(v);
    plane_ = {normal, component(half, facing)};
    count_ = 4;
    return;
  }
  const int along = has(u) ? u : (has(v) ? v : facing);
  corners_[1] = corner + side_along(along);
  count_ = has(along) ? 2 : 1;
}

void SupportFeature::take_from_cylinder(const Vec3& half, const Vec3& direction) {
  const Vec3 radial{direction.x, 0, direction.z};
  const float sine = length(radial);
  const float side = with_sign(1, direction.y);
  const Vec3 centre{0, side * half.y, 0};
  const bool is_cap = abs(direction.y) > cap_cosine;
  const bool level =
      is_cap && sine * half.x <= depth_tolerance(min(half.x, half.y), max(half.x, half.y));
  const Vec3 spoke = level ? Vec3{half.x, 0, 0} : radial * (half.x / sine);
  if (!is_cap) {
    corners_[0] = spoke + centre;
    corners_[1] = spoke - centre;
    count_ = 2;
    return;
  }
  plane_ = {{0, side, 0}, half.y};
  const Vec3 across = cross(plane_.normal, spoke);
  constexpr float diagonal = 0.70710678f;
  const Vec3 spokes[4] = {spoke, (across + spoke) * diagonal, across, (across - spoke) * diagonal};
  for (int i = 0; i < 4; ++i) {
    corners_[i] = centre + spokes[i];
    corners_[i + 4] = centre - spokes[i];
  }
  count_ = cap_corners;
}

void SupportFeature::take_from_hull(const CookedHull& cooked, const Vec3& direction) {
  const Polytope hull = polytope_of(cooked);
  const int face =
      hull.face_towards(direction, farthest_vertex(hull.vertex_blocks, direction).label());
  hull_ = &cooked.hull;
  hull_corners_ = hull.corners_of(face).data();
  count_ = static_cast<int>(hull.corners_of(face).size());
  plane_ = hull.planes[face];
}

void SupportFeature::take_from_triangle(const Triangle& triangle, const Vec3& direction) {
  const auto& [a, b, c] = triangle.corners;
  const Vec3d origin = converted<double>(a);
  const Vec3d across = cross(converted<double>(b) - origin, converted<double>(c) - origin);
  const bool front = dot(across, converted<double>(direction)) >= 0;
  corners_[0] = a;
  corners_[1] = front ? b : c;
  corners_[2] = front ? c : b;
  count_ = 3;
  if (length_squared(across) <= DBL_MIN) return;
  plane_.normal = converted<float>(precise_direction(front ? across : -across));
  plane_.offset = static_cast<float>(dot(converted<double>(plane_.normal), origin));
}

}  // namespace plumb::collision
