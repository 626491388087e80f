#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "geometry/convex.hpp"
#include "geometry/segment.hpp"
#include "math/vector.hpp"
#include "plumb/limits.hpp"

namespace plumb {

/// By Euler's formula.
inline constexpr int max_hull_faces = 2 * limits::max_hull_vertices - 4;
inline constexpr int max_hull_edges = 3 * limits::max_hull_vertices - 6;

PLUMB_INLINE float height_above(const Plane& plane, const Vec3& point) {
  return dot(plane.normal, point) - plane.offset;
}

/// A view of the tables of a `CookedHull`, or of the same tables for a box.
struct Polytope {
  std::span<const VertexBlock> vertex_blocks;
  std::span<const PlaneBlock> plane_blocks;
  std::span<const HullFace> faces;
  std::span<const HullEdge> edges;
  const Vec3* vertices = nullptr;
  const Plane* planes = nullptr;
  const EdgeLine* edge_lines = nullptr;
  const std::uint8_t* corners = nullptr;
  const std::uint16_t* fan_starts = nullptr;
  const std::uint8_t* fan_faces = nullptr;
  Vec3 centroid;
  float inner_radius = 0;
  float outer_radius = 0;

  [[nodiscard]] std::span<const std::uint8_t> corners_of(int face) const {
    const HullFace run = faces[static_cast<std::size_t>(face)];
    return {corners + run.first_corner, run.corner_count};
  }

  [[nodiscard]] const HullEdge& edge(int index) const {
    return edges[static_cast<std::size_t>(index)];
  }

  [[nodiscard]] Segment segment_of(int index) const {
    const Vec3 center = (vertices[edge(index).from] + vertices[edge(index).to]) * 0.5f;
    return {center, edge_lines[index].direction, 0.5f * edge_lines[index].length};
  }

  /// Of the faces that meet at `vertex`, the one that looks most along `direction`.
  [[nodiscard]] int face_towards(Vec3 direction, int vertex) const;
};

inline Polytope polytope_of(const CookedHull& cooked) {
  const Hull& hull = cooked.hull;
  return {.vertex_blocks = cooked.vertex_blocks,
          .plane_blocks = cooked.plane_blocks,
          .faces = hull.faces,
          .edges = hull.edges,
          .vertices = hull.vertices.data(),
          .planes = hull.planes.data(),
          .edge_lines = cooked.edge_lines.data(),
          .corners = hull.corners.data(),
          .fan_starts = cooked.fan_starts.data(),
          .fan_faces = cooked.fan_faces.data(),
          .centroid = hull.centroid,
          .inner_radius = hull.inner_radius,
          .outer_radius = cooked.outer_radius};
}

/// The tables of a box that depend on its size. Cheap enough to make for each test.
class BoxTables {
 public:
  explicit BoxTables(Vec3 half_extents);

  /// Valid while these tables are.
  [[nodiscard]] Polytope polytope() const;

 private:
  std::array<Vec3, 8> vertices_;
  std::array<Plane, 6> planes_;
  std::array<EdgeLine, 12> edge_lines_;
  std::array<VertexBlock, 2> vertex_blocks_;
  std::array<PlaneBlock, 2> plane_blocks_;
};

PLUMB_INLINE void set_lane(VertexBlock& block, std::size_t lane, const Vec3& value) {
  block.x[lane] = value.x;
  block.y[lane] = value.y;
  block.z[lane] = value.z;
}

PLUMB_INLINE void fill_blocks(std::span<const Vec3> vertices, std::span<VertexBlock> blocks) {
  for (std::size_t i = 0; i < 4 * blocks.size(); ++i) {
    set_lane(blocks[i / 4], i % 4, i < vertices.size() ? vertices[i] : vertices.back());
  }
}

PLUMB_INLINE void fill_blocks(std::span<const Plane> planes, std::span<PlaneBlock> blocks) {
  for (std::size_t i = 0; i < 4 * blocks.size(); ++i) {
    const Plane plane = i < planes.size() ? planes[i] : Plane{{}, FLT_MAX};
    set_lane(blocks[i / 4].normals, i % 4, plane.normal);
    blocks[i / 4].offsets[i % 4] = plane.offset;
  }
}

}  // namespace plumb
