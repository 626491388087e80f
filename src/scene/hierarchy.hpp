#pragma once

// Reads the tree of entities out of a registry. The caller sets the floating-point mode.

#include <entt/entity/fwd.hpp>
#include <optional>
#include <vector>

#include "scene/frame.hpp"
#include "scene/joiner.hpp"
#include "scene/translation.hpp"

namespace plumb::scene {

struct EntityError {
  entt::entity entity = entt::null;
  Error error{};
};

/// The error, with the entity's name or else its number in front.
EntityError blame(const entt::registry& registry, entt::entity entity, const Error& error);

Error no_entity(entt::entity entity);

/// An entity with a `Joint` or an `IgnoredPair`, and the nodes that it names.
struct Tie {
  entt::entity entity = entt::null;
  Ends ends{};
};

/// Every entity that has a rigid body, a collider or a character or is named by a tie, and its
/// ancestors.
struct Hierarchy {
  std::vector<Node> nodes{};
  std::vector<entt::entity> entities{};  ///< One for each node.
  std::vector<EntityError> orphans{};    ///< Left out, because their parents lead to no root.
  std::vector<Tie> joints{};             ///< In the order in which to make them.
  std::vector<Tie> ignored_pairs{};
};

/// The order depends on the entities' indices alone, not on when each got its components.
Hierarchy read_hierarchy(const entt::registry& registry);

/// Finds frames in the world from the transforms as they are now.
class FrameFinder {
 public:
  explicit FrameFinder(const entt::registry& registry) : registry_(&registry) {}

  /// That of `entt::null` is the world's. Empty if the parents lead to no root.
  std::optional<Frame> frame_of(entt::entity entity);

 private:
  const entt::registry* registry_;
  std::vector<entt::entity> chain_;
};

/// `entt::null` for a root.
entt::entity parent_of(const entt::registry& registry, entt::entity entity);

}  // namespace plumb::scene
