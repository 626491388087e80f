#pragma once

#include "geometry/mesh.hpp"
#include "support/test_meshes.hpp"

namespace plumb::testing {

inline CookedMesh cooked(const std::vector<Corners>& triangles) {
  return cook_mesh(soup_of(triangles)).value();
}

inline double area_of(const CookedMesh& mesh) {
  double area = 0;
  for (std::uint32_t index = 0; index < mesh.triangle_count(); ++index) {
    area += 0.5 * precise_length(area_normal(mesh.triangle(index)));
  }
  return area;
}

/// The lengths of all triangles' edges that jut out as seen from a point.
inline double ridge_length_from(const CookedMesh& mesh, const Vec3& eye) {
  double total = 0;
  for (std::uint32_t index = 0; index < mesh.triangle_count(); ++index) {
    const Triangle triangle = mesh.triangle(index);
    const bool front = dot(area_normal(triangle), converted<double>(eye - triangle.corners[0])) > 0;
    for (unsigned edge = 0; edge < 3; ++edge) {
      if ((mesh.ridges(index) & (front ? 1U : 8U) << edge) == 0) continue;
      total += length(triangle.corners[(edge + 1) % 3] - triangle.corners[edge]);
    }
  }
  return total;
}

}  // namespace plumb::testing
