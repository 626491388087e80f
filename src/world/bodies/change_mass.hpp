#pragma once

#include "world/bodies/body_call.hpp"

namespace plumb {

/// The totals of each run of the body's parts.
std::vector<PartTotals> totals_of(const Tables& tables, Slot body);

/// What the velocity of a body's centre of mass gains when that moves within it, so that each of
/// its points goes on as before.
Vec3 velocity_gained(const Tables& tables, Slot body, const Vec3& new_center);

/// Gives a dynamic body another mass in place, with its joints and contacts. Its list is open, and
/// the reach is worked out here. `BroadPhase::follow_parts` comes after.
void change_mass(const BodyCall& call, const BodyMass& mass);

}  // namespace plumb
