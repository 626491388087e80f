#pragma once

// The rules of the motor that come before the move: buffers, dash, acceleration, gravity and jump.

#include "plumb/character.hpp"

namespace plumb::characters {

struct Drive {
  Vec3 velocity;   ///< Relative to the platform.
  float rise = 0;  ///< The mean upward speed over this tick, likewise.
  bool jumped = false;
  bool dashed = false;
};

/// Advances the state's counters, facing and buttons. `gravity` is the world's, along y.
Drive run_motor(const CharacterDesc& options, CharacterState& state, const CharacterInput& input,
                float gravity, float dt);

}  // namespace plumb::characters
