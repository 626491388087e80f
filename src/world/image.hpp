#pragma once

// A world's canonical state and nothing else: no slots, no links, no trees. Whatever is built from
// an image goes on exactly as the world that it was taken from.

#include <vector>

#include "world/bodies/body_plan.hpp"
#include "world/joints/joint_image.hpp"
#include "world/state.hpp"

namespace plumb {

struct BodyImage {
  BodyPlan plan;  ///< With its present pose and velocities.
  BodyStatus status;
  float rest_time = 0;
  BodyLoad load;  ///< Zero unless the status says that it is loaded.
  Pose target;    ///< The identity unless it is steering to one.
  /// Only in a snapshot, where it stands for the plan's unless that follows from the parts.
  std::optional<BodyPlan::Part> next_part{};
};

/// A live pair. What its point count leaves unused has its default value.
struct ContactImage {
  PairKey key;
  bool touching = false;
  std::uint8_t point_count = 0;
  std::uint8_t color = 0;
  std::uint32_t feature_cache = 0;
  PairManifold manifold;  ///< Its `reach_b` is derived.
  PairResponse response;  ///< Its materials and radii are derived.
  Vec3 rolling_torque;
  std::uint8_t effort = 0;
};

struct WorldImage {
  Globals globals;
  std::vector<BodyImage> bodies;
  std::vector<ContactImage> contacts;
  std::vector<BodyPairKey> unreported_ends;
  JointsImage joints;
  std::vector<BodyPairKey> ignored_pairs;
  std::vector<BodyPairKey> trigger_overlaps;
  Kinds::Images kinds;
};

/// Each list is in the order of its keys.
WorldImage capture_image(const State& state);

/// The image must be valid. Its lists may be in any order.
State build_state(const WorldImage& image);

}  // namespace plumb
