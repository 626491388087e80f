#pragma once

// The narrow phase turns candidate pairs into contact manifolds.
//
// Most pairs need no geometry in a given step. Either their tight AABBs are apart, or their bodies
// have barely moved against each other and the old manifold will do. A SIMD screen finds those. The
// rest get the test for their two shapes, and then ghost contacts at seams are dropped.
//
// Threads may write only to the records of their own pair. What touches shared records (removing a
// pair, adding a mesh's patch, giving a colour back) is noted as an outcome, and the leader does it
// afterwards in the pairs' order.

#include <span>
#include <vector>

#include "base/collector.hpp"
#include "collision/narrow/pair_frame.hpp"
#include "collision/narrow/pair_screen.hpp"
#include "collision/narrow/seams.hpp"

namespace plumb::collision {

struct Forecast {
  std::span<const Travel> travel;  ///< At each awake body's slot, what it would do if left alone.
  /// By slot, 1 for each body that `is_fast`, and perhaps for others. Empty if there is none.
  std::span<const std::uint8_t> fast;
  float dt;
};

/// Whether a collider moves far enough for its size to tunnel. A pair can only if one of its two
/// does.
PLUMB_INLINE bool is_fast(const ColliderShape& shape, const Travel& travel) {
  const float room = tuning::crossing_share_of_size * shape.inner_radius;
  return length_squared(travel.shift) > room * room || travel.turn != Vec3{};
}

/// Brings every pair that has an awake body up to date. It holds only scratch.
class NarrowPhase {
 public:
  /// Returns the pairs that have gained points, in no order. They still need a colour.
  std::span<const Slot> update(Tables& tables, Team& team, ScreenPairs screen,
                               const Forecast& forecast);

 private:
  /// A pair for which the leader has something to do.
  struct Note {
    Slot pair;
    std::uint8_t outcome;
  };

  struct alignas(cache_line) Worker {
    SeamFilter seams;
    Buffer<Slot> ghosts;
  };

  /// A contact that may be a ghost to one of its colliders, at a join with a dynamic piece.
  struct Suspect {
    Slot pair;
    Slot rider;
  };

  void examine_pairs(Tables& tables, Team& team, ScreenPairs screen, const Forecast& forecast);
  void act_on_outcomes(Tables& tables, const Forecast& forecast);
  void act_on_findings(Tables& tables, Slot slot, std::uint8_t findings);
  void find_ghosts(const Tables& tables, Team& team);
  void drop_ghosts(Tables& tables);
  void settle(Tables& tables, Slot slot);

  Buffer<Slot> active_;
  Collector<Note> notes_;
  Buffer<Slot> renewed_;   ///< Those that may have gained or lost their points.
  Buffer<Slot> on_seams_;  ///< Colliders that have a new manifold with something fixed.
  Buffer<Suspect> suspects_;
  Buffer<Slot> crushing_;
  Buffer<Slot> begun_;
  std::vector<Worker> workers_;
};

/// Renews a pair of either kind, with all the patches that it needs. Not for threads.
void renew_pair(Tables& tables, Slot slot, const Approach& approach);

}  // namespace plumb::collision
