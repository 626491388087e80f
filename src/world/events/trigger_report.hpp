#pragma once

// Sensors have no pairs. Each body that has moved or changed asks the trees what it overlaps, and
// the answer is compared with the last report.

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

    friend auto operator<=>(const Sighting&, const Sighting&) = default;
  };

  struct alignas(cache_line) Search {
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
