#pragma once

// The broad phase finds a pair for every two solid colliders that may touch in a step. It has two
// ways to do that, and each collider takes the cheaper.
//
// Most have a fat AABB: the tight one, padded and stretched along its velocity. Any two that
// overlap have a pair. While the tight one stays inside, the collider needs no work here: no update
// of a tree, and no search. So the cost follows the colliders that move far, not those that exist.
//
// That fails for one that is fast for its size. Its fat AABB would be outgrown at once, and in a
// flock would cover hundreds of others that it will never meet. So it *roams*: it is in a tree of
// its own by its tight AABB, and searches in every step for those whose paths cross its own at the
// same moment. Only they get a pair.
//
// A large compound is one leaf of either kind. See compounds.hpp.
//
// All this depends on history, which a snapshot does not hold. It must therefore never decide a
// result. Pairs and what the searches find are only candidates, to be judged by tight AABBs.

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "base/collector.hpp"
#include "collision/broad/box_lanes.hpp"
#include "collision/broad/compounds.hpp"
#include "collision/broad/tree.hpp"
#include "collision/broad/tuning.hpp"
#include "collision/continuous/step_paths.hpp"

namespace plumb::collision {

/// Which colliders a search is for. The first two are solid.
enum class Among : std::uint8_t { Level = 1, Movers = 2, Solids = 3, Sensors = 4 };

constexpr Among operator|(Among a, Among b) {
  return static_cast<Among>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

struct Candidate {
  Slot collider;
  Slot other;

  friend auto operator<=>(const Candidate&, const Candidate&) = default;
};

class BroadPhase {
 public:
  class View;

  // Upkeep, in broad_phase.cpp. A `collider` is one that `for_each_tracked_collider` gives.

  /// Its tight boxes must be up to date.
  void add_body(Tables& tables, Slot body);
  /// Between these two, static bodies may be added, but nothing may search the level. If they bring
  /// many `colliders` for its size, its tree is built anew once, which is cheaper than inserting
  /// each.
  void start_adding(std::size_t colliders) { gathering_ = colliders > 16 + static_tree_.size(); }
  void finish_adding(const Tables& tables);
  /// Removes its pairs too.
  void remove_body(Tables& tables, Slot body);

  /// Has the collider search for all its pairs again, after a filter has changed.
  void search_again(Tables& tables, Slot collider);

  /// Whether the fat box fails to hold the tight one along `travel` or has become far too large, or
  /// a roaming collider has slowed down.
  PLUMB_INLINE bool needs_refit(const Tables& tables, Slot collider, const Travel& travel) const {
    const Colliders& colliders = tables.colliders;
    const Proxy& proxy = colliders.proxy[collider];
    if (proxy.upkeep != Upkeep::FatBox) {
      // Calls get copies, so that the caller's `travel` can stay in registers.
      return proxy.upkeep == Upkeep::Roaming && may_settle(tables, collider, Travel(travel));
    }
    const BoxLanes path =
        path_of(BoxLanes::tight(colliders.bounds[collider]), colliders.shape[collider], travel);
    const BoxLanes fat = BoxLanes::fat(proxy);
    const Float4 excess = (fat.upper - fat.lower) - (path.upper - path.lower) -
                          abs(quad(travel.shift)) * broad::most_steps_of_room;
    const Float4 total = excess + shuffled<1, 1, 1, 1>(excess) + shuffled<2, 2, 2, 2>(excess);
    return !contains(fat, path) || first_lane(total) > 12 * broad::max_fat_margin ||
           (proxy.is_envelope() && !compounds_.holds_anchor(tables, collider, Travel(travel)));
  }
  /// Whether it has a fat box, and has left it.
  PLUMB_INLINE bool has_outgrown(const Tables& tables, Slot collider) const {
    const Proxy& proxy = tables.colliders.proxy[collider];
    return proxy.upkeep == Upkeep::FatBox &&
           (!contains(BoxLanes::fat(proxy), BoxLanes::tight(tables.colliders.bounds[collider])) ||
            (proxy.is_envelope() && !compounds_.holds_anchor(tables, collider, {})));
  }
  /// Brings its leaf up to date with its tight box, and with what it is about to do.
  void refit(Tables& tables, Slot collider, const Travel& travel);
  /// The same for all colliders of these awake bodies. `travel` is at the slot of each.
  void refit_bodies(Tables& tables, Team& team, std::span<const Slot> bodies,
                    std::span<const Travel> travel);
  /// Rebuilds the tree of those with fat boxes, if that is due. It touches nothing else, so it can
  /// run beside any work that does not search.
  void tidy_movers() { moving_tree_.tidy(); }
  /// Brings the leaves of all roaming colliders up to date.
  void follow_roamers(const Tables& tables);

  /// Has `find` give the collider, or an envelope's parts, anywhere along `bounds` too. That lasts
  /// until it next moves.
  void cover(Tables& tables, Slot collider, const Bounds& bounds);

  // Changes to one collider of an enabled body, in parts.cpp. After them comes `follow_parts`.

  /// It is in its body's chain, with its tight box. `envelope` is what the body had before.
  void add_part(Tables& tables, Slot body, Slot envelope, Slot collider);
  /// It is still in the chain. Removes its pairs too.
  void remove_part(Tables& tables, Slot collider);
  /// It has another place in its body.
  void move_part(Tables& tables, Slot collider);
  /// Brings a body's envelope up to date with its parts and its centre of mass, or gives it one.
  void follow_parts(Tables& tables, Slot body);

  // Pairs, in pair_search.cpp.

  /// Adds those that this step may need. `travel` is at the slot of each awake body.
  void find_pairs(Tables& tables, Team& team, std::span<const Travel> travel);
  /// For two colliders that may collide, and have no pair yet.
  Slot add_pair(Tables& tables, Slot collider, Slot other) const;

  // Searches for others, in lookups.cpp. Each appends at least what it names, and no envelope.

  /// The colliders whose tight boxes overlap `bounds`.
  void find(const Tables& tables, Among among, const Bounds& bounds, Buffer<Slot>& found) const;

  /// The colliders of a body that are sensors, have pairs, or whose paths overlap what `find` would
  /// give. It replaces the list.
  void list_colliders_near(const StepPaths& paths, Slot body, Among among,
                           Buffer<Slot>& colliders) const;

  /// Each solid collider of a body, with each of a sleeping dynamic body whose tight box overlaps
  /// its own. The cost is not that of a crowd that is awake. Valid until the next search for pairs.
  std::span<const Candidate> find_sleepers(const Tables& tables, Slot body);

  /// The solid colliders of static bodies, each by its tight box.
  const Tree& static_tree() const { return static_tree_; }
  bool has_sensors() const { return sensor_tree_.size() > 0; }
  bool has_movers() const { return moving_tree_.size() + roaming_tree_.size() > 0; }
  bool has_kinematic() const { return *kinematic_count_ > 0; }

  bool is_sound() const;

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, static_tree_, moving_tree_, roaming_tree_, sensor_tree_, compounds_,
                 refitted_, roaming_, kinematic_count_);
  }

