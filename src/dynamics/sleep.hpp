#pragma once

// An island sleeps whole, once all its bodies have been slow for long enough. A body that slept
// alone would be a wall to its neighbours, and would hang in the air when they left.
//
// Sleepers keep their manifolds and forces, so a stack wakes in balance. Islands are not stored:
// waking a body floods along those contacts and its joints, which finds the same island again.

#include <span>

#include "state/tables.hpp"

namespace plumb::dynamics {

/// The most that any point of a body can move at, if its farthest is at `reach`.
template <class N>
PLUMB_INLINE N at_rim(const Vector3<N>& linear, const Vector3<N>& angular, const N& reach) {
  return length(linear) + length(angular) * reach;
}

/// Wakes a body and every sleeper that it reaches through contacts and joints, and restarts its
/// wait for sleep. A static or disabled body, or one that its owner moves, is left alone.
/// `scratch` keeps what it holds.
void wake_body(Tables& tables, Slot body, Buffer<Slot>& scratch);

/// Counts one body as awake, and its pairs and joints as active. It wakes no other.
void mark_awake(Tables& tables, Slot body);

/// Stops a body that is awake. Its contacts stay as they are.
void put_to_sleep(Tables& tables, Slot body);

/// Appends those of the pairs for which `wake_touched` has anything to do.
void list_disturbing(const Tables& tables, std::span<const Slot> pairs, Buffer<Slot>& found);

/// Wakes the sleepers in these pairs, which have points, and keeps awake what a moving kinematic
/// body or a conveyor touches. Does the same for the active joints. Returns whether any woke.
bool wake_touched(Tables& tables, std::span<const Slot> pairs, Buffer<Slot>& scratch);

/// Whether all bodies of the island have rested long enough to sleep. It is `grounded` if it has a
/// contact with a body that is not dynamic. If not, the wait starts again for each that drifts.
bool has_rested(Tables& tables, std::span<const Slot> island, bool grounded);

}  // namespace plumb::dynamics
