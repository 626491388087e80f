#pragma once

// Barber, Dobkin and Huhdanpaa's Quickhull, on whole numbers. Which side of a triangle a point is
// on is then known exactly, so the result is convex and closed whatever the input. Ties go by
// position, so the order of the points plays no part.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plumb/math.hpp"

namespace plumb::cooking {

/// Each coordinate is from 0 to `grid_size`.
using GridPoint = Vector3<std::int32_t>;
inline constexpr std::int32_t grid_size = 1 << 30;

/// Indices of vertices, counter-clockwise seen from outside.
using HullTriangle = std::array<std::uint8_t, 3>;
inline constexpr std::size_t max_quickhull_vertices = 256;

/// A large tetrahedron in a cloud, and the cloud's size in cells as seen from it.
struct HullSeed {
  std::array<GridPoint, 4> corners;  ///< The last is behind the triangle of the others.
  double radius = 0;                 ///< About the line through the first two corners.
  double thickness = 0;              ///< Across the plane of the first three. Exactly 0 if flat.
};

struct TriangleHull {
  std::vector<GridPoint> vertices;  ///< In the order in which they were added.
  std::vector<HullTriangle> triangles;
};

/// There must be at least one point.
HullSeed find_hull_seed(std::span<const GridPoint> points);

/// Grows a seed that has some thickness, until no point is more than `tolerance` cells outside or
/// `max_vertices` are used. The points that add the most volume come first, so stopping early loses
/// little.
TriangleHull quickhull(std::span<const GridPoint> points, const HullSeed& seed,
                       std::size_t max_vertices, double tolerance = 0);

}  // namespace plumb::cooking
