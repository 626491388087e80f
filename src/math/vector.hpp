#pragma once

#include <type_traits>

#include "math/scalar.hpp"
#include "plumb/math.hpp"

namespace plumb {

/// A pose as seen from something near by. math/position.hpp has those in the world.
struct LocalPose {
  Vec3 position{};
  Quat rotation{};

  friend bool operator==(const LocalPose&, const LocalPose&) = default;
};

template <class N>
PLUMB_INLINE Vector3<N> operator+(const Vector3<N>& a, const Vector3<N>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class N>
PLUMB_INLINE Vector3<N> operator-(const Vector3<N>& a, const Vector3<N>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class N>
PLUMB_INLINE Vector3<N> operator-(const Vector3<N>& a) {
  return {-a.x, -a.y, -a.z};
}

template <class N>
PLUMB_INLINE Vector3<N> operator*(const Vector3<N>& a, const std::type_identity_t<N>& factor) {
  return {a.x * factor, a.y * factor, a.z * factor};
}

template <class N>
PLUMB_INLINE void operator+=(Vector3<N>& a, const Vector3<N>& b) {
  a = a + b;
}

template <class N>
PLUMB_INLINE void operator-=(Vector3<N>& a, const Vector3<N>& b) {
  a = a - b;
}

/// Component by component.
template <class N>
PLUMB_INLINE Vector3<N> scaled(const Vector3<N>& a, const Vector3<N>& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}

template <class N>
PLUMB_INLINE N dot(const Vector3<N>& a, const Vector3<N>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class N>
PLUMB_INLINE Vector3<N> cross(const Vector3<N>& a, const Vector3<N>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class N>
PLUMB_INLINE N length_squared(const Vector3<N>& a) {
  return dot(a, a);
}

template <class N>
PLUMB_INLINE N length(const Vector3<N>& a) {
  return sqrt(dot(a, a));
}

/// `a` must not be zero.
template <class N>
PLUMB_INLINE Vector3<N> normalized(const Vector3<N>& a) {
  return a * (N(1.0f) / length(a));
}

template <class N>
PLUMB_INLINE Vector3<N> min(const Vector3<N>& a, const Vector3<N>& b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}

template <class N>
PLUMB_INLINE Vector3<N> max(const Vector3<N>& a, const Vector3<N>& b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}

template <class N>
PLUMB_INLINE Vector3<N> abs(const Vector3<N>& a) {
  return {abs(a.x), abs(a.y), abs(a.z)};
}

template <class N>
PLUMB_INLINE Vector3<N> flushed(const Vector3<N>& a) {
  return {flushed(a.x), flushed(a.y), flushed(a.z)};
}

template <class Condition, class N>
PLUMB_INLINE Vector3<N> select(const Condition& condition, const Vector3<N>& a,
                               const Vector3<N>& b) {
  return {select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z)};
}

template <class N>
PLUMB_INLINE Vector3<N> splat(const N& value) {
  return {value, value, value};
}

template <class N>
PLUMB_INLINE N min_component(const Vector3<N>& a) {
  return min(min(a.x, a.y), a.z);
}

template <class N>
PLUMB_INLINE N max_component(const Vector3<N>& a) {
  return max(max(a.x, a.y), a.z);
}

/// `a`, shortened to `most` if it is longer, and fit to be stored.
PLUMB_INLINE Vec3 limited(const Vec3& a, float most) {
  if (length_squared(a) <= most * most) return flushed(a);
  // Its square may overflow, so it is brought near 1 first.
  const Vec3 direction = normalized(a * (1 / max_component(abs(a))));
  return flushed(clamp(direction * most, splat(-most), splat(most)));
}

/// A unit vector at right angles to the unit vector `a`.
template <class N>
PLUMB_INLINE Vector3<N> perpendicular(const Vector3<N>& a) {
  const N zero(0.0f);
  return normalized(
      select(abs(a.x) > N(0.5f), Vector3<N>{a.y, -a.x, zero}, Vector3<N>{zero, a.z, -a.y}));
}

}  // namespace plumb
