// Any text must be refused with a printable message and no change, or else be a scene that runs.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <entt/entity/registry.hpp>
#include <string>

#include "plumb/scene/scene.hpp"

namespace {

void require(bool holds, const std::string& fault) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", fault.c_str());
  std::abort();
}

bool is_control(unsigned char byte) { return byte < ' ' || byte == 0x7F; }

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plumb;
  entt::registry registry;
  Result<scene::Scene> loaded =
      scene::parse_scene(std::string(data, data + size), "fuzz", registry);
  if (!loaded) {
    const std::string& message = loaded.error().message;
    require(std::ranges::none_of(message, is_control), "unprintable: " + message);
    require(registry.storage<entt::entity>().empty(), "a refusal left entities behind");
    return 0;
  }

  scene::RunnerSettings& settings = loaded->settings;
  settings.on_error = [](entt::entity, const Error& error) { require(false, error.message); };
  // Thousands of substeps would only slow the search.
  settings.substep_rate = std::min(settings.substep_rate, 4 * settings.fixed_rate);
  scene::PhysicsRunner runner(registry, settings);
  runner.start().value();
  require(runner.world()->joint_count() == loaded->joints.size(), "a joint was left out");
  for (int tick = 0; tick < 2; ++tick) runner.step().value();
  require(restore_physics(runner.world()->snapshot()).value().state_hash64() ==
              runner.world()->state_hash64(),
          "its snapshot gave another world");
  return 0;
}
