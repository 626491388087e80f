#pragma once

#include <cstdint>
#include <vector>

#include "geometry/cooking/quickhull.hpp"
#include "geometry/precise.hpp"

namespace plumb::cooking {

/// The sine of the largest angle between an edge and the plane of a face that it bounds.
inline constexpr double max_edge_tilt = 1e-3;

struct HullPolygon {
  std::vector<std::uint8_t> corners;  ///< Convex, and counter-clockwise about the normal.
  Vec3d normal;                       ///< Of unit length.
};

/// Joins the triangles of a convex hull into faces that are flat to within `tolerance`, in the
/// units of its vertices. Every vertex stays, with three faces or more.
std::vector<HullPolygon> merge_coplanar_triangles(const TriangleHull& hull, double tolerance);

}  // namespace plumb::cooking
