#include "scene/hierarchy.hpp"

#include <algorithm>
#include <entt/entity/registry.hpp>
#include <ranges>

#include "plumb/scene/runner.hpp"
#include "scene/text.hpp"
#include "simd/float_mode.hpp"

namespace plumb::scene {
namespace {

// In place of a node's index.
constexpr std::uint32_t rootless = no_index - 1;

Error rootless_error() {
  return {ErrorCode::BadArgument, "its parents form a loop, or one of them was destroyed."};
}

Transform transform_of(const entt::registry& registry, entt::entity entity) {
  const auto* transform = registry.try_get<Transform>(entity);
  return transform != nullptr ? *transform : Transform{};
}

std::vector<entt::entity> physical_entities(const entt::registry& registry) {
  std::vector<entt::entity> entities;
  for (const entt::entity entity : registry.view<RigidBody>()) entities.push_back(entity);
  for (const entt::entity entity : registry.view<Collider>()) {
    if (!registry.all_of<RigidBody>(entity)) entities.push_back(entity);
  }
  std::ranges::sort(entities, {}, [](entt::entity entity) { return entt::to_entity(entity); });
  return entities;
}

}  // namespace

EntityError blame(const entt::registry& registry, entt::entity entity, const Error& error) {
  const auto* name = registry.try_get<Name>(entity);
  const std::string label =
      name != nullptr ? in_quotes(name->text) : std::to_string(entt::to_integral(entity));
  return {entity, {error.code, "entity " + label + ": " + error.message}};
}

entt::entity parent_of(const entt::registry& registry, entt::entity entity) {
  const auto* parent = registry.try_get<Parent>(entity);
  return parent != nullptr ? parent->entity : entt::null;
}

Hierarchy read_hierarchy(const entt::registry& registry) {
  Hierarchy hierarchy;
  entt::storage<std::uint32_t> node_of;
  std::vector<entt::entity> chain;
  for (const entt::entity entity : physical_entities(registry)) {
    // Climbs to an entity that was seen before. Each counts as rootless until that one is known
    // not to be, which also catches loops.
    chain.clear();
    entt::entity top = entity;
    for (; registry.valid(top) && !node_of.contains(top); top = parent_of(registry, top)) {
      node_of.emplace(top, rootless);
      chain.push_back(top);
    }
    std::uint32_t parent = no_index;
    if (top != entt::null) parent = registry.valid(top) ? node_of.get(top) : rootless;
    if (parent == rootless) {
      hierarchy.orphans.push_back(blame(registry, entity, rootless_error()));
      continue;
    }
    for (const entt::entity link : std::views::reverse(chain)) {
      hierarchy.nodes.push_back({.parent = parent,
                                 .transform = transform_of(registry, link),
                                 .rigid_body = registry.try_get<RigidBody>(link),
                                 .collider = registry.try_get<Collider>(link),
                                 .is_static = registry.all_of<Static>(link)});
      parent = static_cast<std::uint32_t>(hierarchy.entities.size());
      hierarchy.entities.push_back(link);
      node_of.get(link) = parent;
    }
  }
  return hierarchy;
}

std::optional<Frame> FrameFinder::frame_of(entt::entity entity) {
  const std::size_t longest_chain = registry_->view<Parent>().size() + 1;
  chain_.clear();
  for (; entity != entt::null; entity = parent_of(*registry_, entity)) {
    if (!registry_->valid(entity) || chain_.size() == longest_chain) return std::nullopt;
    chain_.push_back(entity);
  }
  Frame frame;
  for (const entt::entity link : std::views::reverse(chain_)) {
    frame = frame * transform_of(*registry_, link);
  }
  return frame;
}

Result<Pose> world_pose(const entt::registry& registry, entt::entity entity) {
  if (!registry.valid(entity)) {
    return Error{ErrorCode::UnknownId, "no entity " + std::to_string(entt::to_integral(entity))};
  }
  const FloatMode float_mode;
  const std::optional<Frame> frame = FrameFinder(registry).frame_of(entity);
  if (!frame) return blame(registry, entity, rootless_error()).error;
  return frame->pose;
}

}  // namespace plumb::scene
