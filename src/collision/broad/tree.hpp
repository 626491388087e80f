#pragma once

// A bounding volume hierarchy with four children to a node, so that one SIMD comparison tests them
// all. Its shape depends on its history, so it only ever offers candidates.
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
#include "geometry/box_sweep.hpp"
#include "math/bounds.hpp"

namespace plumb::collision {

class Tree {
 public:
  class View;

  Tree();

  void insert(Slot item, const Bounds& bounds);
  void remove(Slot item);
  void move(Slot item, const Bounds& bounds);

  /// Rebuilds the tree if insertions and moves have had time to spoil it.
  void tidy();

  /// Appends the items whose boxes overlap `bounds`.
  void find_overlaps(const Bounds& bounds, Buffer<Slot>& items) const;

  std::uint32_t size() const { return counts_->leaves; }

  /// Whether every link and box is right, and no leaf is too deep for the traversal's stack.
  bool is_sound() const;

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, nodes_, free_nodes_, places_, counts_);
  }

 private:
  /// A child is a node, an item with this bit set, or `no_slot`.
  static constexpr Slot leaf_bit = 0x80000000;
  static constexpr Slot root = 0;
  static constexpr int max_depth = 40;
  static constexpr std::uint32_t page_nodes = 8;

  /// 4 × a node's slot, plus one of its lanes.
  using Place = std::uint32_t;

  struct Node {
    BoxBlock boxes = {};
    Slot children[4] = {};
    Place parent = no_slot;
    std::uint32_t unused[3] = {};
  };

  struct Counts {
    std::uint32_t leaves = 0;
    std::uint32_t insertions = 0;  ///< Since the last whole rebuild.
    std::uint32_t moves = 0;       ///< Likewise.
  };

  struct Leaf {
    Bounds bounds;
    Slot child;
  };

  static bool is_node(Slot child) { return (child & leaf_bit) == 0; }

  Slot child_at(Place place) const { return nodes_[place / 4].children[place % 4]; }
  Bounds bounds_at(Place place) const;
  Bounds bounds_of(Slot node) const;
  void set_bounds(Place place, const Bounds& bounds);
  void set_child(Place place, Slot child, const Bounds& bounds);
  void clear_node(Slot node);
  Slot make_node();
  Place cheapest_place(Slot node, const Bounds& bounds) const;
  void refit_above(Slot node);

  std::uint32_t count_leaves(Slot child) const;
  void rebuild_deep_branch(Slot node);
  void rebuild(Slot node);
  void collect_leaves(Slot node);
  void build(Slot node, std::span<Leaf> leaves);
  static bool lead_with_giant(std::span<Leaf> leaves);
  static std::size_t split(std::span<Leaf> leaves);

  bool is_sound(Slot node, int depth) const;

  PagedTable<Node, page_nodes> nodes_;
  PagedList<Slot> free_nodes_;
  PagedList<Place> places_;  ///< Of each item.
  PagedCell<Counts> counts_;
  Buffer<Leaf> scratch_;
};

/// A tree as it is, or as a checkpoint holds it. It searches with no memory but the stack.
class Tree::View {
 public:
  View(const Tree& tree, const SavedTables* saved) : nodes_(tree.nodes_, saved) {}

  /// Calls `visit(item)` for each box that the sweep meets by the time `limit`, roughly nearest
  /// first. The visitor may lower the limit.
  template <class Visit>
  void sweep(const BoxSweep& sweep, const float& limit, const Visit& visit) const {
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
      const unsigned hits = sweep.meets(node.boxes, limit, entry);
      more = stack.descend(
          hits, entry, [&](unsigned lane) { return node.children[lane]; }, limit, child);
    }
  }

 private:
  TableView<Node, page_nodes> nodes_;
};

}  // namespace plumb::collision
