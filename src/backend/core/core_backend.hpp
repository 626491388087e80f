#pragma once

#include <memory>

#include "plumb/backend/backend.hpp"

namespace plumb::scene {

/// What `core_backend()` makes, over a world that lives inside something else.
std::unique_ptr<PhysicsWorld> share_core_world(std::shared_ptr<World> world);

}  // namespace plumb::scene
