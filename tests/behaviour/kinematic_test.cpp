#include "behaviour/scene.hpp"
#include "state/tuning.hpp"
#include "support/random.hpp"

namespace plumb::testing::kinematic_test {
namespace {

BodyDesc platform(const Shape& shape = Box{{2, 0.25f, 2}}) {
  return {.type = BodyType::Kinematic, .shape = shape, .position = y_axis * -0.25f};
}

BodyId add_crate(Scene& scene, const Vec3& place = {}) {
  return scene.add({.shape = Box{splat(0.25f)}, .position = place + y_axis * 0.25f});
}

/// Moves a body at a steady velocity, either by setting that or by a new target every tick.
void drive(Scene& scene, BodyId id, const Vec3& velocity, int ticks, bool by_targets) {
  const Vec3 start = scene.state(id).position;
  if (!by_targets) scene.set_linear_velocity(id, velocity).value();
  for (int tick = 1; tick <= ticks; ++tick) {
    const Vec3 target = start + velocity * (scene.dt() * static_cast<float>(tick));
    if (by_targets) scene.set_kinematic_target(id, target).value();
    scene.run_ticks(1);
  }
}

TEST(Kinematic, KeepsItsVelocityThroughGravityWallsAndHeavyBodies) {
  Scene scene;
  scene.add_static_box(splat(1.0f), x_axis * 2).value();
  scene.add({.shape = Sphere{1}, .position = x_axis * 4, .mass = 1e6f, .gravity_scale = 0});
  const BodyId ram = scene.add({.type = BodyType::Kinematic,
                                .shape = Box{splat(0.5f)},
                                .linear_velocity = x_axis * 3,
                                .angular_velocity = x_axis,
                                .linear_damping = 5,
                                .angular_damping = 5});
  scene.run_seconds(2);
  EXPECT_TRUE(is_near(scene.state(ram).position, x_axis * 6, 1e-3f));
  EXPECT_LT(angle_between(scene.state(ram).rotation, rotation_about(x_axis, 2)), 1e-3f);
  EXPECT_EQ(scene.state(ram).linear_velocity, x_axis * 3);
}

TEST(Kinematic, ReachesItsTargetInOneStepAndThenStands) {
  Random random(1);
  std::vector<Form> forms = box_forms(splat(0.5f));
  std::get<Compound>(forms.back().shape).parts.pop_back();  // Its centre is now off its origin.
  for (const auto& [form, dt] : combinations(forms, std::array{1e-3f, 1.0f / 60, 0.3f})) {
    Scene scene;
    const BodyId body = scene.add(platform(form.shape));
    for (int round = 0; round < 20; ++round) {
      SCOPED_TRACE(label(form.name, dt, round));
      const BodyState before = scene.state(body);
      const Pose target{random.vector(-1, 1), round % 2 == 0 ? random.rotation() : before.rotation};
      scene.set_kinematic_target(body, splat(9.0f)).value();
      if (round % 2 == 0)
        scene.set_kinematic_target(body, target.position, target.rotation).value();
      if (round % 2 == 1) scene.set_kinematic_target(body, target.position).value();
      ASSERT_EQ(scene.state(body).position, before.position);
      for (int step = 0; step < 1 + round % 3; ++step) {
        scene.step(dt).value();
        ASSERT_TRUE(is_near(scene.state(body).position, target.position, 1e-5f));
        ASSERT_LT(angle_between(scene.state(body).rotation, target.rotation), 1e-5f);
      }
    }
  }
}

TEST(Kinematic, AVerySlowLiftRaisesASleepingCrate) {
  for (const Form& form : box_forms({2, 0.25f, 2})) {
    for (const auto& [by_targets, rate] : combinations(std::array{false, true}, tick_rates)) {
      SCOPED_TRACE(label(form.name, by_targets, rate));
      Scene scene(with_gravity(rate));
      const BodyId lift = scene.add(platform(form.shape));
      const BodyId crate = add_crate(scene);
      scene.run_seconds(2);
      ASSERT_TRUE(scene.state(crate).sleeping);
      const float start = scene.height(crate);
      drive(scene, lift, y_axis * 0.01f, scene.ticks_in(10), by_targets);
      EXPECT_NEAR(scene.height(lift) + 0.25f, 0.1f, 0.005f);
      EXPECT_NEAR(scene.height(crate) - start, 0.1f, 0.005f);
    }
  }
}

TEST(Kinematic, APlatformCarriesACrateSidewaysAndDown) {
  for (const auto& [by_targets, velocity] :
       combinations(std::array{false, true}, std::array{x_axis, y_axis * -0.01f, -y_axis})) {
    SCOPED_TRACE(label(by_targets, velocity));
    Scene scene;
    const BodyId lift = scene.add(platform());
    const BodyId crate = add_crate(scene);
    scene.run_seconds(2);
    drive(scene, lift, velocity, scene.ticks_in(4), by_targets);
    // It slips by v² / (2 μ g) while it picks up speed.
    const Vec3 expected = y_axis * 0.25f + velocity * 4 - x_axis * (velocity.x * velocity.x / g);
    EXPECT_TRUE(is_near(scene.state(crate).position, expected, tuning::slop));
  }
}

TEST(Kinematic, ATurntableCarriesACrateRound) {
  for (const bool by_targets : {false, true}) {
    Scene scene;
    const BodyId table = scene.add(platform());
    const BodyId crate = add_crate(scene, x_axis);
    if (!by_targets) scene.set_angular_velocity(table, y_axis * (pi / 8)).value();
    for (int tick = 1; tick <= scene.ticks_in(8); ++tick) {
      const Quat turn = rotation_about(y_axis, pi / 8 * scene.dt() * static_cast<float>(tick));
      if (by_targets) scene.set_kinematic_target(table, platform().position, turn).value();
      scene.step();
    }
    // It falls behind by v² / (2 μ g) while it picks up speed.
    const float slip = (pi / 8) * (pi / 8) / g;
    EXPECT_TRUE(is_near(scene.state(crate).position, {-1, 0.25f, -slip}, tuning::slop))
        << by_targets;
  }
}

void expect_to_be_swept_along(const Form& form, float speed, bool by_targets, int tick_rate) {
  SCOPED_TRACE(label(form.name, speed, by_targets, tick_rate));
  Scene scene(weightless(tick_rate));
  const BodyId body = scene.add({.shape = form.shape});
  const BodyId blade = scene.add(
      {.type = BodyType::Kinematic, .shape = Box{{2, 0.01f, 2}}, .position = y_axis * -1.37f});
  scene.run_seconds(1);
  ASSERT_TRUE(scene.state(body).sleeping);
  drive(scene, blade, y_axis * speed, scene.ticks_in(0.5f), by_targets);
  EXPECT_GT(scene.height(body) - scene.height(blade), 0.11f - tuning::slop);
  EXPECT_TRUE(is_near(scene.state(body).linear_velocity, y_axis * speed, 0.01f * speed));
  EXPECT_GT(scene.count(EventType::ContactStart), 0);
}

TEST(Kinematic, AThinFastBladeHitsARestingBodyAndCarriesItAlong) {
  for (const auto& [form, speed] : combinations(every_form(0.1f), std::array{10.f, 60.f})) {
    for (const auto& [by_targets, rate] : combinations(std::array{false, true}, tick_rates)) {
      expect_to_be_swept_along(form, speed, by_targets, rate);
    }
  }
}

}  // namespace
}  // namespace plumb::testing::kinematic_test
