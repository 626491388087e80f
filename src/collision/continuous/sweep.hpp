#pragma once

// The sweep checks, after the solve, that nothing has tunnelled. Speculative contacts know only the
// velocities from before the solve, and the solve itself can throw a body through a wall.
//
// A body that moved far for its size is taken along its path, to its first time of impact. Two
// rules keep this from finding a hit where a body only slides or rolls:
// - The shape that is swept is eroded. A graze or the next tile of a floor does not reach it.
// - What the body touched at the start would stop it at time 0, for good. It goes the whole way
//   instead, and is then moved back over the plane of that contact.
//
// A sweep changes nothing. It tells of a contact that the solver lacked, with which the step can be
// solved again. It also tells where the body must stop if that is not done. The body then keeps its
// velocity, so the next step's contact deals with the hit.

#include <optional>
#include <utility>

#include "collision/continuous/crossings.hpp"

namespace plumb::collision {

/// One for each worker.
struct alignas(cache_line) SweepScratch {
  /// A plane that one of the body's colliders must end above.
  struct Barrier {
    Slot collider;
    Plane plane;
    float fraction;  ///< When it went deep behind it.
  };

  /// With room for all but the longest paths, so that the first sweep of a game allocates nothing.
  SweepScratch() {
    colliders.reserve(64);
    neighbours.reserve(64);
    barriers.reserve(16);
  }

  Buffer<Slot> colliders;
  Buffer<Slot> neighbours;
  Buffer<Barrier> barriers;
};

/// Two colliders that met with no contact, and what their bodies had done by then.
struct MissedContact {
  Slot colliders[2] = {no_slot, no_slot};
  Travel travels[2];
};

/// Takes a body back to a fraction of its path, and then along with what it hit.
struct Rewind {
  float fraction = 0;
  Vec3 carry;
  BodyId body = BodyId::None;

  /// The earliest comes first.
  std::pair<float, BodyId> rank() const { return {fraction, body}; }
};

inline Vec3 along_free_axes(const BodyMass& mass, const Vec3& shift) {
  const Vec3& free = mass.inverse_mass;
  return {free.x > 0 ? shift.x : 0, free.y > 0 ? shift.y : 0, free.z > 0 ? shift.z : 0};
}

struct SweptBody {
  Slot body = no_slot;
  MissedContact missed;  ///< Its colliders are `no_slot` if another solve would not help.
  bool stops = false;
  // Where a body with no joints must end the step.
  Pose center;
  Vec3 velocity;
  /// For a body with joints, which cannot be moved alone.
  Rewind rewind;
};

/// Whether a collider of an awake dynamic body has moved far, and may have had something in its
/// way that is not dynamic.
PLUMB_INLINE bool needs_sweep(const StepPaths& paths, Slot body, Slot collider) {
  const Colliders& colliders = paths.tables.colliders;
  const ColliderShape& shape = colliders.shape[collider];
  if (!paths.outran(shape, body)) return false;
  if (colliders.pair_list[collider].fixed_count > 0 || paths.paces[body].corner.fraction > 0) {
    return true;
  }
  if (colliders.proxy[collider].is_envelope()) return true;
  // Most are far from the level, as the broad phase has found already.
  const Vec3 way_back = paths.starts[body].center - paths.tables.bodies.pose[body].center;
  const BoxLanes path = swept(BoxLanes::tight(colliders.bounds[collider]), way_back,
                              paths.swing_of(body) * shape.core_reach);
  return !contains(BoxLanes::paired(colliders.proxy[collider]), path);
}

/// Sweeps an awake dynamic body against the level, against the kinematic bodies that it has live
/// pairs with, and through its crossings. It reads no result of another sweep, so their order does
/// not matter.
SweptBody sweep_body(const StepPaths& paths, const BroadPhase& broad_phase, Slot body,
                     std::span<const Crossing> crossings, SweepScratch& scratch);

}  // namespace plumb::collision
