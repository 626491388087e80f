#pragma once

#include "plumb/backend/backend.hpp"

namespace plumb::scene {

/// Jolt Physics 5.5, with soft bodies. Link `plumb::jolt`.
///
/// Nothing of Jolt is loaded or run before the first `create_world`, which returns `Unsupported`
/// on a CPU that lacks its instructions, or if the backend's module cannot be found.
const PhysicsBackend& jolt_backend();

}  // namespace plumb::scene
