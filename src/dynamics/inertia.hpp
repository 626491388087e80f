#pragma once

#include "math/symmetric.hpp"
#include "state/bodies.hpp"

namespace plumb::dynamics {

// What is left of an inverse inertia W when one axis is held is its Schur complement,
// W − w wᵀ / wₖ, with w its column for that axis. Zeroing the row alone would be wrong for a body
// whose own axes are tilted.
template <class N>
PLUMB_INLINE void hold_axis(Symmetric3<N>& tensor, const Vector3<N>& axis, const N& freedom) {
  const Vector3<N> column = tensor * axis;
  const Vector3<N> share = column * (inverse_or_zero(dot(column, axis)) * (N(1.0f) - freedom));
  tensor.diagonal -= scaled(share, column);
  tensor.mixed -= Vector3<N>{share.y * column.z, share.x * column.z, share.x * column.y};
}

/// An inverse inertia along the world's axes, of a body that may turn only about those for which
/// `freedom` is 1.
template <class N>
PLUMB_INLINE Symmetric3<N> with_locks(const Symmetric3<N>& tensor, const Vector3<N>& freedom) {
  Symmetric3<N> held = tensor;
  hold_axis<N>(held, {1.0f, 0.0f, 0.0f}, freedom.x);
  hold_axis<N>(held, {0.0f, 1.0f, 0.0f}, freedom.y);
  hold_axis<N>(held, {0.0f, 0.0f, 1.0f}, freedom.z);
  const Vector3<N> both{freedom.y * freedom.z, freedom.x * freedom.z, freedom.x * freedom.y};
  const auto locked = min_component(freedom) < N(0.5f);
  return {select(locked, scaled(held.diagonal, freedom), tensor.diagonal),
          select(locked, scaled(held.mixed, both), tensor.mixed)};
}

/// Of a body with this rotation, with its locks.
PLUMB_INLINE Sym3 world_inverse_inertia(const BodyMass& mass, const Quat& rotation) {
  return with_locks(rotated<float>({mass.inverse_inertia_diagonal, mass.inverse_inertia_mixed},
                                   to_matrix(rotation)),
                    mass.rotation_freedom);
}

}  // namespace plumb::dynamics
