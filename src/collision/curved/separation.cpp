#include "collision/curved/separation.hpp"

#include <optional>

#include "collision/convex/shape_pairs.hpp"
#include "geometry/axes.hpp"
#include "geometry/blocks.hpp"
#include "geometry/expanding_polytope.hpp"
#include "geometry/gjk.hpp"
#include "geometry/polytope.hpp"
#include "geometry/precise.hpp"
#include "math/rotation.hpp"

namespace plumb::collision {
namespace {

/// The searches stop this near to the answer, as a share of the smaller shape. On a curved side the
/// normal is then right to about its square root.
constexpr double accuracy_share = 1e-7;
/// Cores nearer than this share count as meeting: the line between them gives no direction.
constexpr double meeting_share = 1e-6;

/// A rim rounded to floats would be too rough to converge on.
Vec3d precise_support(const Convex& shape, const Vec3d& direction) {
  if (shape.kind != ShapeKind::Cylinder) {
    return converted<double>(core_support(shape, converted<float>(direction)));
  }
  const double across = precise_length({direction.x, 0, direction.z});
  const double scale = across > 1e-100 ? shape.half_extents.x / across : 0;
  const double height = shape.half_extents.y;
  return {direction.x * scale, direction.y < 0 ? -height : height, direction.z * scale};
}

/// Between the cores.
struct Axis {
  Vec3d normal;
  double distance = 0;
  Vec3d on_a;
};

class Cores {
 public:
  Cores(const Convex& a, const Convex& b, const LocalPose& b_in_a)
      : a_(a),
        b_(b),
        origin_(converted<double>(b_in_a.position)),
        size_(min(outer_radius_of(a), outer_radius_of(b))) {
    const Mat3 turn = to_matrix(b_in_a.rotation);
    turn_ = {converted<double>(turn.x), converted<double>(turn.y), converted<double>(turn.z)};
  }

  [[nodiscard]] Axis best_axis(double far) const {
    // Polytopes take a handful of rounds. The limit is for curved sets, which only converge.
    constexpr int max_rounds = 64;
    Vec3d normal = length_squared(origin_) > 1e-60 ? precise_direction(origin_) : Vec3d{0, 1, 0};
    Difference next = farthest(normal);
    Simplex simplex(next.on_a, next.on_a - next.point);
    for (int round = 0; round < max_rounds; ++round) {
      const double distance = precise_length(simplex.offset());
      if (distance <= meeting_share * size_ || simplex.holds_origin()) {
        return least_overlap({normal, 0, simplex.on_a()});
      }
      normal = simplex.offset() * (1 / distance);
      next = farthest(normal);
      const double gap = -dot(next.point, normal);
      if (gap > far) return {normal, gap, next.on_a};
      if (distance - gap <= accuracy_share * size_) break;
      if (!simplex.advance(next.on_a, next.on_a - next.point)) break;
    }
    return {normal, precise_length(simplex.offset()), simplex.on_a()};
  }

 private:
  [[nodiscard]] Difference farthest(const Vec3d& direction) const {
    const Vec3d on_a = precise_support(a_, direction);
    const Vec3d on_b = turn_ * precise_support(b_, -transposed_times(turn_, direction)) + origin_;
    return {on_a - on_b, on_a};
  }

  /// Finds four points of a - b that span a volume. If it is flat, returns a direction across it.
  std::optional<Vec3d> span_volume(const Vec3d& start, Difference (&corners)[4]) const {
    corners[0] = farthest(start);
    Vec3d direction = start;
    for (int found = 1; found < 4; ++found) {
      const Difference ends[2] = {farthest(direction), farthest(-direction)};
      const double ahead = dot(ends[0].point - corners[0].point, direction);
      const double behind = dot(corners[0].point - ends[1].point, direction);
      if (ahead + behind <= meeting_share * size_) return direction;
      corners[found] = ends[ahead > behind ? 0 : 1];
      if (found == 3) break;

      const Vec3d line = corners[1].point - corners[0].point;
      const Vec3d aside = line.x * line.x > line.y * line.y ? Vec3d{0, 1, 0} : Vec3d{1, 0, 0};
      direction =
          precise_direction(cross(line, found == 1 ? aside : corners[2].point - corners[0].point));
    }
    return std::nullopt;
  }

  /// `meeting` has a point that lies in both.
  [[nodiscard]] Axis least_overlap(const Axis& meeting) const {
    Difference corners[4];
    if (const std::optional<Vec3d> across = span_volume(meeting.normal, corners)) {
      return {*across, 0, meeting.on_a};
    }
    ExpandingPolytope polytope(corners);
    Axis best{meeting.normal, -DBL_MAX, {}};
    for (bool growing = true; growing;) {
      const ExpandingPolytope::Face& face = polytope.nearest_face();
      const Difference next = farthest(face.normal);
      const double gap = -dot(next.point, face.normal);
      if (gap > best.distance) best = {face.normal, gap, {}};
      growing = -best.distance - face.offset > accuracy_share * size_ && polytope.expand(next);
    }
    best.on_a = polytope.exit_on_a(best.normal);
    return best;
  }

  const Convex& a_;
  const Convex& b_;
  Matrix3<double> turn_;
  Vec3d origin_;
  double size_;
};

/// Of 25°. A cylinder that leans farther can roll fast on its rim, and the corners of a polygon in
/// its cap would seem to strike the ground.
constexpr float cap_cosine = 0.9f;

}  // namespace

double precise_extent(const Convex& shape, const Vec3d& direction) {
  return dot(precise_support(shape, direction), direction) + shape.radius;
}

float outer_radius_of(const Convex& shape) {
  const Vec3& half = shape.half_extents;
  if (shape.kind == ShapeKind::Hull) return shape.hull->outer_radius;
  if (shape.kind == ShapeKind::Cylinder) return length(Vec3{half.x, half.y, 0});
  if (shape.kind != ShapeKind::Triangle) return length(half) + shape.radius;
  const auto& [a, b, c] = shape.triangle->corners;
  const Vec3 middle = (a + b + c) * (1.0f / 3);
  return sqrt(max_component(
      Vec3{length_squared(a - middle), length_squared(b - middle), length_squared(c - middle)}));
}

Separation find_separation(const Convex& a, const Convex& b, const LocalPose& b_in_a, float far) {
  const double radii = static_cast<double>(a.radius) + b.radius;
  const Axis axis = Cores(a, b, b_in_a).best_axis(far + radii);
  return {converted<float>(axis.normal), static_cast<float>(axis.distance - radii),
          converted<float>(axis.on_a + axis.normal * (axis.distance - b.radius))};
}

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
  const Vec3 center{0, side * half.y, 0};
  const bool is_cap = abs(direction.y) > cap_cosine;
  const bool level =
      is_cap && sine * half.x <= depth_tolerance(min(half.x, half.y), max(half.x, half.y));
  const Vec3 spoke = level ? Vec3{half.x, 0, 0} : radial * (half.x / sine);
  if (!is_cap) {
    corners_[0] = spoke + center;
    corners_[1] = spoke - center;
    count_ = 2;
    return;
  }
  plane_ = {{0, side, 0}, half.y};
  const Vec3 across = cross(plane_.normal, spoke);
  constexpr float diagonal = 0.70710678f;
  const Vec3 spokes[4] = {spoke, (across + spoke) * diagonal, across, (across - spoke) * diagonal};
  for (int i = 0; i < 4; ++i) {
    corners_[i] = center + spokes[i];
    corners_[i + 4] = center - spokes[i];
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
