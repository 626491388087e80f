#pragma once

#include <cstdint>
#include <span>

#include "plumb/backend/descriptors.hpp"

namespace plumb::scene {

/// Tells whether colliders have changed, without a copy of their meshes.
std::uint64_t hash_of(std::span<const ColliderDesc> colliders);

}  // namespace plumb::scene
