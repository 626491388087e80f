#include "joints/rig.hpp"

namespace plumb::testing::motors_test {
namespace {

TEST(JointMotors, AServoReachesAnyAngleAndTheAngleNeverJumps) {
  constexpr float omega = 2 * 2 * pi;
  Random random(1);
  for (const auto& [target, tick_rate] :
       combinations(std::array{90.0f, 170.0f, 400.0f, -1000.0f}, tick_rates)) {
    for (const auto& [radius, arm] : {std::pair{0.5f, 0.0f}, {0.02f, 0.0f}, {0.05f, 1.0f}}) {
      SCOPED_TRACE(label(target, tick_rate, radius, arm));
      Rig rig(weightless(tick_rate));
      const Vec3 axis = random.direction();
      const BodyId bob = rig.add_bob(perpendicular(axis) * arm, 2, radius);
      const float inertia = 2 * (0.4f * radius * radius + arm * arm);
      const JointId id = rig.join({.kind = JointKind::Hinge,
                                   .a = rig.add_post(),
                                   .b = bob,
                                   .axis = axis,
                                   .at = Vec3{},
                                   .motor = JointMotor{.position = target * degree,
                                                       .stiffness = inertia * omega * omega,
                                                       .damping = 2 * inertia * omega}});
      // Critically damped, it is never faster than ω × the distance / e.
      float last = 0;
      rig.watch(3, [&] {
        const float share = rig.joint(id).position / (target * degree);
        ASSERT_NEAR(share, last, 0.4f * omega * rig.dt());
        ASSERT_LT(share, 1.005f);
        last = share;
      });
      EXPECT_NEAR(rig.joint(id).position / degree, target, 1);
      EXPECT_LT(angle_between(rig.pose(bob).rotation, rotation_about(axis, target * degree)),
                degree);
    }
  }
}

TEST(JointMotors, ASliderLiftsWhatItCanToItsLimitAndNoMore) {
  for (const auto& [mass, tick_rate] : combinations(std::array{5.0f, 15.0f}, tick_rates)) {
    for (const float sense : {1.0f, -1.0f}) {
      SCOPED_TRACE(label(mass, tick_rate, sense));
      Rig rig(with_gravity(tick_rate));
      const BodyId load = rig.add_bob({0.5f, 0, 0.2f}, mass);
      const JointId id = rig.join({.kind = JointKind::Slider,
                                   .a = rig.add_post(),
                                   .b = load,
                                   .axis = y_axis * sense,
                                   .at = Vec3{},
                                   .limits = JointLimits{sense - 1, sense + 1},
                                   .motor = JointMotor{.velocity = sense, .max_force = 100}});
      rig.run_seconds(1);
      EXPECT_NEAR(rig.joint(id).velocity, mass < 10 ? sense : 0, 0.001f);
      EXPECT_NEAR(rig.joint(id).force.y, mass * g, 0.5f);
      rig.watch(3, [&] { ASSERT_LT(rig.height(load), 2.005f); });
      EXPECT_NEAR(rig.height(load), mass < 10 ? 2 : 0, 0.005f);
      EXPECT_TRUE(rig.sleeps(load));
    }
  }
}

TEST(JointMotors, NoneForcesALimitAndEachLeavesItAtOnce) {
  for (const JointKind kind : {JointKind::Hinge, JointKind::Slider}) {
    for (const JointMotor& motor :
         {JointMotor{.velocity = 5}, JointMotor{.position = 3.0f, .stiffness = 1e6f}}) {
      Rig rig(sleepless(weightless()));
      const JointId id = rig.join({.kind = kind,
                                   .a = rig.add_post(),
                                   .b = rig.add_bob(x_axis),
                                   .at = Vec3{},
                                   .limits = JointLimits{-1, 1},
                                   .motor = motor});
      rig.run_seconds(5);
      EXPECT_NEAR(rig.joint(id).position, 1, 0.001f);
      rig.set_joint_motor(id, JointMotor{.velocity = -1}).value();
      rig.run_seconds(0.5f);
      EXPECT_NEAR(rig.joint(id).position, 0.5f, 0.01f);
    }
  }
}

TEST(JointMotors, AWheelCountsItsTurns) {
  for (const auto& [speed, tick_rate] : combinations(std::array{-150.0f, 20.0f}, tick_rates)) {
    Rig rig(with_gravity(tick_rate));
    const JointId id = rig.join({.kind = JointKind::Hinge,
                                 .a = rig.add_post(),
                                 .b = rig.add_bob({}),
                                 .axis = {1, 2, 3},
                                 .motor = JointMotor{.velocity = speed}});
    rig.run_seconds(4);
    EXPECT_NEAR(rig.joint(id).velocity, speed, 0.01f);
    EXPECT_NEAR(rig.joint(id).position, 4 * speed, 0.1f);
  }
}

TEST(JointMotors, ABrakeHoldsALongArmWithoutCreeping) {
  for (const auto& [kind, radius] :
       combinations(std::array{JointKind::Hinge, JointKind::Ball}, std::array{0.02f, 0.3f})) {
    for (const bool by_friction : {false, true}) {
      SCOPED_TRACE(label(static_cast<int>(kind), radius, by_friction));
      Rig rig(sleepless(with_gravity()));
      const BodyId bob = rig.add_bob(x_axis, 1, radius);
      JointDesc desc{.kind = kind, .a = rig.add_post(), .b = bob, .axis = z_axis, .at = Vec3{}};
      if (by_friction) {
        desc.friction = 11;
      } else {
        desc.motor = JointMotor{.max_force = 11};
      }
      const JointId id = rig.join(desc);
      rig.run_seconds(10);
      EXPECT_TRUE(is_near(rig.pose(bob).position, x_axis, 0.002f));
      EXPECT_TRUE(is_near(rig.joint(id).torque, z_axis * g, 0.05f));
    }
  }
}

TEST(JointMotors, FrictionSlowsAtItsRateAndThenHolds) {
  Random random(2);
  for (const auto& [kind, tick_rate] :
       combinations(std::array{JointKind::Ball, JointKind::Hinge, JointKind::Slider}, tick_rates)) {
    Rig rig(weightless(tick_rate));
    const Vec3 axis = random.direction();
    const BodyId bob = rig.add_bob({}, 10);
    const bool slides = kind == JointKind::Slider;
    rig.set_body_state(bob, {{}, {}, axis * (slides ? 4 : 0), axis * (slides ? 0 : 4)}).value();
    rig.join({.kind = kind,
              .a = rig.add_post(),
              .b = bob,
              .axis = kind == JointKind::Ball ? y_axis : axis,
              .friction = slides ? 20.0f : 2.0f});
    const auto motion = [&] {
      return rig.state(bob).linear_velocity + rig.state(bob).angular_velocity;
    };
    rig.run_seconds(1);
    EXPECT_TRUE(is_near(motion(), axis * 2, 0.01f)) << static_cast<int>(kind);
    rig.run_seconds(1.1f);
    EXPECT_TRUE(is_near(motion(), {}, 1e-4f));
  }
}

TEST(JointMotors, ABallSpinsAsAskedInItsFrameWithNoMoreThanItsTorque) {
  Random random(3);
  for (int round = 0; round < 12; ++round) {
    Rig rig(weightless(tick_rates[round % 3]));
    const Quat turn = random.rotation();
    const Quat frame = random.rotation();
    const Vec3 spin = random.direction() * 3;
    const BodyId rod = rig.add_part({.shape = Capsule{0.5f, 0.1f}, .mass = 5.0f});
    const JointId id = rig.join({.kind = JointKind::Ball,
                                 .a = rig.add_post({}, turn),
                                 .b = rod,
                                 .axis = random.direction(),
                                 .frame_a = frame,
                                 .motor = JointMotor{.max_force = 6, .angular_velocity = spin}});
    rig.run_ticks(1);
    EXPECT_GT(length(rig.joint(id).torque), 5.5f);
    rig.watch(1.5f, [&] { ASSERT_LT(length(rig.joint(id).torque), 6.01f); });
    EXPECT_TRUE(is_near(rig.state(rod).angular_velocity, rotate(turn * frame, spin), 0.01f));
  }
}

TEST(JointMotors, ABallServoTurnsToAnyRotation) {
  Random random(4);
  for (int round = 0; round < 12; ++round) {
    Rig rig(weightless(tick_rates[round % 3]));
    const JointDesc desc{
        .kind = JointKind::Ball,
        .a = rig.add_post({}, random.rotation()),
        .b =
            rig.add_part({.shape = Capsule{0.3f, 0.05f}, .position = y_axis * -0.3f, .mass = 2.0f}),
        .anchor_b = y_axis * 0.3f,
        .axis = random.direction(),
        .frame_a = random.rotation(),
        .frame_b = random.rotation()};
    const Quat target = random.rotation();
    rig.set_joint_motor(rig.join(desc),
                        JointMotor{.stiffness = 40, .damping = 6, .rotation = target})
        .value();
    rig.run_seconds(3);
    EXPECT_LT(angle_between(rig.pose(desc.b).rotation * desc.frame_b,
                            rig.pose(desc.a).rotation * desc.frame_a * target),
              0.2f * degree);
  }
}

TEST(JointMotors, DriveACarAtTheSpeedOfItsWheels) {
  for (const int tick_rate : tick_rates) {
    Rig rig(with_gravity(tick_rate));
    rig.add_floor({.friction = 1});
    const BodyId car =
        rig.add({.shape = Box{{1.5f, 0.2f, 0.7f}}, .position = y_axis * 0.4f, .mass = 800.0f});
    for (const auto& [x, z] : combinations(std::array{-1.2f, 1.2f}, std::array{-0.8f, 0.8f})) {
      const Vec3 hub{x, 0.4f, z};
      const BodyId wheel =
          rig.add({.shape = Sphere{0.4f}, .position = hub, .mass = 20.0f, .friction = 1});
      rig.join({.kind = JointKind::Hinge,
                .a = car,
                .b = wheel,
                .axis = -z_axis,
                .at = hub,
                .collide = false,
                .motor = JointMotor{.velocity = 20, .max_force = 400}});
    }
    rig.run_seconds(4);
    EXPECT_TRUE(is_near(rig.state(car).linear_velocity, x_axis * 8, 0.15f)) << tick_rate;
    EXPECT_NEAR(rig.height(car), 0.4f, 0.01f);
  }
}

}  // namespace
}  // namespace plumb::testing::motors_test
