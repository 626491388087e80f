// Sleep, and changes to the bodies that joints hold.

#include <functional>

#include "joints/rig.hpp"

namespace plumb::testing::sleep_test {
namespace {

/// Two weights, one under the other, asleep under a post.
struct Mobile {
  Rig rig;
  BodyId post;
  BodyId upper = rig.add_bob(-y_axis);
  BodyId lower = rig.add_bob(y_axis * -2);
  JointId top;

  explicit Mobile(JointKind kind, BodyType type = BodyType::Static)
      : post(rig.add_part({.type = type, .shape = Sphere{0.1f}})) {
    top = hang(kind, post, upper);
    hang(kind, upper, lower);
    rig.run_seconds(2);
    EXPECT_TRUE(rig.sleeps(upper) && rig.sleeps(lower));
  }

  JointId hang(JointKind kind, BodyId a, BodyId b) {
    JointDesc desc{.kind = kind, .a = a, .b = b, .axis = x_axis};
    if (kind < JointKind::Spring) desc.at = rig.pose(a).position;
    if (kind == JointKind::Spring) desc.stiffness = 1e5f;
    return rig.join(desc);
  }
};

TEST(JointSleep, SleepersFollowAPartnerThatMovesInAnyWay) {
  using Move = std::function<void(Mobile&)>;
  const std::pair<BodyType, Move> moves[] = {
      {BodyType::Static, [](Mobile& m) { m.rig.set_position(m.post, y_axis * 0.02f).value(); }},
      {BodyType::Kinematic,
       [](Mobile& m) { m.rig.set_kinematic_target(m.post, y_axis * 0.02f).value(); }},
      {BodyType::Kinematic,
       [](Mobile& m) { m.rig.set_linear_velocity(m.post, y_axis * 0.01f).value(); }},
  };
  for (const JointKind kind : joint_kinds) {
    for (const auto& [type, move] : moves) {
      Mobile mobile(kind, type);
      move(mobile);
      mobile.rig.run_seconds(2);
      EXPECT_NEAR(mobile.rig.height(mobile.lower), -1.98f, 0.002f) << static_cast<int>(kind);
      const bool carried = mobile.rig.state(mobile.post).linear_velocity != Vec3{};
      EXPECT_EQ(mobile.rig.sleeps(mobile.lower), !carried);
    }
  }
}

TEST(JointSleep, SleepersFallWhenWhatHeldThemGoes) {
  const std::function<void(Mobile&)> releases[] = {
      [](Mobile& m) { m.rig.remove_joint(m.top); },
      [](Mobile& m) { m.rig.remove_body(m.post).value(); },
      [](Mobile& m) { m.rig.remove_body(m.upper).value(); },
      [](Mobile& m) { m.rig.set_enabled(m.post, false).value(); },
      [](Mobile& m) { m.rig.set_enabled(m.upper, false).value(); },
      [](Mobile& m) { m.rig.set_body_type(m.post, BodyType::Dynamic).value(); },
  };
  for (const JointKind kind : joint_kinds) {
    for (const auto& release : releases) {
      Mobile mobile(kind);
      release(mobile);
      mobile.rig.run_ticks(30);
      EXPECT_NEAR(mobile.rig.height(mobile.lower), -3.25f, 0.05f)
          << label(static_cast<int>(kind), &release - releases);
    }
  }
}

TEST(JointSleep, JointedBodiesWakeAndSleepTogetherButNotThroughAStaticOne) {
  Mobile mobile(JointKind::Ball);
  Rig& rig = mobile.rig;
  const BodyId neighbour = rig.add_bob(-y_axis);
  mobile.hang(JointKind::Ball, mobile.post, neighbour);
  rig.run_seconds(1);
  rig.apply_impulse(mobile.lower, x_axis).value();
  EXPECT_FALSE(rig.sleeps(mobile.upper));
  rig.sleep(mobile.upper).value();
  rig.watch(2, [&] {
    ASSERT_FALSE(rig.sleeps(mobile.upper));
    ASSERT_TRUE(rig.sleeps(neighbour));
  });
}

TEST(JointSleep, ANewMotorOrLimitWakesAndTheSameOneDoesNot) {
  for (const JointKind kind : {JointKind::Ball, JointKind::Hinge, JointKind::Slider}) {
    Mobile mobile(kind);
    Rig& rig = mobile.rig;
    const std::function<Status()> changes[] = {
        [&] { return rig.set_joint_motor(mobile.top, JointMotor{.max_force = 5}); },
        [&] { return rig.set_joint_limits(mobile.top, JointLimits{-1, 1}); },
        [&] { return rig.set_joint_motor(mobile.top, {}); },
    };
    for (const auto& change : changes) {
      change().value();
      EXPECT_FALSE(rig.sleeps(mobile.lower));
      rig.watch(1, [&] { change().value(); });
      EXPECT_TRUE(rig.sleeps(mobile.lower));
    }
  }
}

TEST(JointSleep, AMotorKeepsGoingHoweverSlow) {
  for (const auto& [kind, speed] :
       combinations(std::array{JointKind::Hinge, JointKind::Slider}, std::array{1e-3f, 0.02f})) {
    Rig rig(weightless());
    const JointId id = rig.join({.kind = kind,
                                 .a = rig.add_post(),
                                 .b = rig.add_bob({}),
                                 .motor = JointMotor{.velocity = speed}});
    rig.run_seconds(5);
    EXPECT_NEAR(rig.joint(id).position, 5 * speed, 0.01f * speed);
  }
}

TEST(JointBodies, AJointHoldsAgainWhenItsBodyIsEnabledOrMadeDynamicAgain) {
  for (const JointKind kind : joint_kinds) {
    Mobile mobile(kind);
    Rig& rig = mobile.rig;
    rig.set_body_type(mobile.upper, BodyType::Static).value();
    rig.set_enabled(mobile.lower, false).value();
    rig.run_seconds(1);
    EXPECT_EQ(rig.joint(mobile.top).force, Vec3{});
    rig.set_enabled(mobile.lower, true).value();
    rig.set_body_type(mobile.upper, BodyType::Dynamic).value();
    rig.run_seconds(1);
    EXPECT_NEAR(rig.height(mobile.lower), -2, 0.002f);
    EXPECT_TRUE(is_near(rig.joint(mobile.top).force, y_axis * (2 * g), 0.1f));
  }
}

TEST(JointBodies, AnAnchorStaysWhereItIsWhenTheCentreOfMassMoves) {
  Mobile mobile(JointKind::Fixed);
  mobile.rig.set_shape(mobile.lower, Compound{{{.shape = Sphere{0.5f}, .position = x_axis}}})
      .value();
  mobile.rig.run_seconds(1);
  EXPECT_TRUE(is_near(mobile.rig.pose(mobile.lower).position, y_axis * -2, 0.005f));
  EXPECT_TRUE(is_near(mobile.rig.joint(mobile.top).torque, z_axis * g, 0.2f));
}

TEST(JointSleep, BricksThatAreEachWeldedToTheLevelSleepAgainAfterOneIsHit) {
  for (const int rate : tick_rates) {
    Scene scene(with_gravity(rate));
    const BodyId floor = scene.add_floor();
    for (const float x : {0.0f, 1.0f, 2.0f}) {
      const BodyId brick = scene.add({.shape = Box{splat(0.5f)}, .position = {x, 2, 0}});
      scene.add_joint({.a = floor, .b = brick, .at = Vec3{x, 2, 0}}).value();
    }
    scene.run_seconds(1);
    scene.add({.shape = Box{splat(0.1f)}, .position = y_axis * 3});
    scene.run_seconds(3);
    EXPECT_EQ(scene.counts().awake_bodies, 0U) << rate;
  }
}

}  // namespace
}  // namespace plumb::testing::sleep_test
