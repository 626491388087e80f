#include "behaviour/momentum.hpp"
#include "behaviour/scene.hpp"
#include "support/random.hpp"

namespace plumb::testing::impacts_test {
namespace {

BodyDesc ball(float radius, float x, float speed, float restitution) {
  return {.shape = Sphere{radius},
          .position = x_axis * x,
          .linear_velocity = x_axis * speed,
          .friction = 0,
          .restitution = restitution};
}

TEST(Impacts, BounceAtAnySpeed) {
  for (const auto& [speed, rate] :
       combinations(std::array{0.05f, 0.6f, 8.0f, 150.0f}, tick_rates)) {
    for (const float radius : {0.01f, 0.5f}) {
      Scene scene(weightless(rate));
      const BodyId shot = scene.add(ball(radius, -2 * radius - 0.21f * speed, speed, 0.9f));
      const BodyId target = scene.add(ball(radius, 0, 0, 0.9f));
      scene.run_seconds(0.4f);
      SCOPED_TRACE(label(speed, rate, radius));
      EXPECT_NEAR(scene.state(target).linear_velocity.x, 0.95f * speed, 0.01f * speed);
      EXPECT_NEAR(scene.state(shot).linear_velocity.x, 0.05f * speed, 0.01f * speed);
      // It left at the time of the hit, not at the end of that tick.
      EXPECT_NEAR(scene.state(target).position.x, 0.95f * speed * 0.19f, speed / 180);
    }
  }
}

TEST(Impacts, AsManyBallsLeaveARowAsHitIt) {
  for (const auto& [count, rate] : combinations(std::array{3, 7, 20}, tick_rates)) {
    for (const auto& [thrown, gap] : combinations(std::array{1, 2}, std::array{0.0f, 0.002f})) {
      Scene scene(weightless(rate));
      std::vector<BodyId> balls;
      for (int index = 0; index < count; ++index) {
        const float x = static_cast<float>(index) * (0.1f + gap);
        balls.push_back(
            scene.add(index < thrown ? ball(0.05f, x - 0.3f, 2, 1) : ball(0.05f, x, 0, 1)));
      }
      scene.run_seconds(0.5f);
      for (int index = 0; const BodyId id : balls) {
        const float speed = index++ < count - thrown ? 0 : 2;
        EXPECT_NEAR(scene.state(id).linear_velocity.x, speed, 0.04f)
            << label(count, rate, thrown, gap, index);
      }
    }
  }
}

TEST(Impacts, ABallBouncesOffAnotherThatLiesOnTheFloor) {
  for (const int rate : tick_rates) {
    Scene scene(with_gravity(rate));
    scene.add_floor({.restitution = 1});
    scene.add({.shape = Sphere{0.2f}, .position = y_axis * 0.2f, .restitution = 1});
    const BodyId upper =
        scene.add({.shape = Sphere{0.2f}, .position = y_axis * 5.6f, .restitution = 1});
    scene.run_seconds(2);
    EXPECT_NEAR(scene.height(upper), 5.6f, 0.1f) << rate;
  }
}

TEST(Impacts, ARandomCrowdInABoxGainsNoEnergy) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Random random(seed);
    Scene scene(weightless(tick_rates[seed % 3]));
    const float restitution = seed % 2 == 0 ? 1 : random.between(0.1f, 1);
    const float friction = seed % 4 < 2 ? 0 : 0.5f;
    for (const auto& [axis, side] :
         combinations(std::array{x_axis, y_axis, z_axis}, std::array{-1.f, 1.f})) {
      scene
          .add_static_box(splat(3.0f), axis * (4.6f * side),
                          {.friction = friction, .restitution = restitution})
          .value();
    }
    std::vector<Spinner> bodies;
    const std::vector<Form> forms = every_form(0.3f);
    for (std::size_t index = 0; index < 8; ++index) {
      const auto corner = [&](std::size_t bit) { return (index & bit) != 0 ? 0.8f : -0.8f; };
      const float mass = random.between(1, 10);
      const Vec3 half = random.vector(0.05f, 0.35f);
      const Vec3 inertia = box_inertia(half, mass);
      const std::size_t kind = (index + seed) % (forms.size() + 3);
      bodies.push_back({scene.add({.shape = kind < forms.size() ? forms[kind].shape : Box{half},
                                   .position = {corner(1), corner(2), corner(4)},
                                   .rotation = random.rotation(),
                                   .linear_velocity = random.vector(-4, 4),
                                   .mass = mass,
                                   .friction = friction,
                                   .restitution = restitution,
                                   .center_of_mass = random.vector(-0.04f, 0.04f),
                                   .inertia = inertia}),
                        inertia});
    }
    const float start = momentum_of(scene, bodies).energy;
    for (int tick = 0; tick < scene.ticks_in(3); ++tick) {
      scene.step();
      ASSERT_LE(momentum_of(scene, bodies).energy, start * 1.001f) << label(seed, tick);
    }
  }
}

