#include <algorithm>

#include "behaviour/scene.hpp"
#include "support/random.hpp"

namespace plumb::testing::stepping_test {
namespace {

TEST(Stepping, ADefaultWorldRunsAtSixtyHertzOnEarth) {
  World world;
  EXPECT_EQ(world.tick_rate(), 60);
  EXPECT_FLOAT_EQ(world.dt(), 1.0f / 60);
  EXPECT_EQ(world.gravity(), (Vec3{0, -9.81f, 0}));
  EXPECT_NE(world.simd(), Simd::Auto);
  EXPECT_EQ(world.tick(), 0U);
  EXPECT_EQ(world.step().tick, 1U);
  EXPECT_EQ(world.step(0.1f)->tick, 2U);
  EXPECT_EQ(world.tick(), 2U);
}

TEST(Stepping, AStepOfTheWorldsOwnLengthIsAPlainStep) {
  std::array<Scene, 2> scenes{Scene(), Scene()};
  for (Scene& scene : scenes) {
    scene.add_floor();
    scene.add({.shape = Box{splat(0.5f)}, .position = y_axis, .angular_velocity = {1, 2, 3}});
  }
  for (int tick = 0; tick < 60; ++tick) {
    const std::uint64_t before = scenes[0].state_hash64();
    scenes[0].step();
    scenes[1].step(scenes[1].dt()).value();
    ASSERT_EQ(scenes[0].state_hash64(), scenes[1].state_hash64());
    ASSERT_EQ(scenes[0].state_hash(), scenes[1].state_hash());
    ASSERT_NE(scenes[0].state_hash64(), before);
  }
}

TEST(Stepping, UnevenStepsAddUpToTheSameFall) {
  Random random(1);
  for (const float longest : {0.002f, 0.03f, 0.7f}) {
    Scene scene;
    const BodyId ball = scene.add({.shape = Sphere{1}});
    for (float left = 1; left > 0;) {
      const float dt = min(left, random.between(0, longest));
      scene.step(dt).value();
      left -= dt;
    }
    EXPECT_NEAR(scene.height(ball), -5, 0.05f) << longest;
    EXPECT_NEAR(scene.state(ball).linear_velocity.y, -10, 0.01f) << longest;
  }
}

TEST(Stepping, AStackStaysStillThroughUnevenSteps) {
  Random random(2);
  Scene scene({.gravity = {0, -g, 0}, .sleep = false});
  scene.add_floor();
  BodyId top = BodyId::None;
  for (const float y : {0.25f, 0.75f, 1.25f, 1.75f}) {
    top = scene.add({.shape = Box{splat(0.25f)}, .position = y_axis * y});
  }
  scene.run_seconds(1);
  const Vec3 settled = scene.state(top).position;
  for (int round = 0; round < 600; ++round) {
    const std::array steps{0.0f, 1e-30f, 1e-6f, 1e-3f, random.between(0.004f, 0.04f), 0.25f};
    scene.step(steps[random.below(steps.size())]).value();
    ASSERT_TRUE(is_near(scene.state(top).position, settled, 0.01f)) << round;
  }
  EXPECT_EQ(scene.count(EventType::ContactEnd), 0);
}

TEST(Stepping, AStepOfZeroMovesNothingAndKeepsForcesAndTargets) {
  Scene scene(weightless());
  const BodyId ball = scene.add({.shape = Sphere{1}, .linear_velocity = x_axis, .mass = 1});
  const BodyId lift =
      scene.add({.type = BodyType::Kinematic, .shape = Sphere{1}, .position = z_axis * 9});
  scene.apply_force(ball, x_axis * 60).value();
  scene.set_kinematic_target(lift, z_axis * 10).value();
  const BodyState before = scene.state(ball);

  scene.step(0).value();
  EXPECT_EQ(scene.state(ball), before);
  EXPECT_EQ(scene.state(lift).position, z_axis * 9);
  EXPECT_TRUE(scene.moved_bodies().ids.empty());

  scene.step();
  EXPECT_TRUE(is_near(scene.state(ball).linear_velocity, x_axis * 2, 1e-5f));
  EXPECT_TRUE(is_near(scene.state(lift).position, z_axis * 10, 1e-5f));
}

TEST(Stepping, MovedBodiesListsWhatMovedWithItsPoseAndNothingAtRest) {
  Scene scene;
  scene.add_floor();
  scene.add({.shape = Box{splat(0.5f)}, .position = {-5, 0.5f, 0}});
  scene.add({.type = BodyType::Kinematic, .shape = Sphere{1}, .position = {-9, 5, 0}});
  scene.run_seconds(2);
  EXPECT_TRUE(scene.moved_bodies().ids.empty());

  const std::array moving{scene.add({.shape = Sphere{1}, .position = {0, 50, 0}}),
                          scene.add({.shape = Sphere{1},
                                     .position = {5, 50, 0},
                                     .angular_velocity = z_axis,
                                     .center_of_mass = x_axis}),
                          scene.add({.type = BodyType::Kinematic,
                                     .shape = Sphere{1},
                                     .position = {9, 5, 0},
                                     .angular_velocity = y_axis})};
  scene.step();
  const MovedBodies moved = scene.moved_bodies();
  ASSERT_TRUE(std::ranges::is_permutation(moved.ids, moving));
  ASSERT_EQ(moved.poses.size(), moving.size());
  for (std::size_t i = 0; i < moved.ids.size(); ++i) {
    const BodyState state = scene.state(moved.ids[i]);
    EXPECT_EQ(moved.poses[i], (Pose{state.position, state.rotation}));
  }
}

TEST(Stepping, PosesCopiedFromMovedBodiesNeverFallBehind) {
  Random random(3);
  Scene scene;
  scene.add_floor();
  std::vector<Pose> copies(2);
  for (const Form& form : every_form(0.3f)) {
    copies.push_back({{static_cast<float>(copies.size()), random.between(0.5f, 2), 0}, {}});
    scene.add({.shape = form.shape, .position = copies.back().position});
  }
  for (int tick = 0; tick < 180; ++tick) {
    scene.step();
    const MovedBodies moved = scene.moved_bodies();
    for (std::size_t i = 0; i < moved.ids.size(); ++i) {
      copies.at(static_cast<std::size_t>(moved.ids[i])) = moved.poses[i];
    }
    for (std::uint32_t id = 2; id < copies.size(); ++id) {
      const BodyState state = scene.state(BodyId{id});
      ASSERT_EQ(copies[id], (Pose{state.position, state.rotation})) << label(id, tick);
    }
  }
  EXPECT_EQ(scene.counts().awake_bodies, 0U);
}

TEST(Stepping, AWorldCarriesOnAfterItIsMoved) {
  World first = World::create(with_gravity()).value();
  const BodyId ball = first.add_body({.shape = Sphere{1}}).value();
  first.step(0.5f).value();
  World second(std::move(first));
  second.step(0.25f).value();
  first = std::move(second);
  first.step(0.25f).value();
  EXPECT_NEAR(first.position(ball)->y, -5, 0.05f);
}

}  // namespace
}  // namespace plumb::testing::stepping_test
