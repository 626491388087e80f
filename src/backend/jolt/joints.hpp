#pragma once

#include "backend/jolt/constraints.hpp"
#include "backend/jolt/simulation.hpp"

namespace plumb::scene::jolt {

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
