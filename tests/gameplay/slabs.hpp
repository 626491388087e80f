#pragma once

#include "behaviour/scene.hpp"
#include "support/clouds.hpp"

namespace plumb::testing {

/// The twelve triangles of a box.
inline TriangleMesh box_mesh(const Vec3& half) {
  TriangleMesh mesh{{}, {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3}};
  for (const float x : {-half.x, half.x}) {
    for (const float y : {-half.y, half.y}) {
      for (const float z : {-half.z, half.z}) mesh.vertices.push_back({x, y, z});
    }
  }
  return mesh;
}

/// The same piece of a level as a box, as a hull and as a mesh.
inline std::vector<Form> slab_forms(const Vec3& half) {
  return {{"box", Box{half}}, {"hull", ConvexHull{box_cloud(half)}}, {"mesh", box_mesh(half)}};
}

inline constexpr std::array<bool, 2> off_and_on{false, true};

}  // namespace plumb::testing
