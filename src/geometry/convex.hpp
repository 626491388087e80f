#pragma once

#include <cstdint>
#include <vector>

#include "geometry/hull.hpp"
#include "plumb/math.hpp"

namespace plumb {

/// Four vertices, component by component.
struct VertexBlock {
  float x[4];
  float y[4];
  float z[4];
};

/// Four planes, likewise.
struct PlaneBlock {
  VertexBlock normals;
  float offsets[4];
};

/// An edge's unit direction, padded so that it loads as one quad.
struct EdgeLine {
  Vec3 direction;
  float length = 0;
};

/// A hull with the tables that the narrow phase reads. Immutable, and shared between colliders.
struct CookedHull {
  Hull hull;
  std::vector<VertexBlock> vertex_blocks;  ///< Padded with the last vertex.
  std::vector<PlaneBlock> plane_blocks;    ///< Padded with planes that every point is far behind.
  std::vector<EdgeLine> edge_lines;
  /// The faces that meet at vertex v are `fan_faces[fan_starts[v]]` up to `fan_starts[v + 1]`.
  std::vector<std::uint16_t> fan_starts;
  std::vector<std::uint8_t> fan_faces;
  float outer_radius = 0;  ///< From the centroid to the farthest vertex.
};

CookedHull cook_hull(Hull hull);

enum class ShapeKind : std::uint8_t { Sphere, Capsule, Box, Hull };

/// A convex shape in its own frame: a core (point, segment along y, box or hull) grown by a radius.
struct Convex {
  ShapeKind kind = ShapeKind::Sphere;
  Vec3 half_extents;  ///< Of the core: zero for a sphere, (0, half height, 0) for a capsule.
  float radius = 0;   ///< Zero for a box or a hull.
  const CookedHull* hull = nullptr;
};

}  // namespace plumb
