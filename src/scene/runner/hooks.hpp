#pragma once

// The game's code, and the calls into it. A hook may add or remove any script, its own included, so
// nothing here is freed before `sweep`.

#include <algorithm>
#include <entt/container/dense_map.hpp>
#include <exception>
#include <tuple>

#include "plumb/scene/runner.hpp"
#include "scene/runner/errors.hpp"
#include "scene/text.hpp"

namespace plumb::scene::runner {

enum class UpdateHook : std::uint8_t { Fixed, Frame };

/// The hooks of contacts are in the order of the first four `EventType`s.
using ContactSignals = std::array<entt::sigh<void(ScriptApi&, entt::entity, const Contact&)>, 4>;

struct EntityHooks {
  entt::entity entity = entt::null;  ///< Null once removed.
  std::array<entt::sigh<void(ScriptApi&, float)>, 2> updates{};
  ContactSignals contacts{};
  std::vector<std::unique_ptr<Script>> scripts{};
};

inline constexpr std::array update_names{"on_fixed_update", "on_update"};
inline constexpr std::array update_members{&Script::on_fixed_update, &Script::on_update};
inline constexpr std::array contact_names{"on_collision_enter", "on_collision_exit",
                                          "on_trigger_enter", "on_trigger_exit"};
inline constexpr std::array contact_members{&Script::on_collision_enter, &Script::on_collision_exit,
                                            &Script::on_trigger_enter, &Script::on_trigger_exit};

inline bool is_start(const EntityEvent& each) {
  return each.event.type == EventType::ContactStart || each.event.type == EventType::TriggerEnter;
}

inline auto pair_of(const EntityEvent& each) {
  return std::tuple{each.event.a, each.event.b, each.event.type >= EventType::TriggerEnter};
}

struct HookServices {
  RunnerState* state;
  const entt::registry* registry;
  ErrorQueue* errors;
  std::function<bool()> hand_over;  ///< Comes before each call into the game, and may forbid it.
};

class Hooks : HookServices {
 public:
  explicit Hooks(HookServices services) : HookServices(std::move(services)) {}

  // Those of the whole scene.
  std::array<entt::sigh<void(float)>, 2> updates{};
  std::array<entt::sigh<void(const PhaseInfo&)>, 3> phases{};
  ContactSignals contacts{};

  /// Adds the entity, if it is new.
  EntityHooks& of(entt::entity entity) {
    EntityHooks*& hooks = by_entity_[entity];
    if (hooks == nullptr) {
      hooks = in_turn_.emplace_back(std::make_unique<EntityHooks>()).get();
      hooks->entity = entity;
    }
    return *hooks;
  }

  bool has(entt::entity entity) const { return by_entity_.contains(entity); }
  void remove(entt::entity entity) {
    const auto found = by_entity_.find(entity);
    if (found == by_entity_.end()) return;
    found->second->entity = entt::null;
    by_entity_.erase(found);
  }

  /// Frees the hooks that were removed, and those of destroyed entities. Not inside a hook.
  void sweep() {
    std::erase_if(in_turn_, [&](const std::unique_ptr<EntityHooks>& hooks) {
      if (registry->valid(hooks->entity)) return false;
      remove(hooks->entity);
      return true;
    });
  }

  void call_update(UpdateHook hook, float dt) {
    const auto which = static_cast<std::size_t>(hook);
    const std::size_t count = in_turn_.size();
    for (std::size_t index = 0; index < count; ++index) {
      const EntityHooks& hooks = *in_turn_[index];
      call_entity(hooks, update_names[which], hooks.updates[which], update_members[which], dt);
    }
    if (updates[which].empty()) return;
    call_game(entt::null, update_names[which], [&] { updates[which].publish(dt); });
  }

  void call_phase(Phase phase, const PhaseInfo& info) {
    const auto& signal = phases[static_cast<std::size_t>(phase)];
    if (!signal.empty()) call_game(entt::null, "on_phase", [&] { signal.publish(info); });
  }

