#include "geometry/cooking/wrap.hpp"

#include <algorithm>

#include "geometry/cooking/quickhull.hpp"
#include "geometry/mesh_tree.hpp"
#include "geometry/polytope.hpp"

namespace plumb::cooking {
namespace {

/// The grid runs from -2 to 2.
constexpr double cells_per_unit = grid_size / 4.0;

/// Replaces each point of a cloud that is too thin by one to each side. Returns whether it was.
bool thicken(std::vector<GridPoint>& cloud, const HullSeed& seed, double thickness) {
  if (seed.thickness >= 0.9 * thickness) return false;
  const auto& [a, b, c, unused] = seed.corners;
  const Vec3d normal = precise_direction(cross(converted<double>(b - a), converted<double>(c - a)));
  const GridPoint shift = converted<std::int32_t>(normal * (0.5 * (thickness - seed.thickness)));
  for (std::size_t index = cloud.size(); index-- > 0;) {
    cloud.push_back(cloud[index] + shift);
    cloud[index] -= shift;
  }
  return true;
}

}  // namespace

// Knuth's linear congruential generator.
float Dice::roll() {
  state_ = state_ * 6364136223846793005U + 1442695040888963407U;
  return static_cast<float>(state_ >> 40U) * 0x1p-24f;
}

Vec3 Dice::point_on(const Triangle& triangle) {
  const float first = roll();
  const float second = roll();
  const auto& [a, b, c] = triangle.corners;
  return a + (b - a) * min(first, second) + (c - a) * abs(first - second);
}

Wrap::Wrap(const std::vector<Vec3>& points, float thickness, float tolerance,
           std::size_t max_vertices) {
  if (points.empty()) return;
  std::vector<GridPoint> cloud(points.size());
  std::ranges::transform(points, cloud.begin(), [](const Vec3& point) {
    return converted<std::int32_t>((converted<double>(point) + splat(2.0)) * cells_per_unit);
  });
  HullSeed seed = find_hull_seed(cloud);
  if (seed.radius == 0) return;
  // A needle is thin in two ways.
  for (int round = 0; round < 2 && thicken(cloud, seed, thickness * cells_per_unit); ++round) {
    seed = find_hull_seed(cloud);
  }

  const TriangleHull hull = quickhull(cloud, seed, max_vertices, tolerance * cells_per_unit);
  for (const GridPoint& vertex : hull.vertices) {
    const Vec3 point =
        converted<float>(converted<double>(vertex) * (1 / cells_per_unit) - splat(2.0));
    vertices_.push_back(point);
    bounds_ = merged(bounds_, {point, point});
  }
  double volume = 0;
  for (const auto& [a, b, c] : hull.triangles) {
    facets_.push_back({{vertices_[a], vertices_[b], vertices_[c]}});
    const Vec3d across = area_normal(facets_.back());
    const Vec3 normal = converted<float>(precise_direction(across));
    planes_.push_back({normal, dot(normal, vertices_[a])});
    volume += std::abs(dot(across, converted<double>(vertices_[a] - vertices_[0]))) / 6;
    volumes_.push_back(volume);
  }
}

float Wrap::reach(const Vec3& direction) const {
  float farthest = -FLT_MAX;
  for (const Vec3& vertex : vertices_) farthest = max(dot(vertex, direction), farthest);
  return farthest;
}

bool Wrap::contains(const Vec3& point, float slack) const {
  return !empty() && std::ranges::all_of(planes_, [&](const Plane& plane) {
    return height_above(plane, point) <= slack;
  });
}

Vec3 Wrap::point_within(Dice& dice) const {
  const auto facet = std::ranges::lower_bound(volumes_, dice.roll() * volume()) - volumes_.begin();
  const Vec3 base = dice.point_on(facets_[static_cast<std::size_t>(facet)]);
  // The greatest of three rolls is spread as volume is along a cone.
  float share = 0;
  for (int round = 0; round < 3; ++round) share = max(dice.roll(), share);
  return vertices_[0] + (base - vertices_[0]) * share;
}

}  // namespace plumb::cooking
