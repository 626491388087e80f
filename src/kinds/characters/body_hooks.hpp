#pragma once

// Changes to a character's body that its hooks and its own calls share.

#include "kinds/characters/state/lookup.hpp"
#include "world/parts.hpp"

namespace plumb::characters {

/// After its `ground_body` may have changed. Its ground is its body's carrier.
void change_ground(WorldParts& world, Slot body, BodyId former);

/// Moves its body by a short way, and wakes nothing.
void place_character(State& state, Slot body, const Position& position);
/// The half of that which writes only the body's own records.
void put_character(Tables& tables, Slot body, const Position& position);
/// The other half, after it has moved by `shift`.
void follow_character(State& state, Slot body, const Vec3& shift);

/// Wakes what may rest on it or hang from it.
void wake_around_character(WorldParts& world, Slot body);

}  // namespace plumb::characters
