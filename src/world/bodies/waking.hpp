#pragma once

// Whom a change to a body wakes. A sleeping island is not looked at by a step, so any call that
// takes away its support, or puts something in its way, must wake it here.

#include "base/paged_table.hpp"

namespace plumb {

struct WorldParts;

struct WakeScratch {
  Buffer<Slot> flood;
  Buffer<Slot> neighbours;
};

/// Wakes the body, and every sleeper that it reaches through contacts and joints.
void wake_island(WorldParts& world, Slot body);

/// Wakes every dynamic body that has contact points with this one.
void wake_contacts(WorldParts& world, Slot body);

/// Wakes those, and the sleepers that are near enough to have them.
void wake_neighbours(WorldParts& world, Slot body);
/// The same for one collider.
void wake_around_collider(WorldParts& world, Slot collider);

}  // namespace plumb
