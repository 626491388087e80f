#pragma once

// Jolt's own sensors are whole bodies, lose sight of what sleeps, and miss what crosses them within
// an update. So triggers are found by queries, once a step has placed everything.

#include "backend/jolt/events.hpp"

namespace plumb::scene::jolt {

/// Logs the sensors that the body overlaps, and what its own do: where it is now, and on the
/// straight way from where its record has it.
void find_overlaps(const Simulation& simulation, const Record& record, PairLog& log);

}  // namespace plumb::scene::jolt
