#pragma once

// Plain values only. Arithmetic stays inside the library, where your compiler's flags cannot
// change its results.

#include <concepts>

/// Define it as `true` to have the compiler refuse every silent conversion between a `Position` and
/// a `Vec3`, and so find where a program loses precision. Plumb itself is built that way.
#ifndef PLUMB_STRICT_POSITIONS
#define PLUMB_STRICT_POSITIONS false
#endif

namespace plumb {

struct Position;

template <class Number>
struct Vector3 {
  Number x{};
  Number y{};
  Number z{};

  constexpr explicit(PLUMB_STRICT_POSITIONS) operator Position() const
    requires std::same_as<Number, float>;

  friend bool operator==(const Vector3&, const Vector3&) = default;
};

template <class Number>
struct Quaternion {
  Number x{};
  Number y{};
  Number z{};
  Number w{1.0f};

  friend bool operator==(const Quaternion&, const Quaternion&) = default;
};

/// A direction, a size, or a point in a body's frame. The y axis is up.
using Vec3 = Vector3<float>;

/// A point in the world, in metres. It converts to and from a `Vec3`, which holds only a millimetre
/// at 10 km and a metre at 10,000 km.
struct Position {
  double x = 0;
  double y = 0;
  double z = 0;

  constexpr explicit(PLUMB_STRICT_POSITIONS) operator Vec3() const {
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
  }

  friend bool operator==(const Position&, const Position&) = default;

  /// Compares them as two `Vec3`s.
  template <std::same_as<Vec3> Vector>
    requires(!PLUMB_STRICT_POSITIONS)
  friend bool operator==(const Position& position, const Vector& vector) {
    return static_cast<Vec3>(position) == vector;
  }
};

template <class Number>
constexpr Vector3<Number>::operator Position() const
  requires std::same_as<Number, float>
{
  return {x, y, z};
}

/// A rotation. Any length but zero is accepted as input, and normalised.
using Quat = Quaternion<float>;

struct Pose {
  Position position{};
  Quat rotation{};

  friend bool operator==(const Pose&, const Pose&) = default;
};

/// Trigonometry that gives the same bits on every machine, which the C library's does not.
double sin(double radians);
double cos(double radians);
double atan2(double y, double x);

/// The rotation by `radians` about `axis`, which need not have unit length. A zero axis gives no
/// rotation.
Quat rotation_about(Vec3 axis, float radians);

}  // namespace plumb
