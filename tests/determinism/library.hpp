#pragma once

// The scenes on which every build must agree. Each feature of the engine has a part in one.

#include <cstdint>
#include <span>
#include <string_view>

#include "plumb/plumb.hpp"

namespace plumb::testing {

struct LibraryScene {
  std::string_view name;
  WorldSettings settings;
  int ticks;
  void (*build)(World& world);
  /// Makes the game's calls for the world's present tick, and steps it. It keeps no state of its
  /// own, so a world may be swapped for an equal one between any two ticks.
  StepResult (*play)(World& world);
  /// Of `run_scene`. These change with any change to the simulation's results.
  std::uint64_t golden_hash;
};

std::span<const LibraryScene> library_scenes();
/// The name must be one of theirs.
const LibraryScene& library_scene(std::string_view name);

/// The scene's world at tick 0. Only the threads, tasks and instruction set of `how` are used.
World start_scene(const LibraryScene& scene, const WorldSettings& how = {});

/// Plays one tick, and returns a hash of what it reports, of the state that it leaves, and of
/// queries.
std::uint64_t play_tick(const LibraryScene& scene, World& world);

/// Plays the scene to its end, and returns a hash of every tick's.
std::uint64_t run_scene(const LibraryScene& scene, const WorldSettings& how = {});

}  // namespace plumb::testing
