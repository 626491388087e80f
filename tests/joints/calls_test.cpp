// Ids and errors.

#include <cmath>

#include "joints/rig.hpp"

namespace plumb::testing::calls_test {
namespace {

class JointCalls : public ::testing::Test {
 protected:
  template <class Value>
  void expect_refused(const Result<Value>& result, std::string_view words,
                      ErrorCode code = ErrorCode::BadArgument) {
    ASSERT_FALSE(result.ok()) << words;
    EXPECT_EQ(result.error().code, code);
    EXPECT_NE(result.error().message.find(words), std::string::npos) << result.error().message;
    EXPECT_EQ(rig_.state_hash64(), hash_) << words;
  }

  void expect_refused(JointDesc desc, std::string_view words) {
    desc.a = a_;
    desc.b = b_;
    expect_refused(rig_.add_joint(desc), words);
  }

  Rig rig_;
  BodyId a_ = rig_.add_post();
  BodyId b_ = rig_.add_bob(x_axis);
  JointId hinge_ = rig_.join({.kind = JointKind::Hinge, .a = a_, .b = b_});
  JointId ball_ = rig_.join({.kind = JointKind::Ball, .a = a_, .b = b_});
  std::uint64_t hash_ = rig_.state_hash64();
};

TEST_F(JointCalls, NumbersThatAreNotFiniteAreRefusedByName) {
  for (const float bad : {NAN, INFINITY, -INFINITY}) {
    const Vec3 vector{0, bad, 0};
    const Quat rotation{0, 0, bad, 1};
    expect_refused({.anchor_a = vector}, "anchor_a");
    expect_refused({.anchor_b = vector}, "anchor_b");
    expect_refused({.axis = vector}, "axis");
    expect_refused({.frame_a = rotation}, "frame_a");
    expect_refused({.frame_b = rotation}, "frame_b");
    expect_refused({.at = vector}, "at.y");
    expect_refused({.kind = JointKind::Ball, .cone_limit = bad}, "cone_limit");
    expect_refused({.kind = JointKind::Ball, .friction = bad}, "friction");
    expect_refused({.kind = JointKind::Rope, .length = bad}, "length");
    expect_refused({.kind = JointKind::Spring, .stiffness = bad}, "stiffness");
    expect_refused({.kind = JointKind::Spring, .damping = bad}, "damping");
    expect_refused({.break_force = bad}, "break_force");
    expect_refused({.break_torque = bad}, "break_torque");
    expect_refused(rig_.set_joint_limits(hinge_, JointLimits{bad, 1}), "limits min");
    expect_refused(rig_.set_joint_limits(hinge_, JointLimits{0, bad}), "limits max");
    expect_refused(rig_.set_joint_motor(hinge_, JointMotor{.velocity = bad}), "motor velocity");
    expect_refused(rig_.set_joint_motor(hinge_, JointMotor{.max_force = bad}), "motor max_force");
    expect_refused(rig_.set_joint_motor(hinge_, JointMotor{.position = bad}), "motor position");
    expect_refused(rig_.set_joint_motor(hinge_, JointMotor{.stiffness = bad}), "motor stiffness");
    expect_refused(rig_.set_joint_motor(hinge_, JointMotor{.damping = bad}), "motor damping");
    expect_refused(rig_.set_joint_motor(ball_, JointMotor{.angular_velocity = vector}),
                   "motor angular_velocity");
    expect_refused(rig_.set_joint_motor(ball_, JointMotor{.rotation = rotation}), "motor rotation");
  }
}

TEST_F(JointCalls, WhatMakesNoSenseIsRefused) {
  expect_refused({.kind = JointKind{9}}, "kind");
  expect_refused({.axis = {}}, "axis must not be zero");
  expect_refused({.frame_b = {0, 0, 0, 0}}, "frame_b is zero");
  expect_refused({.anchor_a = x_axis, .at = Vec3{}}, "at gives the anchors");
  expect_refused({.limits = JointLimits{}}, "limits can only");
  expect_refused({.kind = JointKind::Rope, .motor = JointMotor{}}, "motor can only");
  expect_refused({.kind = JointKind::Spring, .friction = 1}, "friction can only");
  expect_refused({.kind = JointKind::Hinge, .cone_limit = 1.0f}, "cone_limit can only");
  expect_refused({.kind = JointKind::Slider, .length = 1.0f}, "length can only");
  expect_refused({.kind = JointKind::Rope, .stiffness = 1}, "stiffness and damping can only");
  expect_refused({.break_force = -1.0f}, "break_force");
  expect_refused({.id = hinge_}, "in use");
  expect_refused(rig_.add_joint({.a = b_, .b = b_}), "two different bodies");
  expect_refused(rig_.set_joint_limits(hinge_, JointLimits{1, 0}), "above max");
  expect_refused(rig_.set_joint_limits(ball_, JointLimits{0, 4}), "limits max");
  expect_refused(rig_.set_joint_motor(ball_, JointMotor{.velocity = 1}), "a ball takes");
  expect_refused(rig_.set_joint_motor(hinge_, JointMotor{.angular_velocity = x_axis}),
                 "for a ball");
  expect_refused(rig_.set_joint_motor(hinge_, JointMotor{.position = 1.0f}), "both 0");
  expect_refused(rig_.set_joint_motor(hinge_, JointMotor{.stiffness = 1}), "need a target");
}

TEST_F(JointCalls, JointsGoWithTheirBodyAndTheirIdsAreThenUnknown) {
  rig_.remove_body(a_).value();
  hash_ = rig_.state_hash64();
  EXPECT_EQ(rig_.joint_count(), 0U);
  EXPECT_FALSE(rig_.has_joint(hinge_));
  EXPECT_FALSE(rig_.remove_joint(hinge_));
  EXPECT_FALSE(rig_.remove_joint(JointId::None));
  expect_refused(rig_.joint_state(hinge_), "no joint 1", ErrorCode::UnknownId);
  expect_refused(rig_.set_joint_motor(ball_, {}), "no joint 2", ErrorCode::UnknownId);
  expect_refused(rig_.set_joint_limits(ball_, {}), "no joint 2", ErrorCode::UnknownId);
  expect_refused(rig_.add_joint({.a = a_, .b = b_}), "no body 1", ErrorCode::UnknownId);
  expect_refused(rig_.add_joint({.a = b_, .b = a_}), "no body 1", ErrorCode::UnknownId);
  EXPECT_TRUE(rig_.step().events.empty());
}

TEST_F(JointCalls, IdsCountUpAndOnlyARestoreTakesThemBack) {
  const Checkpoint before = rig_.save();
  EXPECT_TRUE(rig_.remove_joint(rig_.join({.a = a_, .b = b_})));
  EXPECT_NE(rig_.state_hash64(), hash_);
  EXPECT_EQ(rig_.join({.a = a_, .b = b_}), JointId{4});
  rig_.join({.a = a_, .b = b_, .id = JointId{20}});
  rig_.join({.a = a_, .b = b_, .id = JointId{10}});
  rig_.join({.a = a_, .b = b_});
  EXPECT_EQ(rig_.joint_ids(),
            (std::vector{hinge_, ball_, JointId{4}, JointId{10}, JointId{20}, JointId{21}}));
  rig_.restore(before).value();
  EXPECT_EQ(rig_.join({.a = a_, .b = b_}), JointId{3});

  rig_.join({.a = a_, .b = b_, .id = JointId{0xFFFFFFFF}});
  hash_ = rig_.state_hash64();
  expect_refused(JointDesc{}, "id must be given");
}

}  // namespace
}  // namespace plumb::testing::calls_test
