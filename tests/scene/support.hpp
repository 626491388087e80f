#pragma once

#include <gtest/gtest.h>

#include <entt/entity/registry.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plumb/scene/scene_file.hpp"
#include "support/files.hpp"

namespace plumb::scene {

using plumb::testing::contains;

struct DescribedBody {
  BodyDesc desc{};
  std::vector<ColliderDesc> colliders{};
};

struct Described {
  std::vector<DescribedBody> bodies{};
  std::vector<JointDesc> joints{};
  std::vector<std::pair<BodyId, BodyId>> ignored_pairs{};
  std::vector<std::string> errors{};
};

/// What a runner asks of a backend that simulates nothing.
Described describe(entt::registry& registry, RunnerSettings settings = {});
Described describe(std::string_view scene);

/// A scene that runs on Plumb's engine, with its entities found by name.
class Play {
 public:
  explicit Play(std::string_view scene);

  Play& run(int ticks);
  Play& press(std::string_view name, const CharacterInput& input);
  PhysicsRunner& runner() { return runner_; }
  entt::entity entity(std::string_view name) const;
  Transform& transform(std::string_view name) { return registry_.get<Transform>(entity(name)); }
  CharacterReport report(std::string_view name) const;
  World& world() { return *runner_.world(); }
  BodyId body(std::string_view name) const { return runner_.body_of(entity(name)); }
  JointId joint(std::size_t index) const { return runner_.joint_of(scene_.joints.at(index)); }
  Vec3 position(std::string_view name) const;
  Vec3 velocity(std::string_view name) { return world().velocity(body(name)).value(); }
  /// All so far of this type, as "a/b", or for a broken joint as "a/b/joint".
  std::vector<std::string> events(EventType type) const;

 private:
  entt::registry registry_;
  Scene scene_;
  PhysicsRunner runner_;
  std::vector<EntityEvent> events_;
};

/// Loads the text as "scene.json". Expects a refusal to leave the registry empty, and a scene
/// that loads to start and step without an error.
std::optional<Error> error_of(std::string_view scene);
/// The message, or else "".
std::string refusal_of(std::string_view scene);

/// The names, data and hash of a scene after a few ticks.
std::string fingerprint(std::string_view scene);

/// A scene of these entities.
std::string with_entities(std::string_view entities);

::testing::AssertionResult near(const Vec3& found, const Vec3& wanted, float tolerance = 1e-5f);

}  // namespace plumb::scene
