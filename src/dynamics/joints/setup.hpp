#pragma once

#include "state/joints.hpp"

namespace plumb {

/// `locked` says whether one of its bodies cannot move along some axis.
JointLayout layout_of(const Joint& joint, bool locked);

/// The centres of mass are in the bodies' frames.
JointSetup setup_of(const Joint& joint, const Vec3& center_a, const Vec3& center_b);

}  // namespace plumb
