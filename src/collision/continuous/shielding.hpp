#pragma once

// A bullet that flies at a thin wall may have speculative contacts with the wall and with a crate
// behind it. The solver meets the crate's first, and would hand the crate a blow before the wall
// has stopped the bullet. So a contact that lies beyond the plane of one with the level is dropped.
// If the body gets there after all, it has been deflected, and the sweep finds that.

#include "state/tables.hpp"

namespace plumb::collision {

/// For an awake body, at the start of a step, once its contacts have their colours.
void drop_shielded_contacts(Tables& tables, Slot body);

}  // namespace plumb::collision
