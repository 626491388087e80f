// Joints, from C and from C++.

#include <array>
#include <bit>

#include "capi/mirror.hpp"

namespace plumb::testing::mirror_joints_test {
namespace {

/// Cubes 2 and 3.
class CJoints : public CMirror {
 protected:
  CJoints() {
    add_cube(3);
    add_cube(5);
    ok(plumb_joint_motor_init(&motor, sizeof(motor), &error));
  }

  void join(JointDesc expected, const PlumbJointMotor* with = nullptr) {
    expected.a = BodyId{2};
    expected.b = BodyId{3};
    both(plumb_joint_add(world, &joint, with, &id, &error), twin.add_joint(expected));
  }

  PlumbJointDesc joint = joint_between(2, 3, PLUMB_JOINT_FIXED);
  PlumbJointMotor motor{};
};

TEST_F(CJoints, EveryKindArrivesWithItsDefaults) {
  for (const JointKind kind :
       {JointKind::Fixed, JointKind::Ball, JointKind::Hinge, JointKind::Slider, JointKind::Rope}) {
    joint.kind = static_cast<std::uint32_t>(kind);
    join({.kind = kind});
  }
  joint.kind = PLUMB_JOINT_SPRING;
  joint.stiffness = 20;
  joint.damping = 3;
  join({.kind = JointKind::Spring, .stiffness = 20, .damping = 3});
  EXPECT_EQ(id, 6U);
  step(2);
}

TEST_F(CJoints, EachOptionalFieldArrivesOnlyWithItsFlag) {
  const JointDesc cases[] = {
      {.at = Vec3{1, 2, 3}},
      {.collide = false},
      {.kind = JointKind::Slider, .limits = JointLimits{-1, 2}},
      {.kind = JointKind::Ball, .cone_limit = 0.5f},
      {.kind = JointKind::Rope, .length = 4.0f},
      {.break_force = 50.0f},
      {.break_torque = 60.0f},
  };
  joint.at = {1, 2, 3};
  joint.limits = {-1, 2};
  joint.cone_limit = 0.5f;
  joint.length = 4;
  joint.break_force = 50;
  joint.break_torque = 60;
  joint.flags = 1;
  for (const JointDesc& expected : cases) {
    joint.kind = static_cast<std::uint32_t>(expected.kind);
    join(expected);
    joint.flags *= 2;
  }
}

TEST_F(CJoints, MotorsAndLimitsArriveAndAreTakenAway) {
  joint.kind = PLUMB_JOINT_HINGE;
  motor.velocity = 2;
  join({.kind = JointKind::Hinge, .motor = JointMotor{.velocity = 2}}, &motor);
  const JointId hinge{id};
  motor = {sizeof(motor), PLUMB_MOTOR_HAS_POSITION, 0, 30, 4, 5, 6, {}, {}};
  both(plumb_joint_set_motor(world, id, &motor, &error),
       twin.set_joint_motor(
           hinge, JointMotor{.max_force = 30, .position = 4.0f, .stiffness = 5, .damping = 6}));
  both(plumb_joint_set_motor(world, id, nullptr, &error), twin.set_joint_motor(hinge, {}));
  const PlumbJointLimits range{-1, 2};
  both(plumb_joint_set_limits(world, id, &range, &error),
       twin.set_joint_limits(hinge, JointLimits{-1, 2}));
  both(plumb_joint_set_limits(world, id, nullptr, &error), twin.set_joint_limits(hinge, {}));

  joint.kind = PLUMB_JOINT_BALL;
  motor = {sizeof(motor), 0, 0, 30, 4, 0, 0, {1, 2, 3}, {4, 5, 6, 7}};
  join({.kind = JointKind::Ball,
        .motor = JointMotor{.max_force = 30, .angular_velocity = {1, 2, 3}}},
       &motor);
  motor = {sizeof(motor), PLUMB_MOTOR_HAS_ROTATION, 0, 30, 4, 5, 6, {}, {4, 5, 6, 7}};
  join(
      {.kind = JointKind::Ball,
       .motor =
           JointMotor{.max_force = 30, .stiffness = 5, .damping = 6, .rotation = Quat{4, 5, 6, 7}}},
      &motor);
}

TEST_F(CJoints, ReadsGiveTheSameBitsUntilTheJointIsRemoved) {
  join({});
  joint.kind = PLUMB_JOINT_BALL;
  joint.anchor_a = {1, 0, 0};
  motor.angular_velocity = {1, 2, 3};
  join({.kind = JointKind::Ball,
        .anchor_a = {1, 0, 0},
        .motor = JointMotor{.angular_velocity = {1, 2, 3}}},
       &motor);
  step(3);

  auto state = sized<PlumbJointState>();
  ok(plumb_joint_state(world, id, &state, &error));
  EXPECT_EQ(twin.joint_state(JointId{id}).value(),
            (JointState{static_cast<JointKind>(state.kind), BodyId{state.a}, BodyId{state.b},
                        state.position, state.velocity, state.swing,
                        std::bit_cast<Vec3>(state.force), std::bit_cast<Vec3>(state.torque)}));
  std::array<PlumbJointId, 3> ids{};
  std::uint32_t number = 0;
  ok(plumb_world_joint_ids(world, ids.data(), 3, &number, &error));
  EXPECT_EQ(ids, (std::array<PlumbJointId, 3>{1, 2, 0}));

  for (const std::uint32_t there : {1U, 0U}) {
    expect_read(plumb_joint_exists, there);
    both(plumb_joint_remove(world, id, &number, &error), Result(twin.remove_joint(JointId{id})));
    EXPECT_EQ(number, there);
  }
  ok(plumb_joint_remove(world, id, nullptr, &error));
  ok(plumb_world_joint_count(world, &number, &error));
  EXPECT_EQ(number, 1U);
  refused(plumb_joint_state(world, id, &state, &error), "no joint 2", PLUMB_UNKNOWN_ID);
}

}  // namespace
}  // namespace plumb::testing::mirror_joints_test