 private:
  struct alignas(cache_line) Neighbours {
    Buffer<Slot> colliders;
  };

  struct Search {
    Buffer<Slot>& neighbours;
    Buffer<Candidate>& found;  ///< One with no `other` is in a crowd, and is to roam.
  };

  struct Refit {
    Slot body;
    Slot collider;
    bool shifted;
  };

  Tree& tree_for(const Proxy& proxy);
  void plant(Tables& tables, Slot collider, const Travel& travel);
  void uproot(const Tables& tables, Slot collider);
  void move(Tables& tables, Slot collider, const Bounds& fat);
  bool try_shift(Tables& tables, Slot collider, const Travel& travel);
  void start_roaming(Tables& tables, Slot collider);
  void group(Tables& tables, Slot body);
  void ungroup(Tables& tables, Slot envelope);
  /// The share of its width, or of a compound's margin, that `travel` takes it.
  float pace_of(const Tables& tables, Slot collider, const Travel& travel) const;
  bool may_settle(const Tables& tables, Slot collider, const Travel& travel) const;

  struct Drift {
    Bounds shifts;
    float swing = 0;
  };
  /// Works out how each branch of the roaming tree moves, from this child down.
  Drift trace(const Tables& tables, Slot child, std::span<const Travel> travel);
  template <class Look>
  void search_all(Tables& tables, Team& team, const Look& look);
  void add_found_pairs(Tables& tables, Team& team, bool with_roamers);
  void search_fat_box(const Tables& tables, Slot collider, std::span<const Travel> travel,
                      Search search) const;
  void search_path(const Tables& tables, Slot collider, std::span<const Travel> travel,
                   Search search) const;

