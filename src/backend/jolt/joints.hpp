#pragma once

#include "backend/jolt/engine.hpp"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

#include "backend/jolt/simulation.hpp"
#include "plumb/joints.hpp"

namespace plumb::scene::jolt {

// One joint, as one of Jolt's constraints.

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

class Joints {
 public:
  explicit Joints(Simulation& simulation) : simulation_(&simulation) {}

  /// `desc` has no `at`.
  Result<JointId> add(plumb::JointDesc desc);
  void remove(JointId id);
  void remove_all_of(BodyId body);
  void wake_all_of(BodyId body);
  /// After the body was enabled, disabled, or given another of Jolt's bodies.
  void renew_all_of(BodyId body);

  /// Before each update, and after it.
  void steer();
  void break_overloaded(float update_time, std::vector<Event>& events);

  const std::map<JointId, Constraint>& all() const { return joints_; }

 private:
  void install(const plumb::JointDesc& desc);
  std::vector<JointId> of_body(BodyId body) const;

  Simulation* simulation_;
  std::map<JointId, Constraint> joints_;
  std::set<std::pair<BodyId, JointId>> by_body_;
  std::uint64_t next_id_ = 1;
};

}  // namespace plumb::scene::jolt
