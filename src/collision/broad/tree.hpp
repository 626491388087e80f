#pragma once

// Bounding volume hierarchies with four children to a node, so that one SIMD comparison tests them
// all. Any number of trees share one table of nodes, since the set of tables that a checkpoint
// holds is fixed. A tree's shape depends on its history, so it only ever offers candidates.
//
// A new leaf goes down the branch whose surface area grows least. When a leaf moves, its ancestors'
// AABBs grow to hold it, and every eighth move reinserts it. Both are cheap, and both slowly lower
// the tree's quality. So a branch that has grown too deep is rebuilt, as in a scapegoat tree. The
// whole tree is rebuilt after as many insertions as it has leaves, or a few times as many moves,
// which keeps the cost for each change constant on average.

#include <cstdint>
#include <span>

#include "base/page_store.hpp"
#include "base/paged_table.hpp"
#include "base/team.hpp"
#include "collision/broad/box_path.hpp"
#include "geometry/box_sweep.hpp"
#include "geometry/polytope.hpp"
#include "math/bounds.hpp"

namespace plumb::collision {

PLUMB_INLINE Bounds box_in_lane(const BoxBlock& boxes, unsigned lane) {
  return {{boxes.lower.x[lane], boxes.lower.y[lane], boxes.lower.z[lane]},
          {boxes.upper.x[lane], boxes.upper.y[lane], boxes.upper.z[lane]}};
}

PLUMB_INLINE void set_lane(BoxBlock& boxes, unsigned lane, const Bounds& box) {
  set_lane(boxes.lower, lane, box.lower);
  set_lane(boxes.upper, lane, box.upper);
}

/// A bit for each of the four that overlaps `box`.
PLUMB_INLINE unsigned overlapped_lanes(const BoxBlock& boxes, const Vec3x4& lower,
                                       const Vec3x4& upper) {
  const auto on_axis = [](const float* from, const float* to, Float4 low, Float4 high) {
    return (Float4::load(from) <= high) & (low <= Float4::load(to));
  };
  return bits(on_axis(boxes.lower.x, boxes.upper.x, lower.x, upper.x) &
              on_axis(boxes.lower.y, boxes.upper.y, lower.y, upper.y) &
              on_axis(boxes.lower.z, boxes.upper.z, lower.z, upper.z));
}

/// An item is in at most one of its trees.
class Forest {
 public:
  class View;

  /// One tree. Whoever planted it keeps this, in a paged table.
  struct Root {
    Slot node = no_slot;
    std::uint32_t leaves = 0;
    std::uint32_t insertions = 0;  ///< Since the last whole rebuild.
    std::uint32_t moves = 0;       ///< Likewise.
    float least_girth = FLT_MAX;   ///< Likewise: of all its branches together, at any `refit`.
  };

  /// 4 × a node's slot, plus one of its lanes.
  using Place = std::uint32_t;

  struct Node {
    BoxBlock boxes = {};
    Slot children[4] = {};  ///< Each a node, an item with `leaf_bit` set, or `no_slot`.
    Place parent = no_slot;
    std::uint32_t unused = 0;
    std::uint64_t unwanted_in = 0;  ///< The era in which `find_wanted` wanted nothing below.
  };

  static constexpr Slot leaf_bit = 0x80000000;
  static bool is_node(Slot child) { return (child & leaf_bit) == 0; }
  const Node& node(Slot slot) const { return nodes_[slot]; }
  std::uint32_t node_count() const { return nodes_.size(); }

  Bounds bounds_of(Slot node) const;

  Root plant();
  void fell(Slot node);

  void insert(Root& root, Slot item, const Bounds& bounds);
  void remove(Root& root, Slot item);
  void move(Root& root, Slot item, const Bounds& bounds);

  /// Moves many leaves in two steps. Threads may take the first at once. The second visits the
  /// whole tree, and must come before any other use of it.
  void shift_leaf(Slot item, const Bounds& bounds) { set_bounds(places_[item], bounds); }
  void follow_shifts(Root& root, Team& team, std::uint32_t count);

