#include "scene/hierarchy.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "plumb/scene/runner.hpp"
#include "scene/text.hpp"
#include "scene/translation/frame.hpp"
#include "simd/float_mode.hpp"

namespace plumb::scene {

EntityError blame(const entt::registry& registry, entt::entity entity, const Error& error) {
  const auto* name = registry.try_get<Name>(entity);
  const std::string label =
      name != nullptr ? in_quotes(name->text) : std::to_string(entt::to_integral(entity));
  return {entity, {error.code, "entity " + label + ": " + error.message}};
}

Error no_entity(entt::entity entity) {
  return {ErrorCode::UnknownId, "no entity " + std::to_string(entt::to_integral(entity))};
}

Error rootless_error() { return misuse("its parents form a loop, or one of them was destroyed."); }

const TransformAccess& access_for(const TransformAccess* traits) {
  return traits != nullptr ? *traits : *traits_of<DefaultTraits>();
}

void put_in_order(std::vector<entt::entity>& entities) {
  std::ranges::sort(entities, {},
                    [](entt::entity entity) { return std::pair{index_of(entity), entity}; });
  entities.erase(std::ranges::unique(entities).begin(), entities.end());
}

std::uint32_t Hierarchy::place_of(entt::entity entity) const {
  const bool has_one = own_ != nullptr && own_->contains(entity);
  return has_one ? static_cast<std::uint32_t>(own_->index(entity)) : 0;
}

const Transform* Hierarchy::read(entt::entity entity) {
  if (own_ != nullptr) return own_->contains(entity) ? &own_->get(entity) : nullptr;
  converted_ = access_->read(*registry_, entity);
  return converted_ ? &*converted_ : nullptr;
}

void Hierarchy::write(entt::entity entity, const Pose& pose, Transform& shown) {
  if (!registry_->valid(entity)) return;
  access_->write(*registry_, entity, pose);
  const Transform now = *read(entity);
  // A new scale is the game's write, which is still to be found.
  shown = {now.position, now.rotation, own_ != nullptr ? shown.scale : now.scale};
}

Result<Pose> world_pose(const entt::registry& registry, entt::entity entity,
                        const TransformAccess* traits) {
  if (!registry.valid(entity)) return no_entity(entity);
  const FloatMode float_mode;
  const TransformAccess& access = access_for(traits);
  const std::size_t longest_chain = registry.storage<entt::entity>()->size();
  std::vector<Transform> chain;
  for (entt::entity link = entity; link != entt::null; link = access.parent(registry, link)) {
    if (!registry.valid(link) || chain.size() == longest_chain) {
      return blame(registry, entity, rootless_error()).error;
    }
    chain.push_back(access.read(registry, link).value_or(Transform{}));
  }
  Frame frame;
  for (const Transform& link : std::views::reverse(chain)) frame = frame * link;
  return frame.pose;
}

}  // namespace plumb::scene
