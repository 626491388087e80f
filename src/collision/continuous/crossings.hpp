#pragma once

// Finds the moving bodies that a deflected one may have run into.
//
// Speculative contacts hold for the paths that were foreseen, so two bodies can have crossed unseen
// only if the solve deflected one. That is rare, and in most steps nothing is searched.
//
// The broad phase has every body where it ended the step, which will do for the slow ones. A fast
// one may have come and gone. So the deflected bodies' paths go into a small tree of their own, and
// each fast body's path searches that.

#include <span>
#include <vector>

#include "base/team.hpp"
#include "collision/broad/broad_phase.hpp"
#include "collision/continuous/step_paths.hpp"

namespace plumb::collision {

/// Two colliders whose paths may have crossed. If they did, `body` gives way.
struct Crossing {
  Slot body;
  Slot collider;  ///< Its own.
  Slot other;

  friend auto operator<=>(const Crossing&, const Crossing&) = default;
};

/// It holds only scratch.
class Crossings {
 public:
  void clear() { all_.clear(); }

  /// Adds those of the `searchers`, which are among the `fast` bodies.
  void add(const StepPaths& paths, const BroadPhase& broad_phase, Team& team,
           std::span<const Slot> fast, std::span<const Slot> searchers);

  /// Sorted.
  std::span<const Crossing> all() const { return all_; }
  std::span<const Crossing> of(Slot body) const;

 private:
  struct alignas(cache_line) Search {
    Buffer<Slot> neighbours;
    Buffer<Crossing> found;
  };

  struct Searcher {
    Slot body;
    Bounds path;
  };

  void look_around(const StepPaths& paths, const BroadPhase& broad_phase, Slot body,
                   Search& search) const;

  Buffer<Searcher> searchers_;
  Tree tree_;  ///< Of their places in `searchers_`. It is empty between calls.
  std::vector<Search> searches_;
  Buffer<Crossing> all_;
};

}  // namespace plumb::collision
