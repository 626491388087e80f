#pragma once

// All that the loader knows of the module that holds Jolt.

#include <memory>

#include "plumb/backend/backend.hpp"

namespace plumb::scene::jolt {

using MadeWorld = Result<std::unique_ptr<PhysicsWorld>>;

/// The module's one exported function.
using CreateWorld = void (*)(const WorldSettings& settings, MadeWorld& world);
inline constexpr const char* create_world_symbol = "plumb_jolt_create_world";

}  // namespace plumb::scene::jolt