  /// Keeps a step's contacts until the frame ends, when the hooks get each pair's net change.
  void queue_contacts(std::span<const EntityEvent> events) {
    for (const EntityEvent& each : events) {
      // The limbs of one ragdoll have nothing to tell it.
      if (each.event.type != EventType::JointBreak && each.a != each.b) queued_.push_back(each);
    }
  }

  void call_contacts(bool reports_brief) {
    std::vector<EntityEvent>& all = queued_;
    const auto is_unheard = [](const auto& signal) { return signal.empty(); };
    if (in_turn_.empty() && std::ranges::all_of(contacts, is_unheard)) all.clear();
    if (!std::ranges::is_sorted(all, {}, pair_of)) std::ranges::stable_sort(all, {}, pair_of);
    // A pair's starts and ends alternate, so its first and last tell the net change.
    for (std::size_t first = 0, last = 0; first < all.size(); first = ++last) {
      while (last + 1 < all.size() && pair_of(all[last + 1]) == pair_of(all[first])) ++last;
      if (is_start(all[first]) == is_start(all[last])) {
        call_both(all[first]);
      } else if (is_start(all[first]) && reports_brief) {
        call_both(all[first]);
        call_both(all[last]);
      }
    }
    all.clear();
  }

 private:
  // `entity` is null for a hook of the whole scene.
  template <class Call>
  void call_game(entt::entity entity, [[maybe_unused]] const char* hook, const Call& call) {
    if ((entity != entt::null && !registry->valid(entity)) || !hand_over()) return;
#ifdef __cpp_exceptions
    try {
      call();
    } catch (const std::exception& exception) {
      errors->report(entity, misuse(std::string(hook) + " threw: " + printable(exception.what())));
    } catch (...) {
      errors->report(entity,
                     misuse(std::string(hook) + " threw: something that is no std::exception"));
    }
#else
    call();
#endif
  }

  template <class Signal, class Member, class... Arguments>
  void call_entity(const EntityHooks& hooks, const char* name, const Signal& signal, Member member,
                   const Arguments&... arguments) {
    const entt::entity entity = hooks.entity;
    ScriptApi api(*state, entity);
    if (entity != entt::null && !signal.empty()) {
      call_game(entity, name, [&] { signal.publish(api, arguments...); });
    }
    const std::size_t count = hooks.scripts.size();
    for (std::size_t index = 0; index < count && hooks.entity != entt::null; ++index) {
      const auto& function = (*hooks.scripts[index]).*member;
      if (function) call_game(entity, name, [&] { function(api, arguments...); });
    }
  }

  void call_both(const EntityEvent& each) {
    const Event& event = each.event;
    const auto which = static_cast<std::size_t>(event.type);
    Contact contact{event.a,     event.b,       event.point,      event.normal,
                    event.speed, event.impulse, event.collider_a, event.collider_b};
    const auto call = [&](entt::entity entity, entt::entity other) {
      if (entity == entt::null) return;
      if (const auto found = by_entity_.find(entity); found != by_entity_.end()) {
        const EntityHooks& hooks = *found->second;
        call_entity(hooks, contact_names[which], hooks.contacts[which], contact_members[which],
                    other, contact);
      }
      if (contacts[which].empty()) return;
      ScriptApi api(*state, entity);
      call_game(entity, contact_names[which],
                [&] { contacts[which].publish(api, other, contact); });
    };
    call(each.a, each.b);
    std::swap(contact.body, contact.other_body);
    std::swap(contact.collider, contact.other_collider);
    contact.normal = Vec3{} - contact.normal;
    call(each.b, each.a);
  }

  std::vector<std::unique_ptr<EntityHooks>> in_turn_;
  entt::dense_map<entt::entity, EntityHooks*> by_entity_;
  std::vector<EntityEvent> queued_;
};

}  // namespace plumb::scene::runner
