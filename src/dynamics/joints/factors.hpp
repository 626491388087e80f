#pragma once

#include "math/symmetric.hpp"

namespace plumb::dynamics {

/// A symmetric, positive definite 3 × 3 matrix as L D Lᵀ. An inverse by cofactors would lose all
/// its digits for a thin body on a long arm.
template <class N>
struct Factors3 {
  Vector3<N> inverse_pivots;
  N yx;
  N zx;
  N zy;

  /// Of `matrix` with `more` added to its diagonal.
  PLUMB_INLINE static Factors3 of(const Symmetric3<N>& matrix, N more) {
    const Vector3<N> diagonal = matrix.diagonal + splat(more);
    const N first = inverse_or_zero(diagonal.x);
    const N yx = matrix.mixed.z * first;
    const N zx = matrix.mixed.y * first;
    const N second = inverse_or_zero(diagonal.y - yx * matrix.mixed.z);
    const N rest = matrix.mixed.x - zx * matrix.mixed.z;
    const N zy = rest * second;
    const N third = inverse_or_zero(diagonal.z - (zx * matrix.mixed.y + zy * rest));
    return {{first, second, third}, yx, zx, zy};
  }

  PLUMB_INLINE Vector3<N> solve(const Vector3<N>& b) const {
    const N forward = b.y - yx * b.x;
    const N z = (b.z - (zx * b.x + zy * forward)) * inverse_pivots.z;
    const N y = forward * inverse_pivots.y - zy * z;
    return {b.x * inverse_pivots.x - (yx * y + zx * z), y, z};
  }
};

/// As a share of a matrix's trace, this is more than its rounding errors.
inline constexpr float matrix_noise = 1e-6f;

template <class N>
PLUMB_INLINE N trace(const Symmetric3<N>& matrix) {
  return matrix.diagonal.x + matrix.diagonal.y + matrix.diagonal.z;
}

}  // namespace plumb::dynamics
