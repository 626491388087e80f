#pragma once

// Points in the world are doubles, and everything else is a float. A float's step is a millimetre
// at 10 km and a metre at 10,000 km, but the way from one body to the next is short anywhere. So
// code takes a difference first, and goes on in floats:
//
//   Position - Position → Vec3        Position + Vec3 → Position
//   relative_to(Pose, Pose) → LocalPose        Pose * LocalPose → Pose
//
// Nothing else is offered, and no conversion is silent, so a loss of precision does not compile.
//
// AABBs in the world are the exception. They stay floats, for the trees' sake, and are rounded
// outwards. Far out they are up to a metre too large, so they may pick candidates but never
// measure.

#include "math/bounds.hpp"
#include "math/rotation.hpp"
#include "plumb/limits.hpp"

namespace plumb {

PLUMB_INLINE Vec3 operator-(const Position& to, const Position& from) {
  return {static_cast<float>(to.x - from.x), static_cast<float>(to.y - from.y),
          static_cast<float>(to.z - from.z)};
}

// As templates these take no braces for a `Vec3`, and leave the sum of two `Vec3`s alone.

template <std::same_as<Position> Point>
PLUMB_INLINE Position operator+(const Point& point, const Vec3& shift) {
  return {point.x + shift.x, point.y + shift.y, point.z + shift.z};
}

template <std::same_as<Position> Point, std::same_as<Vec3> Shift>
PLUMB_INLINE Position operator-(const Point& point, const Shift& shift) {
  return point + -shift;
}

/// What is stored goes through this. It is `flushed`, and what falls for ever stops at the edge of
/// the world, so that every position that is read can be written back.
PLUMB_INLINE Position confined(const Position& point) {
  const auto along = [](double value) PLUMB_INLINE_LAMBDA {
    constexpr double edge = limits::max_position;
    const double above = value > -edge ? value : -edge;
    const double within = above < edge ? above : edge;
    return __builtin_fabs(within) >= 1e-20 ? within : 0.0;
  };
  return {along(point.x), along(point.y), along(point.z)};
}

PLUMB_INLINE Position transform(const Pose& pose, const Vec3& point) {
  return pose.position + rotate(pose.rotation, point);
}

/// `inner` is given in the frame of `outer`.
PLUMB_INLINE Pose operator*(const Pose& outer, const LocalPose& inner) {
  return {transform(outer, inner.position), outer.rotation * inner.rotation};
}

/// `pose` as seen from `frame`.
PLUMB_INLINE LocalPose relative_to(const Pose& frame, const Pose& pose) {
  return {unrotate(frame.rotation, pose.position - frame.position),
          conjugate(frame.rotation) * pose.rotation};
}

/// A point as the nearest floats, and what to add to a box's sides before they are added to those.
/// That is the rest of the point, and a little over half a float's step, so the sums round
/// outwards.
struct BoxOrigin {
  PLUMB_INLINE explicit BoxOrigin(const Position& point) : coarse(point - Position{}) {
    const Vec3 rest = point - Position{coarse.x, coarse.y, coarse.z};
    const Vec3 slack = abs(coarse) * 0x1.01p-24f;
    below = rest - slack;
    above = rest + slack;
  }

  Vec3 coarse;
  Vec3 below;
  Vec3 above;
};

/// A box in the world that holds one which is measured from `origin`.
PLUMB_INLINE Bounds in_world(const Bounds& box, const Position& origin) {
  const BoxOrigin from(origin);
  return {from.coarse + (from.below + box.lower), from.coarse + (from.above + box.upper)};
}

/// A box in the world, measured from `origin`.
PLUMB_INLINE Bounds seen_from(const Position& origin, const Bounds& box) {
  return {static_cast<Position>(box.lower) - origin, static_cast<Position>(box.upper) - origin};
}

}  // namespace plumb
