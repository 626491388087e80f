#pragma once

#include <memory>
#include <vector>

#include "base/team.hpp"
#include "collision/continuous/sweep.hpp"
#include "collision/narrow/narrow_phase.hpp"
#include "dynamics/solver/coloring.hpp"
#include "dynamics/solver/solver.hpp"
#include "kinds/characters/kind.hpp"
#include "plumb/world.hpp"
#include "world/events/event_report.hpp"
#include "world/events/trigger_report.hpp"
#include "world/rollback/checkpoint_store.hpp"
#include "world/state.hpp"
#include "world/state_hash.hpp"

namespace plumb {

struct BodyPlace {
  BodyId id = BodyId::None;
  Pose pose{};

  friend bool operator==(const BodyPlace&, const BodyPlace&) = default;
};

struct BodyFlags {
  bool outgrown = false;  ///< A collider has left its fat box.
  bool fast = false;      ///< One has moved far enough to need the sweep.
};

struct SweptBody {
  std::uint32_t index;  ///< Among the awake bodies.
  bool stopped;
  collision::SweptEnd end;
};

/// Memory that steps and calls work in. Nothing in it outlives them, but for a step's results.
struct Scratch {
  Buffer<Slot> awake_bodies;  ///< Dynamic ones, then kinematic ones, and at last characters.
  Buffer<Slot> awake_kinematic;
  Buffer<Slot> solved_pairs;
  Buffer<Slot> flood;
  Buffer<Slot> neighbours;
  Buffer<collision::Travel> travel;  ///< By body slot.
  Buffer<BodyPose> starts;           ///< Likewise.
  Buffer<BodyFlags> flags;           ///< For each awake body.
  Buffer<SweptBody> fast_bodies;
  std::vector<collision::SweepScratch> sweeps;
  Buffer<dynamics::KeyedPair> keyed_pairs;
  collision::NarrowPhase narrow_phase;
  dynamics::Islands islands;
  dynamics::Solver solver;
  EventReport events;
  TriggerReport triggers;
  CharacterStep characters;
  Buffer<BodyId> moved_ids;
  Buffer<Pose> moved_poses;
  Buffer<std::uint32_t> restored_pages;
  Buffer<BodyPlace> places_before;

  /// For when the last step's results no longer describe the world.
  void forget_step() {
    solved_pairs.clear();
    moved_ids.clear();
    moved_poses.clear();
  }
};

struct World::Parts {
  explicit Parts(const WorldSettings& settings);

  State state;
  Scratch scratch;
  StateHasher hasher;
  std::shared_ptr<CheckpointStore> checkpoints = std::make_shared<CheckpointStore>();
  Simd simd;
  StageObserver* observer;
  std::unique_ptr<TaskSystem> own_threads;
  Team team;
};

/// The way in for the library's own parts and tests.
struct WorldInternals {
  using Parts = World::Parts;

  static Parts& of(World& world) { return *world.parts_; }
  static const Parts& of(const World& world) { return *world.parts_; }
};

using WorldParts = WorldInternals::Parts;

}  // namespace plumb
