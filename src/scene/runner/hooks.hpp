#pragma once

// The game's code, and the calls into it. A hook may add or remove any script, its own included, so
// nothing here is freed before `sweep`.

#include <array>
#include <entt/container/dense_map.hpp>
#include <memory>
#include <vector>

#include "plumb/scene/runner.hpp"

namespace plumb::scene {

enum class UpdateHook : std::uint8_t { Fixed, Frame };

/// The hooks of contacts are in the order of the first four `EventType`s.
using ContactSignals = std::array<entt::sigh<void(ScriptApi&, entt::entity, const Contact&)>, 4>;

struct EntityHooks {
  entt::entity entity = entt::null;  ///< Null once removed.
  std::array<entt::sigh<void(ScriptApi&, float)>, 2> updates{};
  ContactSignals contacts{};
  std::vector<std::unique_ptr<Script>> scripts{};
};

class Hooks {
 public:
  std::array<entt::sigh<void(float)>, 2> updates{};
  std::array<entt::sigh<void(const PhaseInfo&)>, 3> phases{};
  ContactSignals contacts{};

  /// Adds the entity, if it is new.
  EntityHooks& of(entt::entity entity);
  bool has(entt::entity entity) const { return by_entity_.contains(entity); }
  void remove(entt::entity entity);
  /// Frees the hooks that were removed, and those of destroyed entities. Not inside a hook.
  void sweep(const entt::registry& registry);

  bool wants_contacts() const;

  void call_update(RunnerState& state, UpdateHook hook, float dt);
  void call_phase(RunnerState& state, Phase phase, const PhaseInfo& info);
  void call_contact(RunnerState& state, EventType type, entt::entity entity, entt::entity other,
                    const Contact& contact);

 private:
  std::vector<std::unique_ptr<EntityHooks>> in_turn_;
  entt::dense_map<entt::entity, EntityHooks*> by_entity_;
};

}  // namespace plumb::scene
