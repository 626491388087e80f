#include "world/dry_run.hpp"

#include <algorithm>

#include "world/joints/joint_plan.hpp"

namespace plumb {

Result<BodyPlan> DryRun::add_body(const BodyDesc& desc) {
  Result<BodyPlan> plan = plan_body(tables_, desc);
  if (!plan) return plan;
  const auto id = static_cast<std::uint32_t>(plan->info.id);
  std::uint64_t& next_id = tables_.globals.edit().next_body_id;
  next_id = std::max(next_id, std::uint64_t{id} + 1);

  Bodies& bodies = tables_.bodies;
  const Slot body = bodies.slot_by_id.size();
  bodies.slot_by_id.insert(id, body);
  bodies.motion.grow_to(body + 1);
  bodies.pose.grow_to(body + 1);
  bodies.motion.edit(body).origin = plan->pose.position;
  bodies.pose.edit(body).rotation = plan->pose.rotation;
  for (const BodyPlan::Part& part : plan->parts) {
    if (part.asset) tables_.assets.acquire(part.asset);
  }
  return plan;
}

Status DryRun::add_joint(const JointDesc& desc) {
  const Result<Joint> joint = plan_joint(tables_, desc);
  if (!joint) return joint.error();
  const auto id = static_cast<std::uint32_t>(joint->id);
  Joints& joints = tables_.joints;
  joints.last_id.edit() = std::max(*joints.last_id, std::uint64_t{id});
  joints.slot_by_id.insert(id, joints.slot_by_id.size());
  return {};
}

}  // namespace plumb
