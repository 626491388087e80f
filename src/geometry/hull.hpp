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

}  // namespace plumb
