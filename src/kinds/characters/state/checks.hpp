#pragma once

#include "kinds/characters/state/records.hpp"
#include "world/validation.hpp"

namespace plumb::characters {

void check_size(Check& check, float half_height, float radius);
void check_options(Check& check, const CharacterDesc& options);
/// All but the position.
void check_state(Check& check, const CharacterState& state);

/// Takes on valid options, but for those that are its body's, and the id.
void adopt_options(Character& character, const CharacterDesc& options);
/// Likewise, but for the position.
void adopt_state(Character& character, const CharacterState& state);

}  // namespace plumb::characters
