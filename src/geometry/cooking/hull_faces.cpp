// The triangles alone are already a valid hull. A face starts as the largest one left and takes in
// its neighbours one at a time, each only if the hull is still valid afterwards. So there is never
// anything to repair, and the worst that odd input can do is leave a face in pieces.

#include "geometry/cooking/hull_faces.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/sort.hpp"

namespace plumb::cooking {
namespace {

class FaceMerger {
 public:
  FaceMerger(const TriangleHull& hull, double tolerance)
      : triangles_(hull.triangles),
        tolerance_(tolerance),
        left_of_(hull.vertices.size() * hull.vertices.size()),
        face_counts_(hull.vertices.size()),
        taken_(hull.triangles.size()) {
    for (const GridPoint& vertex : hull.vertices) vertices_.push_back(converted<double>(vertex));
    for (std::size_t index = 0; index < triangles_.size(); ++index) {
      const HullTriangle& corners = triangles_[index];
      const Vec3d& first = vertices_[corners[0]];
      areas_.push_back(cross(vertices_[corners[1]] - first, vertices_[corners[2]] - first));
      for (std::size_t i = 0; i < 3; ++i) {
        left_of(corners[i], corners[(i + 1) % 3]) = static_cast<std::uint16_t>(index);
        ++face_counts_[corners[i]];
      }
    }
  }

  std::vector<HullPolygon> merge() {
    std::vector<std::size_t> order(triangles_.size());
    std::iota(order.begin(), order.end(), 0);
    sort_items(order,
               [&](std::size_t index) { return std::pair(-length_squared(areas_[index]), index); });

    std::vector<HullPolygon> polygons;
    for (const std::size_t index : order) {
      if (!taken_[index]) polygons.push_back(grow_from(index));
    }
    return polygons;
  }

 private:
  struct Face {
    std::vector<std::uint8_t> corners;
    Vec3d area;  ///< Twice the area, along the normal.
  };

  std::uint16_t& left_of(std::size_t from, std::size_t to) {
    return left_of_[from * vertices_.size() + to];
  }

  HullPolygon grow_from(std::size_t seed) {
    taken_[seed] = true;
    Face face{{triangles_[seed].begin(), triangles_[seed].end()}, areas_[seed]};
    for (std::size_t side = 0; side < face.corners.size();) {
      if (!take_neighbour(face, side)) ++side;
    }
    return {std::move(face.corners), precise_direction(face.area)};
  }

  /// Adds the triangle beyond one side of the face, if it belongs.
  bool take_neighbour(Face& face, std::size_t side) {
    const std::uint8_t from = face.corners[side];
    const std::uint8_t to = face.corners[(side + 1) % face.corners.size()];
    const std::size_t neighbour = left_of(to, from);
    if (taken_[neighbour] || face_counts_[from] == 3 || face_counts_[to] == 3) return false;

    const std::uint8_t tip = *std::ranges::find_if(
        triangles_[neighbour], [&](std::uint8_t corner) { return corner != from && corner != to; });
    if (std::ranges::find(face.corners, tip) != face.corners.end()) return false;

    Face grown{face.corners, face.area + areas_[neighbour]};
    grown.corners.insert(grown.corners.begin() + static_cast<std::ptrdiff_t>(side) + 1, tip);
    if (dot(face.area, areas_[neighbour]) <= 0 || !is_flat_and_convex(grown)) return false;

    face = std::move(grown);
    taken_[neighbour] = true;
    --face_counts_[from];
    --face_counts_[to];
    return true;
  }

  bool is_flat_and_convex(const Face& face) const {
    const Vec3d normal = precise_direction(face.area);
    double top = dot(normal, vertices_[0]);
    for (const Vec3d& vertex : vertices_) top = std::max(top, dot(normal, vertex));

    const std::size_t count = face.corners.size();
    for (std::size_t i = 0; i < count; ++i) {
      const Vec3d& corner = vertices_[face.corners[i]];
      const Vec3d in = corner - vertices_[face.corners[(i + count - 1) % count]];
      const Vec3d out = vertices_[face.corners[(i + 1) % count]] - corner;
      if (top - dot(normal, corner) > tolerance_) return false;
      if (std::abs(dot(normal, out)) > max_edge_tilt * precise_length(out)) return false;
      if (dot(normal, cross(in, out)) <= 0) return false;
    }
    return true;
  }

  std::span<const HullTriangle> triangles_;
  double tolerance_;
  std::vector<Vec3d> vertices_;
  std::vector<Vec3d> areas_;            ///< Of each triangle, as in `Face`.
  std::vector<std::uint16_t> left_of_;  ///< The triangle that runs along each directed edge.
  std::vector<int> face_counts_;        ///< Around each vertex.
  std::vector<bool> taken_;
};

}  // namespace

std::vector<HullPolygon> merge_coplanar_triangles(const TriangleHull& hull, double tolerance) {
  return FaceMerger(hull, tolerance).merge();
}

}  // namespace plumb::cooking
