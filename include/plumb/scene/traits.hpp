#pragma once

// Lets a game keep its own transform and parent components.

#include <concepts>
#include <entt/entity/registry.hpp>
#include <optional>
#include <vector>

#include "plumb/scene/components.hpp"

namespace plumb::scene {

/// The traits of Plumb's own components, and the model for a game's.
struct DefaultTraits {
  using TransformComponent = Transform;
  using ParentComponent = Parent;

  static Transform read(const Transform& transform) { return transform; }
  /// Relative to the parent. It must leave the scale alone.
  static void write(Transform& transform, const Pose& pose) {
    transform.position = pose.position;
    transform.rotation = pose.rotation;
  }
  /// `entt::null` for a root.
  static entt::entity parent(const Parent& parent) { return parent.entity; }
};

template <class Traits>
concept TransformTraits = requires(typename Traits::TransformComponent& transform,
                                   const typename Traits::ParentComponent& parent) {
  { Traits::read(transform) } -> std::same_as<Transform>;
  Traits::write(transform, Pose{});
  { Traits::parent(parent) } -> std::same_as<entt::entity>;
};

/// Collects the entities whose components are added, patched or removed.
struct ChangeList {
  std::vector<entt::entity> entities{};

  void note(entt::registry& /*registry*/, entt::entity entity) { entities.push_back(entity); }

  template <class Component>
  static void listen(entt::registry& registry, ChangeList& list, bool on) {
    const auto set = [&](auto sink) {
      sink.disconnect(&list);
      if (on) sink.template connect<&ChangeList::note>(list);
    };
    set(registry.on_construct<Component>());
    set(registry.on_update<Component>());
    set(registry.on_destroy<Component>());
  }
};

/// A traits type as functions, so that the runner is compiled once.
struct TransformAccess {
  std::optional<Transform> (*read)(const entt::registry&, entt::entity) = nullptr;
  void (*write)(entt::registry&, entt::entity, const Pose&) = nullptr;
  entt::entity (*parent)(const entt::registry&, entt::entity) = nullptr;
  void (*listen_to_transforms)(entt::registry&, ChangeList&, bool on) = nullptr;
  void (*listen_to_parents)(entt::registry&, ChangeList&, bool on) = nullptr;
};

/// For `RunnerSettings::traits`.
template <TransformTraits Traits>
const TransformAccess* traits_of() {
  using Own = typename Traits::TransformComponent;
  using Above = typename Traits::ParentComponent;
  static constexpr TransformAccess access{
      .read = [](const entt::registry& registry, entt::entity entity) -> std::optional<Transform> {
        const Own* own = registry.try_get<Own>(entity);
        if (own == nullptr) return std::nullopt;
        return Traits::read(*own);
      },
      .write = [](entt::registry& registry, entt::entity entity,
                  const Pose& pose) { Traits::write(registry.get_or_emplace<Own>(entity), pose); },
      .parent = [](const entt::registry& registry, entt::entity entity) -> entt::entity {
        const Above* link = registry.try_get<Above>(entity);
        if (link == nullptr) return entt::null;
        return Traits::parent(*link);
      },
      .listen_to_transforms = &ChangeList::listen<Own>,
      .listen_to_parents = &ChangeList::listen<Above>};
  return &access;
}

}  // namespace plumb::scene
