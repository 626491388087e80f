#pragma once

// A kinematic body cannot be stopped, and neither can the level. A dynamic body that is caught
// between them must end up inside one, and the solver would share the depth out until it came
// through the floor. So the level wins: the kinematic body goes on into the dynamic one, pressing
// it no harder than a penetration by the slop does. Once the shortest way out of the kinematic body
// leads elsewhere, the dynamic one is pushed out that way.

#include "state/tables.hpp"

namespace plumb::collision {

/// Whether a pair's side A is kinematic, and would end the step deep in B if B could not give way.
bool may_crush(const Tables& tables, Slot leader, float dt);

/// Eases such a pair's manifolds, if the level backs B. It writes to those alone.
void spare_from_crushing(Tables& tables, Slot leader, float dt);

}  // namespace plumb::collision
