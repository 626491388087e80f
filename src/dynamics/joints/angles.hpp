#pragma once

// How one frame of a joint is turned against the other. The x axis is the joint's.

#include "math/rotation.hpp"

namespace plumb::dynamics {

/// Twice the arctangent of `rise / run`, from −π to π. `run` must not be negative.
template <class N>
N double_angle(N rise, N run) {
  const N size = abs(rise);
  const N slope = min(size, run) / max(max(size, run), N(1e-20f));
  // Halving the angle brings its tangent under 0.42, where eight terms of the series are exact.
  const N t = slope / (N(1.0f) + sqrt(N(1.0f) + slope * slope));
  N series(0.0f);
  for (int power = 15; power > 0; power -= 2) {
    series = N(1 / static_cast<float>(power)) - series * (t * t);
  }
  const N flat = N(4.0f) * t * series;
  const N angle = select(size > run, N(pi) - flat, flat);
  return select(rise < N(0.0f), -angle, angle);
}

/// Of q and −q, which are the same rotation, the one that goes the short way round.
template <class N>
PLUMB_INLINE Quaternion<N> shortest(const Quaternion<N>& q) {
  const N sign = select(q.w < N(0.0f), N(-1.0f), N(1.0f));
  return {q.x * sign, q.y * sign, q.z * sign, q.w * sign};
}

/// `angle` plus the whole turns that bring it closest to `near`.
template <class N>
PLUMB_INLINE N nearest_turn(N angle, N near) {
  // A float of this size has no fraction, so adding it rounds.
  const N whole(0x1.8p23f);
  return angle + (((near - angle) * N(0.5f / pi) + whole) - whole) * N(2 * pi);
}

/// A rotation as a twist about x, followed by a swing about an axis at right angles to x.
template <class N>
struct SwingTwist {
  Vector3<N> swing;  ///< Its axis times the sine of half its angle.
  N swing_cosine;    ///< Of half its angle.
  N twist;           ///< From −π to π.

  PLUMB_INLINE explicit SwingTwist(const Quaternion<N>& rotation) {
    const Quaternion<N> q = shortest(rotation);
    // After a swing of half a turn any twist will do, and this picks none.
    const N w = max(q.w, N(1e-10f));
    swing_cosine = sqrt(q.x * q.x + w * w);
    swing =
        Vector3<N>{N(0.0f), w * q.y - q.x * q.z, w * q.z + q.x * q.y} * (N(1.0f) / swing_cosine);
    twist = double_angle(q.x, w);
  }

  PLUMB_INLINE N swing_angle() const { return double_angle(length(swing), swing_cosine); }

  /// Its product with a spin, in the first frame, is the rate of the twist.
  PLUMB_INLINE Vector3<N> twist_gradient() const {
    // The true one grows without bound as the swing nears half a turn.
    const N scale = N(1.0f) / max(swing_cosine, N(0.1f));
    return {N(1.0f), swing.z * scale, -swing.y * scale};
  }
};

}  // namespace plumb::dynamics
