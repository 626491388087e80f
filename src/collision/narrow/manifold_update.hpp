#pragma once

#include "collision/narrow/pair_frame.hpp"

namespace plumb::collision {

/// Runs the narrow phase on a live pair of convex shapes, and stores the result with the last one's
/// forces carried over. It writes to this pair's records alone.
void renew_manifold(Tables& tables, Slot slot, const Approach& approach);

}  // namespace plumb::collision
