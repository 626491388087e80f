#pragma once

// The geometry of a ragdoll: capsules and joints fitted to a skeleton. It knows no registry, so a
// scene file is checked by it too. The caller sets the floating-point mode.

#include <string_view>

#include "scene/translation/translation.hpp"

namespace plumb::scene::runner {

/// A descendant of the ragdoll's entity. Parents come before their children.
struct Bone {
  std::string_view name{};
  std::uint32_t parent = no_index;  ///< `no_index` for a child of the entity.
  Frame frame{};                    ///< As seen from the entity's pose.
};

/// Directions and points are in the bone's pose, at the scale that it was measured at.
struct Limb {
  std::uint32_t bone = no_index;
  std::uint32_t parent = no_index;  ///< The limb that it is jointed to, which comes before it.
  Vec3 tip{};
  float radius = 0;
  float mass = 0;
  float scale = 1;  ///< The bone's.
  JointKind joint = JointKind::Ball;
  JointLimits limits{};
  float cone_limit = 0;
  Vec3 axis{};
  Quat rest{};  ///< The bone's rotation as seen from its parent limb's.
};

Result<std::vector<Limb>> fit_limbs(const Ragdoll& ragdoll, std::span<const Bone> bones);

/// In the bone's pose. `scale` is the bone's present one.
ColliderDesc capsule_of(const Limb& limb, float scale);

/// An animation may hold a pose that the limits forbid. They are widened to let it be, rather than
/// have the joint snap.
JointDesc joint_of(const Limb& limb, const Pose& parent, const Pose& own);

/// Whether two capsules in the world overlap, or all but.
bool are_close(const ColliderDesc& a, const ColliderDesc& b);

inline float scale_of(const Frame& frame) {
  return (length(frame.stretch.x) + length(frame.stretch.y) + length(frame.stretch.z)) / 3;
}

/// Of unit length, and y for a zero vector.
inline Vec3 direction_of(const Vec3& vector) {
  return length_squared(vector) > 1e-20f ? normalized(vector) : Vec3{0, 1, 0};
}

inline float angle_of(float sine, float cosine) {
  return static_cast<float>(plumb::atan2(sine, cosine));
}

}  // namespace plumb::scene::runner
