#pragma once

#include <cstdint>

#include "collision/convex/collide.hpp"
#include "geometry/mesh.hpp"

namespace plumb::collision {

inline constexpr int max_mesh_patches = 6;

/// The points of all triangles that push one way.
struct MeshPatch {
  /// It has at least one point. They have the mesh's axes, but count from the other shape's origin.
  Manifold manifold;
  std::uint32_t triangle = 0;  ///< An index into the cooked mesh: the one with the deepest point.
};

struct MeshContact {
  int patch_count = 0;
  MeshPatch patches[max_mesh_patches];
  /// If not, points that were left out may touch before the body has moved by the margin.
  bool complete = true;
};

/// Finds the points whose separation is at most `margin`. The mesh acts as one surface: no patch
/// has the normal of an edge or a corner that the faces around it hide. Triangles whose planes
/// the body is more than about `max_depth` through are left out, and hide nothing.
void collide_mesh(const CookedMesh& mesh, const Convex& b, const LocalPose& b_in_mesh, float margin,
                  MeshContact& contact, float max_depth = FLT_MAX);

}  // namespace plumb::collision
