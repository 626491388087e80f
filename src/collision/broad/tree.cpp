#include "collision/broad/tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace plumb::collision {

Bounds Forest::bounds_of(Slot node) const {
  return merged(merged(bounds_at(4 * node), bounds_at(4 * node + 1)),
                merged(bounds_at(4 * node + 2), bounds_at(4 * node + 3)));
}

void Forest::set_bounds(Place place, const Bounds& bounds) {
  set_lane(nodes_.edit(place / 4).boxes, place % 4, bounds);
}

void Forest::set_child(Place place, Slot child, const Bounds& bounds) {
  set_bounds(place, bounds);
  nodes_.edit(place / 4).children[place % 4] = child;
  if (is_node(child)) {
    nodes_.edit(child).parent = place;
  } else if (child != no_slot) {
    places_.edit(child & ~leaf_bit) = place;
  }
  // The child may be one that `find_wanted` wants.
  for (Slot node = place / 4; nodes_[node].unwanted_in != 0; node = nodes_[node].parent / 4) {
    nodes_.edit(node).unwanted_in = 0;
    if (is_root(node)) break;
  }
}

void Forest::clear_node(Slot node) {
  for (Place place = 4 * node; place < 4 * node + 4; ++place) set_child(place, no_slot, {});
}

Slot Forest::make_node() {
  const Slot node = free_nodes_.empty() ? nodes_.size() : free_nodes_.pop_back();
  nodes_.grow_to(node + 1);
  nodes_.edit(node) = {};
  clear_node(node);
  return node;
}

Forest::Root Forest::plant() { return {.node = make_node()}; }

void Forest::fell(Slot node) {
  for (const Slot child : nodes_[node].children) {
    if (is_node(child)) fell(child);
  }
  free_nodes_.push_back(node);
}

// The child whose surface would grow least, or a free lane unless a branch already holds the box.
Forest::Place Forest::cheapest_place(Slot node, const Bounds& bounds) const {
  const Node& record = nodes_[node];
  const Vec3x4 lower = load(record.boxes.lower);
  const Vec3x4 upper = load(record.boxes.upper);
  const auto area = [](const Vector3<Float4>& size) {
    return size.x * size.y + size.y * size.z + size.z * size.x;
  };
  const Float4 before = area(max(upper - lower, Vector3<Float4>{}));
  const Float4 after = area(max(upper, {bounds.upper.x, bounds.upper.y, bounds.upper.z}) -
                            min(lower, {bounds.lower.x, bounds.lower.y, bounds.lower.z}));
  float growth[4];
  float areas[4];
  (after - before).store(growth);
  after.store(areas);

  Place best = 0;
  float least = FLT_MAX;
  for (Place lane = 0; lane < 4; ++lane) {
    const Slot child = record.children[lane];
    // Joining a leaf makes a whole new node. The small share of the area settles ties, and keeps
    // small boxes out from under a floor that holds everything.
    const bool is_leaf = !is_node(child) && child != no_slot;
    const float cost = child == no_slot ? 0.5f * areas[lane]
                       : is_leaf        ? areas[lane]
                                        : growth[lane] + 0.01f * areas[lane];
    if (cost < least) {
      least = cost;
      best = lane;
    }
  }
  return 4 * node + best;
}

void Forest::insert(Root& root, Slot item, const Bounds& bounds) {
  places_.grow_to(item + 1);
  ++root.leaves;
  ++root.insertions;

  int depth = 1;
  Place place = cheapest_place(root.node, bounds);
  for (; is_node(child_at(place)); ++depth) {
    const Bounds old = bounds_at(place);
    if (!contains(old, bounds)) set_bounds(place, merged(old, bounds));
    place = cheapest_place(child_at(place), bounds);
  }
  if (const Slot sibling = child_at(place); sibling != no_slot) {
    const Bounds sibling_bounds = bounds_at(place);
    const Slot node = make_node();
    set_child(4 * node, sibling, sibling_bounds);
    set_child(place, node, merged(sibling_bounds, bounds));
    place = 4 * node + 1;
    ++depth;
  }
  set_child(place, item | leaf_bit, bounds);
  if (std::cmp_greater(depth - 2, std::bit_width(root.leaves))) rebuild_deep_branch(place / 4);
}

void Forest::remove(Root& root, Slot item) {
  --root.leaves;
  Slot node = places_[item] / 4;
  set_child(places_[item], no_slot, {});

  int children = 0;
  Place survivor = 0;
  for (Place place = 4 * node; place < 4 * node + 4; ++place) {
    if (child_at(place) == no_slot) continue;
    ++children;
    survivor = place;
  }
  if (children == 1 && node != root.node) {
    const Place parent = nodes_[node].parent;
    set_child(parent, child_at(survivor), bounds_at(survivor));
    free_nodes_.push_back(node);
    node = parent / 4;
  }
  refit_above(node);
}

void Forest::refit_above(Slot node) {
  for (; !is_root(node); node = nodes_[node].parent / 4) {
    const Bounds bounds = bounds_of(node);
    if (bounds == bounds_at(nodes_[node].parent)) return;
    set_bounds(nodes_[node].parent, bounds);
  }
}

void Forest::move(Root& root, Slot item, const Bounds& bounds) {
  const Place place = places_[item];
  // A short move mostly keeps its place and stretches its branch. One in eight, spread evenly by
  // the golden ratio, looks for a better one, so that a traveller does not drag its branch along.
  const bool due = (root.moves * 0x9E3779B9U) >> 29U == 0;
  ++root.moves;
  if (due || !overlap(bounds, bounds_at(place))) {
    remove(root, item);
    insert(root, item, bounds);
    return;
  }
  set_bounds(place, bounds);
  refit_above(place / 4);
}

