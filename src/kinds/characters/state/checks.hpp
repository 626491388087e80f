#pragma once

#include "kinds/characters/state/record_functions.hpp"

namespace plumb::characters {

/// All but the position.
void check_options(Check& check, CharacterDesc options);

/// Takes on valid options, but for those that are its body's, and the id.
void adopt_options(Character& character, const CharacterDesc& options);
/// Likewise, but for the position.
void adopt_state(Character& character, const CharacterState& state);

}  // namespace plumb::characters
