#pragma once

// A moving compound of many parts has a tree of its own, in the frame of its origin, where nothing
// ever moves. The world's trees know only its *envelope*: a box around all the solid parts, which
// takes a collider's slot and is treated as one, but is never touched and is no part of the state.
// A step looks at the envelope and at the *tracked* parts, which are the sensors and those that
// have pairs. So a ship in empty space costs what one box does.
//
// Pairs are live by the parts' AABBs along the world's axes, so a search must not test the tighter
// boxes of the compound's frame. It brings each node's boxes into the world instead.
//
// Parts keep no fat boxes either. The compound has an *anchor*, which is its pose at its last
// search, and a margin. Until some point has left that pose by the margin, each part's box at the
// anchor, padded by the margin, serves as its fat box.

#include "collision/broad/tree.hpp"
#include "state/tables.hpp"

namespace plumb::collision {

struct PartTree {
  BodyPose anchor;
  Forest::Root root;
  Vec3 center;  ///< Of mass, from the origin.
  float margin = 0;
  float path_room = 0;  ///< How far outside its box a part's last path may lie, if that is covered.
};

/// Brings boxes from a compound's frame into the world.
class Placement {
 public:
  Placement() = default;
  Placement(const PartTree& tree, const ColliderShape& envelope, const BodyPose& pose,
            float margin);

  BoxBlock operator()(const BoxBlock& boxes) const;
  float padding() const { return padding_; }

 private:
  Mat3 axes_{};
  Vec3 center_;
  Vec3 center_in_world_;
  float padding_ = 0;
};

/// One side of a search: a box, which may stand for a collider, or all the parts of a compound.
struct Subject {
  Slot top = no_slot;  ///< As a node's child.
  BoxPath path;
  Placement placement{};
};

class Compounds {
 public:
  /// Up to this many parts are quicker as leaves of the world's trees. It changes no result.
  static constexpr std::uint32_t most_loose_parts = 32;
  static constexpr std::uint32_t page_trees = 8;

  /// For a body whose parts have their proxies and tight boxes. Returns the envelope.
  Slot add(Tables& tables, Slot body);
  void remove(Tables& tables, Slot envelope);

  // After these comes `fit`.
  void add_part(Tables& tables, Slot envelope, Slot part);
  void remove_part(Tables& tables, Slot part);
  void move_part(Tables& tables, Slot part);
  /// Puts the envelope round the parts as they are now, and the anchor where the body is.
  void fit(Tables& tables, Slot envelope);

  const PartTree& tree_of(const Proxy& envelope) const { return trees_[envelope.part_tree]; }
  PartTree& edit_tree(const Proxy& envelope) { return trees_.edit(envelope.part_tree); }

  /// Whether the parts stay in their fat boxes, now and along `travel`.
  bool holds_anchor(const Tables& tables, Slot envelope, const Travel& travel) const;
  /// Of a part or any other collider.
  Bounds fat_box_of(const Tables& tables, Slot collider) const;

  /// Comes before a collider gets a pair. It does nothing unless that is a part and untracked.
  void track(Tables& tables, Slot collider) const;
  /// Comes before an envelope searches: it lets go of the parts that have no pairs.
  void review(Tables& tables, Slot envelope) const;

  /// A leaf of the world's trees, by fat boxes.
  Subject at_rest(const Tables& tables, Slot leaf) const;
  /// The same by tight boxes, on its way.
  Subject travelling(const Tables& tables, Slot leaf, const Travel& travel) const;

  /// Calls `visit(collider_a, collider_b)` for at least those whose paths cross.
  template <class Visit>
  void for_each_crossing(const Subject& a, const Subject& b, const Visit& visit) const {
    descend({&a, a.top, a.path.box}, {&b, b.top, b.path.box}, visit);
  }

  /// Appends at least the parts that a path crosses.
  void find_parts(const Subject& compound, const BoxPath& path, Buffer<Slot>& parts) const;

  const Forest& forest() const { return forest_; }
  const PagedTable<PartTree, page_trees>& trees() const { return trees_; }
  bool empty() const { return trees_.size() == free_trees_.size(); }
  bool is_sound() const;

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, forest_, trees_, free_trees_);
  }

 private:
  struct Branch {
    const Subject* subject;
    Slot child;
    Bounds box;
  };

  /// Gives the children of `node` that `other` may cross, and returns how many.
  unsigned open(const Branch& node, const Branch& other, Branch (&children)[4]) const;

  template <class Visit>
  void descend(const Branch& a, const Branch& b, const Visit& visit) const {
    const bool a_opens = Forest::is_node(a.child);
    const bool b_opens = Forest::is_node(b.child);
    if (!a_opens && !b_opens) {
      return visit(a.child & ~Forest::leaf_bit, b.child & ~Forest::leaf_bit);
    }
    const bool a_first = a_opens && (!b_opens || girth(a.box) >= girth(b.box));
    Branch children[4];
    const unsigned count = a_first ? open(a, b, children) : open(b, a, children);
    for (const Branch& child : std::span(children, count)) {
      descend(a_first ? child : a, a_first ? b : child, visit);
    }
  }

  Forest forest_;
  PagedTable<PartTree, page_trees> trees_;
  PagedList<Slot> free_trees_;
};

}  // namespace plumb::collision
