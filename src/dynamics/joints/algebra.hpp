#pragma once

// The small matrices and sums that the joints' kernel works with.

#include "dynamics/kernels/motion.hpp"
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

/// As a share of a matrix's trace, this is about its rounding error.
inline constexpr float matrix_noise = 1e-7f;

template <class N>
PLUMB_INLINE N trace(const Symmetric3<N>& matrix) {
  return matrix.diagonal.x + matrix.diagonal.y + matrix.diagonal.z;
}

/// `a` × `b`ᵀ, for two that are parallel.
template <class L>
PLUMB_INLINE Symmetric3<L> outer(const Vector3<L>& a, const Vector3<L>& b) {
  return {scaled(a, b), {a.y * b.z, a.x * b.z, a.x * b.y}};
}

template <class L>
PLUMB_INLINE Matrix3<L> sum_of(const Matrix3<L>& a, const Matrix3<L>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class L>
PLUMB_INLINE Motion<L> operator+(const Motion<L>& a, const Motion<L>& b) {
  return {a.linear + b.linear, a.angular + b.angular};
}

template <class L>
PLUMB_INLINE Motion<L> operator-(const Motion<L>& a, const Motion<L>& b) {
  return {a.linear - b.linear, a.angular - b.angular};
}

template <class L>
PLUMB_INLINE Motion<L> operator*(const Motion<L>& a, const L& factor) {
  return {a.linear * factor, a.angular * factor};
}

template <class L>
PLUMB_INLINE L power(const Motion<L>& impulse, const Motion<L>& velocity) {
  return dot(impulse.linear, velocity.linear) + dot(impulse.angular, velocity.angular);
}

template <class L>
PLUMB_INLINE typename L::Mask no_lane() {
  return L(0.0f) > L(0.0f);
}

/// `flushed`, and 0 if it is not a number under `most`. So not even absurd input leaves NaN behind.
template <class L>
PLUMB_INLINE L sound(const L& value, float most) {
  return select(abs(value) < L(most), flushed(value), L(0.0f));
}

template <class L>
PLUMB_INLINE Vector3<L> sound(const Vector3<L>& v, float most) {
  return {sound(v.x, most), sound(v.y, most), sound(v.z, most)};
}

template <class L>
PLUMB_INLINE Motion<L> sound(const Motion<L>& velocity) {
  return {sound(velocity.linear, 1e12f), sound(velocity.angular, 1e12f)};
}

}  // namespace plumb::dynamics
