#pragma once

#include <gtest/gtest.h>

#include <entt/entity/fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plumb/scene/runner.hpp"
#include "support/files.hpp"

namespace plumb::scene {

using plumb::testing::contains;

struct DescribedBody {
  BodyDesc desc{};
  std::vector<ColliderDesc> colliders{};
};

struct Described {
  std::vector<DescribedBody> bodies{};
  std::vector<std::string> errors{};
};

/// What a runner asks of a backend that simulates nothing.
Described describe(entt::registry& registry, RunnerSettings settings = {});
Described describe(std::string_view scene);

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
