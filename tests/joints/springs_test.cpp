// Springs and ropes.

#include "joints/rig.hpp"

namespace plumb::testing::springs_test {
namespace {

TEST(JointSpring, SwingsWithItsPeriod) {
  Random random(1);
  for (const auto& [mass, stiffness] :
       {std::pair{1.0f, 100.0f}, {0.01f, 1}, {500, 20'000}, {1, 400}}) {
    for (const int tick_rate : tick_rates) {
      SCOPED_TRACE(label(mass, stiffness, tick_rate));
      Rig rig(weightless(tick_rate));
      const Vec3 direction = random.direction();
      const JointId id = rig.join({.kind = JointKind::Spring,
                                   .a = rig.add_post(),
                                   .b = rig.add_bob(direction * 1.3f, mass),
                                   .length = 1.0f,
                                   .stiffness = stiffness});
      Swings swings;
      rig.watch(5, [&] { swings.add(rig.joint(id).position - 1); });
      const float period = 2 * pi * sqrt(mass / stiffness);
      EXPECT_NEAR(swings.period() * rig.dt(), period, 0.02f * period);
      for (const float peak : swings.peaks()) EXPECT_LT(peak, 0.301f);
    }
  }
}

TEST(JointSpring, WithNoDampingKeepsItsAmplitudeForAMinute) {
  for (const auto& [hertz, tick_rate] :
       combinations(std::array{0.47f, 1.63f, 5.31f, 12.7f}, std::array{30, 60})) {
    for (const JointKind kind : {JointKind::Spring, JointKind::Slider, JointKind::Hinge}) {
      SCOPED_TRACE(label(hertz, tick_rate, static_cast<int>(kind)));
      Rig rig(weightless(tick_rate));
      // Its mass and its moment of inertia are both 2.
      JointDesc desc{.kind = kind, .a = rig.add_post(), .b = rig.add_bob(x_axis, 2, sqrt(2.5f))};
      const float stiffness = 2 * (2 * pi * hertz) * (2 * pi * hertz);
      const float rest = kind == JointKind::Spring ? 1.1f : 0.1f;
      if (kind == JointKind::Spring) {
        desc.length = rest;
        desc.stiffness = stiffness;
      } else {
        desc.at = x_axis;
        desc.motor = JointMotor{.position = rest, .stiffness = stiffness};
      }
      const JointId id = rig.join(desc);
      rig.run_seconds(55);
      float amplitude = 0;
      rig.watch(5, [&] { amplitude = max(amplitude, abs(rig.joint(id).position - rest)); });
      EXPECT_NEAR(amplitude, 0.1f, 0.002f);
    }
  }
}

TEST(JointSpring, DecaysAsItsDampingSays) {
  Rig rig(weightless(240));
  const JointId id = rig.join({.kind = JointKind::Spring,
                               .a = rig.add_post(),
                               .b = rig.add_bob(x_axis * 2),
                               .length = 1.0f,
                               .stiffness = 100,
                               .damping = 2});
  Swings swings;
  rig.watch(2, [&] { swings.add(rig.joint(id).position - 1); });
  // With the damping ratio 0.1, each swing is e^(−2π × 0.1 / √0.99) of the last.
  EXPECT_NEAR(swings.peaks().at(1) / swings.peaks()[0], 0.532f, 0.02f);
}

TEST(JointSpring, OfAnyStiffnessStretchesByItsLoadAndComesToRestInAChain) {
  for (const float stiffness : {1e3f, 1e4f, 1e5f, 1e6f, 1e9f, 1e15f}) {
    Rig rig;
    BodyId last = rig.add_post();
    for (int link = 1; link <= 8; ++link) {
      const BodyId bob = rig.add_bob(y_axis * -static_cast<float>(link));
      rig.join(
          {.kind = JointKind::Spring, .a = last, .b = bob, .stiffness = stiffness, .damping = 100});
      last = bob;
    }
    rig.run_seconds(8);
    const float stretch = 36 * g / stiffness;
    EXPECT_NEAR(rig.height(last), -8 - stretch, 0.02f * stretch + 1e-5f) << stiffness;
    EXPECT_TRUE(rig.sleeps(last)) << stiffness;
  }
}

TEST(JointSpring, ManyOnOneBodyAreStableAtAnyStiffness) {
  for (const float stiffness : {1e2f, 1e3f, 3e3f, 1e4f, 1e5f, 1e8f}) {
    Rig rig(weightless());
    const BodyId post = rig.add_post();
    const BodyId bob = rig.add_bob(x_axis * 1.1f);
    for (int count = 0; count < 40; ++count) {
      rig.join(
          {.kind = JointKind::Spring, .a = post, .b = bob, .length = 1.0f, .stiffness = stiffness});
    }
    rig.run_seconds(1);
    rig.watch(1, [&] { ASSERT_NEAR(rig.pose(bob).position.x, 1, 0.102f) << stiffness; });
  }
}

TEST(JointSpring, WithNoLengthPullsItsAnchorsTogether) {
  Rig rig;
  const BodyId bob = rig.add_bob({});
  rig.join({.kind = JointKind::Spring,
            .a = rig.add_post(),
            .b = bob,
            .at = Vec3{},
            .stiffness = 100,
            .damping = 10});
  rig.run_seconds(3);
  EXPECT_TRUE(is_near(rig.pose(bob).position, y_axis * -0.1f, 0.002f));
}

TEST(JointRope, LetsGoWhileSlackAndStopsAFallAtItsLength) {
  for (const auto& [length, tick_rate] : combinations(std::array{2.0f, 40.0f}, tick_rates)) {
    SCOPED_TRACE(label(length, tick_rate));
    Rig rig(with_gravity(tick_rate));
    const BodyId bob = rig.add_bob(y_axis * 0.5f, 70);
    const BodyId twin = rig.add_bob(y_axis * 0.5f, 70);
    const JointId id =
        rig.join({.kind = JointKind::Rope, .a = rig.add_post(), .b = bob, .length = length});
    rig.run_seconds(0.6f);
    EXPECT_EQ(rig.state(bob), rig.state(twin));
    EXPECT_EQ(rig.joint(id).force, Vec3{});
    rig.watch(4, [&] { ASSERT_LT(rig.joint(id).position, length + 0.005f); });
    EXPECT_NEAR(rig.height(bob), -length, 0.001f);
    EXPECT_TRUE(is_near(rig.joint(id).force, y_axis * 700, 1));
  }
}

}  // namespace
}  // namespace plumb::testing::springs_test
