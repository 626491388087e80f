#include <cmath>

#include "behaviour/momentum.hpp"
#include "behaviour/scene.hpp"
#include "support/random.hpp"

namespace plumb::testing::free_motion_test {
namespace {

TEST(FreeFall, EveryShapeFallsFiveMetresInASecondAtAnyTickRate) {
  for (const auto& [form, rate] : combinations(every_form(0.5f), std::array{1, 30, 60, 144, 240})) {
    SCOPED_TRACE(label(form.name, rate));
    Scene scene(with_gravity(rate));
    const BodyId body = scene.add({.shape = form.shape});
    scene.run_seconds(1);
    EXPECT_TRUE(is_near(scene.state(body).position, {0, -5, 0}, 0.05f));
    EXPECT_TRUE(is_near(scene.state(body).linear_velocity, {0, -10, 0}, 0.01f));
  }
}

TEST(FreeFall, AThrowFollowsItsParabolaWhateverTheMassAndTheGravity) {
  Random random(1);
  for (const float scale : {1.0f, 0.0f, 0.5f, -1.0f}) {
    for (const float mass : {1e-6f, 1.0f, 1e6f}) {
      const Vec3 gravity = random.direction() * g;
      const Vec3 velocity = random.vector(-20, 20);
      Scene scene({.gravity = gravity});
      const BodyId ball = scene.add(
          {.shape = Sphere{1}, .linear_velocity = velocity, .mass = mass, .gravity_scale = scale});
      scene.run_seconds(1);
      EXPECT_TRUE(is_near(scene.state(ball).position, velocity + gravity * (scale / 2), 0.05f));
      EXPECT_TRUE(is_near(scene.state(ball).linear_velocity, velocity + gravity * scale, 0.01f));
    }
  }
}

TEST(FreeFall, AnEndlessFallStaysFiniteAtTheSpeedLimit) {
  Scene scene;
  const BodyId box = scene.add({.shape = Box{{0.1f, 0.3f, 0.5f}}, .angular_velocity = {1, 2, 3}});
  scene.run_ticks(100'000);
  const BodyState state = scene.state(box);
  EXPECT_TRUE(is_finite(state));
  EXPECT_TRUE(is_near(state.linear_velocity, y_axis * -limits::max_speed, 0.01f));
  EXPECT_NEAR(length_squared(state.rotation), 1, 1e-5f);
}

TEST(Damping, SpeedAndSpinDecayExponentiallyAtAnyTickRate) {
  for (const auto& [damping, rate] : combinations(std::array{0.1f, 1.0f, 2.0f}, tick_rates)) {
    SCOPED_TRACE(label(damping, rate));
    Scene scene(weightless(rate));
    const Vec3 start{3, 0, 4};
    BodyDesc desc{.shape = Sphere{1}, .linear_velocity = start, .angular_velocity = start};
    desc.linear_damping = damping;
    const BodyId slowed = scene.add(desc);
    desc.position.y = 5;
    std::swap(desc.linear_damping, desc.angular_damping);
    const BodyId braked = scene.add(desc);
    scene.run_seconds(1);

    const Vec3 decayed = start * std::exp(-damping);
    EXPECT_TRUE(is_near(scene.state(slowed).linear_velocity, decayed, 0.01f * length(decayed)));
    EXPECT_TRUE(is_near(scene.state(braked).angular_velocity, decayed, 0.01f * length(decayed)));
    EXPECT_TRUE(is_near(scene.state(slowed).angular_velocity, start, 1e-4f));
    EXPECT_TRUE(is_near(scene.state(braked).linear_velocity, start, 1e-4f));
  }
}

TEST(Damping, AFallLevelsOffAtGravityOverDamping) {
  Scene scene;
  const BodyId ball = scene.add({.shape = Sphere{1}, .linear_damping = 2});
  scene.run_seconds(5);
  EXPECT_NEAR(scene.state(ball).linear_velocity.y, -g / 2, 0.05f);
}

TEST(Spin, ABodyTurnsByItsSpinTimesTheTime) {
  Random random(2);
  for (const auto& [speed, rate] : combinations(std::array{0.5f, 3.0f, 20.0f}, tick_rates)) {
    Scene scene(weightless(rate));
    const Vec3 axis = random.direction();
    const Quat start = random.rotation();
    const BodyId cube =
        scene.add({.shape = Box{splat(0.5f)}, .rotation = start, .angular_velocity = axis * speed});
    scene.run_seconds(1);
    EXPECT_LT(angle_between(scene.state(cube).rotation, rotation_about(axis, speed) * start),
              0.005f * speed)
        << label(speed, rate);
  }
}

TEST(Spin, ABodyTurnsAboutItsCentreOfMassAndNotItsOrigin) {
  const std::vector<BodyDesc> descs{
      {.shape = Compound{{{.shape = Sphere{0.5f}, .position = x_axis}}}},
      {.shape = Sphere{0.5f}, .center_of_mass = x_axis}};
  for (BodyDesc desc : descs) {
    Scene scene(weightless());
    desc.angular_velocity = y_axis * pi;
    const BodyId body = scene.add(desc);
    scene.run_seconds(1);
    EXPECT_TRUE(is_near(scene.center_of_mass(body).value(), x_axis, 1e-4f));
    EXPECT_TRUE(is_near(scene.state(body).position, x_axis * 2, 1e-3f));
  }
}

// The time of the flip comes from integrating Euler's equations finely.
TEST(Spin, ABoxTumblesAboutItsMiddleAxisAndKeepsItsMomentum) {
  Random random(3);
  const Vec3 half{0.1f, 0.3f, 0.5f};
  for (const auto& [form, rate] : combinations(box_forms(half), tick_rates)) {
    SCOPED_TRACE(label(form.name, rate));
    Scene scene(weightless(rate));
    const Quat turn = rate == 60 ? Quat{} : random.rotation();
    const BodyId box = scene.add({.shape = form.shape,
                                  .rotation = turn,
                                  .angular_velocity = rotate(turn, Vec3{0.1f, 5, 0}),
                                  .mass = 3});
    const std::array bodies{Spinner{box, box_inertia(half, 3)}};
    const Momentum start = momentum_of(scene, bodies);

    float flip_time = 0;
    for (int tick = 1; tick <= scene.ticks_in(10); ++tick) {
      scene.step();
      const BodyState state = scene.state(box);
      if (flip_time == 0 && unrotate(state.rotation, state.angular_velocity).y < 0) {
        flip_time = static_cast<float>(tick) * scene.dt();
      }
      const Momentum now = momentum_of(scene, bodies);
      ASSERT_TRUE(is_near(now.angular, start.angular, 0.05f * length(start.angular))) << tick;
      ASSERT_LE(now.energy, start.energy * 1.0001f) << tick;
    }
    EXPECT_NEAR(flip_time, 1.62f, 0.05f * 1.62f);
  }
}

TEST(Spin, AFastThinBodyNeverGainsEnergy) {
  Random random(4);
  for (const Vec3& half : {Vec3{0.02f, 1, 0.03f}, Vec3{1, 0.01f, 0.5f}, Vec3{0.1f, 0.3f, 0.5f}}) {
    for (const float speed : {10.0f, 50.0f, 150.0f}) {
      Scene scene(weightless());
      const BodyId box = scene.add(
          {.shape = Box{half}, .angular_velocity = random.direction() * speed, .mass = 1});
      const std::array bodies{Spinner{box, box_inertia(half, 1)}};
      const float energy = momentum_of(scene, bodies).energy;
      for (int tick = 0; tick < 300; ++tick) {
        scene.step();
        ASSERT_LE(momentum_of(scene, bodies).energy, energy * 1.001f) << label(half, speed, tick);
      }
    }
  }
}

}  // namespace
}  // namespace plumb::testing::free_motion_test
