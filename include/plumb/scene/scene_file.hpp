#pragma once

#include <entt/entity/fwd.hpp>
#include <filesystem>
#include <string_view>
#include <vector>

#include "plumb/result.hpp"
#include "plumb/scene/runner.hpp"

namespace plumb::scene {

struct Scene {
  RunnerSettings settings{};
  /// In the file's order, so each parent comes before its children.
  std::vector<entt::entity> entities{};
  /// Further entities, in the file's order: one for each `Joint`, and one for each `IgnoredPair`.
  std::vector<entt::entity> joints{};
  std::vector<entt::entity> ignored_pairs{};
};

/// Adds the entities of a scene file to the registry. Every body and joint is checked by the rules
/// of Plumb's engine first, so a scene that loads also starts without errors. Its hulls and meshes
/// are cooked now, and a runner of this registry takes them as they are.
///
/// An error gives the file, the line and column, the path inside the file and the likely fix. It
/// is safe to print, and the registry is unchanged.
Result<Scene> load_scene(const std::filesystem::path& file, entt::registry& registry);

/// The same for a file that is already in memory. Messages call it `name`.
Result<Scene> parse_scene(std::string_view bytes, std::string_view name, entt::registry& registry);

}  // namespace plumb::scene
