#pragma once

#include <cstdio>
#include <functional>
#include <utility>

#include "scene/hierarchy.hpp"

namespace plumb::scene::runner {

/// Errors wait here, since `on_error` is the game's code and must not see a half-made world.
class ErrorQueue {
 public:
  explicit ErrorQueue(const entt::registry& registry) : registry_(&registry) {}

  /// `entity` is null for an error of the whole scene.
  void report(entt::entity entity, const Error& error) {
    errors_.push_back(entity == entt::null ? EntityError{entity, error}
                                           : blame(*registry_, entity, error));
  }
  /// `last` keeps a hash of the message, so that a lasting error is not reported on every frame.
  void report_once(entt::entity entity, const Error& error, std::size_t& last) {
    const std::size_t hash = std::hash<std::string>{}(error.message) | 1U;
    if (std::exchange(last, hash) != hash) report(entity, error);
  }
  bool empty() const { return errors_.empty(); }
  void deliver(const std::function<void(entt::entity, const Error&)>& on_error) {
    for (const EntityError& each : std::exchange(errors_, {})) {
      if (on_error) on_error(each.entity, each.error);
      if (!on_error) std::fprintf(stderr, "plumb: %s\n", each.error.message.c_str());
    }
  }

 private:
  const entt::registry* registry_;
  std::vector<EntityError> errors_;
};

}  // namespace plumb::scene::runner
