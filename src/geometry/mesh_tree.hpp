#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/box_sweep.hpp"
#include "geometry/mesh.hpp"

namespace plumb {

struct TreeItem {
  Bounds box;
  std::uint32_t index = 0;
};

/// Reorders the items, of which there is at least one, so that each leaf is a run of up to four.
std::vector<MeshNode> build_mesh_tree(std::span<TreeItem> items);

/// Calls `visit(first, count)` for each leaf that the sweep meets by the time `limit`, roughly
/// nearest first. The visitor may lower the limit. Returns how many nodes were opened.
template <class Visit>
std::uint32_t sweep_mesh_tree(std::span<const MeshNode> nodes, const BoxSweep& sweep,
                              const float& limit, const Visit& visit) {
  struct Pending {
    float entry;
    std::uint32_t first;
    std::uint32_t count;
  };
  Pending stack[3 * CookedMesh::max_depth + 4];
  stack[0] = {0, 0, 0};
  std::uint32_t opened = 0;
  for (unsigned pending = 1; pending > 0;) {
    const Pending next = stack[--pending];
    if (next.entry > limit) continue;
    if (next.count > 0) {
      visit(next.first, next.count);
      continue;
    }
    ++opened;
    const MeshNode& node = nodes[next.first];
    Float4 entry;
    unsigned hits = sweep.meets(node.lower, node.upper, limit, entry);
    float entries[4];
    entry.store(entries);
    for (const unsigned base = pending; hits != 0; hits &= hits - 1) {
      const int lane = std::countr_zero(hits);
      unsigned place = pending++;
      for (; place > base && stack[place - 1].entry < entries[lane]; --place) {
        stack[place] = stack[place - 1];
      }
      stack[place] = {entries[lane], node.first[lane], node.count[lane]};
    }
  }
  return opened;
}

}  // namespace plumb
