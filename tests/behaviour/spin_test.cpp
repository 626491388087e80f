#include <cmath>

#include "behaviour/momentum.hpp"
#include "behaviour/scene.hpp"

namespace plumb::testing::spin_test {
namespace {

TEST(Spin, ASmallBallRollsAsFastAsItIsThrown) {
  for (const auto& [radius, rate] : combinations(std::array{0.003f, 0.01f, 0.1f}, tick_rates)) {
    for (const float speed : {2.0f, 20.0f}) {
      Scene scene(with_gravity(rate));
      scene.add_floor();
      const BodyId ball = scene.add({.shape = Sphere{radius},
                                     .position = y_axis * radius,
                                     .linear_velocity = x_axis * speed,
                                     .angular_velocity = z_axis * (-speed / radius)});
      scene.run_seconds(2);
      EXPECT_NEAR(scene.state(ball).position.x, 2 * speed, 0.02f * speed)
          << label(radius, rate, speed);
    }
  }
}

TEST(Spin, AFlywheelKeepsAnySpin) {
  for (const auto& [spin, rate] : combinations(std::array{300.0f, 5000.0f}, tick_rates)) {
    Scene scene(weightless(rate));
    const BodyId wheel =
        scene.add({.shape = Cylinder{0.01f, 0.3f}, .angular_velocity = y_axis * spin});
    scene.run_seconds(1);
    EXPECT_TRUE(is_near(scene.state(wheel).angular_velocity, y_axis * spin, 0.001f * spin))
        << label(spin, rate);
  }
}

// A weight of m g at the arm r turns the angular momentum I ω at the rate m g r / (I ω).
TEST(Spin, AGyroscopePrecessesWithoutSinking) {
  for (const auto& [spin, rate] : combinations(std::array{60.0f, 100.0f, 400.0f}, tick_rates)) {
    constexpr float torque = 0.5f;
    constexpr float inertia = 0.045f;
    Scene scene(weightless(rate));
    const BodyId wheel =
        scene.add({.shape = Cylinder{0.02f, 0.3f}, .angular_velocity = y_axis * spin, .mass = 1});
    const auto axis = [&] { return rotate(scene.state(wheel).rotation, y_axis); };
    for (int tick = 0; tick < scene.ticks_in(5); ++tick) {
      scene.apply_torque(wheel, cross(axis(), x_axis * -torque)).value();
      scene.step();
    }
    const float angle = 5 * torque / (inertia * spin);
    EXPECT_TRUE(is_near(axis(), {0, std::cos(angle), std::sin(angle)}, 0.02f)) << label(spin, rate);
  }
}

ConvexHull cone_on_its_tip(float size) {
  ConvexHull cone{{Vec3{}}};
  for (int corner = 0; corner < 32; ++corner) {
    const Quat turn = rotation_about(y_axis, static_cast<float>(corner) * pi / 16);
    cone.points.push_back(rotate(turn, Vec3{size, size, 0}));
  }
  return cone;
}

// A top that is let go nods to its lean over √(1 − ωc² / ω²), where ωc = 2 √(m g h I⊥) / I∥ is the
// least spin that keeps it up. For this cone, ωc² is 25 g over its size.
TEST(Spin, ATopNodsNoFurtherThanTheorySays) {
  for (const auto& [size, rate] : combinations(std::array{0.03f, 0.3f}, std::array{30, 60})) {
    for (const auto& [margin, type] :
         combinations(std::array{1.5f, 3.0f}, std::array{BodyType::Static, BodyType::Dynamic})) {
      SCOPED_TRACE(label(size, rate, margin, type == BodyType::Dynamic));
      Scene scene(with_gravity(rate));
      scene.add_floor();
      scene.add({.type = type, .shape = Box{{2, 0.1f, 2}}, .position = y_axis * 0.1f, .mass = 20});
      const float spin = margin * std::sqrt(25 * g / size);
      const Quat lean = rotation_about(z_axis, 5 * degree);
      const BodyId top = scene.add({.shape = cone_on_its_tip(size),
                                    .position = y_axis * 0.2f,
                                    .rotation = lean,
                                    .angular_velocity = rotate(lean, y_axis * spin),
                                    .mass = 1});
      float most = 0;
      for (int tick = 0; tick < scene.ticks_in(6); ++tick) {
        scene.step();
        most = max(most, length(cross(rotate(scene.state(top).rotation, y_axis), y_axis)));
      }
      EXPECT_LT(most, 1.05f * 5 * degree / std::sqrt(1 - 1 / (margin * margin)));
      EXPECT_NEAR(length(scene.state(top).angular_velocity), spin, 0.01f * spin);
    }
  }
}

TEST(Spin, AFreeBarTumblesAtAnySpinWithItsEnergy) {
  for (const auto& [spin, rate] : combinations(std::array{100.f, 400.f, 2000.f}, tick_rates)) {
    const Vec3 half{0.05f, 0.5f, 0.1f};
    Scene scene(weightless(rate));
    const BodyId bar = scene.add(
        {.shape = Box{half}, .angular_velocity = normalized(Vec3{5, 2, 1}) * spin, .mass = 1});
    const std::array bodies{Spinner{bar, box_inertia(half, 1)}};
    const Momentum start = momentum_of(scene, bodies);
    scene.run_seconds(1);
    const Momentum end = momentum_of(scene, bodies);
    EXPECT_NEAR(end.energy, start.energy, 0.002f * start.energy) << label(spin, rate);
    EXPECT_NEAR(length(end.angular), length(start.angular), 0.01f * length(start.angular))
        << label(spin, rate);
  }
}

// Each corner's friction is against its own slip, which at this speed is nearly straight back.
TEST(Spin, ABoxThatSlidesFastKeepsTurning) {
  for (const auto& [half, rate] : combinations(std::array{0.1f, 1.0f}, tick_rates)) {
    Scene scene(with_gravity(rate));
    scene.add_floor();
    const BodyId box = scene.add({.shape = Box{{half, 0.1f * half, half}},
                                  .position = y_axis * (0.1f * half),
                                  .linear_velocity = x_axis * 20,
                                  .angular_velocity = y_axis * (1 / half)});
    scene.run_seconds(0.4f);
    EXPECT_NEAR(scene.state(box).linear_velocity.x, 18, 0.05f) << label(half, rate);
    // The spin falls as the speed does, to a power from 1 for even pressure to 3 at the most.
    const float kept = scene.state(box).angular_velocity.y * half;
    EXPECT_TRUE(kept > 0.72f && kept < 0.9f) << label(half, rate, kept);
  }
}

TEST(Spin, OppositeTracksTurnOnTheSpot) {
  for (const auto& [half_length, rate] : combinations(std::array{0.5f, 1.5f, 3.0f}, tick_rates)) {
    Scene scene(with_gravity(rate));
    scene.add_floor();
    const auto track = [half = half_length](float side) {
      return CompoundPart{.shape = Box{{0.1f, 0.2f, half}},
                          .position = x_axis * side,
                          .surface_velocity = z_axis * side};
    };
    const BodyId tank =
        scene.add({.shape = Compound{{track(-1), track(1)}}, .position = y_axis * 0.2f});
    scene.run_seconds(3);
    // With the load on the corners, their slips' moments cancel at this rate.
    const float yaw = 1 / (1 + half_length * half_length);
    EXPECT_NEAR(abs(scene.state(tank).angular_velocity.y), yaw, 0.1f * yaw)
        << label(half_length, rate);
  }
}

}  // namespace
}  // namespace plumb::testing::spin_test
