#pragma once

#include "state/tables.hpp"

namespace plumb::collision {

/// Brings the collider's tight box up to date with its body's pose.
void update_bounds(Tables& tables, Slot collider, const BodyPose& body);

/// The same box measured from a point near by, which is as precise anywhere in the world.
Bounds bounds_from(const Position& origin, const Tables& tables, Slot collider);

}  // namespace plumb::collision
