// Conveyors and rolling resistance.

#include "gameplay/slabs.hpp"

namespace plumb::testing::surfaces_test {
namespace {

TEST(Conveyor, FrictionBringsALoadUpToTheBeltsSpeed) {
  for (const auto& [belt, rate] : combinations(slab_forms({20, 0.5f, 20}), tick_rates)) {
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic, BodyType::Dynamic}) {
      SCOPED_TRACE(label(belt.name, rate, static_cast<int>(type)));
      Scene scene(with_gravity(rate));
      const BodyId box = scene.add({.shape = Box{{0.5f, 0.1f, 0.5f}}, .position = {0, 0.1f, 0}});
      const BodyId floor = scene.add({.type = type,
                                      .shape = belt.shape,
                                      .position = {0, -0.5f, 0},
                                      .rotation = rotation_about(y_axis, pi / 2),
                                      .lock_rotations = true,
                                      .lock_translation = {true, true, true},
                                      .surface_velocity = {2, 0, 0}});
      scene.run_seconds(0.2f);
      EXPECT_TRUE(is_near(scene.state(box).linear_velocity, {0, 0, -0.5f * g * 0.2f}, 0.05f));
      scene.run_seconds(1);
      EXPECT_TRUE(is_near(scene.state(box).linear_velocity, {0, 0, -2}, 0.001f));
      EXPECT_EQ(scene.state(floor).position, (Vec3{0, -0.5f, 0}));
    }
  }
}

TEST(Conveyor, StartingItWakesItsLoadWhichStaysAwakeHoweverSlowItIs) {
  Scene scene;
  const BodyId belt = scene.add_floor();
  const BodyId box = scene.add({.shape = Box{splat(0.25f)}, .position = {0, 0.25f, 0}});
  scene.run_seconds(1);
  scene.set_material(belt, {.surface_velocity = Vec3{0.01f, 0, 0}}).value();
  scene.run_seconds(10);
  EXPECT_NEAR(scene.state(box).position.x, 0.1f, 0.002f);
  scene.set_material(belt, {.surface_velocity = Vec3{}}).value();
  scene.run_seconds(1);
  EXPECT_TRUE(scene.state(box).sleeping);
  EXPECT_EQ(scene.events().size(), 1U);
}

TEST(Conveyor, ATreadDrivesItsOwnBody) {
  Scene scene;
  scene.add_floor();
  const BodyId tank = scene.add(
      {.shape = Box{{1, 0.2f, 0.5f}}, .position = {0, 0.2f, 0}, .surface_velocity = {-1, 0, 0}});
  scene.run_seconds(1);
  EXPECT_TRUE(is_near(scene.state(tank).linear_velocity, {1, 0, 0}, 0.001f));
}

struct Roller {
  Form form;
  float inertia;  ///< Over m r².
};

std::vector<Roller> rollers(float radius) {
  return {{{"ball", Sphere{radius}}, 0.4f}, {{"cylinder", Cylinder{0.3f, radius}}, 0.5f}};
}

TEST(RollingResistance, SlowsARollerAtTheRateThatItsTorqueGives) {
  for (const auto& [radius, rate] : combinations(std::array{0.1f, 0.6f}, tick_rates)) {
    for (const auto& [roller, on_floor] : combinations(rollers(radius), off_and_on)) {
      SCOPED_TRACE(label(roller.form.name, radius, rate, on_floor));
      Scene scene(with_gravity(rate));
      const BodyId floor = scene.add_floor();
      const BodyId body = scene.add({.shape = roller.form.shape,
                                     .position = y_axis * radius,
                                     .rotation = rotation_about(x_axis, pi / 2),
                                     .linear_velocity = x_axis * 2,
                                     .angular_velocity = z_axis * (-2 / radius)});
      scene.set_material(on_floor ? floor : body, {.rolling_resistance = 0.1f}).value();
      scene.run_seconds(5);
      const float distance = 2 * 2 / (2 * 0.1f * g / (1 + roller.inertia));
      EXPECT_NEAR(scene.state(body).position.x, distance, 0.03f * distance);
      EXPECT_TRUE(scene.state(body).sleeping);
    }
  }
}

TEST(RollingResistance, HoldsABallOnASlopeUpToItsCoefficient) {
  for (const auto& [grade, type] :
       combinations(std::array{0.15f, 0.25f}, std::array{BodyType::Static, BodyType::Dynamic})) {
    Scene scene({.gravity = {g * grade, -g, 0}});
    scene.add({.type = type,
               .shape = Box{{20, 0.5f, 20}},
               .position = {0, -0.5f, 0},
               .lock_rotations = true,
               .lock_translation = {true, true, true}});
    const BodyId ball =
        scene.add({.shape = Sphere{0.3f}, .position = {0, 0.3f, 0}, .rolling_resistance = 0.2f});
    scene.run_seconds(2);
    EXPECT_NEAR(scene.state(ball).linear_velocity.x, max(grade - 0.2f, 0.0f) * g * 2 / 1.4f, 0.03f);
  }
}

TEST(RollingResistance, StopsABallThatSpinsOnTheSpot) {
  Scene scene;
  scene.add_floor();
  const BodyId ball = scene.add({.shape = Sphere{0.3f},
                                 .position = {0, 0.3f, 0},
                                 .angular_velocity = {0, 5, 0},
                                 .rolling_resistance = 0.05f});
  scene.run_seconds(3);
  EXPECT_TRUE(scene.state(ball).sleeping);
}

}  // namespace
}  // namespace plumb::testing::surfaces_test
