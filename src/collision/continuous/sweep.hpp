#pragma once

// The sweep is the safety net against tunnelling, after the solve. Speculative contacts know only
// the velocities from before the solve, and the solve itself can throw a body through a wall.
//
// A body that moved far for its size is taken along its path, and stopped at its first time of
// impact. It keeps its velocity, so the next step's contact deals with the hit. Two rules keep this
// from stopping a body that only slides or rolls:
// - The shape that is swept is eroded. A graze or the next tile of a floor does not reach it.
// - What the body touched at the start would stop it at time 0, for good. It goes the whole way
//   instead, and is then moved back over the plane of that contact.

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
  const BoxLanes path = swept(BoxLanes::tight(colliders.bounds[collider]), way_back,
                              paths.swing_of(body) * shape.core_reach);
  return colliders.pair_list[collider].fixed_count > 0 ||
         !contains(BoxLanes::paired(colliders.proxy[collider]), path);
}

/// Where a dynamic body must end the step instead, if anywhere. It reads no result of another
/// sweep, so their order does not matter.
std::optional<SweptEnd> sweep_body(const StepPaths& paths, const BroadPhase& broad_phase, Slot body,
                                   SweepScratch& scratch);

}  // namespace plumb::collision
