#pragma once

// A turn is an axis times an angle.

#include "math/rotation.hpp"

namespace plumb {

/// The short way round.
inline Vec3 turn_between(const Quat& from, const Quat& to) {
  const Quat turn = to * conjugate(from);
  const float sine = length(vector_part(turn));
  if (sine < 1e-15f) return {};
  const auto angle = static_cast<float>(2 * atan2(sine, abs(turn.w)));
  return vector_part(turn) * ((turn.w < 0 ? -angle : angle) / sine);
}

/// `rotation`, and then this fraction of `turn`.
inline Quat turned(const Quat& rotation, const Vec3& turn, float fraction) {
  const float angle = length(turn) * fraction;
  return angle > 0 ? normalized(rotation_about(turn, angle) * rotation) : rotation;
}

}  // namespace plumb
