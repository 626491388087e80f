#pragma once

#include "state/bodies.hpp"
#include "state/joints.hpp"

namespace plumb::dynamics {

/// Whether a 3 × 3 matrix in floats can hold how a dynamic body yields at the end of this arm. It
/// cannot if the body is locked, or is tiny beside the arm.
bool suits_point_kernel(const BodyMass& mass, const Vec3& arm);

/// `suited` says that of each dynamic body.
JointLayout layout_of(const Joint& joint, bool suited);

JointSetup setup_of(const Joint& joint, const BodyMass& a, const BodyMass& b);

}  // namespace plumb::dynamics
