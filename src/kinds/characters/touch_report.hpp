#pragma once

// A character's contact events. It touches what is within its skin, which the solver does not see,
// and what hits it between two of its moves, which only the solver sees.

#include "kinds/characters/controller/controller.hpp"
#include "world/events/event_report.hpp"

namespace plumb::characters {

/// It holds only scratch.
class TouchReport {
 public:
  /// Takes in what the character has bumped into, and what it touches now.
  void sight(const State& state, const Character& character, Controller& controller);

  /// Adds the events, and forgets what was sighted.
  void report(State& state, std::span<const dynamics::Constraint> solved, EventReport& events);

 private:
  struct Sighting {
    BodyPairKey bodies;
    bool starts;  ///< If not, it is only near enough for a touch to go on.
    std::uint32_t number;
    Event event;
  };

  void add(const State& state, const Character& character, const Bump& bump, bool starts);

  Buffer<Sighting> sightings_;
  Buffer<BodyPairKey> touches_;
};

}  // namespace plumb::characters
