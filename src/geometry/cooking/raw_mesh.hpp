#pragma once

#include <cstdint>
#include <vector>

#include "geometry/convex.hpp"

namespace plumb::cooking {

/// Of an edge 0 that no other triangle shares: it juts out on both sides.
inline constexpr unsigned lone_edge_ridges = 0b001001;

/// `CookedMesh` explains its source and its ridges.
struct RawTriangle {
  static constexpr std::uint32_t source_mask = (1U << 26) - 1;

  std::uint32_t corners[3] = {};  ///< Edge i runs from corner i to the next.
  std::uint32_t source : 26 = 0;
  std::uint32_t ridges : 6 = 0;
};

/// A mesh while it is being cooked.
struct RawMesh {
  std::vector<Vec3> vertices;
  std::vector<RawTriangle> triangles;

  Triangle triangle(std::uint32_t index) const {
    const auto& corners = triangles[index].corners;
    return {{vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]}};
  }
};

}  // namespace plumb::cooking
