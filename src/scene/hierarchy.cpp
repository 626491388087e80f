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

std::uint32_t index_of(entt::entity entity) { return entt::to_entity(entity); }

std::vector<entt::entity> physical_entities(const entt::registry& registry) {
  std::vector<entt::entity> entities;
  for (const entt::entity entity : registry.view<RigidBody>()) entities.push_back(entity);
  for (const entt::entity entity : registry.view<Collider>()) {
    if (!registry.all_of<RigidBody>(entity)) entities.push_back(entity);
  }
  for (const entt::entity entity : registry.view<Character>()) {
    if (!registry.any_of<RigidBody, Collider>(entity)) entities.push_back(entity);
  }
  std::ranges::sort(entities, {}, index_of);
  return entities;
}

class NodeMaker {
 public:
  NodeMaker(const entt::registry& registry, Hierarchy& hierarchy)
      : registry_(&registry), hierarchy_(&hierarchy) {}

  // Adds the entity and its ancestors, if they are new. `no_index` if they lead to no root.
  std::uint32_t node_of(entt::entity entity) {
    // Climbs to an entity that was seen before. Each counts as rootless until that one is known
    // not to be, which also catches loops.
    chain_.clear();
    entt::entity top = entity;
    for (; registry_->valid(top) && !seen_.contains(top); top = parent_of(*registry_, top)) {
      seen_.emplace(top, rootless);
      chain_.push_back(top);
    }
    std::uint32_t node = no_index;
    if (top != entt::null) node = registry_->valid(top) ? seen_.get(top) : rootless;
    if (node == rootless) return no_index;
    for (const entt::entity link : std::views::reverse(chain_)) {
      hierarchy_->nodes.push_back({.parent = node,
                                   .transform = transform_of(*registry_, link),
                                   .rigid_body = registry_->try_get<RigidBody>(link),
                                   .collider = registry_->try_get<Collider>(link),
                                   .character = registry_->try_get<Character>(link),
                                   .is_static = registry_->all_of<Static>(link)});
      node = static_cast<std::uint32_t>(hierarchy_->entities.size());
      hierarchy_->entities.push_back(link);
      seen_.get(link) = node;
    }
    return node;
  }

 private:
  const entt::registry* registry_;
  Hierarchy* hierarchy_;
  entt::storage<std::uint32_t> seen_;
  std::vector<entt::entity> chain_;
};

template <class Component>
std::vector<Tie> read_ties(const entt::registry& registry, NodeMaker& nodes) {
  std::vector<Tie> ties;
  for (const entt::entity entity : registry.view<Component>()) ties.push_back({entity});
  std::ranges::sort(ties, {}, [](const Tie& tie) { return index_of(tie.entity); });
  for (Tie& tie : ties) {
    const Component& component = registry.get<Component>(tie.entity);
    tie.ends[0] = nodes.node_of(component.a);
    tie.ends[1] = nodes.node_of(component.b);
  }
  return ties;
}

}  // namespace

EntityError blame(const entt::registry& registry, entt::entity entity, const Error& error) {
  const auto* name = registry.try_get<Name>(entity);
  const std::string label =
      name != nullptr ? in_quotes(name->text) : std::to_string(entt::to_integral(entity));
  return {entity, {error.code, "entity " + label + ": " + error.message}};
}

Error no_entity(entt::entity entity) {
  return {ErrorCode::UnknownId, "no entity " + std::to_string(entt::to_integral(entity))};
}

entt::entity parent_of(const entt::registry& registry, entt::entity entity) {
  const auto* parent = registry.try_get<Parent>(entity);
  return parent != nullptr ? parent->entity : entt::null;
}

Hierarchy read_hierarchy(const entt::registry& registry) {
  Hierarchy hierarchy;
  NodeMaker nodes(registry, hierarchy);
  for (const entt::entity entity : physical_entities(registry)) {
    if (nodes.node_of(entity) != no_index) continue;
    hierarchy.orphans.push_back(blame(registry, entity, rootless_error()));
  }
  hierarchy.joints = read_ties<Joint>(registry, nodes);
  std::ranges::stable_partition(hierarchy.joints, [&](const Tie& tie) {
    return registry.get<Joint>(tie.entity).id != JointId::None;
  });
  hierarchy.ignored_pairs = read_ties<IgnoredPair>(registry, nodes);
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

Result<Pose> world_pose(const entt::registry& registry, entt::entity entity,
                        const TransformAccess* /*traits*/) {
  if (!registry.valid(entity)) return no_entity(entity);
  const FloatMode float_mode;
  const std::optional<Frame> frame = FrameFinder(registry).frame_of(entity);
  if (!frame) return blame(registry, entity, rootless_error()).error;
  return frame->pose;
}

}  // namespace plumb::scene
