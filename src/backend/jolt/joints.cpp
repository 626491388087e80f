#include "backend/jolt/joints.hpp"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>

#include <algorithm>
#include <cmath>

#include "world/joints/joint_plan.hpp"

namespace plumb::scene::jolt {
namespace {

using Made = JPH::Ref<JPH::TwoBodyConstraint>;

/// A joint's frame in a body: from its centre of mass, with x along the joint's axis.
struct End {
  JPH::Vec3 point;
  JPH::Quat frame;
};

End end_on(const JPH::Body& body, const Vec3& anchor, const Quat& frame, const Vec3& axis) {
  return {to_jolt(anchor) - body.GetShape()->GetCenterOfMass(),
          to_jolt(frame) * JPH::Quat::sFromTo(JPH::Vec3::sAxisX(), to_jolt(axis))};
}

// Jolt's hinges and sliders need limits on both sides of 0, so their 0 is put in the middle.
float middle_of(const plumb::JointDesc& desc) {
  return desc.limits ? 0.5f * (desc.limits->min + desc.limits->max) : 0;
}

/// To Jolt, a spring with no stiffness is rigid.
JPH::SpringSettings spring_of(float stiffness, float damping) {
  return {JPH::ESpringMode::StiffnessAndDamping, std::max(stiffness, 1e-9f), damping};
}

JPH::MotorSettings motor_of(const plumb::JointDesc& desc) {
  const JointMotor motor = desc.motor.value_or(JointMotor{});
  JPH::MotorSettings settings;
  settings.mSpringSettings = spring_of(motor.stiffness, motor.damping);
  settings.SetForceLimit(motor.max_force);
  settings.SetTorqueLimit(motor.max_force);
  return settings;
}

JPH::EMotorState motor_state_of(const plumb::JointDesc& desc) {
  if (!desc.motor) return JPH::EMotorState::Off;
  const bool has_target = desc.motor->position || desc.motor->rotation;
  return has_target ? JPH::EMotorState::Position : JPH::EMotorState::Velocity;
}

template <class Settings>
Settings anchored(const End& a, const End& b) {
  Settings settings;
  settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
  settings.mPoint1 = a.point;
  settings.mPoint2 = b.point;
  return settings;
}

/// What a hinge and a slider name alike.
template <class Type, class Settings>
JPH::Ref<Type> create_driven(Settings& settings, const plumb::JointDesc& desc, JPH::Body& a,
                             JPH::Body& b) {
  if (desc.limits) {
    // Jolt takes equal limits only with a spring.
    settings.mLimitsMax = std::max(0.5f * (desc.limits->max - desc.limits->min), 1e-6f);
    settings.mLimitsMin = -settings.mLimitsMax;
  }
  settings.mMotorSettings = motor_of(desc);
  JPH::Ref<Type> made = new Type(a, b, settings);
  made->SetMotorState(motor_state_of(desc));
  return made;
}

Made create_hinge(const plumb::JointDesc& desc, JPH::Body& a, JPH::Body& b, const End& on_a,
                  const End& on_b) {
  auto settings = anchored<JPH::HingeConstraintSettings>(on_a, on_b);
  const JPH::Quat to_middle = JPH::Quat::sRotation(JPH::Vec3::sAxisX(), middle_of(desc));
  settings.mHingeAxis1 = on_a.frame.RotateAxisX();
  settings.mNormalAxis1 = (on_a.frame * to_middle).RotateAxisY();
  settings.mHingeAxis2 = on_b.frame.RotateAxisX();
  settings.mNormalAxis2 = on_b.frame.RotateAxisY();
  settings.mMaxFrictionTorque = desc.friction;
  const auto hinge = create_driven<JPH::HingeConstraint>(settings, desc, a, b);
  if (desc.motor) hinge->SetTargetAngularVelocity(desc.motor->velocity);
  return hinge.GetPtr();
}

Made create_slider(const plumb::JointDesc& desc, JPH::Body& a, JPH::Body& b, const End& on_a,
                   const End& on_b) {
  auto settings = anchored<JPH::SliderConstraintSettings>(on_a, on_b);
  settings.mSliderAxis1 = on_a.frame.RotateAxisX();
  settings.mNormalAxis1 = on_a.frame.RotateAxisY();
  settings.mSliderAxis2 = on_b.frame.RotateAxisX();
  settings.mNormalAxis2 = on_b.frame.RotateAxisY();
  settings.mPoint1 += settings.mSliderAxis1 * middle_of(desc);
  settings.mMaxFrictionForce = desc.friction;
  const auto slider = create_driven<JPH::SliderConstraint>(settings, desc, a, b);
  if (desc.motor) {
    slider->SetTargetVelocity(desc.motor->velocity);
    slider->SetTargetPosition(desc.motor->position.value_or(0) - middle_of(desc));
  }
  return slider.GetPtr();
}

Made create_ball(const plumb::JointDesc& desc, JPH::Body& a, JPH::Body& b, const End& on_a,
                 const End& on_b) {
  const JointLimits twist = desc.limits.value_or(JointLimits{-JPH::JPH_PI, JPH::JPH_PI});
  JPH::SwingTwistConstraintSettings settings;
  settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
  settings.mPosition1 = on_a.point;
  settings.mTwistAxis1 = on_a.frame.RotateAxisX();
  settings.mPlaneAxis1 = on_a.frame.RotateAxisZ();
  settings.mPosition2 = on_b.point;
  settings.mTwistAxis2 = on_b.frame.RotateAxisX();
  settings.mPlaneAxis2 = on_b.frame.RotateAxisZ();
  settings.mNormalHalfConeAngle = desc.cone_limit.value_or(JPH::JPH_PI);
  settings.mPlaneHalfConeAngle = settings.mNormalHalfConeAngle;
  settings.mTwistMinAngle = twist.min;
  settings.mTwistMaxAngle = twist.max;
  settings.mMaxFrictionTorque = desc.friction;
  settings.mSwingMotorSettings = settings.mTwistMotorSettings = motor_of(desc);
  const JPH::Ref<JPH::SwingTwistConstraint> ball = new JPH::SwingTwistConstraint(a, b, settings);
  ball->SetSwingMotorState(motor_state_of(desc));
  ball->SetTwistMotorState(motor_state_of(desc));
  if (desc.motor && desc.motor->rotation) {
    ball->SetTargetOrientationBS(to_jolt(desc.frame_a) * to_jolt(*desc.motor->rotation) *
                                 to_jolt(desc.frame_b).Conjugated());
  }
  return ball.GetPtr();
}

Made create_constraint(const plumb::JointDesc& desc, JPH::Body& a, JPH::Body& b) {
  const End on_a = end_on(a, desc.anchor_a, desc.frame_a, desc.axis);
  const End on_b = end_on(b, desc.anchor_b, desc.frame_b, desc.axis);
  if (desc.kind == JointKind::Hinge) return create_hinge(desc, a, b, on_a, on_b);
  if (desc.kind == JointKind::Slider) return create_slider(desc, a, b, on_a, on_b);
  if (desc.kind == JointKind::Ball) return create_ball(desc, a, b, on_a, on_b);
  if (desc.kind == JointKind::Fixed) {
    auto settings = anchored<JPH::FixedConstraintSettings>(on_a, on_b);
    settings.mAxisX1 = on_a.frame.RotateAxisX();
    settings.mAxisY1 = on_a.frame.RotateAxisY();
    settings.mAxisX2 = on_b.frame.RotateAxisX();
    settings.mAxisY2 = on_b.frame.RotateAxisY();
    return settings.Create(a, b);
  }
  auto settings = anchored<JPH::DistanceConstraintSettings>(on_a, on_b);
  const bool is_spring = desc.kind == JointKind::Spring;
  settings.mMaxDistance = desc.length.value_or(0);
  settings.mMinDistance = is_spring ? settings.mMaxDistance : 0;
  if (is_spring) settings.mLimitsSpringSettings = spring_of(desc.stiffness, desc.damping);
  return settings.Create(a, b);
}

/// The sizes of the linear and the angular impulse of the last update.
std::pair<float, float> impulses_of(JointKind kind, const JPH::TwoBodyConstraint& joint) {
  if (kind == JointKind::Fixed) {
    const auto& fixed = static_cast<const JPH::FixedConstraint&>(joint);
    return {fixed.GetTotalLambdaPosition().Length(), fixed.GetTotalLambdaRotation().Length()};
  }
  if (kind == JointKind::Ball) {
    const auto& ball = static_cast<const JPH::SwingTwistConstraint&>(joint);
    const JPH::Vec3 stops(ball.GetTotalLambdaTwist(), ball.GetTotalLambdaSwingY(),
                          ball.GetTotalLambdaSwingZ());
    return {ball.GetTotalLambdaPosition().Length(),
            std::hypot(stops.Length(), ball.GetTotalLambdaMotor().Length())};
  }
  if (kind == JointKind::Hinge) {
    const auto& hinge = static_cast<const JPH::HingeConstraint&>(joint);
    const float about = hinge.GetTotalLambdaRotationLimits() + hinge.GetTotalLambdaMotor();
    return {hinge.GetTotalLambdaPosition().Length(),
            std::hypot(hinge.GetTotalLambdaRotation().Length(), about)};
  }
  if (kind == JointKind::Slider) {
    const auto& slider = static_cast<const JPH::SliderConstraint&>(joint);
    const float along = slider.GetTotalLambdaPositionLimits() + slider.GetTotalLambdaMotor();
    return {std::hypot(slider.GetTotalLambdaPosition().Length(), along),
            slider.GetTotalLambdaRotation().Length()};
  }
  return {std::abs(static_cast<const JPH::DistanceConstraint&>(joint).GetTotalLambdaPosition()), 0};
}

}  // namespace

Status check_jolt_can_join(const plumb::JointDesc& desc) {
  if (desc.kind == JointKind::Hinge && desc.limits &&
      desc.limits->max - desc.limits->min > 2 * JPH::JPH_PI) {
    return unsupported("cannot keep a hinge within limits that are over a whole turn apart");
  }
  if (!desc.motor) return {};
  if (desc.friction > 0) return unsupported("cannot give a joint both a motor and friction");
  const bool has_speed = desc.motor->velocity != 0 || desc.motor->angular_velocity != Vec3{};
  if (has_speed && motor_state_of(desc) == JPH::EMotorState::Position) {
    return unsupported("cannot give a motor both a target and a velocity");
  }
  return {};
}

Constraint::Constraint(const plumb::JointDesc& desc, JPH::Body& a, JPH::Body& b)
    : desc_(desc), constraint_(create_constraint(desc, a, b)) {}

void Constraint::steer() {
  if (!desc_.motor) return;
  if (desc_.kind == JointKind::Hinge && desc_.motor->position) {
    // Jolt goes the short way round, so a target that is turns away is held out ahead of it.
    auto& hinge = static_cast<JPH::HingeConstraint&>(*constraint_);
    angle_ +=
        JPH::CenterAngleAroundZero(std::fmod(hinge.GetCurrentAngle() - angle_, 2 * JPH::JPH_PI));
    const float way = std::clamp(*desc_.motor->position - middle_of(desc_) - angle_, -3.0f, 3.0f);
    hinge.SetTargetAngle(hinge.GetCurrentAngle() + way);
  } else if (desc_.kind == JointKind::Ball) {
    auto& ball = static_cast<JPH::SwingTwistConstraint&>(*constraint_);
    const JPH::Quat from = ball.GetBody1()->GetRotation() * to_jolt(desc_.frame_a);
    const JPH::Quat to = ball.GetBody2()->GetRotation() * ball.GetConstraintToBody2();
    ball.SetTargetAngularVelocityCS(to.Conjugated() * from *
                                    to_jolt(desc_.motor->angular_velocity));
  }
}

bool Constraint::breaks(float update_time) const {
  if ((!desc_.break_force && !desc_.break_torque) || !constraint_->IsActive()) return false;
  const auto [linear, angular] = impulses_of(desc_.kind, *constraint_);
  return linear / update_time > desc_.break_force.value_or(FLT_MAX) ||
         angular / update_time > desc_.break_torque.value_or(FLT_MAX);
}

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
