#pragma once

#include "state/tables.hpp"

namespace plumb::collision {

/// Brings the collider's tight box up to date with its body's pose.
void update_bounds(Tables& tables, Slot collider, const BodyPose& body);

}  // namespace plumb::collision
