#pragma once

// Changes to a character's body that its hooks and its own calls share.

#include "kinds/characters/state/lookup.hpp"
#include "world/parts.hpp"

namespace plumb::characters {

/// After its `ground_body` may have changed. Its ground is its body's carrier.
void change_ground(WorldParts& world, Slot body, BodyId former);

/// Moves its body by a short way, and wakes nothing.
void place_character(State& state, Slot body, const Position& position);

/// Wakes what may rest on it or hang from it.
void wake_around_character(WorldParts& world, Slot body);

}  // namespace plumb::characters
