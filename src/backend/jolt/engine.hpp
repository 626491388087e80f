#pragma once

// Jolt's common headers, and conversions to and from its values.

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "plumb/limits.hpp"
#include "plumb/math.hpp"
#include "plumb/result.hpp"

static_assert(JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR == 5, "The backend is for Jolt 5.5");

namespace plumb::scene::jolt {

/// Bodies that have touched part only beyond this gap, and rest no deeper than it.
inline constexpr float slop = 0.005f;

inline JPH::Vec3 to_jolt(const Vec3& v) { return {v.x, v.y, v.z}; }
inline JPH::Quat to_jolt(const Quat& q) { return {q.x, q.y, q.z, q.w}; }
inline Vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline Quat from_jolt(JPH::QuatArg q) { return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}; }

inline JPH::Mat44 matrix_of(const Pose& pose) {
  return JPH::Mat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position));
}

inline JPH::Vec3 no_longer_than(JPH::Vec3Arg vector, float most) {
  const float size = vector.Length();
  return size > most ? vector * (most / size) : vector;
}

/// `what` completes "the Jolt backend ".
inline Error unsupported(const std::string& what) {
  return {ErrorCode::Unsupported, "the Jolt backend " + what};
}

/// Jolt's positions are floats. One that is not a number is for other checks to refuse.
inline Status check_reach(const char* name, const Position& point) {
  const double farthest = std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
  if (!(farthest > limits::max_coordinate && std::isfinite(farthest))) return {};
  return unsupported(std::string("keeps positions as floats, so ") + name +
                     " must be within 1000000 m of the origin along each axis");
}

/// Gives every hit of a query to a function, with the body that was hit.
template <class Collector, class Visit>
class EachHit final : public Collector {
 public:
  explicit EachHit(Visit visit) : visit_(std::move(visit)) {}

  void OnBody(const JPH::Body& body) override { body_ = &body; }
  void AddHit(const typename Collector::ResultType& hit) override { visit_(*body_, hit, *this); }

 private:
  Visit visit_;
  const JPH::Body* body_ = nullptr;
};

template <class Collector, class Visit>
EachHit<Collector, Visit> each_hit(Visit visit) {
  return EachHit<Collector, Visit>(std::move(visit));
}

}  // namespace plumb::scene::jolt
