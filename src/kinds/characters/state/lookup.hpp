#pragma once

// The characters in a world's state. Apart from records.hpp, which that state is made of.

#include "world/state.hpp"

namespace plumb::characters {

inline constexpr BodyOwner owner{
    .kind = Kinds::number_of<CharacterKind>, .moves_body = true, .reports_contacts = true};

inline bool is_character(const BodyInfo& body) { return body.owner.kind == owner.kind; }

inline Characters& characters_of(State& state) { return std::get<Characters>(state.kinds); }
inline const Characters& characters_of(const State& state) {
  return std::get<Characters>(state.kinds);
}

/// The body must be a character's.
inline const Character& character_at(const State& state, Slot body) {
  return characters_of(state)[state.tables.bodies.info[body].id];
}
inline Character& edit_character(State& state, Slot body) {
  return characters_of(state).edit(state.tables.bodies.info[body].id);
}

/// Calls `visit(body, slot)` for each enabled character, in id order.
template <class Visit>
void for_each_character(const State& state, const Visit& visit) {
  for (const Characters::Entry& entry : characters_of(state).by_id) {
    const Slot body = state.tables.bodies.find(entry.id);
    if (state.tables.bodies.info[body].enabled) visit(body, entry.slot);
  }
}

}  // namespace plumb::characters
