#pragma once

// A chain of transforms is an affine map: a scale that differs by axis shears whatever is turned
// below it. A body can take only a pose, so the map is kept as a pose and a remainder, the
// stretch, which goes into the shapes.
//
// A child may be as far from its parent as from the origin, so its position is mapped in doubles.

#include <optional>
#include <string>

#include "math/position.hpp"
#include "plumb/scene/components.hpp"

namespace plumb::scene {

/// Maps a point p to `transform(pose, stretch * p)`.
struct Frame {
  Pose pose{};
  Mat3 stretch{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  /// The product of the signs of the scales. In a mirror, a child turns the other way.
  Vec3 mirror{1, 1, 1};
};

inline float determinant(const Mat3& m) { return dot(m.x, cross(m.y, m.z)); }

/// The axis of a turn, as a mirror shows it.
inline Vec3 mirrored_spin(const Vec3& spin, const Vec3& mirror) {
  return scaled(spin, mirror) * (mirror.x * mirror.y * mirror.z);
}

/// Its own inverse.
inline Quat mirrored(const Quat& rotation, const Vec3& mirror) {
  const Vec3 part = mirrored_spin(vector_part(rotation), mirror);
  return {part.x, part.y, part.z, rotation.w};
}

/// The frame of a child of `parent`.
Frame operator*(const Frame& parent, const Transform& child);

/// The position and rotation that a child of `parent` needs, to be at `pose`.
Pose pose_within(const Frame& parent, const Pose& pose);

/// For a pose that is in a body's frame, as a collider's is.
inline LocalPose as_local(const Pose& pose) {
  return {static_cast<Vec3>(pose.position), pose.rotation};
}
inline Pose as_pose(const LocalPose& pose) {
  return {static_cast<Position>(pose.position), pose.rotation};
}

/// The same frame, as seen from its own pose.
inline Frame at_origin(const Frame& frame) { return {{}, frame.stretch, frame.mirror}; }

/// Why nothing can be simulated in this frame, if that is so.
std::optional<std::string> problem_with(const Frame& frame);

}  // namespace plumb::scene
