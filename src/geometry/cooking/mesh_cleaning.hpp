#pragma once

// The repairs that make exported art one clean surface. They keep the triangles in the order of
// their sources.

#include <vector>

#include "geometry/cooking/raw_mesh.hpp"
#include "plumb/shapes.hpp"

namespace plumb::cooking {

/// m. Points of this mesh that are no farther apart than this along any axis are one.
float weld_tolerance(const TriangleMesh& mesh);

/// The same for a point and an edge, which rounding parts by more where coordinates are large.
inline float edge_tolerance(float tolerance, const Vec3& from, const Vec3& to) {
  return max(tolerance, 0x1p-23f * max_component(max(abs(from), abs(to))));
}

RawMesh welded(const TriangleMesh& mesh, float tolerance);

/// Drops triangles that have no area, or the corners of an earlier one.
void drop_needless(RawMesh& mesh);

/// Drops triangles that are too thin to have a normal, unless together they cover real width.
/// Sets the flags of their vertices in `loose`.
void drop_slivers(RawMesh& mesh, float tolerance, std::vector<bool>& loose);

/// Splits edges at the vertices that lie on them, which closes T-junctions and the cracks that
/// slivers leave. It looks at `loose` vertices and those on a border. Returns whether it split any.
bool stitch(RawMesh& mesh, float tolerance, std::vector<bool>& loose);

}  // namespace plumb::cooking
