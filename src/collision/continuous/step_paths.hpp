#pragma once

#include <span>

#include "collision/continuous/moving_shape.hpp"
#include "state/tuning.hpp"

namespace plumb::collision {

/// Where the bodies that a step moved began it. Their records hold where they ended it.
struct StepPaths {
  const Tables& tables;
  std::span<const BodyPose> starts;  ///< At the slot of each body that moves.
  float dt;

  Pose start_of(Slot body) const;
  Travel travel_of(Slot body) const;
  /// Measured from `origin`.
  MovingShape moving(Slot collider, const Position& origin) const;
  /// All that the collider's box has covered.
  Bounds box_of(Slot collider) const;

  /// How far its turn can have carried a point 1 m from the centre of an awake dynamic body, whose
  /// quaternion never jumps to its opposite.
  PLUMB_INLINE float swing_of(Slot body) const {
    const Quat& from = starts[body].rotation;
    const Quat& to = tables.bodies.pose[body].rotation;
    return 2 *
           sqrt(length_squared(Quat{to.x - from.x, to.y - from.y, to.z - from.z, to.w - from.w}));
  }

  /// Whether a collider of an awake dynamic body may have passed through something.
  PLUMB_INLINE bool outran(const ColliderShape& shape, Slot body) const {
    const float shift = length(tables.bodies.pose[body].center - starts[body].center);
    return shift + swing_of(body) * shape.core_reach >
           tuning::sweep_share_of_size * shape.inner_radius;
  }
};

}  // namespace plumb::collision
