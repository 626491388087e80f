#pragma once

// Shapes are cooked in double precision. The `sqrt`, `min`, `max` and `abs` of math/scalar.hpp
// would round to float, and with them `length` and `normalized`.

#include <cmath>

#include "math/vector.hpp"

namespace plumb {

using Vec3d = Vector3<double>;

template <class To, class From>
Vector3<To> converted(const Vector3<From>& v) {
  return {static_cast<To>(v.x), static_cast<To>(v.y), static_cast<To>(v.z)};
}

inline double precise_length(const Vec3d& v) { return std::sqrt(dot(v, v)); }

/// `v` must not be zero.
inline Vec3d precise_direction(const Vec3d& v) { return v * (1 / precise_length(v)); }

}  // namespace plumb
