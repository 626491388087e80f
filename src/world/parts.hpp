#pragma once

#include <memory>

#include "base/team.hpp"
#include "plumb/world.hpp"
#include "world/bodies/waking.hpp"
#include "world/rollback/checkpoint_store.hpp"
#include "world/state.hpp"
#include "world/state_hash.hpp"
#include "world/step.hpp"

namespace plumb {

/// What is behind a `World`. Only `state` bears on a result. Each other part keeps its own scratch.
struct WorldParts {
  explicit WorldParts(const WorldSettings& settings);

  State state;
  Kinds kinds;
  Stepper stepper;
  LastStep last_step;
  WakeScratch waking;
  StateHasher hasher;
  std::shared_ptr<CheckpointStore> checkpoints = std::make_shared<CheckpointStore>();
  Simd simd;
  StageObserver* observer;
  std::unique_ptr<TaskSystem> own_threads;
  Team team;
};

struct World::Parts : WorldParts {
  using WorldParts::WorldParts;
};

/// The way in for the library's own parts and tests.
struct WorldInternals {
  static WorldParts& of(World& world) { return *world.parts_; }
  static const WorldParts& of(const World& world) { return *world.parts_; }
};

}  // namespace plumb
