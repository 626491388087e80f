#pragma once

// Checking a scene cooks its hulls and meshes, since some are refused only then. They wait in the
// registry for the runner's world, which would otherwise cook them again.
//
// Each is held by the entity whose collider it came from, and goes with that collider. The world
// finds it by the hash of its source, so a shape that the game has since changed or scaled is
// simply not found, and nothing here can alter a result.

#include <entt/entity/fwd.hpp>
#include <memory>
#include <span>
#include <vector>

#include "plumb/backend/backend.hpp"

namespace plumb {
struct Asset;
}

namespace plumb::scene {

/// A component that only the library knows.
struct CookedShapes {
  std::vector<std::shared_ptr<const Asset>> assets{};
};

/// A hull or mesh of one of a scene's nodes.
struct NodeAsset {
  std::uint32_t node = 0;
  std::shared_ptr<const Asset> asset{};
};

/// `entities` are by node. A node beyond them is in a prefab, and its shapes are kept until the
/// next scene is loaded.
void keep_cooked_shapes(entt::registry& registry, std::span<const entt::entity> entities,
                        std::span<const NodeAsset> shapes);

/// Also those of scenes that are loaded later. Another engine's world has no use for them.
void share_cooked_shapes(entt::registry& registry, PhysicsWorld& world);

}  // namespace plumb::scene
