#pragma once

#include "collision/narrow/pair_frame.hpp"

namespace plumb::collision {

/// As `renew_manifold`, for a pair with a mesh, whose patches go into its own slot and those that
/// follow it. If it has too few slots, it writes nothing and returns how many it lacks.
[[nodiscard]] int renew_patches(Tables& tables, Slot slot, const Approach& approach);

}  // namespace plumb::collision