  /// Moves every leaf to `box_of(item)`, at far less cost than one by one.
  template <class BoxOf>
  void refit(Root& root, const BoxOf& box_of) {
    float total = 0;
    refit_below(root.node, box_of, total);
    root.least_girth = min(total, root.least_girth);
    if (total > 1.5f * root.least_girth) root.insertions = root.leaves;
  }

  /// Whether insertions and moves have had time to spoil it.
  static bool is_spoilt(const Root& root);
  void rebuild(Root& root);
  /// The same, with these items too.
  template <class BoxOf>
  void rebuild_with(Root& root, std::span<const Slot> items, const BoxOf& box_of) {
    root = {.node = root.node, .leaves = root.leaves + static_cast<std::uint32_t>(items.size())};
    take_apart(root.node, root.leaves);
    for (const Slot item : items) {
      places_.grow_to(item + 1);
      scratch_.push_back({box_of(item), item | leaf_bit});
    }
    build(root.node, scratch_);
  }
  /// Gives back what rebuilding a large tree took.
  void drop_scratch() {
    if (scratch_.capacity() > 65'536) scratch_ = {};
  }

  /// Appends the items whose boxes overlap `bounds`.
  void find_overlaps(Slot root, const Bounds& bounds, Buffer<Slot>& items) const;
  /// Appends those that the path may cross. `drifts` are by node, or empty if nothing moves.
  void find_crossings(Slot root, const BoxPath& path, std::span<const Drifts> drifts,
                      Buffer<Slot>& items) const;

  /// Appends the overlapping items for which `is_wanted(item)` holds. It remembers the branches
  /// that have none, so within one `era`, which is above 0, no item may become wanted. Returns
  /// whether this is such a branch.
  template <class IsWanted>
  bool find_wanted(Slot node, const Bounds& bounds, std::uint64_t era, const IsWanted& is_wanted,
                   Buffer<Slot>& items) {
    if (nodes_[node].unwanted_in == era) return true;
    const unsigned hits =
        overlapped_lanes(nodes_[node].boxes, broadcast(bounds.lower), broadcast(bounds.upper));
    bool unwanted = true;
    for (unsigned lane = 0; lane < 4; ++lane) {
      const Slot child = nodes_[node].children[lane];
      if (((hits >> lane) & 1U) == 0) {
        unwanted &= child == no_slot;
      } else if (is_node(child)) {
        unwanted &= find_wanted(child, bounds, era, is_wanted, items);
      } else if (is_wanted(child & ~leaf_bit)) {
        items.push_back(child & ~leaf_bit);
        unwanted = false;
      }
    }
    if (unwanted) nodes_.edit(node).unwanted_in = era;
    return unwanted;
  }

  /// Whether every link and box is right, and no leaf is too deep for the traversal's stack.
  bool is_sound(const Root& root) const;

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, nodes_, free_nodes_, places_);
  }

 private:
  static constexpr int max_depth = 40;
  static constexpr std::uint32_t page_nodes = 8;

  struct Leaf {
    Bounds bounds;
    Slot child;
  };

  Slot child_at(Place place) const { return nodes_[place / 4].children[place % 4]; }
  bool is_root(Slot node) const { return nodes_[node].parent == no_slot; }
  Bounds bounds_at(Place place) const { return box_in_lane(nodes_[place / 4].boxes, place % 4); }
  void set_bounds(Place place, const Bounds& bounds);
  void set_child(Place place, Slot child, const Bounds& bounds);
  void clear_node(Slot node);
  Slot make_node();
  Place cheapest_place(Slot node, const Bounds& bounds) const;
  void refit_above(Slot node);
  void refit_branches(Slot node, int levels);

  template <class BoxOf>
  Bounds refit_below(Slot slot, const BoxOf& box_of, float& total_girth) {
    Node& node = nodes_.edit(slot);
    Bounds all;
    for (unsigned lane = 0; lane < 4; ++lane) {
      const Slot child = node.children[lane];
      if (child == no_slot) continue;
      const Bounds box =
          is_node(child) ? refit_below(child, box_of, total_girth) : box_of(child & ~leaf_bit);
      set_lane(node.boxes, lane, box);
      all = merged(all, box);
    }
    total_girth += girth(all);
    return all;
  }

