#pragma once

// Contacts are between colliders, and events between bodies. Two bodies touch while any contact
// between them does, and an event tells how that has changed since the last report.
//
// No set of touching bodies is kept. Each pair has a `touching` flag, and the solver says which
// flags are to change. A speculative contact does not count until it pushes or penetrates. A pair
// that is removed while it touches leaves its end in `unreported_ends`.
//
// The changes are grouped by their two bodies. A group raises an event only if it is all starts or
// all ends, and no other contact of those bodies touches. So a compound that rolls from one part to
// the next raises none, and nor does a body that is made anew in its place.

#include <span>

#include "dynamics/solver/solver_data.hpp"
#include "plumb/events.hpp"
#include "state/tables.hpp"

namespace plumb {

class EventReport {
 public:
  /// Takes in what the solver saw, and the ends that have gathered since the last report.
  /// It leaves out the bodies whose owners report their contacts.
  void report(Tables& tables, std::span<const dynamics::Constraint> solved);

  /// Adds an event of another source than contacts, after `report`.
  void add(const Event& event) { events_.push_back(event); }
  /// Puts those in their places.
  void sort();

  std::span<const Event> events() const { return events_; }

 private:
  struct Change {
    BodyPairKey bodies;
    Slot started_pair;  ///< `no_slot` for an end.
    float approach_speed;
  };

  static Event start_event(const Tables& tables, std::span<Change> starts);

  Buffer<Change> changes_;
  Buffer<Event> events_;
};

/// The start of one pair that the step has solved, at the centre of its pressure.
Event contact_start(const Tables& tables, Slot slot, float speed);

/// Where a contact point is now, on the surface of side A.
Position contact_position(const Tables& tables, Slot pair, int point);

}  // namespace plumb
