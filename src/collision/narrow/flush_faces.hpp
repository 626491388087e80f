#pragma once

// Which contacts may be ghosts at a join between dynamic pieces. Asking a body's other contacts is
// too dear for every contact of a heap, so the pair is first judged alone. At a join the rider lies
// on the plane of one of the piece's faces, and is pushed some other way, by that face's rim.

#include "collision/narrow/pair_frame.hpp"

namespace plumb::collision {

PLUMB_INLINE bool is_flat(const ColliderShape& shape) {
  return shape.kind == ShapeKind::Box || shape.kind == ShapeKind::Hull;
}

/// The sides of a pair that may be riding on to the other over a join.
struct Riders {
  bool a = false;
  bool b = false;
};

/// For a contact with this normal and point, in the frame of A's shape. The level rides only on a
/// piece that is known to have neighbours, so the caller says whether A may.
Riders riders_of(const PairFrame& frame, const Vec3& normal, const Vec3& point, bool a_may_ride);

}  // namespace plumb::collision
