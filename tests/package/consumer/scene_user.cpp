#include <entt/entity/registry.hpp>
#include <plumb/scene/runner.hpp>
#include <plumb/scene/scene_file.hpp>
#include <string_view>

/// Calls enough of `plumb::scene` that all of it must link.
bool runs(std::string_view scene_file) {
  entt::registry registry;
  const auto scene = plumb::scene::parse_scene(scene_file, "scene.json", registry);
  if (!scene) return false;
  plumb::scene::PhysicsRunner runner(registry, scene->settings);
  return runner.start() && runner.step();
}
