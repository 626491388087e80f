#include "gameplay/slabs.hpp"
#include "support/random.hpp"

namespace plumb::testing::fast_bodies_test {
namespace {

constexpr Vec3 wall_half{0.025f, 40, 40};

/// The wall's near face is at x = 0.
BodyId add_wall(Scene& scene, const Shape& shape, BodyType type = BodyType::Static) {
  return scene.add({.type = type, .shape = shape, .position = {wall_half.x, 0, 0}});
}

TEST(FastBodies, NoShapeCrossesAThinWallAtAnySpeed) {
  Random random(1);
  for (const auto& [wall, form] : combinations(slab_forms(wall_half), every_form(0.1f))) {
    for (const auto& [speed, rate] : combinations(std::array{20.0f, 200.0f, 2000.0f}, tick_rates)) {
      for (const bool ccd : off_and_on) {
        SCOPED_TRACE(label(wall.name, form.name, speed, rate, ccd));
        Scene scene(weightless(rate));
        add_wall(scene, wall.shape);
        const Vec3 aim = normalized(x_axis + random.vector(-0.002f, 0.002f));
        const BodyId body = scene.add({.shape = form.shape,
                                       .position = {random.between(-3, -1), 0, 0},
                                       .rotation = random.rotation(),
                                       .linear_velocity = aim * speed,
                                       .ccd = ccd});
        for (int tick = 0; tick < scene.ticks_in(0.3f); ++tick) {
          scene.run_ticks(1);
          const Vec3 position = scene.state(body).position;
          if (length(position) > 30) break;
          ASSERT_LT(position.x, 0) << "tick " << tick;
        }
        EXPECT_GT(scene.count(EventType::ContactStart), 0);
      }
    }
  }
}

TEST(FastBodies, ASweptBallStopsAtTheSurfaceAndReportsItsSpeed) {
  for (const Form& wall : slab_forms(wall_half)) {
    SCOPED_TRACE(wall.name);
    Scene scene(weightless());
    add_wall(scene, wall.shape);
    const BodyId ball =
        scene.add({.shape = Sphere{0.1f}, .position = {-5, 0, 0}, .linear_velocity = {200, 0, 0}});
    for (int tick = 0; tick < 5; ++tick) {
      scene.run_ticks(1);
      ASSERT_LT(scene.state(ball).position.x, -0.095f);
    }
    EXPECT_NEAR(scene.state(ball).position.x, -0.1f, 0.005f);
    ASSERT_EQ(scene.events().size(), 1U);
    EXPECT_NEAR(scene.events()[0].speed, 200, 0.5f);
  }
}

TEST(FastBodies, NothingLeavesAClosedRoom) {
  Random random(2);
  for (const bool as_mesh : off_and_on) {
    Scene scene;
    if (as_mesh) scene.add({.type = BodyType::Static, .shape = box_mesh(splat(3.0f))});
    for (const Vec3& axis : {x_axis, y_axis, z_axis}) {
      for (const float side : {-3.025f, 3.025f}) {
        if (!as_mesh) scene.add_static_box(splat(3.05f) - axis * 3.025f, axis * side).value();
      }
    }
    std::vector<BodyId> bodies;
    for (int round = 0; round < 6; ++round) {
      for (const Form& form : every_form(random.between(0.04f, 0.3f))) {
        bodies.push_back(scene.add({.shape = form.shape,
                                    .position = random.vector(-2.5f, 2.5f),
                                    .restitution = round % 3 == 0 ? 0.9f : 0,
                                    .ccd = round % 2 == 0}));
      }
    }
    for (int tick = 0; tick < 300; ++tick) {
      for (const BodyId body : bodies) {
        ASSERT_LT(max_component(abs(Vec3(scene.state(body).position))), 3) << label(as_mesh, tick);
        if (!random.chance(0.05f)) continue;
        scene.set_linear_velocity(body, random.vector(-400, 400)).value();
        scene.set_angular_velocity(body, random.vector(-80, 80)).value();
      }
      scene.run_ticks(1);
    }
  }
}

float farthest_end(const BodyState& bar, float half_length) {
  return bar.position.x + abs(rotate(bar.rotation, y_axis * half_length).x);
}

TEST(FastBodies, NoEndOfASpinningBarCrossesAThinWall) {
  Random random(3);
  const std::array bars{Form{"box", Box{{0.02f, 0.5f, 0.02f}}},
                        Form{"capsule", Capsule{0.48f, 0.02f}},
                        Form{"cylinder", Cylinder{0.5f, 0.02f}}};
  for (const auto& [wall, bar] : combinations(slab_forms(wall_half), bars)) {
    for (int trial = 0; trial < 24; ++trial) {
      SCOPED_TRACE(label(wall.name, bar.name, trial));
      Scene scene(weightless(tick_rates[static_cast<std::size_t>(trial) % 3]));
      add_wall(scene, wall.shape, trial % 4 == 3 ? BodyType::Kinematic : BodyType::Static);
      const BodyId body = scene.add({.shape = bar.shape,
                                     .position = {random.between(-2, -1), 0, 0},
                                     .rotation = random.rotation(),
                                     .linear_velocity = x_axis * random.between(5, 200),
                                     .angular_velocity = random.vector(-100, 100),
                                     .ccd = true});
      for (int tick = 0; tick < scene.ticks_in(0.4f); ++tick) {
        scene.run_ticks(1);
        if (length(Vec3(scene.state(body).position)) > 30) break;
        ASSERT_LT(farthest_end(scene.state(body), 0.48f), 2 * wall_half.x) << "tick " << tick;
      }
    }
  }
}

TEST(FastBodies, TwoThatMeetHeadOnLeaveOnTheirOwnSides) {
  for (const auto& [rate, start] : combinations(tick_rates, std::array{3.0f, 3.37f, 4.9f})) {
    SCOPED_TRACE(label(rate, start));
    Scene scene(weightless(rate));
    const auto shoot = [&](float side) {
      return scene.add({.shape = Sphere{0.1f},
                        .position = x_axis * (side * start),
                        .linear_velocity = x_axis * (side * -120),
                        .restitution = 1,
                        .ccd = true});
    };
    const BodyId left = shoot(-1);
    const BodyId right = shoot(1);
    scene.run_seconds(0.2f);
    EXPECT_TRUE(is_near(scene.state(left).linear_velocity, x_axis * -120, 2.4f));
    EXPECT_TRUE(is_near(scene.state(right).linear_velocity, x_axis * 120, 2.4f));
    EXPECT_LT(scene.state(left).position.x, 0);
    EXPECT_GT(scene.state(right).position.x, 0);
  }
}

TEST(FastBodies, WithCcdABulletHitsAThinDynamicPlate) {
  for (const auto& [form, asleep] : combinations(every_form(0.05f), off_and_on)) {
    SCOPED_TRACE(label(form.name, asleep));
    Scene scene(weightless());
    const BodyId plate = scene.add({.shape = Box{{0.01f, 1, 1}}, .mass = 9});
    if (asleep) scene.sleep(plate).value();
    const BodyId bullet = scene.add({.shape = form.shape,
                                     .position = {-7, 0, 0},
                                     .linear_velocity = {300, 0, 0},
                                     .mass = 1,
                                     .ccd = true});
    scene.run_ticks(6);
    EXPECT_LT(scene.state(bullet).position.x, scene.state(plate).position.x);
    EXPECT_NEAR(scene.state(plate).linear_velocity.x, 30, 1.5f);
  }
}

TEST(FastBodies, AThinKinematicBodyCarriesWhatItRunsInto) {
  for (const auto& [blade, form] : combinations(slab_forms({0.01f, 2, 2}), every_form(0.1f))) {
    for (const auto& [speed, by_target] : combinations(std::array{12.0f, 150.0f}, off_and_on)) {
      SCOPED_TRACE(label(blade.name, form.name, speed, by_target));
      Scene scene(weightless());
      const BodyId body = scene.add({.shape = form.shape});
      scene.run_seconds(1);
      const BodyId mover = scene.add({.type = BodyType::Kinematic,
                                      .shape = blade.shape,
                                      .position = {-1.13f, 0.3f, 0.1f},
                                      .linear_velocity = x_axis * speed});
      for (int tick = 0; tick < 20; ++tick) {
        const Vec3 next = scene.state(mover).position + x_axis * (speed * scene.dt());
        if (by_target) scene.set_kinematic_target(mover, next).value();
        scene.run_ticks(1);
        ASSERT_GT(scene.state(body).position.x, scene.state(mover).position.x) << "tick " << tick;
      }
      EXPECT_NEAR(scene.state(body).linear_velocity.x, speed, 0.05f * speed);
    }
  }
}

TEST(FastBodies, AThinPaddleThatOnlyTurnsHitsABall) {
  for (const auto& [paddle, type] : combinations(
           slab_forms({1, 0.2f, 0.01f}), std::array{BodyType::Kinematic, BodyType::Dynamic})) {
    for (const auto& [spin, start] :
         combinations(std::array{15.0f, 40.0f, 80.0f}, std::array{0.5f, 0.9f, 1.3f})) {
      SCOPED_TRACE(label(paddle.name, static_cast<int>(type), spin, start));
      Scene scene(weightless());
      const BodyId ball =
          scene.add({.shape = Sphere{0.05f}, .position = {0.8f, 0, 0}, .mass = 0.1f});
      scene.run_seconds(1);
      scene.add({.type = type,
                 .shape = paddle.shape,
                 .rotation = rotation_about(y_axis, -start),
                 .angular_velocity = y_axis * spin,
                 .mass = 1000,
                 .friction = 0,
                 .ccd = type == BodyType::Dynamic});
      scene.run_ticks(scene.ticks_in(start / spin) + 2);
      EXPECT_GT(-scene.state(ball).linear_velocity.z, 0.7f * 0.8f * spin);
    }
  }
}

TEST(FastBodies, ANearMissChangesNothing) {
  for (const auto& [box, ccd] : combinations(slab_forms(splat(1.0f)), off_and_on)) {
    for (const auto& [speed, slant] :
         combinations(std::array{3.0f, 30.0f, 100.0f}, std::array{0.0f, 20.0f, 45.0f})) {
      for (int start = 0; start < 16; ++start) {
        SCOPED_TRACE(label(box.name, ccd, speed, slant, start));
        Scene scene(weightless());
        scene.add({.type = BodyType::Static, .shape = box.shape, .position = {-1, -1, 0}});
        const Quat turn = rotation_about(z_axis, -slant * degree);
        const Vec3 velocity = rotate(turn, x_axis * speed);
        const float back = 3 + speed * scene.dt() * static_cast<float>(start) / 16;
        const BodyId ball = scene.add({.shape = Sphere{0.1f},
                                       .position = rotate(turn, {-back, 0.13f, 0}),
                                       .linear_velocity = velocity,
                                       .ccd = ccd});
        const Vec3 from = scene.state(ball).position;
        const int ticks = scene.ticks_in(7 / speed);
        scene.run_ticks(ticks);
        ASSERT_EQ(scene.state(ball).linear_velocity, velocity);
        ASSERT_TRUE(is_near(scene.state(ball).position,
                            from + velocity * (scene.dt() * static_cast<float>(ticks)), 1e-3f));
        ASSERT_TRUE(scene.events().empty());
      }
    }
  }
}

}  // namespace
}  // namespace plumb::testing::fast_bodies_test
