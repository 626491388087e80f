#include "collision/curved/separation.hpp"

#include <optional>

#include "geometry/expanding_polytope.hpp"
#include "geometry/support.hpp"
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
  Cores(const Convex& a, const Convex& b, const Pose& b_in_a)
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

}  // namespace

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

Separation find_separation(const Convex& a, const Convex& b, const Pose& b_in_a, float far) {
  const double radii = static_cast<double>(a.radius) + b.radius;
  const Axis axis = Cores(a, b, b_in_a).best_axis(far + radii);
  return {converted<float>(axis.normal), static_cast<float>(axis.distance - radii),
          converted<float>(axis.on_a + axis.normal * (axis.distance - b.radius))};
}

}  // namespace plumb::collision
