#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/box_sweep.hpp"
#include "geometry/mesh.hpp"
#include "geometry/precise.hpp"

namespace plumb {

inline Bounds bounds_of(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.corners;
  return {min(min(a, b), c), max(max(a, b), c)};
}

/// Out of the front, and twice as long as the area.
inline Vec3d area_normal(const Triangle& triangle) {
  const Vec3d start = converted<double>(triangle.corners[0]);
  return cross(converted<double>(triangle.corners[1]) - start,
               converted<double>(triangle.corners[2]) - start);
}

struct TreeItem {
  Bounds box;
  std::uint32_t index = 0;
};

/// Reorders the items, of which there is at least one, so that each leaf is a run of up to four.
std::vector<MeshNode> build_mesh_tree(std::span<TreeItem> items);

/// Calls `visit(first, count)` for each leaf that the sweep meets by the time `limit`, roughly
/// nearest first. The visitor may lower the limit. Returns how many nodes were opened.
template <class Item, class Visit>
std::uint32_t sweep_mesh_tree(std::span<const MeshNode> nodes, const std::vector<Item>& items,
                              const BoxSweep& sweep, const float& limit, const Visit& visit) {
  constexpr std::uint32_t count_unit = 1U << 29;
  SweepStack<CookedMesh::max_depth> stack;
  std::uint32_t opened = 0;
  std::uint32_t branch = 0;
  for (bool more = true; more;) {
    if (branch >= count_unit) {
      visit(branch % count_unit, branch / count_unit);
      more = stack.pop(limit, branch);
      continue;
    }
    ++opened;
    const MeshNode& node = nodes[branch];
    // Waiting for memory is most of the cost, so the children are sent for before they are tested.
    for (int lane = 0; lane < 4; ++lane) {
      const void* leaf = items.data() + node.first[lane];
      __builtin_prefetch(node.count[lane] > 0 ? leaf : nodes.data() + node.first[lane]);
    }
    Float4 entry;
    const unsigned hits = sweep.meets(node.boxes, limit, entry);
    const auto child = [&](unsigned lane) {
      return node.first[lane] + node.count[lane] * count_unit;
    };
    more = stack.descend(hits, entry, child, limit, branch);
  }
  return opened;
}

}  // namespace plumb
