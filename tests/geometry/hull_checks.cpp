#include "geometry/hull_checks.hpp"

#include <algorithm>
#include <cfloat>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "geometry/precise.hpp"
#include "plumb/limits.hpp"

namespace plumb::testing {
namespace {

using ::testing::AssertionFailure;
using ::testing::AssertionResult;
using ::testing::AssertionSuccess;

std::span<const std::uint8_t> corners_of(const Hull& hull, std::size_t face) {
  return std::span(hull.corners)
      .subspan(hull.faces[face].first_corner, hull.faces[face].corner_count);
}

/// Calls `visit(from, to)` for each side of the face.
template <class Visit>
void for_each_side(const Hull& hull, std::size_t face, Visit visit) {
  Vec3d from = converted<double>(hull.vertices[corners_of(hull, face).back()]);
  for (const std::uint8_t corner : corners_of(hull, face)) {
    const Vec3d to = converted<double>(hull.vertices[corner]);
    visit(from, to);
    from = to;
  }
}

double height_above(const Plane& plane, const Vec3& point) {
  return dot(converted<double>(plane.normal), converted<double>(point)) - plane.offset;
}

/// The gap between floats at the hull's largest coordinate, or a little more.
double rounding_of(const Hull& hull) {
  float largest = 0;
  for (const Vec3& vertex : hull.vertices) largest = max(largest, max_component(abs(vertex)));
  return largest * FLT_EPSILON;
}

AssertionResult has_sound_tables(const Hull& hull) {
  if (hull.vertices.size() < 4 || hull.vertices.size() > limits::max_hull_vertices) {
    return AssertionFailure() << hull.vertices.size() << " vertices";
  }
  if (hull.planes.size() != hull.faces.size()) return AssertionFailure() << "planes != faces";
  if (hull.vertices.size() + hull.faces.size() != hull.edges.size() + 2) {
    return AssertionFailure() << "Euler's formula fails";
  }
  std::size_t next = 0;
  for (const HullFace& face : hull.faces) {
    if (face.first_corner != next || face.corner_count < 3) return AssertionFailure() << "bad run";
    next += face.corner_count;
  }
  if (next != hull.corners.size() || next != 2 * hull.edges.size() ||
      std::ranges::max(hull.corners) >= hull.vertices.size()) {
    return AssertionFailure() << "the corners do not match the faces, edges and vertices";
  }
  return AssertionSuccess();
}

AssertionResult is_closed(const Hull& hull) {
  using Side = std::pair<std::uint8_t, std::uint8_t>;
  std::map<Side, std::size_t> by_faces;
  std::vector<std::set<std::size_t>> faces_at(hull.vertices.size());
  for (std::size_t face = 0; face < hull.faces.size(); ++face) {
    std::uint8_t from = corners_of(hull, face).back();
    for (const std::uint8_t to : corners_of(hull, face)) {
      if (!by_faces.emplace(Side{from, to}, face).second || !faces_at[to].insert(face).second) {
        return AssertionFailure() << "face " << face << " repeats a side or a corner";
      }
      from = to;
    }
  }
  std::map<Side, std::size_t> by_edges;
  for (const HullEdge& edge : hull.edges) {
    by_edges[{edge.from, edge.to}] = edge.left_face;
    by_edges[{edge.to, edge.from}] = edge.right_face;
  }
  if (by_edges != by_faces) return AssertionFailure() << "the edges are not the faces' sides";
  if (std::ranges::any_of(faces_at, [](const auto& faces) { return faces.size() < 3; })) {
    return AssertionFailure() << "a vertex has fewer than three faces";
  }
  return AssertionSuccess();
}

AssertionResult is_flat_and_convex(const Hull& hull, std::size_t face, double tolerance) {
  const Plane& plane = hull.planes[face];
  const Vec3d normal = converted<double>(plane.normal);
  if (!(std::abs(precise_length(normal) - 1) < 1e-6)) return AssertionFailure() << "normal";
  for (const Vec3& vertex : hull.vertices) {
    if (height_above(plane, vertex) > 0) return AssertionFailure() << "a vertex is in front";
  }

  AssertionResult result = AssertionSuccess();
  for_each_side(hull, face, [&](const Vec3d& from, const Vec3d& to) {
    const double depth = plane.offset - dot(normal, to);
    if (depth > tolerance) result = AssertionFailure() << "a corner is " << depth << " deep";
    const double tilt = std::abs(dot(normal, to - from)) / precise_length(to - from);
    if (!(tilt < 1.001e-3)) result = AssertionFailure() << "a side tilts by " << tilt;
    for (const std::uint8_t corner : corners_of(hull, face)) {
      const Vec3d point = converted<double>(hull.vertices[corner]);
      if (point != from && point != to && dot(normal, cross(to - from, point - from)) <= 0) {
        result = AssertionFailure() << "not strictly convex and counter-clockwise";
      }
    }
  });
  return result;
}

double distance_to_face(const Hull& hull, std::size_t face, const Vec3& point) {
  const Vec3d normal = converted<double>(hull.planes[face].normal);
  bool over_face = true;
  double to_sides = DBL_MAX;
  for_each_side(hull, face, [&](const Vec3d& from, const Vec3d& to) {
    const Vec3d side = to - from;
    const Vec3d offset = converted<double>(point) - from;
    const double along = std::clamp(dot(offset, side) / dot(side, side), 0.0, 1.0);
    over_face = over_face && dot(normal, cross(side, offset)) >= 0;
    to_sides = std::min(to_sides, precise_length(offset - side * along));
  });
  return over_face ? std::abs(height_above(hull.planes[face], point)) : to_sides;
}

}  // namespace

AssertionResult is_valid(const Hull& hull) {
  if (AssertionResult result = has_sound_tables(hull); !result) return result;
  if (AssertionResult result = is_closed(hull); !result) return result;

  const double rounding = rounding_of(hull);
  const double tolerance = std::min(2e-3 * hull.inner_radius, 1e-3) + 8 * rounding;
  double nearest = DBL_MAX;
  for (std::size_t face = 0; face < hull.faces.size(); ++face) {
    if (AssertionResult result = is_flat_and_convex(hull, face, tolerance); !result) {
      return result << " (face " << face << ")";
    }
    nearest = std::min(nearest, -height_above(hull.planes[face], hull.centroid));
  }
  if (!(hull.inner_radius > 0 && std::abs(nearest - hull.inner_radius) < 2 * rounding)) {
    return AssertionFailure() << "inner radius " << hull.inner_radius << ", not " << nearest;
  }
  return AssertionSuccess();
}

double farthest_outside(const Hull& hull, std::span<const Vec3> points) {
  double farthest = 0;
  for (const Vec3& point : points) {
    const auto sees = [&](const Plane& plane) { return height_above(plane, point) > 0; };
    if (std::ranges::none_of(hull.planes, sees)) continue;
    double distance = DBL_MAX;
    for (std::size_t face = 0; face < hull.faces.size(); ++face) {
      distance = std::min(distance, distance_to_face(hull, face, point));
    }
    farthest = std::max(farthest, distance);
  }
  return farthest;
}

double volume_of(const Hull& hull) {
  const Vec3d centroid = converted<double>(hull.centroid);
  double volume = 0;
  for (std::size_t face = 0; face < hull.faces.size(); ++face) {
    Vec3d twice_area;
    for_each_side(hull, face, [&](const Vec3d& from, const Vec3d& to) {
      twice_area += cross(from - centroid, to - centroid);
    });
    volume -= precise_length(twice_area) * height_above(hull.planes[face], hull.centroid) / 6;
  }
  return volume;
}

}  // namespace plumb::testing
