#include "joints/rig.hpp"

namespace plumb::testing::limits_test {
namespace {

/// Throws a joint at one end of its range, and expects it to stop there.
void expect_stop(JointKind kind, const JointLimits& range, float speed, int tick_rate,
                 Random& random) {
  SCOPED_TRACE(label(static_cast<int>(kind), range.min, range.max, speed, tick_rate));
  Rig rig(weightless(tick_rate));
  const Vec3 axis = random.direction();
  const Vec3 arm = kind == JointKind::Ball ? axis : perpendicular(axis);
  const BodyId bob = rig.add_bob(arm, 1, 0.1f);
  const JointId id = rig.join(
      {.kind = kind, .a = rig.add_post(), .b = bob, .axis = axis, .at = Vec3{}, .limits = range});
  const Vec3 spin = kind == JointKind::Slider ? Vec3{} : axis * speed;
  rig.set_body_state(bob,
                     {arm, {}, kind == JointKind::Slider ? axis * speed : cross(spin, arm), spin})
      .value();
  // A joint that starts on its limit meets it as a stiff spring.
  const float give = range.min == range.max ? 5e-4f * abs(speed) : 0.002f;
  rig.watch(2.5f, [&] {
    ASSERT_GT(rig.joint(id).position, range.min - give);
    ASSERT_LT(rig.joint(id).position, range.max + give);
  });
  EXPECT_NEAR(rig.joint(id).position, speed > 0 ? range.max : range.min, 0.02f);
}

TEST(JointLimit, StopsAnySpeedAtEitherEndAlsoBeyondHalfATurn) {
  Random random(1);
  for (const auto& [speed, tick_rate] :
       combinations(std::array{-30.0f, -5.0f, 5.0f, 30.0f}, tick_rates)) {
    for (const JointLimits range : {JointLimits{-0.5f, 1}, {0, 0}, {-3, 3}, {-4, 9}}) {
      expect_stop(JointKind::Hinge, range, speed, tick_rate, random);
      expect_stop(JointKind::Slider, range, speed, tick_rate, random);
      if (range.max < pi) expect_stop(JointKind::Ball, range, speed, tick_rate, random);
    }
  }
}

TEST(JointLimit, HoldsASmallWeightOnALongArm) {
  for (const float radius : {0.01f, 0.1f}) {
    for (JointDesc desc :
         {JointDesc{
              .kind = JointKind::Hinge, .axis = z_axis, .limits = JointLimits{-30 * degree, 0}},
          JointDesc{.kind = JointKind::Ball, .axis = x_axis, .cone_limit = 30 * degree}}) {
      Rig rig;
      desc.a = rig.add_post();
      desc.b = rig.add_bob(x_axis * 2, 50, radius);
      desc.at = Vec3{};
      rig.join(desc);
      rig.run_seconds(3);
      EXPECT_TRUE(is_near(rig.pose(desc.b).position, {sqrt(3.0f), -1, 0}, 0.003f)) << radius;
    }
  }
}

TEST(JointLimit, ANewHingeStartsFromTheTurnThatSuitsItsRange) {
  Rig rig(weightless());
  const BodyId door =
      rig.add_part({.shape = Sphere{1}, .rotation = rotation_about(y_axis, 260 * degree)});
  const JointId id = rig.join({.kind = JointKind::Hinge,
                               .a = rig.add_post(),
                               .b = door,
                               .limits = JointLimits{170 * degree, 270 * degree}});
  rig.run_seconds(0.2f);
  EXPECT_NEAR(rig.joint(id).position, 260 * degree, 1e-3f);
}

TEST(JointLimit, ThatIsMovedBringsTheJointAlongWithoutThrowingIt) {
  for (const JointKind kind : {JointKind::Ball, JointKind::Hinge, JointKind::Slider}) {
    Rig rig(weightless());
    const JointId id = rig.join({.kind = kind, .a = rig.add_post(), .b = rig.add_bob({})});
    rig.run_seconds(1);
    rig.set_joint_limits(id, JointLimits{1.5f, 3}).value();
    rig.run_seconds(1);
    EXPECT_NEAR(rig.joint(id).position, 1.5f, 0.01f) << static_cast<int>(kind);
  }
}

TEST(JointLimit, ConeAndTwistHoldTogetherUnderAnyTorque) {
  Random random(2);
  for (const auto& [cone, tick_rate] :
       combinations(std::array{5.0f, 45.0f, 90.0f, 130.0f}, tick_rates)) {
    SCOPED_TRACE(label(cone, tick_rate));
    Rig rig(weightless(tick_rate));
    const Quat turn = random.rotation();
    const Vec3 axis = rotate(turn, y_axis);
    const BodyId limb = rig.add_part(
        {.shape = Capsule{0.2f, 0.08f}, .position = axis * 0.25f, .rotation = turn, .mass = 3.0f});
    const JointId id = rig.join({.kind = JointKind::Ball,
                                 .a = rig.add_post(),
                                 .b = limb,
                                 .axis = axis,
                                 .at = Vec3{},
                                 .limits = JointLimits{-20 * degree, 40 * degree},
                                 .cone_limit = cone * degree});
    float widest = 0;
    for (int push = 0; push < 8; ++push) {
      const Vec3 torque = random.direction() * 3;
      rig.watch(0.5f, [&] {
        rig.apply_torque(limb, torque).value();
        const JointState state = rig.joint(id);
        ASSERT_NEAR(static_cast<float>(cos(state.swing)),
                    dot(axis, rotate(rig.pose(limb).rotation, y_axis)), 1e-4f);
        ASSERT_NEAR(state.position / degree, 10, 32);
        widest = max(widest, state.swing / degree);
      });
    }
    EXPECT_NEAR(widest, cone, 1.5f);
  }
}

}  // namespace
}  // namespace plumb::testing::limits_test