void Forest::refit_branches(Slot node, int levels) {
  for (Place place = 4 * node; place < 4 * node + 4; ++place) {
    const Slot child = child_at(place);
    if (!is_node(child)) continue;
    if (levels > 1) refit_branches(child, levels - 1);
    if (const Bounds bounds = bounds_of(child); bounds != bounds_at(place)) {
      set_bounds(place, bounds);
    }
  }
}

void Forest::follow_shifts(Root& root, Team& team, std::uint32_t count) {
  // None has looked for a better place, so they spoil the tree sooner than moves do.
  root.moves += count + count / 2;
  constexpr int top_levels = 3;
  team.for_each(1U << (2 * top_levels), 1, [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
    for (Slot lanes = begin; lanes < end; ++lanes) {
      Slot node = root.node;
      for (unsigned level = top_levels; level-- > 0 && is_node(node);) {
        node = child_at(4 * node + ((lanes >> (2 * level)) & 3U));
      }
      if (is_node(node)) refit_branches(node, max_depth);
    }
  });
  refit_branches(root.node, top_levels);
}

// A move that keeps its place does less harm than an insertion.
bool Forest::is_spoilt(const Root& root) {
  return root.leaves > 4 && root.insertions + root.moves / 4 >= root.leaves;
}

void Forest::rebuild(Root& root) {
  root = {.node = root.node, .leaves = root.leaves};
  rebuild_branch(root.node, root.leaves);
}

template <class Test>
PLUMB_INLINE void Forest::search(Slot root, const Test& test, Buffer<Slot>& items) const {
  // Taking the oldest node lets the CPU start on it before it is done with the last. Taking the
  // newest, once many wait, bounds how many more can.
  constexpr unsigned many = 64;
  constexpr unsigned ring_size = 256;
  static_assert(many + 3 * max_depth + 8 <= ring_size);
  Slot ring[ring_size];
  ring[0] = root;
  std::size_t found = items.size();
  for (unsigned first = 0, end = 1; first != end;) {
    const Slot slot = ring[(end - first < many ? first++ : --end) % ring_size];
    const Node& node = nodes_[slot];
    const unsigned hits = test(slot, node.boxes);
    // Every child is written to both lists and kept by at most one, with no branch to mispredict.
    items.resize(found + 4);
    for (unsigned lane = 0; lane < 4; ++lane) {
      const Slot child = node.children[lane];
      const unsigned hit = (hits >> lane) & 1U;
      const unsigned leaf = child >> 31U;
      ring[end % ring_size] = child;
      end += hit & ~leaf;
      items[found] = child & ~leaf_bit;
      found += hit & leaf;
    }
  }
  items.resize(found);
}

void Forest::find_overlaps(Slot root, const Bounds& bounds, Buffer<Slot>& items) const {
  const Vec3x4 lower = broadcast(bounds.lower);
  const Vec3x4 upper = broadcast(bounds.upper);
  const auto test = [&](Slot /*node*/, const BoxBlock& boxes) {
    return overlapped_lanes(boxes, lower, upper);
  };
  search(root, test, items);
}

void Forest::find_crossings(Slot root, const BoxPath& path, std::span<const Drifts> drifts,
                            Buffer<Slot>& items) const {
  static constexpr Drifts still;
  const auto test = [&](Slot node, const BoxBlock& boxes) {
    return crossed_lanes(boxes, drifts.empty() ? still : drifts[node], path);
  };
  search(root, test, items);
}

bool Forest::is_sound(const Root& root) const {
  return is_root(root.node) && count_leaves(root.node) == root.leaves && is_sound(root.node, 1);
}

bool Forest::is_sound(Slot node, int depth) const {
  for (Place place = 4 * node; place < 4 * node + 4; ++place) {
    const Slot child = child_at(place);
    const bool sound = child == no_slot ? bounds_at(place) == Bounds{}
                       : is_node(child)
                           ? nodes_[child].parent == place &&
                                 bounds_at(place) == bounds_of(child) && is_sound(child, depth + 1)
                           : places_[child & ~leaf_bit] == place;
    if (!sound) return false;
  }
  return depth <= max_depth;
}

std::uint32_t Forest::count_leaves(Slot child) const {
  if (!is_node(child)) return child == no_slot ? 0 : 1;
  std::uint32_t count = 0;
  for (const Slot grandchild : nodes_[child].children) count += count_leaves(grandchild);
  return count;
}

// Climbs to the lowest branch that is too tall for its leaves. The root is, if no other.
void Forest::rebuild_deep_branch(Slot node) {
  std::uint32_t leaves = count_leaves(node);
  for (unsigned height = 1; !is_root(node) && height <= std::bit_width(leaves) + 2U; ++height) {
    const Slot parent = nodes_[node].parent / 4;
    for (const Slot sibling : nodes_[parent].children) {
      if (sibling != node) leaves += count_leaves(sibling);
    }
    node = parent;
  }
  rebuild_branch(node, leaves);
}

void Forest::rebuild_branch(Slot node, std::uint32_t leaves) {
  take_apart(node, leaves);
  build(node, scratch_);
}

void Forest::take_apart(Slot node, std::uint32_t leaves) {
  scratch_.clear();
  scratch_.reserve(leaves);
  collect_leaves(node);
  if (node == 0 && free_nodes_.size() + 1 == nodes_.size()) {
    // It is the only tree. Starting afresh lays its nodes out in the order of a search.
    nodes_.clear();
    free_nodes_.clear();
    make_node();
  } else {
    clear_node(node);
  }
}

void Forest::collect_leaves(Slot node) {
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

void Forest::build(Slot node, std::span<Leaf> leaves) {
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
bool Forest::lead_with_giant(std::span<Leaf> leaves) {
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
std::size_t Forest::split(std::span<Leaf> leaves) {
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
