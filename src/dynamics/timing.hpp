#pragma once

#include "dynamics/solver/solver_data.hpp"
#include "state/tables.hpp"

namespace plumb::dynamics {

/// s. A step shorter than this solves nothing, as a step of 0 does.
inline constexpr float min_step = 1e-7f;

StepTiming timing_for(const Globals& globals, float dt, unsigned doublings = 0);

}  // namespace plumb::dynamics
