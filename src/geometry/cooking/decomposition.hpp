#pragma once

#include <cstdint>
#include <vector>

#include "geometry/mass.hpp"
#include "geometry/mesh.hpp"

namespace plumb::cooking {

inline constexpr std::uint32_t max_pieces = 96;

/// A mesh as a dynamic body has it.
struct Decomposition {
  std::vector<std::vector<Vec3>> clouds;  ///< The vertices of each convex piece.
  Solid solid;                            ///< Of the mesh itself, not of the pieces.
};

/// It has no piece if the mesh has no triangle.
Decomposition decompose(const CookedMesh& mesh);

}  // namespace plumb::cooking
