#pragma once

// One joint, as one of Jolt's constraints.

#include "backend/jolt/engine.hpp"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

#include "plumb/joints.hpp"

namespace plumb::scene::jolt {

/// What a valid joint asks for that Jolt cannot give.
Status check_jolt_can_join(const plumb::JointDesc& desc);

class Constraint {
 public:
  /// The axis and frames of `desc` have unit length, and a spring or a rope has its length.
  Constraint(const plumb::JointDesc& desc, JPH::Body& a, JPH::Body& b);

  const plumb::JointDesc& desc() const { return desc_; }
  JPH::TwoBodyConstraint* get() const { return constraint_; }

  /// Before each update: gives the motor its target in the terms that Jolt wants now.
  void steer();
  /// Whether the last update overloaded it.
  bool breaks(float update_time) const;

 private:
  plumb::JointDesc desc_;
  JPH::Ref<JPH::TwoBodyConstraint> constraint_;
  float angle_ = 0;  // Of a hinge, with whole turns, from the middle of its limits.
};

}  // namespace plumb::scene::jolt