  void find_leaves(Among among, const Bounds& bounds, Buffer<Slot>& leaves) const;

  // Each enabled collider is in one of these, or else its envelope is.
  Tree static_tree_;
  Tree moving_tree_;
  Tree roaming_tree_;
  Tree sensor_tree_;
  Compounds compounds_;
  SlotSet refitted_;  ///< Since the last search.
  SlotSet roaming_;
  PagedCell<std::uint32_t> kinematic_count_;

  // Scratch
  bool gathering_ = false;
  Buffer<Slot> gathered_;
  Buffer<Slot> slots_;
  Buffer<Candidate> candidates_;
  Buffer<Drifts> drifts_;  ///< By node of the roaming tree.
  std::vector<Neighbours> neighbours_;
  Collector<Candidate> found_;
  Collector<Refit> refits_;
};

/// The trees as they are, or as a checkpoint holds them.
class BroadPhase::View {
 public:
  View(const Tables& tables, const BroadPhase& broad_phase, const SavedTables* saved);

  /// Calls `visit(collider)` for at least those that the sweep meets by the time `limit`. The
  /// visitor may lower the limit.
  template <class Visit>
  void sweep(const BoxSweep& sweep, const float& limit, bool with_sensors,
             const Visit& visit) const {
    for (const Forest::View& tree : std::span(trees_.data(), with_sensors ? 4 : 3)) {
      tree.sweep(Tree::root, std::identity(), sweep, limit, [&](Slot leaf) {
        if (!proxies_[leaf].is_envelope()) return visit(leaf);
        sweep_parts(leaf, sweep, limit, visit);
      });
    }
  }

 private:
  template <class Visit>
  [[gnu::noinline]] void sweep_parts(Slot envelope, const BoxSweep& sweep, const float& limit,
                                     const Visit& visit) const {
    const Proxy& proxy = proxies_[envelope];
    const PartTree& tree = part_trees_[proxy.part_tree];
    const Placement placement(tree, shapes_[envelope], poses_[proxy.body], 0);
    parts_.sweep(tree.root.node, placement, sweep, limit, visit);
  }

  /// What moves is first: a hit on it spares the search of a large mesh behind.
  std::array<Forest::View, 4> trees_;
  Forest::View parts_;
  TableView<PartTree, Compounds::page_trees> part_trees_;
  TableView<Proxy> proxies_;
  TableView<ColliderShape> shapes_;
  TableView<BodyPose> poses_;
};

inline BroadPhase::View::View(const Tables& tables, const BroadPhase& broad_phase,
                              const SavedTables* saved)
    : trees_{{{broad_phase.moving_tree_.forest(), saved},
              {broad_phase.roaming_tree_.forest(), saved},
              {broad_phase.static_tree_.forest(), saved},
              {broad_phase.sensor_tree_.forest(), saved}}},
      parts_(broad_phase.compounds_.forest(), saved),
      part_trees_(broad_phase.compounds_.trees(), saved),
      proxies_(tables.colliders.proxy, saved),
      shapes_(tables.colliders.shape, saved),
      poses_(tables.bodies.pose, saved) {}

}  // namespace plumb::collision
