#pragma once

// What the calls for any body do to a character. Their arguments are already valid.

#include <vector>

#include "world/parts.hpp"

namespace plumb {

/// After its body has been teleported, disabled or enabled, and before it is removed.
void unground_character(WorldParts& world, Slot body);

/// In the world. An upward change takes it off the ground, and ends its jump.
void set_character_velocity(WorldParts& world, Slot body, const Vec3& velocity);

/// After its `ground_body` may have changed, which bears on what it may collide with.
void change_ground(State& state, Scratch& scratch, Slot body, BodyId former);

/// Moves its body by a short way, and wakes nothing.
void place_character(State& state, Slot body, const Vec3& position);

/// Wakes what may rest on it or hang from it.
void wake_around_character(State& state, Scratch& scratch, Slot body);

/// Of a character, what is within its skin. Of another body, the characters reported to touch it.
void list_character_contacts(const WorldParts& world, Slot body,
                             std::vector<BodyContact>& contacts);

/// The part of a rotation that is about y.
Quat upright_part(const Quat& rotation);

Error is_a_character(BodyId id, const char* consequence);

}  // namespace plumb
