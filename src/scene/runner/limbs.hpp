#pragma once

// From a measured limb at its present pose to descriptors.

#include "scene/runner/rig.hpp"

namespace plumb::scene {

/// In the bone's pose. `scale` is the bone's present one.
ColliderDesc capsule_of(const Limb& limb, float scale);

/// An animation may hold a pose that the limits forbid. They are widened to let it be, rather than
/// have the joint snap.
JointDesc joint_of(const Limb& limb, const Pose& parent, const Pose& own);

/// Whether two capsules in the world overlap, or all but.
bool are_close(const ColliderDesc& a, const ColliderDesc& b);

}  // namespace plumb::scene
