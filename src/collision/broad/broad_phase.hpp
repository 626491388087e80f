#pragma once

// The broad phase keeps a pair for every two solid colliders whose fat AABBs overlap.
//
// A fat AABB is the collider's tight one, padded and stretched along its velocity. While the tight
// one stays inside it, the collider needs no work here: no update of a tree, and no search. So the
// cost follows the colliders that move far, not those that exist.
//
// A fat AABB depends on its history, which a snapshot does not hold. It must therefore never decide
// a result. Pairs are only candidates, and the narrow phase judges each by the tight AABBs.

#include <vector>

#include "base/team.hpp"
#include "collision/broad/box_lanes.hpp"
#include "collision/broad/tree.hpp"
#include "collision/continuous/moving_shape.hpp"

namespace plumb::collision {

class BroadPhase {
 public:
  // A larger fat box means fewer searches but more pairs to look at. Its size changes no result.
  static constexpr float max_fat_margin = 0.08f;
  static constexpr float most_steps_of_room = 8;

  /// The collider's tight box must be up to date.
  void add(Tables& tables, Slot collider, Slot body, BodyType type);
  /// Removes its pairs too.
  void remove(Tables& tables, Slot collider);

  /// Has the collider search for all its pairs again, after a filter has changed.
  void search_again(Tables& tables, Slot collider);

  /// Whether the fat box fails to hold the tight one along `travel`, or has become far too large.
  PLUMB_INLINE static bool needs_refit(const Tables& tables, Slot collider, const Travel& travel) {
    const Colliders& colliders = tables.colliders;
    const BoxLanes path =
        path_of(BoxLanes::tight(colliders.bounds[collider]), colliders.shape[collider], travel);
    const BoxLanes fat = BoxLanes::fat(colliders.proxy[collider]);
    const Float4 excess = (fat.upper - fat.lower) - (path.upper - path.lower) -
                          abs(quad(travel.shift)) * most_steps_of_room;
    const Float4 total = excess + shuffled<1, 1, 1, 1>(excess) + shuffled<2, 2, 2, 2>(excess);
    return !contains(fat, path) || first_lane(total) > 12 * max_fat_margin;
  }
  /// Gives the collider a new fat box if it needs one.
  void refit(Tables& tables, Slot collider, const Travel& travel);

  /// Grows the fat box, if need be, to hold `bounds` too.
  void cover(Tables& tables, Slot collider, const Bounds& bounds);

  /// Adds the pairs that new fat boxes have brought about.
  void find_pairs(Tables& tables, Team& team);

  /// The solid dynamic and kinematic colliders whose fat boxes overlap `bounds`.
  void find_moving(const Bounds& bounds, Buffer<Slot>& colliders) const;

  // Each enabled collider is in one of these, by its fat box.
  const Tree& static_tree() const { return static_tree_; }
  const Tree& moving_tree() const { return moving_tree_; }
  const Tree& sensor_tree() const { return sensor_tree_; }

  bool has_kinematic() const { return *kinematic_count_ > 0; }

  bool is_sound() const {
    return static_tree_.is_sound() && moving_tree_.is_sound() && sensor_tree_.is_sound();
  }

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, static_tree_, moving_tree_, sensor_tree_, refitted_, kinematic_count_);
  }

 private:
  struct Candidate {
    Slot collider;
    Slot other;

    friend auto operator<=>(const Candidate&, const Candidate&) = default;
  };

  struct alignas(cache_line) Search {
    Buffer<Slot> neighbours;
    Buffer<Candidate> found;
  };

  Tree& tree_for(const Proxy& proxy);
  void move(Tables& tables, Slot collider, const Bounds& fat);
  void search_around(const Tables& tables, Slot collider, Search& search) const;

  Tree static_tree_;
  Tree moving_tree_;
  Tree sensor_tree_;
  SlotSet refitted_;  ///< Since the last search.
  PagedCell<std::uint32_t> kinematic_count_;

  // Scratch
  Buffer<Slot> slots_;
  Buffer<Candidate> candidates_;
  std::vector<Search> searches_;
};

}  // namespace plumb::collision
