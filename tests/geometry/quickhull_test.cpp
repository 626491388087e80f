#include "geometry/cooking/quickhull.hpp"

#include <gtest/gtest.h>

#include <set>
#include <utility>

#include "geometry/precise.hpp"
#include "support/random.hpp"

namespace plumb::testing::quickhull_test {
namespace {

__extension__ using Huge = __int128;

Huge volume_between(const cooking::TriangleHull& hull, const cooking::HullTriangle& triangle,
                    const cooking::GridPoint& point) {
  const auto arm = [&](std::size_t i) {
    return converted<Huge>(hull.vertices[triangle[i]] - point);
  };
  return -dot(arm(0), cross(arm(1), arm(2)));
}

/// Points of a coarse lattice that fills the grid, some of them nudged by one cell.
std::vector<cooking::GridPoint> nearly_coplanar_points(Random& random) {
  const auto coordinate = [&] {
    const auto on_lattice = static_cast<std::int32_t>(random.below(5)) * (cooking::grid_size / 4);
    return random.chance(0.2f) ? on_lattice ^ static_cast<int>(on_lattice != cooking::grid_size)
                               : on_lattice;
  };
  std::vector<cooking::GridPoint> points(20 + random.below(100));
  for (cooking::GridPoint& point : points) point = {coordinate(), coordinate(), coordinate()};
  return points;
}

TEST(Quickhull, IsExactlyConvexAndClosedOverTheWholeGrid) {
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    const std::vector<cooking::GridPoint> points = nearly_coplanar_points(random);
    const cooking::TriangleHull hull = cooking::quickhull(points, cooking::find_hull_seed(points),
                                                          cooking::max_quickhull_vertices);
    ASSERT_EQ(hull.triangles.size(), 2 * hull.vertices.size() - 4) << round;

    std::set<std::pair<int, int>> sides;
    for (const cooking::HullTriangle& triangle : hull.triangles) {
      for (std::size_t i = 0; i < 3; ++i) sides.emplace(triangle[i], triangle[(i + 1) % 3]);
      for (const cooking::GridPoint& p : points)
        ASSERT_TRUE(volume_between(hull, triangle, p) <= 0) << round;
    }
    ASSERT_EQ(sides.size(), 3 * hull.triangles.size()) << round;
    for (const auto& [from, to] : sides) ASSERT_TRUE(sides.contains({to, from})) << round;
  }
}

}  // namespace
}  // namespace plumb::testing::quickhull_test
