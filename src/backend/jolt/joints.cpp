#include "backend/jolt/joints.hpp"

#include "world/joints/joint_plan.hpp"

namespace plumb::scene::jolt {

Result<JointId> Joints::add(plumb::JointDesc desc) {
  const Record* a = simulation_->find(desc.a);
  const Record* b = simulation_->find(desc.b);
  if (a == nullptr || b == nullptr) return no_such_body(a == nullptr ? desc.a : desc.b);
  Check check;
  check_joint(check, desc);
  check
      .number("the count of joints", static_cast<double>(joints_.size() + 1), 1, limits::max_joints)
      .that(!joints_.contains(desc.id), joint_name(desc.id), "exists, so its id is in use")
      .that(desc.id != JointId::None || next_id_ <= UINT32_MAX, "id",
            "must be given, since the highest has been used")
      .adopt(check_jolt_can_join(desc));
  if (check.failed()) return check.error();
  if (a->kind == Kind::Soft || b->kind == Kind::Soft) {
    return unsupported("cannot join a soft body. Pin its points instead");
  }

  if (desc.id == JointId::None) desc.id = static_cast<JointId>(next_id_);
  next_id_ = std::max(next_id_, static_cast<std::uint64_t>(desc.id) + 1);
  if (desc.kind >= JointKind::Spring && !desc.length) {
    desc.length = (a->body->GetWorldTransform() * to_jolt(desc.anchor_a) -
                   b->body->GetWorldTransform() * to_jolt(desc.anchor_b))
                      .Length();
  }
  install(describe_joint(record_joint(desc)));  // Which brings its axis and frames to unit length.
  by_body_.insert({{desc.a, desc.id}, {desc.b, desc.id}});
  if (!desc.collide) simulation_->keep_apart(pair_of(desc.a, desc.b), true);
  return desc.id;
}

void Joints::install(const plumb::JointDesc& desc) {
  const Record& a = *simulation_->find(desc.a);
  const Record& b = *simulation_->find(desc.b);
  const Constraint& joint =
      joints_.insert_or_assign(desc.id, Constraint(desc, *a.body, *b.body)).first->second;
  joint.get()->SetEnabled(a.enabled() && b.enabled());
  simulation_->system.AddConstraint(joint.get());
  simulation_->wake(a);
  simulation_->wake(b);
}

void Joints::remove(JointId id) {
  const auto found = joints_.find(id);
  if (found == joints_.end()) return;
  const plumb::JointDesc& desc = found->second.desc();
  simulation_->system.RemoveConstraint(found->second.get());
  if (!desc.collide) simulation_->keep_apart(pair_of(desc.a, desc.b), false);
  for (const BodyId body : {desc.a, desc.b}) {
    simulation_->wake(*simulation_->find(body));
    by_body_.erase({body, id});
  }
  joints_.erase(found);
}

std::vector<JointId> Joints::of_body(BodyId body) const {
  std::vector<JointId> ids;
  for (auto each = by_body_.lower_bound({body, JointId::None});
       each != by_body_.end() && each->first == body; ++each) {
    ids.push_back(each->second);
  }
  return ids;
}

void Joints::remove_all_of(BodyId body) {
  for (const JointId id : of_body(body)) remove(id);
}

void Joints::wake_all_of(BodyId body) {
  for (const JointId id : of_body(body)) {
    const plumb::JointDesc& desc = joints_.at(id).desc();
    simulation_->wake(*simulation_->find(desc.a == body ? desc.b : desc.a));
  }
}

void Joints::renew_all_of(BodyId body) {
  for (const JointId id : of_body(body)) {
    const Constraint old = joints_.at(id);
    simulation_->system.RemoveConstraint(old.get());
    install(old.desc());
  }
}

void Joints::steer() {
  for (auto& [id, joint] : joints_) joint.steer();
}

void Joints::break_overloaded(float update_time, std::vector<Event>& events) {
  const std::size_t first = events.size();
  for (const auto& [id, joint] : joints_) {
    if (!joint.breaks(update_time)) continue;
    const auto [a, b] = pair_of(joint.desc().a, joint.desc().b);
    events.push_back({.type = EventType::JointBreak, .a = a, .b = b, .joint = id});
  }
  for (const Event& event : std::span(events).subspan(first)) remove(event.joint);
}

}  // namespace plumb::scene::jolt
