#pragma once

#include "state/bodies.hpp"
#include "state/joints.hpp"

namespace plumb::dynamics {

JointLayout layout_of(const Joint& joint);

JointSetup setup_of(const Joint& joint, const BodyMass& a, const BodyMass& b);

}  // namespace plumb::dynamics
