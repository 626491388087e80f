#include <algorithm>
#include <array>
#include <bit>

#include "collision/broad/tree.hpp"

namespace plumb::collision {

std::uint32_t Tree::count_leaves(Slot child) const {
  if (!is_node(child)) return child == no_slot ? 0 : 1;
  std::uint32_t count = 0;
  for (const Slot grandchild : nodes_[child].children) count += count_leaves(grandchild);
  return count;
}

// Climbs to the lowest branch that is too tall for its leaves. The root is, if no other.
void Tree::rebuild_deep_branch(Slot node) {
  std::uint32_t leaves = count_leaves(node);
  for (unsigned height = 1; node != root && height <= std::bit_width(leaves) + 2U; ++height) {
    const Slot parent = nodes_[node].parent / 4;
    for (const Slot sibling : nodes_[parent].children) {
      if (sibling != node) leaves += count_leaves(sibling);
    }
    node = parent;
  }
  rebuild(node);
}

void Tree::rebuild(Slot node) {
  scratch_.clear();
  collect_leaves(node);
  if (node == root) {
    // Starting afresh lays the nodes out in the order of a search.
    nodes_.clear();
    free_nodes_.clear();
    make_node();
  } else {
    clear_node(node);
  }
  build(node, scratch_);
}

void Tree::collect_leaves(Slot node) {
  for (Place place = 4 * node; place < 4 * node + 4; ++place) {
    const Slot child = child_at(place);
    if (is_node(child)) {
      collect_leaves(child);
      free_nodes_.push_back(child);
    } else if (child != no_slot) {
      scratch_.push_back({bounds_at(place), child});
    }
  }
}

void Tree::build(Slot node, std::span<Leaf> leaves) {
  std::array<std::span<Leaf>, 4> parts{leaves};
  if (leaves.size() <= 4) {
    for (std::size_t lane = 0; lane < leaves.size(); ++lane) parts[lane] = leaves.subspan(lane, 1);
  } else {
    for (std::size_t lane = 1; lane < 4; ++lane) {
      std::span<Leaf>& largest = *std::ranges::max_element(parts, {}, &std::span<Leaf>::size);
      if (largest.size() <= 4) break;
      const std::size_t middle = lane == 1 && lead_with_giant(largest) ? 1 : split(largest);
      parts[lane] = largest.subspan(middle);
      largest = largest.first(middle);
    }
  }
  for (Place lane = 0; lane < 4 && !parts[lane].empty(); ++lane) {
    if (parts[lane].size() == 1) {
      set_child(4 * node + lane, parts[lane][0].child, parts[lane][0].bounds);
      continue;
    }
    const Slot child = make_node();
    build(child, parts[lane]);
    set_child(4 * node + lane, child, bounds_of(child));
  }
}

// A floor deep in the tree would make every branch above it as wide as itself, so a leaf that spans
// most of a large branch gets a lane of that branch's own node.
bool Tree::lead_with_giant(std::span<Leaf> leaves) {
  if (leaves.size() < 64) return false;
  Bounds all;
  Leaf* largest = leaves.data();
  for (Leaf& leaf : leaves) {
    all = merged(all, leaf.bounds);
    if (girth(leaf.bounds) > girth(largest->bounds)) largest = &leaf;
  }
  std::swap(*largest, leaves.front());
  return girth(leaves.front().bounds) > 0.5f * girth(all);
}

// Across the middle of the centres' longest axis, but never worse than one to three: that makes
// each child of a node hold at most 9 in 16 of its leaves, which bounds the depth.
std::size_t Tree::split(std::span<Leaf> leaves) {
  Bounds spread;
  for (const Leaf& leaf : leaves) {
    const Vec3 twice_center = leaf.bounds.lower + leaf.bounds.upper;
    spread = merged(spread, {twice_center, twice_center});
  }
  const Vec3 size = spread.upper - spread.lower;
  const float longest = max_component(size);
  float Vec3::* const axis = size.x == longest ? &Vec3::x : size.y == longest ? &Vec3::y : &Vec3::z;
  const auto position = [axis](const Leaf& leaf) {
    return leaf.bounds.lower.*axis + leaf.bounds.upper.*axis;
  };

  const float pivot = 0.5f * (spread.lower.*axis + spread.upper.*axis);
  std::size_t middle = 0;
  for (Leaf& leaf : leaves) {
    // Swapping every time is cheaper than a branch that goes either way.
    const bool low = position(leaf) < pivot;
    std::swap(leaf, leaves[middle]);
    middle += low ? 1 : 0;
  }

  const std::size_t quarter = (leaves.size() + 3) / 4;
  const std::size_t balanced = std::clamp(middle, quarter, leaves.size() - quarter);
  if (balanced != middle) {
    std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(balanced), {},
                             position);
  }
  return balanced;
}

}  // namespace plumb::collision
