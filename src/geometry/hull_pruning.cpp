#include "geometry/hull_pruning.hpp"

#include <algorithm>

#include "geometry/precise.hpp"

namespace plumb {
namespace {

// "Nearest" is to the origin throughout.

Vec3d nearer(const Vec3d& a, const Vec3d& b) { return dot(b, b) < dot(a, a) ? b : a; }

Vec3d nearest_on_segment(const Vec3d& a, const Vec3d& b) {
  const Vec3d along = b - a;
  if (along == Vec3d{}) return a;
  return a + along * std::clamp(-dot(a, along) / dot(along, along), 0.0, 1.0);
}

Vec3d nearest_on_triangle(const Vec3d& a, const Vec3d& b, const Vec3d& c) {
  const Vec3d normal = cross(b - a, c - a);
  const auto is_inside = [&](const Vec3d& from, const Vec3d& to) {
    return dot(cross(from, to - from), normal) > 0;
  };
  if (is_inside(a, b) && is_inside(b, c) && is_inside(c, a)) {
    return normal * (dot(a, normal) / dot(normal, normal));
  }
  return nearer(nearest_on_segment(a, b),
                nearer(nearest_on_segment(b, c), nearest_on_segment(c, a)));
}

/// Gilbert, Johnson and Keerthi's descent towards the origin, over the hull of `cloud`.
bool reaches_origin(std::span<const Vec3d> cloud, double tolerance) {
  constexpr int max_rounds = 64;
  std::array<Vec3d, 3> triangle{cloud[0], cloud[0], cloud[0]};
  Vec3d nearest = cloud[0];
  for (int round = 0; round < max_rounds; ++round) {
    const double distance = precise_length(nearest);
    if (distance <= tolerance) return true;
    const Vec3d support =
        *std::ranges::min_element(cloud, {}, [&](const Vec3d& p) { return dot(p, nearest); });
    if (dot(support, nearest) > tolerance * distance) return false;

    Vec3d* replaced = nullptr;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3d candidate =
          nearest_on_triangle(support, triangle[(i + 1) % 3], triangle[(i + 2) % 3]);
      if (length_squared(candidate) < length_squared(nearest)) {
        nearest = candidate;
        replaced = &triangle[i];
      }
    }
    // With the support behind the origin and no nearer triangle, the four enclose it.
    if (replaced == nullptr) return dot(support, nearest) <= 0;
    *replaced = support;
  }
  return false;
}

}  // namespace

std::vector<GridPoint> prominent_points(std::vector<GridPoint> points, double tolerance) {
  std::vector<Vec3d> others;
  for (std::size_t index = points.size(); index-- > 0 && points.size() > 4;) {
    others.clear();
    for (std::size_t other = 0; other < points.size(); ++other) {
      if (other != index) others.push_back(converted<double>(points[other] - points[index]));
    }
    if (reaches_origin(others, tolerance)) {
      points.erase(points.begin() + static_cast<std::ptrdiff_t>(index));
    }
  }
  return points;
}

}  // namespace plumb
