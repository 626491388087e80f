// The points are snapped to a fine grid, where Quickhull is exact. Its vertices are pruned of those
// that only rounding made corners, the rest are wrapped again, and the triangles become faces.
// Tolerances thus choose among valid hulls, and never decide whether the hull is valid.

#include "geometry/cooking/hull_builder.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <vector>

#include "base/text.hpp"
#include "geometry/cooking/hull_faces.hpp"
#include "geometry/cooking/nearest.hpp"
#include "geometry/cooking/quickhull.hpp"
#include "geometry/mass.hpp"
#include "geometry/precise.hpp"
#include "plumb/limits.hpp"

namespace plumb::cooking {
namespace {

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

/// Drops, last first, each point within `tolerance` cells of the hull of the others. What is left
/// has no twins, and nothing in the middle of an edge or a face.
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

// The first pass has room to spare for the vertices that pruning will drop.
static_assert(2 * limits::max_hull_vertices <= max_quickhull_vertices);

/// Cells are a power of two wide and start at a multiple of that, so a snapped float is a float.
class Grid {
 public:
  Grid(const Vec3& low, const Vec3& high) {
    constexpr std::uint64_t exponent_bits = 0x7FFULL << 52U;
    const double extent = max_component(high - low);
    const auto power_below =
        std::bit_cast<double>(std::bit_cast<std::uint64_t>(extent) & exponent_bits);
    cell_ = 4 * power_below / grid_size;
    origin_ = nearest_cell(low);
  }

  double cell() const { return cell_; }

  GridPoint snap(const Vec3& point) const {
    return converted<std::int32_t>(nearest_cell(point) - origin_);
  }

  Vec3 position(const GridPoint& point) const {
    return converted<float>(converted<double>(converted<std::int64_t>(point) + origin_) * cell_);
  }

 private:
  Vector3<std::int64_t> nearest_cell(const Vec3& point) const {
    const auto nearest = [&](float value) { return value / cell_ + (value < 0 ? -0.5 : 0.5); };
    return converted<std::int64_t>(Vec3d{nearest(point.x), nearest(point.y), nearest(point.z)});
  }

  double cell_ = 0;
  Vector3<std::int64_t> origin_;
};

Error no_volume(const char* cause) {
  return {.message = fill_in("convex hull has no volume: its points {} (it must be 0.1 mm thick, "
                             "and a millionth of its largest coordinate)",
                             {cause})};
}

/// How far from flat a face may be. Models are seldom exact, and a face in pieces rests badly; but
/// the error must stay far below both the solver's slop and the hull's own thickness.
double flatness_tolerance(double thickness, double rounding) {
  const double modelling_error = std::min(1e-4 * thickness, 1e-3);
  return std::min(std::max(modelling_error, rounding), thickness / 16);
}

float rounded_up(double value) {
  const auto nearest = static_cast<float>(value);
  if (nearest >= value) return nearest;
  const auto bits = std::bit_cast<std::uint32_t>(nearest);
  return std::bit_cast<float>(value > 0 ? bits + 1 : bits - 1);
}

Plane supporting_plane(std::span<const Vec3> vertices, const Vec3& normal) {
  double offset = -DBL_MAX;
  for (const Vec3& vertex : vertices) {
    offset = std::max(offset, dot(converted<double>(normal), converted<double>(vertex)));
  }
  return {normal, rounded_up(offset)};
}

std::vector<HullEdge> edges_of(std::span<const HullPolygon> polygons, std::size_t vertex_count) {
  std::vector<HullEdge> edges;
  std::vector<std::uint8_t> left_of(vertex_count * vertex_count);
  for (std::size_t index = 0; index < polygons.size(); ++index) {
    const auto face = static_cast<std::uint8_t>(index);
    std::uint8_t from = polygons[index].corners.back();
    for (const std::uint8_t to : polygons[index].corners) {
      left_of[from * vertex_count + to] = face;
      if (from < to) edges.push_back({.from = from, .to = to, .left_face = face});
      from = to;
    }
  }
  for (HullEdge& edge : edges) edge.right_face = left_of[edge.to * vertex_count + edge.from];
  return edges;
}

Hull assemble(const Grid& grid, std::span<const GridPoint> vertices,
              std::span<const HullPolygon> polygons) {
  Hull hull;
  for (const GridPoint& vertex : vertices) hull.vertices.push_back(grid.position(vertex));
  for (const HullPolygon& polygon : polygons) {
    hull.planes.push_back(supporting_plane(hull.vertices, converted<float>(polygon.normal)));
    hull.faces.push_back({static_cast<std::uint16_t>(hull.corners.size()),
                          static_cast<std::uint16_t>(polygon.corners.size())});
    hull.corners.insert(hull.corners.end(), polygon.corners.begin(), polygon.corners.end());
  }
  hull.edges = edges_of(polygons, vertices.size());

  const Vec3d centroid = solid_of(hull).centroid;
  double inner_radius = DBL_MAX;
  for (const Plane& plane : hull.planes) {
    inner_radius =
        std::min(inner_radius, plane.offset - dot(converted<double>(plane.normal), centroid));
  }
  hull.centroid = converted<float>(centroid);
  hull.inner_radius = static_cast<float>(inner_radius);
  return hull;
}

}  // namespace

Result<Hull> build_hull(std::span<const Vec3> points) {
  if (points.size() < 4) {
    return Error{.message =
                     fill_in("convex hull needs at least 4 points, not {}", {points.size()})};
  }

  Vec3 low = points[0];
  Vec3 high = points[0];
  for (const Vec3& point : points) {
    low = min(low, point);
    high = max(high, point);
  }
  const double rounding = 4.0 * FLT_EPSILON * max_component(max(abs(low), abs(high)));
  const double min_thickness = std::max<double>(limits::min_size, 2 * rounding);
  if (max_component(high - low) < min_thickness) return no_volume("are all in one speck");

  const Grid grid(low, high);
  std::vector<GridPoint> cloud(points.size());
  std::ranges::transform(points, cloud.begin(), [&](const Vec3& p) { return grid.snap(p); });
  const HullSeed seed = find_hull_seed(cloud);
  const double thickness = seed.thickness * grid.cell();
  if (2 * seed.radius * grid.cell() < min_thickness) return no_volume("lie on a line");
  if (thickness < min_thickness) return no_volume("lie in a plane");

  const double tolerance = flatness_tolerance(thickness, rounding) / grid.cell();
  const std::vector<GridPoint> corners =
      prominent_points(quickhull(cloud, seed, max_quickhull_vertices).vertices, tolerance);
  const HullSeed corner_seed = find_hull_seed(corners);
  if (corner_seed.thickness == 0) return no_volume("lie in a plane");

  const TriangleHull hull = quickhull(corners, corner_seed, limits::max_hull_vertices);
  return assemble(grid, hull.vertices, merge_coplanar_triangles(hull, tolerance));
}

}  // namespace plumb::cooking
