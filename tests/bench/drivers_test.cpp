#include <gtest/gtest.h>

#include <vector>

#include "bench/driver.hpp"
#include "bench/measure.hpp"

namespace plumb::bench::drivers_test {
namespace {

constexpr std::size_t floor_shape = 0;
constexpr std::size_t ball_shape = 1;
constexpr std::size_t cube_shape = 2;

/// A floor whose top is at 0, and one body.
Workload one_body(std::size_t shape, Vec3 position, std::size_t ticks) {
  Workload workload;
  workload.ticks = ticks;
  workload.shapes = {Box{{50, 1, 50}}, Sphere{0.5f}, Box{{0.5f, 0.5f, 0.5f}}};
  workload.bodies = {{BodyType::Static, floor_shape, {.position = {0, -1, 0}}},
                     {BodyType::Dynamic, shape, {.position = position}}};
  return workload;
}

class EveryDriver : public testing::TestWithParam<decltype(&make_plumb_driver)> {};

TEST_P(EveryDriver, FallsUnderGravityWithNoDamping) {
  const Figures figures = measure(one_body(ball_shape, {100, 0, 0}, 120), GetParam(), {});
  // ½gt², to which a first-order step adds at most ½gt·dt. Jolt's own damping would take 0.6 m.
  EXPECT_NEAR(figures.quality.drift, 19.62 + 0.08, 0.09);
  EXPECT_EQ(figures.quality.lost, 1U);
}

TEST_P(EveryDriver, SlidesAKickedCubeAsFarAsTheWorkloadsFrictionAllows) {
  Workload workload = one_body(cube_shape, {0, 0.5f, 0}, 180);
  workload.sleep = true;
  workload.kicks = {{60, 1, {6, 0, 0}}};  // It is asleep by then.
  const Figures figures = measure(workload, GetParam(), {});
  EXPECT_NEAR(figures.quality.drift, 6 * 6 / (2 * 0.6 * 9.81), 0.1);
  EXPECT_NEAR(figures.quality.mean_height.value(), 0.5, 0.021);
  EXPECT_EQ(figures.quality.lost, 0U);
}

TEST_P(EveryDriver, GivesOneHashOnOneAndTwoWorkers) {
  const Workload workload = one_body(cube_shape, {0, 2, 0}, 60);
  const std::uint64_t hash = measure(workload, GetParam(), {}).hash;
  EXPECT_EQ(measure(workload, GetParam(), {.threads = 2}).hash, hash);
  EXPECT_NE(measure(one_body(cube_shape, {1, 2, 0}, 60), GetParam(), {}).hash, hash);
}

TEST_P(EveryDriver, CarriesACompoundOnAKinematicLift) {
  Workload workload = one_body(3, {0, 0, 0}, 60);
  const auto ball_at = [](float x, float z) {
    return CompoundPart{.shape = Sphere{0.5f}, .position = {x, 0.5f, z}};
  };
  workload.shapes.emplace_back(Compound{{ball_at(-1, -1), ball_at(1, -1), ball_at(0, 1)}});
  workload.bodies[0].type = BodyType::Kinematic;
  for (Workload::Body& body : workload.bodies) body.linear_velocity = {0, 2, 0};
  EXPECT_NEAR(measure(workload, GetParam(), {}).quality.mean_height.value(), 2, 0.021);
}

TEST_P(EveryDriver, KeepsAFastBodyAboveAThinGround) {
  Workload workload = one_body(ball_shape, {0, 9, 0}, 10);
  workload.shapes[floor_shape] =
      TriangleMesh{{{-9, 0, -9}, {9, 0, -9}, {-9, 0, 9}, {9, 0, 9}}, {0, 2, 1, 1, 2, 3}};
  workload.bodies[0].pose = {};
  workload.bodies[1].linear_velocity = {0, -300, 0};
  workload.fast = true;
  workload.ground = 0;
  const Figures figures = measure(workload, GetParam(), {});
  EXPECT_EQ(figures.quality.lost, 0U);
  EXPECT_LT(figures.sunk.value(), 0.25);
}

/// Two seconds of characters that stand on the floor, with a ball out of their way.
Workload characters_at(const std::vector<float>& xs) {
  Workload workload = one_body(ball_shape, {0, 0.5f, 30}, 120);
  for (const float x : xs) workload.characters.push_back({x, 0.92f, 0});
  return workload;
}

TEST_P(EveryDriver, WalksACharacterUpAndDownAStepWithoutLeavingTheGround) {
  Workload workload = characters_at({0});
  workload.shapes.emplace_back(Box{{1, 0.125f, 5}});
  workload.bodies.push_back({BodyType::Static, 3, {.position = {3, 0.125f, 0}}});
  workload.sticks = {{30, 0, 1, 0}};
  const CrowdQuality crowd = measure(workload, GetParam(), {}).crowd.value();
  // 1.5 s at 6 m/s, less 0.25 m for getting up to speed and a little at the step.
  EXPECT_NEAR(crowd.walked, 8.6, 0.3);
  EXPECT_GT(crowd.grounded, 0.95);
  EXPECT_EQ(crowd.lost, 0U);
}

TEST_P(EveryDriver, StopsTwoCharactersThatWalkIntoEachOther) {
  Workload workload = characters_at({-2, 2});
  workload.sticks = {{0, 0, 1, 0}, {0, 1, -1, 0}};
  const CrowdQuality crowd = measure(workload, GetParam(), {}).crowd.value();
  EXPECT_NEAR(crowd.walked, 1.6, 0.1);
  EXPECT_EQ(crowd.overlap, 0);
}

TEST_P(EveryDriver, LetsACharacterPushAProp) {
  Workload workload = characters_at({0});
  workload.bodies[1].pose.position = {1, 0.5f, 0};
  workload.sticks = {{0, 0, 1, 0}};
  EXPECT_GT(measure(workload, GetParam(), {}).quality.drift, 0.5);
}

INSTANTIATE_TEST_SUITE_P(Bench, EveryDriver, testing::Values(make_plumb_driver, make_jolt_driver),
                         [](const auto& test) { return test.index == 0 ? "Plumb" : "Jolt"; });

TEST(JoltDriver, JointedBodiesHoldTogetherAndDoNotCollide) {
  Workload workload = one_body(ball_shape, {0, -0.7f, 0}, 60);  // Buried in the floor.
  workload.joints = {{0, 1, {0, 0.5f, 0}, {0, 0.2f, 0}}};
  const Figures figures = measure(workload, make_jolt_driver, {});
  EXPECT_LT(figures.joint_gap.value(), 1e-3);
  EXPECT_LT(figures.quality.drift, 1e-3);
}

TEST(JoltDriver, RestsOnAMeshAndCastsRaysAsFarAsAsked) {
  Workload workload = one_body(ball_shape, {0, 1, 0}, 60);
  workload.shapes[floor_shape] = TriangleMesh{{{-9, 1, -9}, {0, 1, 9}, {9, 1, -9}}, {0, 1, 2}};
  workload.rays = {{{2, 5, 0}, {0, -1, 0}, 5.1f}, {{2, 5, 0}, {0, -1, 0}, 4.9f}};
  const Figures figures = measure(workload, make_jolt_driver, {});
  EXPECT_NEAR(figures.quality.mean_height.value(), 0.5, 0.021);
  EXPECT_EQ(figures.ray_hits, 1U);
}

TEST(JoltDriver, SavesNoStaticBodies) {
  Workload workload = one_body(ball_shape, {0, 100, 0}, 1);
  const std::size_t bytes = measure(workload, make_jolt_driver, {}).snapshot_bytes.value();
  workload.bodies.resize(100, workload.bodies[0]);
  EXPECT_EQ(measure(workload, make_jolt_driver, {}).snapshot_bytes, bytes);
}

TEST(JoltDriver, FailsRatherThanDropContacts) {
  Workload workload = one_body(ball_shape, {0, 9, 0}, 1);
  workload.bodies.resize(200, workload.bodies[1]);  // All in one place.
  EXPECT_THROW(measure(workload, make_jolt_driver, {}), std::runtime_error);
}

}  // namespace
}  // namespace plumb::bench::drivers_test
