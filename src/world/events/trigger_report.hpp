#pragma once

// Sensors have no pairs. Each body that has moved or changed asks the trees what it overlaps, and
// the answer is compared with the last report. A world at rest therefore pays nothing for them.
//
// A body that does not overlap a sensor at the end of a step is also swept along its path, so that
// it cannot tunnel through unseen. It then enters and exits in the same step.
//
// Either body of an overlap may be the one that looks, on any thread. So the test takes the two in
// a fixed order, and the findings are sorted before they become events.

#include <span>
#include <vector>

#include "collision/continuous/step_paths.hpp"
#include "world/events/event_report.hpp"
#include "world/state.hpp"

namespace plumb {

/// It holds only scratch.
class TriggerReport {
 public:
  /// `moved` are the bodies that have paths, or none if no time has passed.
  void report(State& state, Team& team, const collision::StepPaths& paths,
              std::span<const Slot> moved, EventReport& events);

 private:
  struct Sighting {
    BodyPairKey bodies;
    bool passed;  ///< They overlapped on the way, and no longer do.
    std::uint16_t part_a;
    std::uint16_t part_b;

    friend auto operator<=>(const Sighting&, const Sighting&) = default;
  };

  struct alignas(cache_line) Search {
    Buffer<Slot> colliders;
    Buffer<Slot> neighbours;
    Buffer<Sighting> found;
  };

  static void look_around(const State& state, const collision::StepPaths& paths, Slot collider,
                          Search& search);
  void find_exits(const Tables& tables);

  Buffer<Slot> bodies_;
  std::vector<Search> searches_;
  Buffer<Sighting> sightings_;
  Buffer<BodyPairKey> entered_;
  Buffer<BodyPairKey> left_;
};

/// For a body whose place, shape or filters a call has changed.
void note_for_triggers(State& state, Slot body);

}  // namespace plumb
