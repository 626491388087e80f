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

#include "base/collector.hpp"
#include "base/radix_sort.hpp"
#include "dynamics/solver/solver_data.hpp"
#include "plumb/events.hpp"
#include "state/tables.hpp"

namespace plumb {

class EventReport {
 public:
  struct Start {
    Slot pair;
    float approach_speed;
  };

  /// Takes in what the solver saw, and the ends that have gathered since the last report.
  /// It leaves out the bodies whose owners report their contacts.
  void report(Tables& tables, Team& team, std::span<const dynamics::Constraint> solved);
  /// The contacts of those bodies that the solver pressed, in no order.
  std::span<const Start> owned_starts() const { return owned_starts_; }

  /// Adds an event of another source than contacts, after `report`.
  void add(const Event& event) { added_.push_back(event); }
  /// Puts those in their places.
  void sort();

  std::span<const Event> events() const { return events_.items(); }

 private:
  struct Change {
    BodyPairKey bodies;  ///< 0 if an owner reports it.
    Start start;         ///< Its pair is `no_slot` for an end.
  };

  /// The changes between two bodies.
  using Group = std::span<RadixSorter::Entry>;

  void list_changes(Tables& tables, Team& team, std::span<const dynamics::Constraint> solved);
  const Start& start_of(const RadixSorter::Entry& entry) const {
    return changes_.items()[entry.index].start;
  }
  Event start_event(const Tables& tables, Group starts) const;
  void judge(Tables& tables, Group group, Buffer<Event>& events) const;

  Collector<Change> changes_;
  RadixSorter sorter_;
  Buffer<Group> groups_;
  Buffer<Start> owned_starts_;
  Collector<Event> events_;
  Buffer<Event> added_;
};

/// The start of one pair that the step has solved, at the centre of its pressure.
Event contact_start(const Tables& tables, Slot slot, float speed);

/// Where a contact point is now, on the surface of side A.
Position contact_position(const Tables& tables, Slot pair, int point);

}  // namespace plumb
