#pragma once

// The bounding volume hierarchy of a mesh. A node has four children and fills one cache line: their
// AABBs are whole numbers of steps from the node's own corner, rounded outwards, after Ylitie,
// Karras and Laine. Since each node has its own step, a pebble beside a vast floor stays sharp.
//
// The walks below take any `Tree` that can `open` a branch, and that gives its `stored_node` or
// null. A height field has none.

#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "geometry/box_sweep.hpp"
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

inline constexpr int max_mesh_depth = 48;
inline constexpr std::uint32_t max_leaf_size = 4;

// A branch is the number of a node, with 0 for the root, or else a leaf: a run of items.
constexpr std::uint32_t leaf_of(std::uint32_t first, std::uint32_t count) {
  return 1U << 31U | count << 28U | first;
}
constexpr bool is_leaf(std::uint32_t branch) { return branch >> 31U != 0; }
constexpr std::uint32_t leaf_first(std::uint32_t leaf) { return leaf & ((1U << 28U) - 1); }
constexpr std::uint32_t leaf_count(std::uint32_t leaf) { return leaf >> 28U & 7U; }

/// An opened node. A child that is missing is a leaf of no items.
struct MeshBranches {
  BoxBlock boxes;
  std::uint32_t children[4];
};

struct alignas(64) MeshNode {
  PackedBoxes boxes;
  std::uint32_t children[4];

  PLUMB_INLINE void open(MeshBranches& branches) const {
    unpack(boxes, branches.boxes);
    for (int lane = 0; lane < 4; ++lane) branches.children[lane] = children[lane];
  }
};

/// A tree's form without its AABBs. It has a byte for each child of each node, depth first: the
/// size of a leaf, or `outline_node`. The leaves take the items in turn.
using TreeOutline = std::vector<std::uint8_t>;
inline constexpr std::uint8_t outline_node = max_leaf_size + 1;

struct TreeItem {
  Bounds box;
  std::uint32_t index = 0;
};

/// Reorders the items, of which there is at least one, to follow the leaves.
TreeOutline outline_mesh_tree(std::span<TreeItem> items);

struct MeshTree {
  std::vector<MeshNode> nodes;
  Bounds bounds;

  /// It has no nodes if the outline is not that of `item_count` items, or is too deep.
  static MeshTree fitted(const TreeOutline& outline, std::uint32_t item_count,
                         const std::function<Bounds(std::uint32_t leaf)>& bounds_of_leaf);
  /// Reorders the items, as `outline_mesh_tree` does.
  static MeshTree of(std::span<TreeItem> items);

  [[nodiscard]] TreeOutline outline() const;

  void open(std::uint32_t branch, MeshBranches& branches) const { nodes[branch].open(branches); }
  [[nodiscard]] const MeshNode* stored_node(std::uint32_t branch) const { return &nodes[branch]; }
};

/// A bit for each of four boxes that overlaps `box`.
PLUMB_INLINE unsigned overlap_bits(const BoxBlock& boxes, const Bounds& box) {
  const Vec3x4 low = max(load(boxes.lower), broadcast(box.lower));
  const Vec3x4 high = min(load(boxes.upper), broadcast(box.upper));
  return bits((low.x <= high.x) & (low.y <= high.y) & (low.z <= high.z));
}

/// Whether `test(index)` holds for an item of a leaf whose AABB is picked, and all its ancestors'.
/// `pick(boxes)` gives a bit for each. It stops at the first. The order follows from the tree
/// alone.
template <class Tree, class Pick, class Test>
bool any_in_picked_leaves(const Tree& tree, const Pick& pick, const Test& test) {
  std::uint32_t stack[3 * max_mesh_depth + 1];
  stack[0] = 0;
  for (unsigned pending = 1; pending > 0;) {
    MeshBranches node;
    tree.open(stack[--pending], node);
    for (unsigned hits = pick(node.boxes); hits != 0; hits &= hits - 1) {
      const std::uint32_t child = node.children[std::countr_zero(hits)];
      if (!is_leaf(child)) {
        stack[pending++] = child;
        continue;
      }
      for (std::uint32_t index = 0; index < leaf_count(child); ++index) {
        if (test(leaf_first(child) + index)) return true;
      }
    }
  }
  return false;
}

/// The same for the leaves whose AABBs overlap `box`.
template <class Tree, class Test>
bool any_in_mesh_tree(const Tree& tree, const Bounds& box, const Test& test) {
  const auto pick = [box](const BoxBlock& boxes)
                        PLUMB_INLINE_LAMBDA { return overlap_bits(boxes, box); };
  return any_in_picked_leaves(tree, pick, test);
}

/// Calls `visit(first, count)` for each leaf that the sweep meets by the time `limit`, roughly
/// nearest first. The visitor may lower the limit. Returns how many nodes were opened.
template <class Tree, class Visit>
std::uint32_t sweep_mesh_tree(const Tree& tree, const BoxSweep& sweep, const float& limit,
                              const Visit& visit) {
  SweepStack<max_mesh_depth> stack;
  std::uint32_t opened = 0;
  std::uint32_t branch = 0;
  for (bool more = true; more;) {
    if (is_leaf(branch)) {
      if (leaf_count(branch) > 0) visit(leaf_first(branch), leaf_count(branch));
      more = stack.pop(limit, branch);
      continue;
    }
    ++opened;
    MeshBranches opened_node;
    const std::uint32_t* children = opened_node.children;
    Float4 entry;
    unsigned hits = 0;
    if (const MeshNode* node = tree.stored_node(branch)) {
      children = node->children;
      hits = sweep.meets(node->boxes, limit, entry);
    } else {
      tree.open(branch, opened_node);
      hits = sweep.meets(opened_node.boxes, limit, entry);
    }
    const auto child = [&](unsigned lane) { return children[lane]; };
    more = stack.descend(hits, entry, child, limit, branch);
  }
  return opened;
}

}  // namespace plumb
