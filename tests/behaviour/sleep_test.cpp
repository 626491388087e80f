#include <functional>

#include "behaviour/scene.hpp"

namespace plumb::testing::sleep_test {
namespace {

/// Two cubes asleep, one on the other, on a pedestal whose top is at y = 0.
struct Sleepers : Scene {
  BodyId pedestal;
  BodyId lower;
  BodyId upper;

  explicit Sleepers(BodyType support = BodyType::Static, const Shape& cube = Box{splat(0.25f)})
      : pedestal(
            add({.type = support, .shape = Box{{2, 0.5f, 0.5f}}, .position = {1.5f, -0.5f, 0}})),
        lower(add({.shape = cube, .position = y_axis * 0.25f, .mass = 1})),
        upper(add({.shape = cube, .position = y_axis * 0.75f, .mass = 1})) {
    run_seconds(2);
    EXPECT_TRUE(both_sleep());
  }

  bool both_sleep() const { return is_sleeping(lower).value() && is_sleeping(upper).value(); }
  bool neither_sleeps() const { return !is_sleeping(lower).value() && !is_sleeping(upper).value(); }
};

struct Change {
  const char* name;
  std::function<Status(Sleepers&)> apply;
};

TEST(Sleep, SleepersFallWhenWhatHoldsThemGoes) {
  const std::vector<Change> changes{
      {"removed", [](Sleepers& s) { return s.remove_body(s.pedestal); }},
      {"moved", [](Sleepers& s) { return s.set_position(s.pedestal, x_axis * 20); }},
      {"turned",
       [](Sleepers& s) { return s.set_rotation(s.pedestal, rotation_about(y_axis, pi / 2)); }},
      {"set", [](Sleepers& s) { return s.set_body_state(s.pedestal, {.position = x_axis * 20}); }},
      {"lower removed", [](Sleepers& s) {
         s.set_position(s.pedestal, x_axis * 20).value();
         return s.remove_body(s.lower);
       }}};
  const std::array supports{BodyType::Static, BodyType::Kinematic};
  for (const auto& [change, support] : combinations(changes, supports)) {
    for (const Form& form : box_forms(splat(0.25f))) {
      Sleepers scene(support, form.shape);
      change.apply(scene).value();
      scene.run_ticks(30);
      EXPECT_NEAR(scene.height(scene.upper), 0.75f - 1.25f, 0.1f) << label(change.name, form.name);
    }
  }
}

TEST(Sleep, ASleeperDropsWhenTheSleeperUnderItGoes) {
  for (const bool removed : {true, false}) {
    Sleepers scene;
    (removed ? scene.remove_body(scene.lower) : scene.set_position(scene.lower, {2, 0.25f, 0}))
        .value();
    scene.run_seconds(1);
    EXPECT_NEAR(scene.height(scene.upper), 0.25f, 0.01f) << removed;
  }
}

TEST(Sleep, ASleeperIsPushedOutOfWhatIsPutInsideIt) {
  for (const bool teleported : {true, false}) {
    Scene scene(weightless());
    const BodyId ball = scene.add({.shape = Sphere{0.5f}});
    const Vec3 inside = y_axis * -1.25f;
    const BodyId far_box = scene.add_static_box(splat(1.0f), x_axis * 9).value();
    scene.run_seconds(1);
    ASSERT_TRUE(scene.state(ball).sleeping);
    if (teleported) scene.set_position(far_box, inside).value();
    if (!teleported) scene.add_static_box(splat(1.0f), inside).value();
    scene.run_seconds(1);
    EXPECT_GT(scene.height(ball), 0.24f) << teleported;
  }
}

TEST(Sleep, NewGravityWakesASleeper) {
  for (const Form& form : every_form(0.5f)) {
    Scene scene(weightless());
    const BodyId body = scene.add({.shape = form.shape});
    scene.run_seconds(1);
    ASSERT_TRUE(scene.state(body).sleeping);
    scene.set_gravity(x_axis * g).value();
    EXPECT_EQ(scene.gravity(), x_axis * g);
    scene.run_ticks(30);
    EXPECT_TRUE(is_near(scene.state(body).position, x_axis * 1.25f, 0.1f)) << form.name;
  }
}

TEST(Sleep, EveryChangeWakesTheBodyAndThenWhatItTouches) {
  const std::vector<Change> changes{
      {"wake", [](Sleepers& s) { return s.wake(s.upper); }},
      {"position", [](Sleepers& s) { return s.set_position(s.upper, {0.1f, 0.75f, 0}); }},
      {"rotation", [](Sleepers& s) { return s.set_rotation(s.upper, rotation_about(y_axis, 1)); }},
      {"velocity", [](Sleepers& s) { return s.set_linear_velocity(s.upper, x_axis); }},
      {"spin", [](Sleepers& s) { return s.set_angular_velocity(s.upper, y_axis); }},
      {"state",
       [](Sleepers& s) { return s.set_body_state(s.upper, {.position = y_axis * 0.75f}); }},
      {"impulse", [](Sleepers& s) { return s.apply_impulse(s.upper, x_axis); }},
      {"twist", [](Sleepers& s) { return s.apply_angular_impulse(s.upper, y_axis); }},
      {"force", [](Sleepers& s) { return s.apply_force(s.upper, x_axis); }},
      {"torque", [](Sleepers& s) { return s.apply_torque(s.upper, y_axis); }},
      {"knockback", [](Sleepers& s) { return s.apply_knockback(s.upper, x_axis, 1); }}};
  for (const Change& change : changes) {
    Sleepers scene;
    change.apply(scene).value();
    EXPECT_FALSE(scene.is_sleeping(scene.upper).value()) << change.name;
    scene.step();
    EXPECT_TRUE(scene.neither_sleeps()) << change.name;
  }
}

TEST(Sleep, ACallThatChangesNothingWakesNothing) {
  const std::vector<Change> changes{
      {"gravity", [](Sleepers& s) { return s.set_gravity(s.gravity()); }},
      {"position", [](Sleepers& s) { return s.set_position(s.upper, s.state(s.upper).position); }},
      {"rotation", [](Sleepers& s) { return s.set_rotation(s.upper, s.state(s.upper).rotation); }},
      {"support",
       [](Sleepers& s) { return s.set_position(s.pedestal, s.state(s.pedestal).position); }},
      {"velocity", [](Sleepers& s) { return s.set_linear_velocity(s.upper, {}); }},
      {"spin", [](Sleepers& s) { return s.set_angular_velocity(s.upper, {}); }},
      {"state", [](Sleepers& s) { return s.set_body_state(s.upper, s.state(s.upper)); }},
      {"impulse", [](Sleepers& s) { return s.apply_impulse(s.upper, {}); }},
      {"twist", [](Sleepers& s) { return s.apply_angular_impulse(s.upper, {}); }},
      {"force", [](Sleepers& s) { return s.apply_force(s.upper, {}); }},
      {"torque", [](Sleepers& s) { return s.apply_torque(s.upper, {}); }},
      {"knockback", [](Sleepers& s) { return s.apply_knockback(s.upper, x_axis, 0); }}};
  for (const Change& change : changes) {
    Sleepers scene;
    change.apply(scene).value();
    scene.step();
    EXPECT_TRUE(scene.both_sleep()) << change.name;
  }
}

TEST(Sleep, SleepersDoNotMoveAtAllAndCostNothing) {
  Sleepers scene;
  const BodyState before = scene.state(scene.upper);
  scene.run_seconds(5);
  EXPECT_EQ(scene.state(scene.upper), before);
  EXPECT_EQ(before.linear_velocity, Vec3{});
  EXPECT_EQ(before.angular_velocity, Vec3{});
  EXPECT_EQ(scene.counts().awake_bodies, 0U);
  EXPECT_EQ(scene.counts().contacts, 0U);
  EXPECT_FALSE(scene.is_sleeping(scene.pedestal).value());

  scene.wake(scene.lower).value();
  EXPECT_TRUE(scene.neither_sleeps());
  scene.step();
  EXPECT_EQ(scene.counts().awake_bodies, 2U);
  EXPECT_EQ(scene.counts().contacts, 2U);
  EXPECT_TRUE(is_near(scene.state(scene.upper).position, before.position, 1e-3f));
}

TEST(Sleep, AHitWakesTheWholeStackButNotItsNeighbourOnTheSameFloor) {
  Sleepers scene;
  const BodyId neighbour = scene.add({.shape = Box{splat(0.25f)}, .position = {2, 0.25f, 0}});
  scene.run_seconds(1);
  scene.add({.shape = Sphere{0.1f}, .position = y_axis * 1.3f, .linear_velocity = y_axis * -3});
  scene.run_ticks(10);
  EXPECT_TRUE(scene.neither_sleeps());
  EXPECT_TRUE(scene.state(neighbour).sleeping);
}

TEST(Sleep, OnTheGroundItComesAfterHalfASecondBelowFiveCentimetresASecondAtTheFarthestPoint) {
  for (const int rate : tick_rates) {
    Scene scene(with_gravity(rate));
    scene.add_floor({.friction = 0});
    const auto add = [&](float speed, float spin) {
      return scene.add({.shape = Box{{2, 0.1f, 0.1f}},
                        .position = {0, 0.1f, static_cast<float>(scene.body_count())},
                        .linear_velocity = x_axis * speed,
                        .angular_velocity = y_axis * spin,
                        .friction = 0});
    };
    const std::array slow{add(0.04f, 0), add(0, 0.02f)};
    const std::array fast{add(0.06f, 0), add(0, 0.03f)};
    scene.run_seconds(0.4f);
    EXPECT_EQ(scene.counts().awake_bodies, 4U);
    scene.run_seconds(0.2f);
    for (const BodyId id : slow) EXPECT_TRUE(scene.state(id).sleeping) << rate;
    for (const BodyId id : fast) EXPECT_FALSE(scene.state(id).sleeping) << rate;
  }
}

TEST(Sleep, WhatDriftsGoesOnDrifting) {
  for (const auto& [speed, rate] : combinations(std::array{0.002f, 0.04f}, tick_rates)) {
    Scene scene(weightless(rate));
    const BodyId drifts = scene.add({.shape = Sphere{1}, .linear_velocity = x_axis * speed});
    const BodyId turns =
        scene.add({.shape = Sphere{1}, .position = y_axis * 5, .angular_velocity = x_axis * speed});
    scene.run_seconds(5);
    EXPECT_NEAR(scene.state(drifts).position.x, 5 * speed, 0.01f * speed) << rate;
    EXPECT_NEAR(angle_between(scene.state(turns).rotation, {}), 5 * speed, 0.01f * speed) << rate;
  }
}

TEST(Sleep, APendulumDoesNotSleepAtTheTopOfItsSwing) {
  for (const auto& [gravity, cord] :
       combinations(std::array{1.6f, g}, std::array{0.5f, 2.f, 20.f})) {
    for (const int rate : tick_rates) {
      Scene scene({.tick_rate = rate, .gravity = y_axis * -gravity});
      const BodyId hook = scene.add_static_box(splat(0.01f), {}).value();
      const BodyId bob =
          scene.add({.shape = Sphere{0.1f},
                     .position = rotate(rotation_about(z_axis, 2 * degree), y_axis * -cord)});
      scene.add_joint({.kind = JointKind::Ball, .a = hook, .b = bob, .at = Vec3{}}).value();
      scene.run_seconds(12);
      EXPECT_FALSE(scene.state(bob).sleeping) << label(gravity, cord, rate);
    }
  }
}

TEST(Sleep, ABallRollsDownTheSlightestSlope) {
  for (const auto& [slope, rate] :
       combinations(std::array{0.1f * degree, 0.5f * degree}, tick_rates)) {
    Scene scene(with_gravity(rate));
    const Quat turn = rotation_about(z_axis, -slope);
    scene.add_floor({.rotation = turn});
    const BodyId ball = scene.add({.shape = Sphere{0.3f}, .position = rotate(turn, y_axis * 0.3f)});
    scene.run_seconds(4);
    const float speed = 4 * g * slope * 5 / 7;
    EXPECT_NEAR(scene.state(ball).linear_velocity.x, speed, 0.03f * speed) << label(slope, rate);
  }
}

TEST(Sleep, ABodyThatMayNotSleepKeepsItsStackAwake) {
  Sleepers scene;
  scene.add({.shape = Box{splat(0.25f)}, .position = y_axis * 1.25f, .can_sleep = false});
  scene.run_seconds(3);
  EXPECT_EQ(scene.counts().awake_bodies, 3U);
}

TEST(Sleep, NothingSleepsInAWorldWithSleepOff) {
  Scene scene({.gravity = {}, .sleep = false});
  const BodyId ball = scene.add({.shape = Sphere{1}});
  scene.run_seconds(3);
  EXPECT_FALSE(scene.state(ball).sleeping);
}

TEST(Sleep, ABodyPutToSleepHangsInTheAirUntilItIsHit) {
  Scene scene;
  const BodyId ball = scene.add({.shape = Sphere{0.5f}, .linear_velocity = x_axis});
  scene.apply_force(ball, x_axis * 100).value();
  scene.sleep(ball).value();
  scene.run_seconds(1);
  EXPECT_EQ(scene.state(ball), BodyState{.sleeping = true});

  scene.add({.shape = Sphere{0.5f}, .position = y_axis * 1.5f});
  scene.run_seconds(1);
  EXPECT_LT(scene.height(ball), -2);
  EXPECT_NEAR(scene.state(ball).linear_velocity.x, 0, 1e-3f);
}

}  // namespace
}  // namespace plumb::testing::sleep_test
