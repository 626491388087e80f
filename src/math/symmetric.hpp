#pragma once

#include "math/rotation.hpp"

namespace plumb {

/// A symmetric 3 × 3 matrix: an inertia tensor, or its inverse.
template <class N>
struct Symmetric3 {
  Vector3<N> diagonal;  ///< xx, yy, zz.
  Vector3<N> mixed;     ///< yz, xz, xy: each leaves out the axis that it is named after.
};

using Sym3 = Symmetric3<float>;

template <class N>
PLUMB_INLINE Vector3<N> operator*(const Symmetric3<N>& m, const Vector3<N>& v) {
  return {m.diagonal.x * v.x + m.mixed.z * v.y + m.mixed.y * v.z,
          m.mixed.z * v.x + m.diagonal.y * v.y + m.mixed.x * v.z,
          m.mixed.y * v.x + m.mixed.x * v.y + m.diagonal.z * v.z};
}

template <class N>
PLUMB_INLINE Symmetric3<N> operator*(const Symmetric3<N>& m,
                                     const std::type_identity_t<N>& factor) {
  return {m.diagonal * factor, m.mixed * factor};
}

template <class N>
PLUMB_INLINE Symmetric3<N> operator+(const Symmetric3<N>& a, const Symmetric3<N>& b) {
  return {a.diagonal + b.diagonal, a.mixed + b.mixed};
}

/// R m Rᵀ: the same tensor, seen from outside the frame that `rotation` turns.
template <class N>
PLUMB_INLINE Symmetric3<N> rotated(const Symmetric3<N>& m, const Matrix3<N>& rotation) {
  const Matrix3<N> rows = transposed(rotation);
  const Vector3<N> mx = m * rows.x;
  const Vector3<N> my = m * rows.y;
  const Vector3<N> mz = m * rows.z;
  return {{dot(rows.x, mx), dot(rows.y, my), dot(rows.z, mz)},
          {dot(rows.y, mz), dot(rows.x, mz), dot(rows.x, my)}};
}

}  // namespace plumb
