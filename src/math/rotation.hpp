#pragma once

#include "math/vector.hpp"

namespace plumb {

template <class N>
PLUMB_INLINE Vector3<N> vector_part(const Quaternion<N>& q) {
  return {q.x, q.y, q.z};
}

template <class N>
PLUMB_INLINE Quaternion<N> conjugate(const Quaternion<N>& q) {
  return {-q.x, -q.y, -q.z, q.w};
}

/// `b`, then `a`. Grouped so that a rotation times its own conjugate has no vector part at all.
template <class N>
PLUMB_INLINE Quaternion<N> operator*(const Quaternion<N>& a, const Quaternion<N>& b) {
  const Vector3<N> u = vector_part(a);
  const Vector3<N> v = vector_part(b);
  const Vector3<N> part = (v * a.w + u * b.w) + cross(u, v);
  return {part.x, part.y, part.z, a.w * b.w - dot(u, v)};
}

template <class N>
PLUMB_INLINE N length_squared(const Quaternion<N>& q) {
  return length_squared(vector_part(q)) + q.w * q.w;
}

template <class N>
PLUMB_INLINE Quaternion<N> normalized(const Quaternion<N>& q) {
  const N factor = N(1.0f) / sqrt(length_squared(q));
  return {q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

/// `rotate(q, v) - v`, without the cancellation.
template <class N>
PLUMB_INLINE Vector3<N> rotation_shift(const Quaternion<N>& q, const Vector3<N>& v) {
  const Vector3<N> u = vector_part(q);
  const Vector3<N> half = cross(u, cross(u, v) + v * q.w);
  return half + half;
}

template <class N>
PLUMB_INLINE Vector3<N> rotate(const Quaternion<N>& q, const Vector3<N>& v) {
  return v + rotation_shift(q, v);
}

template <class N>
PLUMB_INLINE Vector3<N> unrotate(const Quaternion<N>& q, const Vector3<N>& v) {
  return rotate(conjugate(q), v);
}

/// By columns: of a rotation, the three turned axes.
template <class N>
struct Matrix3 {
  Vector3<N> x;
  Vector3<N> y;
  Vector3<N> z;
};

using Mat3 = Matrix3<float>;

template <class N>
PLUMB_INLINE Matrix3<N> to_matrix(const Quaternion<N>& q) {
  const N one(1.0f);
  const Vector3<N> twice = vector_part(q) + vector_part(q);
  const N xx = q.x * twice.x, yy = q.y * twice.y, zz = q.z * twice.z;
  const N xy = q.x * twice.y, xz = q.x * twice.z, yz = q.y * twice.z;
  const N wx = q.w * twice.x, wy = q.w * twice.y, wz = q.w * twice.z;
  return {{one - (yy + zz), xy + wz, xz - wy},
          {xy - wz, one - (xx + zz), yz + wx},
          {xz + wy, yz - wx, one - (xx + yy)}};
}

template <class N>
PLUMB_INLINE Vector3<N> operator*(const Matrix3<N>& m, const Vector3<N>& v) {
  return m.x * v.x + m.y * v.y + m.z * v.z;
}

template <class N>
PLUMB_INLINE Vector3<N> transposed_times(const Matrix3<N>& m, const Vector3<N>& v) {
  return {dot(m.x, v), dot(m.y, v), dot(m.z, v)};
}

template <class N>
PLUMB_INLINE Matrix3<N> transposed(const Matrix3<N>& m) {
  return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

template <class N>
PLUMB_INLINE Matrix3<N> abs(const Matrix3<N>& m) {
  return {abs(m.x), abs(m.y), abs(m.z)};
}

PLUMB_INLINE Vec3 transform(const LocalPose& pose, const Vec3& point) {
  return pose.position + rotate(pose.rotation, point);
}

/// `inner` is given in the frame of `outer`.
PLUMB_INLINE LocalPose operator*(const LocalPose& outer, const LocalPose& inner) {
  return {transform(outer, inner.position), outer.rotation * inner.rotation};
}

/// `pose` as seen from `frame`.
PLUMB_INLINE LocalPose relative_to(const LocalPose& frame, const LocalPose& pose) {
  return {unrotate(frame.rotation, pose.position - frame.position),
          conjugate(frame.rotation) * pose.rotation};
}

/// A rotation that takes the x axis to a unit vector.
inline Quat turn_from_x(const Vec3& axis) {
  if (axis.x >= 0) return normalized(Quat{0, -axis.z, axis.y, 1 + axis.x});
  return normalized(Quat{0, axis.z, -axis.y, 1 - axis.x}) * Quat{0, 0, 1, 0};
}

// A turn is an axis times an angle.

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