TEST(Impacts, AShotHitsALooseSheetWithNoOptionSet) {
  for (const auto& [speed, rate] : combinations(std::array{8.0f, 60.0f, 900.0f}, tick_rates)) {
    for (const Form& form : convex_forms(0.03f)) {
      Scene scene(weightless(rate));
      const BodyId sheet = scene.add({.shape = Box{{1, 0.005f, 1}}, .mass = 4});
      scene.add({.shape = form.shape,
                 .position = y_axis * (-0.11f * speed),
                 .linear_velocity = y_axis * speed,
                 .mass = 1});
      scene.run_seconds(0.2f);
      EXPECT_NEAR(scene.state(sheet).linear_velocity.y, speed / 5, 0.01f * speed)
          << label(speed, rate, form.name);
    }
  }
}

TEST(Impacts, AHeavyBlockLandsOnALightCrateWithoutCrushingIt) {
  for (const auto& [mass, rate] : combinations(std::array{100.0f, 1000.0f}, tick_rates)) {
    Scene scene(with_gravity(rate));
    scene.add_floor();
    const BodyId crate =
        scene.add({.shape = Box{splat(0.25f)}, .position = y_axis * 0.25f, .mass = 1});
    const BodyId block =
        scene.add({.shape = Box{splat(0.25f)}, .position = y_axis * 1.75f, .mass = mass});
    scene.run_seconds(3);
    EXPECT_TRUE(is_near(scene.state(crate).position, y_axis * 0.25f, 0.03f)) << label(mass, rate);
    EXPECT_NEAR(scene.height(block), 0.75f, 0.01f) << label(mass, rate);
  }
}

/// What a ball loses of its velocity, when it passes another with their centres `offset` apart.
Vec3 deflection(float speed, float offset, float phase, BodyType type, int rate) {
  constexpr float radius = 0.03f;
  Scene scene(weightless(rate));
  BodyDesc target = ball(radius, 0, 0, 1);
  target.type = type;
  scene.add(target);
  BodyDesc shot = ball(radius, -3 * radius - speed * scene.dt() * (1 + phase), speed, 1);
  shot.position.z = offset * radius;
  const BodyId id = scene.add(shot);
  scene.run_seconds(4 * radius / speed + 0.1f);
  return x_axis * speed - scene.state(id).linear_velocity;
}

TEST(Impacts, ABallIsCutAlongTheLineOfCentresAndANearMissIsNoHit) {
  for (const auto& [speed, rate] : combinations(std::array{0.2f, 0.5f, 1.f, 9.f}, tick_rates)) {
    for (const BodyType type : {BodyType::Dynamic, BodyType::Static}) {
      for (int eighths = 0; eighths < 8; ++eighths) {
        SCOPED_TRACE(label(speed, rate, type == BodyType::Static, eighths));
        const float phase = static_cast<float>(eighths) / 8;
        // Half a ball's offset is a cut of 30°.
        const Vec3 cut = deflection(speed, 1, phase, type, rate);
        EXPECT_NEAR(std::atan2(-cut.z, cut.x), 30 * degree, 0.5f * degree);
        EXPECT_TRUE(is_near(deflection(speed, 2.03f, phase, type, rate), {}, 1e-6f));
      }
    }
  }
}

}  // namespace
}  // namespace plumb::testing::impacts_test
