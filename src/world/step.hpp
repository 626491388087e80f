#pragma once

#include <memory>

#include "base/buffer.hpp"
#include "plumb/events.hpp"

namespace plumb {

struct StepScratch;
struct WorldParts;

/// What the caller can read of the last step. A restore lists the bodies that it moved here too.
struct LastStep {
  Buffer<BodyId> moved_ids;
  Buffer<Pose> moved_poses;
  std::uint32_t contact_count = 0;

  void add_moved(BodyId id, const Pose& pose) {
    moved_ids.push_back(id);
    moved_poses.push_back(pose);
  }

  /// For when it no longer describes the world.
  void forget() {
    moved_ids.clear();
    moved_poses.clear();
    contact_count = 0;
  }
};

/// Keeps the memory that steps work in, so that a steady step allocates nothing.
class Stepper {
 public:
  Stepper();
  ~Stepper();

  /// Advances the world by `dt`, which must be valid.
  StepResult step(WorldParts& world, float dt);

 private:
  std::unique_ptr<StepScratch> scratch_;
};

}  // namespace plumb
