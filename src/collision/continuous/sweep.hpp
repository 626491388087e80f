#pragma once

// The safety net after the solve. A body that moved far for its size is taken along its path, and
// stopped where that would have led deep into something. It keeps its velocity, so the next step's
// contact deals with the hit.

#include <optional>

#include "collision/broad/broad_phase.hpp"
#include "collision/continuous/step_paths.hpp"

namespace plumb::collision {

/// One for each worker.
struct alignas(cache_line) SweepScratch {
  /// A plane that one of the body's colliders must end above.
  struct Barrier {
    Slot collider;
    Plane plane;
  };

  /// With room for all but the longest paths, so that the first sweep of a game allocates nothing.
  SweepScratch() {
    neighbours.reserve(64);
    barriers.reserve(16);
  }

  Buffer<Slot> neighbours;
  Buffer<Barrier> barriers;
};

struct SweptEnd {
  Pose center;
  Vec3 velocity;
};

/// Whether a collider of an awake dynamic body has moved far, and may have had something in its
/// way.
PLUMB_INLINE bool needs_sweep(const StepPaths& paths, const BroadPhase& broad_phase, Slot body,
                              Slot collider) {
  const Colliders& colliders = paths.tables.colliders;
  const ColliderShape& shape = colliders.shape[collider];
  if (!paths.outran(shape, body)) return false;
  if (paths.tables.bodies.info[body].ccd || broad_phase.has_kinematic()) return true;
  // Most are far from the level, as the broad phase has found already.
  const Vec3 way_back = paths.starts[body].center - paths.tables.bodies.pose[body].center;
  const BoxLanes path = padded(swept(BoxLanes::tight(colliders.bounds[collider]), way_back),
                               paths.swing_of(body) * shape.core_reach);
  return colliders.pair_list[collider].fixed_count > 0 ||
         !contains(BoxLanes::paired(colliders.proxy[collider]), path);
}

/// Where a dynamic body must end the step instead, if anywhere. It reads no result of another
/// sweep, so their order does not matter.
std::optional<SweptEnd> sweep_body(const StepPaths& paths, const BroadPhase& broad_phase, Slot body,
                                   SweepScratch& scratch);

}  // namespace plumb::collision