  template <class Test>
  void search(Slot root, const Test& test, Buffer<Slot>& items) const;

  std::uint32_t count_leaves(Slot child) const;
  void rebuild_deep_branch(Slot node);
  void rebuild_branch(Slot node, std::uint32_t leaves);
  /// Leaves the node empty, and its leaves in the scratch.
  void take_apart(Slot node, std::uint32_t leaves);
  void collect_leaves(Slot node);
  void build(Slot node, std::span<Leaf> leaves);
  static bool lead_with_giant(std::span<Leaf> leaves);
  static std::size_t split(std::span<Leaf> leaves);

  bool is_sound(Slot node, int depth) const;

  PagedTable<Node, page_nodes> nodes_;
  PagedList<Slot> free_nodes_;
  PagedList<Place> places_;  ///< Of each item.
  Buffer<Leaf> scratch_;
};

/// A forest as it is, or as a checkpoint holds it. It searches with no memory but the stack.
class Forest::View {
 public:
  View(const Forest& forest, const SavedTables* saved) : nodes_(forest.nodes_, saved) {}

  /// Calls `visit(item)` for each box that the sweep meets by the time `limit`, roughly nearest
  /// first. The visitor may lower the limit. `place(boxes)` says where a node's boxes are.
  template <class Placing, class Visit>
  void sweep(Slot root, const Placing& place, const BoxSweep& sweep, const float& limit,
             const Visit& visit) const {
    SweepStack<max_depth> stack;
    Slot child = root;
    for (bool more = true; more;) {
      if (!is_node(child)) {
        visit(child & ~leaf_bit);
        more = stack.pop(limit, child);
        continue;
      }
      const Node& node = nodes_[child];
      Float4 entry;
      const unsigned hits = sweep.meets(place(node.boxes), limit, entry);
      more = stack.descend(
          hits, entry, [&](unsigned lane) { return node.children[lane]; }, limit, child);
    }
  }

 private:
  TableView<Node, page_nodes> nodes_;
};

/// A forest of one tree.
class Tree {
 public:
  static constexpr Slot root = 0;

  Tree() { root_.edit() = forest_.plant(); }

  const Forest& forest() const { return forest_; }
  std::uint32_t size() const { return root_->leaves; }
  bool is_sound() const { return forest_.is_sound(*root_); }

  void insert(Slot item, const Bounds& bounds) { forest_.insert(root_.edit(), item, bounds); }
  void remove(Slot item) { forest_.remove(root_.edit(), item); }
  void move(Slot item, const Bounds& bounds) { forest_.move(root_.edit(), item, bounds); }
  void shift_leaf(Slot item, const Bounds& bounds) { forest_.shift_leaf(item, bounds); }
  void follow_shifts(Team& team, std::uint32_t count) {
    forest_.follow_shifts(root_.edit(), team, count);
  }

  template <class BoxOf>
  void refit(const BoxOf& box_of) {
    if (size() > 0) forest_.refit(root_.edit(), box_of);
  }

  template <class BoxOf>
  void rebuild_with(std::span<const Slot> items, const BoxOf& box_of) {
    forest_.rebuild_with(root_.edit(), items, box_of);
  }

  void tidy() {
    if (Forest::is_spoilt(*root_)) forest_.rebuild(root_.edit());
  }
  void drop_scratch() { forest_.drop_scratch(); }

  void find_overlaps(const Bounds& bounds, Buffer<Slot>& items) const {
    if (size() > 0) forest_.find_overlaps(root, bounds, items);
  }
  void find_crossings(const BoxPath& path, std::span<const Drifts> drifts,
                      Buffer<Slot>& items) const {
    if (size() > 0) forest_.find_crossings(root, path, drifts, items);
  }
  template <class IsWanted>
  void find_wanted(const Bounds& bounds, std::uint64_t era, const IsWanted& is_wanted,
                   Buffer<Slot>& items) {
    if (size() > 0) forest_.find_wanted(root, bounds, era, is_wanted, items);
  }

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, forest_, root_);
  }

 private:
  Forest forest_;
  PagedCell<Forest::Root> root_;
};

}  // namespace plumb::collision
