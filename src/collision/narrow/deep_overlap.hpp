#pragma once

// The shortest way out of an overlap is not always a way that is open.
//
// - A body that is pressed more than half way through a triangle or a thin wall is nearer to the
//   far side, and must yet go back.
// - Two flat bodies of a 2D game are nearest to parting along the axis that is locked.
//
// Either way B is moved out by the right way, and the manifold is found there. The solver takes the
// distance from that place to where B really is for penetration, as it does for any old manifold.

#include <optional>

#include "collision/narrow/pair_frame.hpp"

namespace plumb::collision {

/// If `found` would push B on through the surface that the old manifold in `slot` held it off, the
/// shift that brings it back.
std::optional<Vec3> way_back(const Tables& tables, Slot slot, const PairFrame& frame,
                             const Manifold& found);

/// If two convex shapes lie in one plane, which neither may leave, and `found` pushes out of it: a
/// short shift that parts them within it.
std::optional<Vec3> way_out_past_locks(const Tables& tables, const Pair& pair,
                                       const PairFrame& frame, const Manifold& found);

}  // namespace plumb::collision
