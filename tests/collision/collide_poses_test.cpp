// Poses whose right answer is known outright.

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "collision/known_contact.hpp"
#include "collision/shape_source.hpp"
#include "plumb/limits.hpp"

namespace plumb::testing::collide_poses_test {
namespace {

constexpr Vec3 cube_half{0.5f, 0.5f, 0.5f};

/// Each test runs with boxes, and with hulls of the same shape.
class Cuboids : public ::testing::TestWithParam<ShapeKind> {
 protected:
  Convex cuboid(Vec3 half) {
    return GetParam() == ShapeKind::Box ? box(half) : source.box_hull(half);
  }

  ShapeSource source{3};
  Convex cube = cuboid(cube_half);
};

TEST_P(Cuboids, StackedExactlyTouchAtTheirFourCorners) {
  for (int round = 0; round < 50; ++round) {
    const float quarters = static_cast<float>(source.random.below(4));
    const Quat spin = rotation_about(up, 0.5f * pi * quarters);
    const Quat flip =
        rotation_about({1, 0, 0}, 0.5f * pi * static_cast<float>(source.random.below(4)));
    expect_contact(collide_afresh(cube, cube, {up, spin * flip}), up, 0,
                   level_rectangle(-0.5f, 0.5f, 0.5f, 0.5f), 2e-6f);
  }
}

TEST_P(Cuboids, StackedLikeBricksTouchOverHalfAFace) {
  expect_contact(collide_afresh(cube, cube, {{0.5f, 1, 0}}), up, 0,
                 level_rectangle(0, 0.5f, 0.5f, 0.5f));
}

TEST_P(Cuboids, SideBySideWithNoGapTouchAtFourCorners) {
  expect_contact(
      collide_afresh(cube, cube, {{-1, 0, 0}}), {-1, 0, 0}, 0,
      {{-0.5f, -0.5f, -0.5f}, {-0.5f, -0.5f, 0.5f}, {-0.5f, 0.5f, -0.5f}, {-0.5f, 0.5f, 0.5f}});
}

TEST_P(Cuboids, ThatShareOnlyAnEdgeOrACornerRepeatNoPoint) {
  EXPECT_EQ(collide_afresh(cube, cube, {{1, 1, 0}}).point_count, 2);
  EXPECT_EQ(collide_afresh(cube, cube, {{1, 1, 1}}).point_count, 1);
}

TEST_P(Cuboids, RestPreciselyFarOutOnALargeFloor) {
  const Convex floor = cuboid({100, 1, 100});
  const collision::Manifold manifold = collide_afresh(floor, cube, {{90, 1.498f, 0}});
  expect_contact(manifold, up, -0.002f, level_rectangle(89.5f, 90.5f, 0.999f, 0.5f), 1e-5f);
  for (const collision::ManifoldPoint& point : manifold.points)
    EXPECT_NEAR(point.separation, -0.002f, 2e-7f);
  expect_contact(collide_afresh(cube, floor, {{-90, -1.498f, 0}}), -up, -0.002f,
                 level_rectangle(-0.5f, 0.5f, -0.499f, 0.5f), 1e-5f);
}

TEST_P(Cuboids, KeepTheSameFourPointsUnderTinyPerturbations) {
  for (const float yaw : {0.0f, 0.1f, 0.25f * pi, 1.0f}) {
    const LocalPose rest{{0, 0.999f, 0}, rotation_about(up, yaw)};
    const collision::Manifold before = collide_afresh(cube, cube, rest);
    for (int round = 0; round < 100; ++round) {
      const Quat wobble = rotation_about(source.random.direction(), 1e-5f);
      const LocalPose pose{rest.position + source.random.vector(-1e-5f, 1e-5f),
                           wobble * rest.rotation};
      const collision::Manifold after = collide_afresh(cube, cube, pose);
      ASSERT_EQ(after.point_count, 4);
      for (const collision::ManifoldPoint& point : before.points) {
        ASSERT_TRUE(has_point_near(after, point.position, 1e-3f)) << yaw << ", round " << round;
      }
    }
  }
}

TEST_P(Cuboids, TurnedAndSlightlyTiltedStillRestOnFourPoints) {
  for (int round = 0; round < 300; ++round) {
    const Quat tilt = rotation_about(source.random.direction(), 0.01f);
    const Quat rotation = tilt * rotation_about(up, source.random.between(0, pi));
    const LocalPose pose =
        touching(cube, cube, {source.random.vector(-0.2f, 0.2f), rotation}, up, 0);
    ASSERT_EQ(collide_afresh(cube, cube, pose).point_count, 4) << round;
  }
}

TEST_P(Cuboids, CrossingEdgeToEdgeTouchAtOnePoint) {
  const Quat rotation =
      rotation_about({0, 0, 1}, -0.25f * pi) * rotation_about({1, 0, 0}, 0.25f * pi);
  const Vec3 normal = normalized(Vec3{1, 1, 0});
  expect_contact(collide_afresh(cube, cube, {{1, 1, 0}, rotation}), normal, 0, {{0.5f, 0.5f, 0}});
}

TEST_P(Cuboids, HoldALyingCapsuleAtBothEnds) {
  expect_contact(collide_afresh(cube, capsule(0.25f, 0.1f), {{0, 0.6f, 0.2f}, on_its_side()}), up,
                 0, {{-0.25f, 0.5f, 0.2f}, {0.25f, 0.5f, 0.2f}});
}

TEST_P(Cuboids, HoldAnOverhangingCapsuleAtTheirEdges) {
  expect_contact(collide_afresh(cube, capsule(2, 0.1f), {{0, 0.6f, 0}, on_its_side()}), up, 0,
                 {{-0.5f, 0.5f, 0}, {0.5f, 0.5f, 0}});
}

TEST_P(Cuboids, HoldACapsuleAlongAnEdgeAtTwoPoints) {
  expect_contact(collide_afresh(cube, capsule(0.5f, 0.5f), {{0.8f, 0.25f, 0.9f}}), {0.6f, 0, 0.8f},
                 0, {{0.5f, -0.25f, 0.5f}, {0.5f, 0.5f, 0.5f}});
}

TEST_P(Cuboids, HoldAStandingCapsuleAtOnePoint) {
  expect_contact(collide_afresh(cube, capsule(0.005f, 0.1f), {{0, 0.605f, 0}}), up, 0,
                 {{0, 0.5f, 0}});
}

INSTANTIATE_TEST_SUITE_P(Collide, Cuboids, ::testing::Values(ShapeKind::Box, ShapeKind::Hull),
                         [](const auto& test) { return name_of(test.param); });

TEST(Collide, ParallelCapsulesTouchAtBothEndsOfTheirSharedStretch) {
  const Convex rod = capsule(1, 0.25f);
  expect_contact(collide_afresh(rod, rod, {{0.5f, 0.5f, 0}}), {1, 0, 0}, 0,
                 {{0.25f, -0.5f, 0}, {0.25f, 1, 0}});
}

TEST(Collide, CapsulesEndToEndTouchAtOnePoint) {
  const Convex rod = capsule(1, 0.25f);
  expect_contact(collide_afresh(rod, rod, {{0, 2.5f, 0}}), up, 0, {{0, 1.25f, 0}});
}

TEST(Collide, ManySidedCapsRestOnNearlyTheLargestQuadrilateral) {
  ShapeSource source(5);
  const Convex drum = source.prism(64, 0.5f, 1, 1);
  const Convex cone = source.prism(127, 0.5f, 1, 0);
  for (int round = 0; round < 20; ++round) {
    const Quat spin = rotation_about(up, source.random.between(0, pi));
    const collision::Manifold manifold =
        collide_afresh(drum, round % 2 == 0 ? drum : cone, {up, spin});
    ASSERT_EQ(manifold.point_count, 4);
    const auto& [a, b, c, d] = manifold.points;
    EXPECT_GT(0.5f * length(cross(b.position - a.position, d.position - c.position)), 1.98f);
  }
}

TEST(Collide, TheSmallestAndLargestShapesGiveFinitePoints) {
  constexpr float sizes[] = {limits::min_size, 1, limits::max_coordinate};
  ShapeSource source(9);
  Random& random = source.random;
  const auto size = [&] { return sizes[random.below(3)]; };
  const auto shape = [&] {
    const Vec3 half{size(), size(), size()};
    const Convex choices[] = {sphere(half.x), capsule(half.y, half.x), box(half)};
    return random.chance(0.2f) ? source.box_hull(splat(half.x)) : choices[random.below(3)];
  };
  for (int round = 0; round < 3000; ++round) {
    const Convex a = shape();
    const Convex b = shape();
    // Both hold a ball of the least size, so they overlap.
    const float spread = random.chance(0.5f) ? 1e-22f : limits::min_size;
    const Vec3 position = random.vector(-spread, spread);
    const Quat rotation = random.chance(0.5f) ? random.rotation() : source.square_rotation(0);
    const collision::Manifold manifold = collide_afresh(a, b, {position, rotation});
    ASSERT_GT(manifold.point_count, 0) << round;
    ASSERT_NEAR(length(manifold.normal), 1, 1e-5f) << round;
    for (int i = 0; i < manifold.point_count; ++i) {
      ASSERT_LT(length(manifold.points[i].position) + abs(manifold.points[i].separation), 1e7f)
          << round;
    }
  }
}

}  // namespace
}  // namespace plumb::testing::collide_poses_test
