#pragma once

// Plain values only. Arithmetic stays inside the library, where your compiler's flags cannot
// change its results.

namespace plumb {

template <class Number>
struct Vector3 {
  Number x{};
  Number y{};
  Number z{};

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

/// A point or direction. The y axis is up.
using Vec3 = Vector3<float>;

/// A rotation. Any length but zero is accepted as input, and normalised.
using Quat = Quaternion<float>;

struct Pose {
  Vec3 position{};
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
