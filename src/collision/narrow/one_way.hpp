#pragma once

#include "math/rotation.hpp"
#include "state/bodies.hpp"
#include "state/tuning.hpp"

namespace plumb::collision {

/// Whether a body with this rotation may push along the unit vector `outwards`. Any may but a
/// one-way one, which pushes only from its top.
PLUMB_INLINE bool may_push(const BodyInfo& body, const Quat& rotation, const Vec3& outwards) {
  return !body.one_way || dot(to_matrix(rotation).y, outwards) > tuning::one_way_cosine;
}

}  // namespace plumb::collision
