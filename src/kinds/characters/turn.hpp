#pragma once

// One character's tick within a step. Taking it reads the world and writes only the record that it
// is given. All else that it does is written down, to be carried out afterwards.

#include <span>

#include "kinds/characters/touch_report.hpp"

namespace plumb::characters {

/// What a character does to a dynamic body.
struct Effect {
  enum class Kind : std::uint8_t {
    Wake,
    Impulse,  ///< It wakes the body too. Later turns see the new velocity.
    Weight,   ///< No turn sees it.
  };

  Slot body;
  Kind kind = Kind::Wake;
  float amount = 0;
  Vec3 direction{};
  Position point{};
};

/// What any number of turns leave.
struct TurnLog {
  Buffer<Effect> effects;
  Buffer<Sighting> sightings;
};

struct Turn {
  Slot body;
  Slot record;
  CharacterInput input;

  // Results
  BodyId former_ground{};
  bool moved = false;
  bool disturbs = false;  ///< It moved, and something may rest on it or hang from it.
  bool changed_ground = false;
  CharacterReport report{};
  Vec3 shift{};
  Position position{};
  Position former_trail{};
};

void take_turn(const Arena& arena, Controller::Scratch& scratch, Turn& turn, Character& character,
               TurnLog& log, Outlook* outlook = nullptr);

/// Appends the impulses of a move that is over, and wakes for what it is pressed into.
void list_pushes(Controller& controller, bool moved, Buffer<Effect>& effects);

/// Applies those that are impulses.
void give_impulses(Bodies& bodies, std::span<const Effect> effects);

}  // namespace plumb::characters
