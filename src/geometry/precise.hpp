#pragma once

// Shapes are cooked in double precision. The `sqrt`, `min`, `max` and `abs` of math/scalar.hpp
// would round to float, and with them `length` and `normalized`.

#include <cmath>

#include "math/rotation.hpp"

namespace plumb {

using Vec3d = Vector3<double>;

template <class To, class From>
Vector3<To> converted(const Vector3<From>& v) {
  return {static_cast<To>(v.x), static_cast<To>(v.y), static_cast<To>(v.z)};
}

inline Vec3d precise(const Position& point) { return {point.x, point.y, point.z}; }
inline Position position_at(const Vec3d& point) { return {point.x, point.y, point.z}; }

inline double precise_length(const Vec3d& v) { return std::sqrt(dot(v, v)); }

/// Zero if `v` is, as the normal is of a sliver that scaling has closed.
inline Vec3d precise_direction(const Vec3d& v) { return v * (1 / (precise_length(v) + 1e-150)); }

/// Axes that are square and of unit length to many more digits than a float has.
inline Matrix3<double> precise_axes(const Quat& rotation) {
  const Quaternion<double> q{rotation.x, rotation.y, rotation.z, rotation.w};
  // One step of Newton's method, since its length is already all but 1.
  const double scale = 1.5 - 0.5 * length_squared(q);
  return to_matrix(Quaternion<double>{q.x * scale, q.y * scale, q.z * scale, q.w * scale});
}

}  // namespace plumb
