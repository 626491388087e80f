#pragma once

#include "collision/narrow/flush_faces.hpp"

namespace plumb::collision {

/// Runs the narrow phase on a live pair of convex shapes, and stores the result with the last one's
/// forces carried over. It writes to this pair's records alone. Returns to whom the contact may be
/// a ghost.
Riders renew_manifold(Tables& tables, Slot slot, const Approach& approach);

}  // namespace plumb::collision
