#include "behaviour/momentum.hpp"
#include "behaviour/scene.hpp"
#include "support/random.hpp"

namespace plumb::testing::pushing_test {
namespace {

/// A cube of 1 m whose moment of inertia is 1.
BodyDesc unit_cube() { return {.shape = Box{splat(0.5f)}, .position = {3, 4, 5}, .mass = 6}; }

void expect_motion(const Scene& scene, BodyId id, const Vec3& velocity, const Vec3& spin) {
  EXPECT_TRUE(is_near(scene.velocity(id).value(), velocity, 1e-4f));
  EXPECT_TRUE(is_near(scene.angular_velocity(id).value(), spin, 1e-4f));
}

TEST(Forces, AForceLastsOneStep) {
  Random random(1);
  for (const auto& [form, rate] : combinations(every_form(0.5f), tick_rates)) {
    SCOPED_TRACE(label(form.name, rate));
    Scene scene(weightless(rate));
    const BodyId body = scene.add({.shape = form.shape, .mass = 2});
    const Vec3 direction = random.direction();
    scene.apply_force(body, direction * 60).value();
    expect_motion(scene, body, {}, {});
    for (const int ticks : {1, 10}) {
      scene.run_ticks(ticks);
      expect_motion(scene, body, direction * (30 / static_cast<float>(rate)), {});
    }
  }
}

TEST(Forces, ForcesAndTorquesAddUpAndAForceOffCentreTurns) {
  Scene scene(weightless(30));
  const BodyId cube = scene.add(unit_cube());
  scene.apply_force(cube, x_axis * 180, unit_cube().position + y_axis * 0.5f).value();
  scene.apply_force(cube, y_axis * 360).value();
  scene.apply_torque(cube, x_axis * 10).value();
  scene.apply_torque(cube, x_axis * 20).value();
  for (const int ticks : {1, 10}) {
    scene.run_ticks(ticks);
    expect_motion(scene, cube, {1, 2, 0}, {1, 0, -3});
  }
}

TEST(Forces, AForceEqualToTheWeightHoldsABodyUp) {
  Scene scene;
  const BodyId cube = scene.add(unit_cube());
  for (int tick = 0; tick < 120; ++tick) {
    scene.apply_force(cube, y_axis * (6 * g)).value();
    scene.step();
  }
  EXPECT_TRUE(is_near(scene.state(cube).position, unit_cube().position, 1e-3f));
}

TEST(Forces, ASteadyGentleForceIsNotLostToSleep) {
  Scene scene(weightless());
  const BodyId cube = scene.add(unit_cube());
  for (int tick = 0; tick < 180; ++tick) {
    scene.apply_force(cube, x_axis * 0.24f).value();
    scene.step();
  }
  expect_motion(scene, cube, x_axis * 0.12f, {});
}

TEST(Impulses, AnImpulseAtAPointGivesItsMomentumAtOnce) {
  Random random(2);
  const Vec3 half{0.2f, 0.5f, 0.9f};
  for (const Form& form : box_forms(half)) {
    Scene scene(weightless());
    const BodyId box = scene.add({.shape = form.shape,
                                  .position = random.vector(-2, 2),
                                  .rotation = random.rotation(),
                                  .mass = 4,
                                  .center_of_mass = random.vector(-0.2f, 0.2f)});
    const Vec3 impulse = random.vector(-3, 3);
    const Vec3 point = random.vector(-2, 2);
    const Vec3 twist = random.vector(-3, 3);
    scene.apply_impulse(box, impulse, point).value();
    scene.apply_angular_impulse(box, twist).value();
    const Momentum momentum = momentum_of(scene, std::array{Spinner{box, box_inertia(half, 4)}});
    EXPECT_TRUE(is_near(momentum.linear, impulse, 1e-4f)) << form.name;
    EXPECT_TRUE(is_near(momentum.angular, cross(point, impulse) + twist, 1e-4f)) << form.name;
  }
}

TEST(Impulses, WithoutAPointAnImpulseActsAtTheCentreOfMass) {
  Scene scene(weightless());
  BodyDesc desc = unit_cube();
  desc.center_of_mass = y_axis;
  desc.linear_velocity = z_axis;
  const BodyId cube = scene.add(desc);
  scene.apply_impulse(cube, x_axis * 12).value();
  expect_motion(scene, cube, {2, 0, 1}, {});
}

TEST(Impulses, AGivenInertiaDecidesTheSpin) {
  Scene scene(weightless());
  const BodyId ball = scene.add(
      {.shape = Sphere{1}, .rotation = rotation_about(z_axis, pi / 2), .inertia = Vec3{1, 2, 4}});
  scene.apply_angular_impulse(ball, splat(4.0f)).value();
  expect_motion(scene, ball, {}, {2, 4, 1});
}

TEST(Knockback, PushesAwayOnTheLevelAndLifts) {
  const auto expect_knock = [](const Vec3& offset, KnockbackOptions options, const Vec3& gain) {
    Scene scene(weightless());
    BodyDesc desc = unit_cube();
    desc.linear_velocity = x_axis;
    const BodyId cube = scene.add(desc);
    scene.apply_knockback(cube, desc.position - offset, 30, options).value();
    expect_motion(scene, cube, x_axis + gain, {});
  };
  expect_knock({3, 7, 4}, {}, {18, 0, 24});
  expect_knock({-3, -7, 4}, {.lift = 6}, {-18, 6, 24});
  expect_knock({3, 0, 4}, {.lift = 6, .by_mass = true}, {3, 1, 4});
  expect_knock({0, 2, 0}, {}, {0, 0, -30});
  expect_knock({}, {.lift = 6}, {0, 6, -30});
}

TEST(Pushing, StaticAndKinematicBodiesIgnoreEveryPush) {
  for (const BodyType type : {BodyType::Static, BodyType::Kinematic}) {
    Scene scene;
    const BodyId body = scene.add({.type = type, .shape = Sphere{1}});
    const std::uint64_t hash = scene.state_hash64();
    EXPECT_TRUE(scene.apply_impulse(body, x_axis, y_axis).ok());
    EXPECT_TRUE(scene.apply_angular_impulse(body, x_axis).ok());
    EXPECT_TRUE(scene.apply_force(body, x_axis, y_axis).ok());
    EXPECT_TRUE(scene.apply_torque(body, x_axis).ok());
    EXPECT_TRUE(scene.apply_knockback(body, x_axis, 5, {.lift = 1, .by_mass = true}).ok());
    EXPECT_EQ(scene.state_hash64(), hash);
    scene.run_ticks(5);
    EXPECT_EQ(scene.state(body).position, Vec3{});
    expect_motion(scene, body, {}, {});
  }
}

}  // namespace
}  // namespace plumb::testing::pushing_test
