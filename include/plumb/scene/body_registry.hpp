#pragma once

#include <cstdint>
#include <entt/entity/entity.hpp>
#include <optional>
#include <vector>

#include "plumb/body.hpp"
#include "plumb/result.hpp"

namespace plumb::scene {

struct RunnerState;

/// One collider of one body. That of a body's first collider equals the body's id.
enum class ColliderHandle : std::uint64_t { None = 0 };

/// `index` is what hits and events call `collider`.
constexpr ColliderHandle collider_handle(BodyId body, std::uint32_t index = 0) {
  return ColliderHandle{(std::uint64_t{index} << 32U) | static_cast<std::uint32_t>(body)};
}

struct BodyEntry {
  entt::entity object = entt::null;
  BodyId body = BodyId::None;
  ColliderHandle collider = ColliderHandle::None;  ///< The entity's first.

  friend bool operator==(const BodyEntry&, const BodyEntry&) = default;
};

/// A runner's map between entities and bodies. It is a handle, good for as long as its runner.
class BodyRegistry {
 public:
  explicit BodyRegistry(RunnerState& runner) : runner_(&runner) {}

  /// Gives an entity that has no body one that you made in the world. The entity goes to the body,
  /// and from then on they are as any other pair: the body goes when the entity does.
  Status add(entt::entity object, BodyId body, ColliderHandle collider = ColliderHandle::None);
  /// Also for an entity whose collider joined an ancestor's body.
  std::optional<BodyEntry> get(entt::entity object) const;
  /// The entity that the collider came from.
  std::optional<BodyEntry> get_by_collider_handle(ColliderHandle handle) const;
  /// Forgets the entity's body, which stays in the world and is yours. The entity gets no other
  /// until its components change. Returns whether it had one of its own.
  bool remove(entt::entity object);
  /// By collider handle's body, then index.
  std::vector<BodyEntry> entries() const;
  /// Removes every entry.
  void clear();

 private:
  RunnerState* runner_;
};

}  // namespace plumb::scene
