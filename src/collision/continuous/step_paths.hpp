#pragma once

// What the bodies did in a step, worked out after the solve from where they began and ended it.

#include <span>

#include "collision/continuous/moving_shape.hpp"
#include "state/tuning.hpp"

namespace plumb::collision {

/// The sizes by which a body's motion is judged.
struct Girth {
  float thinnest = FLT_MAX;  ///< The least inner radius of its colliders.
  float core_reach = 0;      ///< The greatest.
};

PLUMB_INLINE Girth girth_of(const Tables& tables, Slot body) {
  Girth girth;
  tables.for_each_tracked_collider(body, [&](Slot collider) {
    const ColliderShape& shape = tables.colliders.shape[collider];
    girth = {min(shape.inner_radius, girth.thinnest), max(shape.core_reach, girth.core_reach)};
  });
  return girth;
}

/// The least of a manifold's, if B's centre is at `offset` from A's and neither has turned.
inline float separation_at(const PairManifold& manifold, const Vec3& offset) {
  float least = FLT_MAX;
  for (const ContactPoint& point : manifold.points) least = min(point.separation, least);
  return least + dot(manifold.normal, offset - manifold.offset);
}

/// Whether a body's centre of mass can be there, for all that its contacts with the level tell.
bool is_in_the_open(const Tables& tables, Slot body, const Position& center, float tolerance);

/// How an awake body moved, for its size.
struct Pace {
  Corner corner;
  bool fast = false;  ///< It moved far, or would have if nothing had stopped it.
  /// The solve took it far from the path that speculative contacts were made for.
  bool deflected = false;
  bool swept = false;  ///< It moved far, and may have had the level or a kinematic body in its way.
  bool rewound = false;  ///< With its mechanism.
};

/// Where the bodies that a step moved began it. Their records hold where they ended it.
struct StepPaths {
  const Tables& tables;
  std::span<const BodyPose> starts;  ///< At the slot of each body that moves.
  std::span<const Pace> paces;       ///< At the slot of each that is awake.
  float dt;

  Pose start_of(Slot body) const;
  Travel travel_of(Slot body) const;
  /// These two are measured from `origin`.
  Path path(Slot body, const Position& origin) const;
  MovingShape moving(Slot collider, const Position& origin) const;
  /// All that the collider's box has covered.
  Bounds box_of(Slot collider) const;
  /// Whether the boxes of two colliders met, as seen from either. Bodies that fly together do not.
  bool may_cross(Slot collider, Slot other) const;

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
    return paces[body].corner.fraction > 0 || shift + swing_of(body) * shape.core_reach >
                                                  tuning::sweep_share_of_size * shape.inner_radius;
  }

  /// Of an awake body that began the step with this motion. `swept` is left unset.
  PLUMB_INLINE void find_pace(Slot body, const BodyMotion& before, Pace& pace) const {
    const Girth girth = girth_of(tables, body);
    const Vec3 shift = tables.bodies.pose[body].center - starts[body].center;
    const float farthest = sqrt(max(length_squared(shift), length_squared(before.velocity * dt)));
    const bool fast =
        farthest + swing_of(body) * girth.core_reach > tuning::sweep_share_of_size * girth.thinnest;
    pace = {};
    if (fast) find_fast_pace(body, before, girth, pace);
  }

 private:
  void find_fast_pace(Slot body, const BodyMotion& before, Girth girth, Pace& pace) const;
};

}  // namespace plumb::collision
