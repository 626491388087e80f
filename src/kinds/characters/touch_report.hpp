#pragma once

// A character's contact events. It touches what is within its skin, which the solver does not see,
// and what hits it between two of its moves, which only the solver sees.

#include "kinds/characters/controller/controller.hpp"
#include "world/events/event_report.hpp"

namespace plumb::characters {

struct Sighting {
  bool starts;  ///< If not, it is only near enough for a touch to go on.
  Event event;
};

/// Appends what the character has bumped into, and what it touches now.
void list_sightings(const State& state, const Character& character, Controller& controller,
                    Buffer<Sighting>& sightings);

/// It holds only scratch.
class TouchReport {
 public:
  /// Adds the events, and clears the sightings, which are in the order in which they were made.
  void report(State& state, Buffer<Sighting>& sightings, EventReport& events);

 private:
  RadixSorter sorter_;
  Buffer<BodyPairKey> touches_;
};

}  // namespace plumb::characters
