#pragma once

// Manifolds and their forces are stored in the terms of one simulation revision. A snapshot from
// another loses them, and a stack that began with no warm start would sag. So the narrow phase is
// run on every overlap of tight AABBs, and the solver on the bodies held still, until the forces
// are those of rest.

#include <cstddef>
#include <span>

#include "world/state.hpp"

namespace plumb::snapshot {

/// Gives a state that has no contacts those of all its colliders, sleeping ones included, and
/// wakes nothing. Those between the bodies of `touching`, which ascends, are marked so, and such
/// bodies that have none get an unreported end.
///
/// It fails if there are more overlaps than a snapshot of `snapshot_size` bytes can account for.
Status find_contacts_afresh(State& state, std::span<const BodyPairKey> touching,
                            std::size_t snapshot_size);

}  // namespace plumb::snapshot
