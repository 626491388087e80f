#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/cooking/raw_mesh.hpp"

namespace plumb::cooking {

/// The sides of some triangles, gathered by the edge that they share. Side 3t + i is edge i of
/// triangle t.
class MeshEdges {
 public:
  MeshEdges(std::span<const RawTriangle> triangles, std::size_t vertex_count);

  /// Calls `visit(low, high, sides)` for each edge, with its two vertices.
  template <class Visit>
  void for_each(const Visit& visit) const {
    std::vector<std::uint32_t> sides;
    std::uint32_t next = 0;
    for (std::uint32_t low = 0; low < ends_.size(); ++low) {
      while (next < ends_[low]) {
        const std::uint64_t high = keys_[next] >> 32;
        sides.clear();
        for (; next < ends_[low] && keys_[next] >> 32 == high; ++next) {
          sides.push_back(static_cast<std::uint32_t>(keys_[next]));
        }
        visit(low, static_cast<std::uint32_t>(high), std::span<const std::uint32_t>(sides));
      }
    }
  }

 private:
  std::vector<std::uint64_t> keys_;  ///< The higher vertex, then the side; by lower vertex.
  std::vector<std::uint32_t> ends_;  ///< Of each lower vertex's keys.
};

/// Sets each triangle's `ridges`. Returns whether every edge has an even number of triangles.
bool mark_ridges(RawMesh& mesh);

/// The `ridges` of a triangle's edge 0, if one other triangle shares it and has this tip.
unsigned ridges_beside(const Triangle& triangle, const Vec3& other_tip);

}  // namespace plumb::cooking
