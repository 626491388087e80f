#pragma once

#include <cstdint>
#include <vector>

#include "plumb/math.hpp"

namespace plumb {

/// The points p with dot(normal, p) = offset. The normal has unit length and points outwards.
struct Plane {
  Vec3 normal;
  float offset = 0;
};

/// A run of `Hull::corners`: a convex polygon, counter-clockwise seen from outside.
struct HullFace {
  std::uint16_t first_corner = 0;
  std::uint16_t corner_count = 0;
};

/// Listed once. The left face's corners run from `from` to `to`, the right face's the other way.
struct HullEdge {
  std::uint8_t from = 0;
  std::uint8_t to = 0;
  std::uint8_t left_face = 0;
  std::uint8_t right_face = 0;
};

/// A closed convex polyhedron whose coplanar triangles are merged, in the frame of its input.
struct Hull {
  std::vector<Vec3> vertices;
  std::vector<Plane> planes;  ///< One for each face. No vertex lies in front of any.
  std::vector<HullFace> faces;
  std::vector<std::uint8_t> corners;  ///< Indices into `vertices`.
  std::vector<HullEdge> edges;
  Vec3 centroid;           ///< Of its volume.
  float inner_radius = 0;  ///< From the centroid to the nearest plane.
};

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
  /// The same, each moved inwards until it is half the inner radius from every face. A sharp tip
  /// stops short of that.
  std::vector<VertexBlock> inner_blocks;
  std::vector<PlaneBlock> plane_blocks;  ///< Padded with planes that every point is far behind.
  std::vector<EdgeLine> edge_lines;
  /// The faces that meet at vertex v are `fan_faces[fan_starts[v]]` up to `fan_starts[v + 1]`.
  std::vector<std::uint16_t> fan_starts;
  std::vector<std::uint8_t> fan_faces;
  float outer_radius = 0;  ///< From the centroid to the farthest vertex.
};

CookedHull cook_hull(Hull hull);

/// A collider may be any but a `Triangle`, and a `Convex` any but a `Mesh`.
enum class ShapeKind : std::uint8_t {
  Sphere,
  Capsule,
  Box,
  Hull,
  RoundBox,
  Cylinder,
  Mesh,
  Triangle,
};

struct Triangle {
  Vec3 corners[3];
};

/// A convex shape in its own frame: a core grown by a radius. The core is a point, a segment or a
/// cylinder along y, a box, a hull or a triangle.
struct Convex {
  ShapeKind kind = ShapeKind::Sphere;
  /// Of the core: (0, half height, 0) for a capsule, (r, half height, r) for a cylinder.
  Vec3 half_extents;
  float radius = 0;  ///< Of a sphere, a capsule or a round box.
  const CookedHull* hull = nullptr;
  const Triangle* triangle = nullptr;
};

/// The point that lies deepest inside. It is the origin, but for a hull.
inline Vec3 middle_of(const Convex& shape) {
  return shape.kind == ShapeKind::Hull ? shape.hull->hull.centroid : Vec3{};
}

/// Valid while the triangle is.
inline Convex convex_of(const Triangle& triangle) {
  return {ShapeKind::Triangle, {}, 0, nullptr, &triangle};
}

}  // namespace plumb
