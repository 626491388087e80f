#include "scene/runner/hooks.hpp"

#include <algorithm>
#include <exception>
#include <string>

#include "scene/runner/state.hpp"
#include "scene/text.hpp"

namespace plumb::scene {
namespace {

constexpr std::array update_names{"on_fixed_update", "on_update"};
constexpr std::array update_members{&Script::on_fixed_update, &Script::on_update};
constexpr std::array contact_names{"on_collision_enter", "on_collision_exit", "on_trigger_enter",
                                   "on_trigger_exit"};
constexpr std::array contact_members{&Script::on_collision_enter, &Script::on_collision_exit,
                                     &Script::on_trigger_enter, &Script::on_trigger_exit};

[[maybe_unused]] void report_throw(RunnerState& state, entt::entity entity, const char* hook,
                                   const char* what) {
  const Error error = misuse(std::string(hook) + " threw: " + printable(what));
  state.errors.push_back(entity == entt::null ? EntityError{entity, error}
                                              : blame(*state.registry, entity, error));
}

// `entity` is null for a hook of the whole scene.
template <class Call>
void call_game(RunnerState& state, entt::entity entity, [[maybe_unused]] const char* hook,
               const Call& call) {
  if (state.is_stopping || (entity != entt::null && !state.registry->valid(entity))) return;
  hand_over(state);
#ifdef __cpp_exceptions
  try {
    call();
  } catch (const std::exception& exception) {
    report_throw(state, entity, hook, exception.what());
  } catch (...) {
    report_throw(state, entity, hook, "something that is no std::exception");
  }
#else
  call();
#endif
}

template <class Signal, class Member, class... Arguments>
void call_entity(RunnerState& state, const EntityHooks& hooks, const char* name,
                 const Signal& signal, Member member, const Arguments&... arguments) {
  const entt::entity entity = hooks.entity;
  ScriptApi api(state, entity);
  if (entity != entt::null && !signal.empty()) {
    call_game(state, entity, name, [&] { signal.publish(api, arguments...); });
  }
  const std::size_t count = hooks.scripts.size();
  for (std::size_t index = 0; index < count && hooks.entity != entt::null; ++index) {
    const auto& function = (*hooks.scripts[index]).*member;
    if (function) call_game(state, entity, name, [&] { function(api, arguments...); });
  }
}

}  // namespace

EntityHooks& Hooks::of(entt::entity entity) {
  EntityHooks*& hooks = by_entity_[entity];
  if (hooks == nullptr) {
    hooks = in_turn_.emplace_back(std::make_unique<EntityHooks>()).get();
    hooks->entity = entity;
  }
  return *hooks;
}

void Hooks::remove(entt::entity entity) {
  const auto found = by_entity_.find(entity);
  if (found == by_entity_.end()) return;
  found->second->entity = entt::null;
  by_entity_.erase(found);
}

void Hooks::sweep(const entt::registry& registry) {
  std::erase_if(in_turn_, [&](const std::unique_ptr<EntityHooks>& hooks) {
    if (registry.valid(hooks->entity)) return false;
    remove(hooks->entity);
    return true;
  });
}

bool Hooks::wants_contacts() const {
  return !in_turn_.empty() ||
         std::ranges::any_of(contacts, [](const auto& signal) { return !signal.empty(); });
}

void Hooks::call_update(RunnerState& state, UpdateHook hook, float dt) {
  const auto which = static_cast<std::size_t>(hook);
  const std::size_t count = in_turn_.size();
  for (std::size_t index = 0; index < count; ++index) {
    const EntityHooks& hooks = *in_turn_[index];
    call_entity(state, hooks, update_names[which], hooks.updates[which], update_members[which], dt);
  }
  if (updates[which].empty()) return;
  call_game(state, entt::null, update_names[which], [&] { updates[which].publish(dt); });
}

void Hooks::call_phase(RunnerState& state, Phase phase, const PhaseInfo& info) {
  const auto& signal = phases[static_cast<std::size_t>(phase)];
  if (!signal.empty()) call_game(state, entt::null, "on_phase", [&] { signal.publish(info); });
}

void Hooks::call_contact(RunnerState& state, EventType type, entt::entity entity,
                         entt::entity other, const Contact& contact) {
  if (entity == entt::null) return;
  const auto which = static_cast<std::size_t>(type);
  if (const auto found = by_entity_.find(entity); found != by_entity_.end()) {
    const EntityHooks& hooks = *found->second;
    call_entity(state, hooks, contact_names[which], hooks.contacts[which], contact_members[which],
                other, contact);
  }
  if (contacts[which].empty()) return;
  ScriptApi api(state, entity);
  call_game(state, entity, contact_names[which],
            [&] { contacts[which].publish(api, other, contact); });
}

}  // namespace plumb::scene
