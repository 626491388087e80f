#include "scene/cooked_shapes.hpp"

#include <entt/entity/registry.hpp>
#include <memory>

#include "plumb/scene/components.hpp"
#include "world/parts.hpp"

namespace plumb::scene {
namespace {

/// In the registry's context.
struct CookedStock {
  std::shared_ptr<AssetIndex> index = std::make_shared<AssetIndex>();
  CookedShapes of_prefabs{};
};

void forget_cooked_shapes(entt::registry& registry, entt::entity entity) {
  registry.remove<CookedShapes>(entity);
}

}  // namespace

void keep_cooked_shapes(entt::registry& registry, std::span<const entt::entity> entities,
                        std::span<const NodeAsset> shapes) {
  auto& stock = registry.ctx().emplace<CookedStock>();
  stock.of_prefabs = {};
  // Made now, since the signal may come while the registry is going through its storages.
  registry.storage<CookedShapes>();
  registry.on_update<Collider>().connect<&forget_cooked_shapes>();
  registry.on_destroy<Collider>().connect<&forget_cooked_shapes>();
  for (const auto& [node, asset] : shapes) {
    CookedShapes& holder = node < entities.size()
                               ? registry.get_or_emplace<CookedShapes>(entities[node])
                               : stock.of_prefabs;
    holder.assets.push_back(asset);
    stock.index->add(asset);
  }
}

void share_cooked_shapes(entt::registry& registry, PhysicsWorld& world) {
  if (World* core = world.core_world()) {
    Assets& assets = WorldInternals::of(*core).state.tables.assets;
    assets.draw_on(registry.ctx().emplace<CookedStock>().index);
  }
}

}  // namespace plumb::scene
