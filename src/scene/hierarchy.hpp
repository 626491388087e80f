#pragma once

// Reads and writes the tree of entities in a registry, whichever components hold it.

#include <entt/entity/registry.hpp>
#include <optional>
#include <span>

#include "plumb/result.hpp"
#include "plumb/scene/traits.hpp"
#include "scene/misuse.hpp"

namespace plumb::scene {

struct EntityError {
  entt::entity entity = entt::null;
  Error error{};
};

/// The error, with the entity's name or else its number in front.
EntityError blame(const entt::registry& registry, entt::entity entity, const Error& error);

Error no_entity(entt::entity entity);
Error rootless_error();

/// `traits` may be null, for Plumb's own components.
const TransformAccess& access_for(const TransformAccess* traits);

inline std::uint32_t index_of(entt::entity entity) { return entt::to_entity(entity); }

/// By index, and once each.
void put_in_order(std::vector<entt::entity>& entities);

/// The storage of Plumb's own `Transform`. It spares the loops over all bodies a search for each.
struct TransformPages {
  std::span<const entt::entity> entities{};
  Transform* const* pages = nullptr;

  /// Null unless the entity still has the place that it was last found in.
  Transform* find(entt::entity entity, std::uint32_t place) const {
    if (place >= entities.size() || entities[place] != entity) return nullptr;
    constexpr std::size_t size = entt::component_traits<Transform>::page_size;
    return &pages[place / size][place % size];
  }
};

class Hierarchy {
 public:
  Hierarchy(entt::registry& registry, const TransformAccess* traits)
      : registry_(&registry),
        access_(&access_for(traits)),
        own_(traits == nullptr ? &registry.storage<Transform>() : nullptr),
        parents_(traits == nullptr ? &registry.storage<Parent>() : nullptr) {}

  const TransformAccess& access() const { return *access_; }
  bool has_own_components() const { return own_ != nullptr; }

  /// Good until a `Transform` is added or removed. Empty with a game's own components.
  TransformPages pages() const {
    if (own_ == nullptr) return {};
    return {{own_->data(), own_->size()}, own_->raw()};
  }
  /// For `TransformPages::find`.
  std::uint32_t place_of(entt::entity entity) const;

  /// Null if it has none. Valid until the next call.
  const Transform* read(entt::entity entity);
  /// Sets `shown` to what a read then gives: a game's own component may round it.
  void write(entt::entity entity, const Pose& pose, Transform& shown);

  entt::entity parent_of(entt::entity entity) const {
    if (parents_ == nullptr) return access_->parent(*registry_, entity);
    return parents_->contains(entity) ? parents_->get(entity).entity : entt::null;
  }

 private:
  entt::registry* registry_;
  const TransformAccess* access_;
  entt::storage_for_t<Transform>* own_;  // Null with a game's own components, as is the next.
  const entt::storage_for_t<Parent>* parents_;
  std::optional<Transform> converted_;
};

}  // namespace plumb::scene
