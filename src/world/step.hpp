#pragma once

#include "world/parts.hpp"

namespace plumb {

/// Advances the world by `dt`, which must be valid.
StepResult run_step(WorldParts& world, float dt, std::span<const CharacterCommand> inputs);

}  // namespace plumb
