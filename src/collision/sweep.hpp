#pragma once

// The safety net after the solve. A body that moved far for its size is taken along its path, and
// stopped where that would have led deep into something. It keeps its velocity, so the next step's
// contact deals with the hit.

#include <optional>
#include <span>

#include "collision/broad_phase.hpp"
#include "state/tuning.hpp"

namespace plumb {

/// Where the bodies that a step moved began it. Their records hold where they ended it.
struct StepPaths {
  const Tables& tables;
  std::span<const BodyPose> starts;  ///< At each awake body's slot.
  float dt;

  /// A body that is not awake has not moved.
  Pose start_of(Slot body) const;
  Travel travel_of(Slot body) const;
  /// Measured from `origin`.
  MovingShape moving(Slot collider, const Vec3& origin) const;
  /// All that the collider's box has covered.
  Bounds box_of(Slot collider) const;

  /// Whether a collider of an awake body may have passed through something.
  PLUMB_INLINE bool outran(const ColliderShape& shape, Slot body) const {
    const float shift = length(tables.bodies.pose[body].center - starts[body].center);
    const float turn = length(tables.bodies.motion[body].angular_velocity) * dt;
    return shift + turn * shape.core_reach > tuning::sweep_share_of_size * shape.inner_radius;
  }
};

/// Where the centre of a dynamic body must end the step instead, if anywhere. It reads no result
/// of another sweep, so their order does not matter.
std::optional<Pose> sweep_body(const StepPaths& paths, const BroadPhase& broad_phase, Slot body,
                               Buffer<Slot>& scratch);

}  // namespace plumb
