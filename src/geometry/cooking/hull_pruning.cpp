#include "geometry/cooking/hull_pruning.hpp"

#include <algorithm>

#include "geometry/precise.hpp"

namespace plumb::cooking {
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

/// False also if the tetrahedron is too flat to tell.
bool encloses_origin(const Vec3d& a, const Vec3d& b, const Vec3d& c, const Vec3d& d) {
  constexpr double rounding = 1e-14 * grid_size * grid_size * grid_size;
  const auto [least, most] = std::minmax(
      {dot(a, cross(b, c)), dot(b, cross(a, d)), dot(c, cross(b, d)), dot(a, cross(c, d))});
  return least > rounding || most < -rounding;
}

/// Gilbert, Johnson and Keerthi's descent towards the origin, over the hull of `cloud`. If it
/// stalls the answer is no, which only keeps a point.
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
    if (encloses_origin(triangle[0], triangle[1], triangle[2], support)) return true;

    const std::array<Vec3d, 3> candidates{nearest_on_triangle(support, triangle[1], triangle[2]),
                                          nearest_on_triangle(triangle[0], support, triangle[2]),
                                          nearest_on_triangle(triangle[0], triangle[1], support)};
    const auto best =
        std::ranges::min_element(candidates, {}, [](const Vec3d& p) { return dot(p, p); });
    nearest = *best;
    triangle[best - candidates.begin()] = support;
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

}  // namespace plumb::cooking
