#pragma once

#include <optional>

#include "state/tables.hpp"

namespace plumb {

/// Runs the narrow phase on a live pair, and stores the result with the last one's forces carried
/// over. It writes to this pair's records alone.
///
/// With `travel`, B's coming motion against A, a pair that is apart is cast along that. If it would
/// hit, it gets the manifold of that moment, so that the solver stops it exactly there.
void renew_manifold(Tables& tables, Slot slot, std::optional<Vec3> travel);

}  // namespace plumb
