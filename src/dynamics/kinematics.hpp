#pragma once

// Kinematic bodies move before and after the solve, which only reads their velocities.

#include "state/tables.hpp"

namespace plumb::dynamics {

/// Turns a target into the velocity that reaches it, and puts a body that will not move to sleep.
void steer_kinematic(Tables& tables, Slot body, float dt);

void move_kinematic(Tables& tables, Slot body, float dt);

/// Sets a body's pose, and no more.
void place_body(Bodies& bodies, Slot body, const Pose& pose);
/// The same, by its centre of mass.
void place_center(Bodies& bodies, Slot body, const Pose& center);

}  // namespace plumb::dynamics
