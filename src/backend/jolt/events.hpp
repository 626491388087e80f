#pragma once

// Turns what touches in each step into starts and ends.

#include <mutex>

#include "backend/jolt/simulation.hpp"

namespace plumb::scene::jolt {

/// A start as seen from `a`, whichever id is lower.
struct Touch {
  const Record& a;
  const Record& b;
  std::uint32_t part_a = 0;
  std::uint32_t part_b = 0;
  JPH::Vec3 point = JPH::Vec3::sZero();
  JPH::Vec3 normal = JPH::Vec3::sZero();
  float speed = 0;
  float impulse = 0;
};

/// The pairs that have been reported as touching, or as overlapping.
class PairLog {
 public:
  PairLog(EventType start, EventType end) : start_(start), end_(end) {}

  /// As of the last report.
  bool holds(BodyId a, BodyId b) const { return reported_.contains(pair_of(a, b)); }
  /// The pair touches in this step. Any thread may call it.
  void see(const Touch& touch);
  /// The pair touched on the way, and may not at the end.
  void pass(const Touch& touch) { passed_.push_back(start_of(touch)); }
  /// Adds the step's events. A pair that was not seen has ended only if one of its bodies was
  /// stirred, since nobody looks at the others.
  void report(const Simulation& simulation, std::vector<Event>& events);

 private:
  Event start_of(const Touch& touch) const;

  EventType start_;
  EventType end_;
  std::set<BodyPair> reported_;
  std::vector<Event> passed_;
  std::mutex mutex_;
  std::vector<Event> seen_;
};

}  // namespace plumb::scene::jolt
