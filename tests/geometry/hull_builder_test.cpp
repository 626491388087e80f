#include "geometry/cooking/hull_builder.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <string>

#include "geometry/hull_checks.hpp"
#include "plumb/limits.hpp"
#include "support/clouds.hpp"

namespace plumb::testing::hull_builder_test {
namespace {

/// Vertices, edges and faces.
using Counts = std::array<std::size_t, 3>;
constexpr Counts box_counts{8, 12, 6};

Hull valid_hull(const Cloud& cloud) {
  Hull hull = cooking::build_hull(cloud).value();
  EXPECT_TRUE(is_valid(hull));
  return hull;
}

Counts counts_of(const Cloud& cloud) {
  const Hull hull = valid_hull(cloud);
  return {hull.vertices.size(), hull.edges.size(), hull.faces.size()};
}

void expect_refused(const Cloud& cloud, const std::string& cause) {
  const Result<Hull> hull = cooking::build_hull(cloud);
  ASSERT_FALSE(hull.ok()) << cause;
  EXPECT_EQ(hull.error().code, ErrorCode::BadArgument);
  EXPECT_NE(hull.error().message.find(cause), std::string::npos) << hull.error().message;
}

Cloud shaken(Cloud cloud, Random& random, float noise) {
  for (Vec3& point : cloud) point += random.vector(-noise, noise);
  return cloud;
}

/// 10 to a power between the two.
float magnitude(Random& random, float low, float high) {
  return std::pow(10.0f, random.between(low, high));
}

TEST(HullBuilder, RepeatedCornersAndFaceCentresMakeACube) {
  Cloud cloud{{0.5f, 0, 0},  {-0.5f, 0, 0}, {0, 0.5f, 0},
              {0, -0.5f, 0}, {0, 0, 0.5f},  {0, 0, -0.5f}};
  for (const Vec3& corner : box_cloud(splat(0.5f))) cloud.insert(cloud.end(), 50, corner);
  const Hull hull = valid_hull(cloud);
  EXPECT_EQ(counts_of(cloud), box_counts);
  EXPECT_TRUE(std::ranges::is_permutation(hull.vertices, box_cloud(splat(0.5f))));
  EXPECT_DOUBLE_EQ(volume_of(hull), 1);
  EXPECT_LT(length(hull.centroid), 1e-9f);
  EXPECT_EQ(hull.inner_radius, 0.5f);
}

TEST(HullBuilder, ATurnedLatticeOfAnySizeIsABox) {
  Random random(1);
  for (int round = 0; round < 400; ++round) {
    const float size = magnitude(random, -2, 4);
    const Cloud lattice = box_cloud(random.vector(0.1f, 1) * size, 2 + round % 8);
    const LocalPose pose{random.vector(-20, 20) * size, random.rotation()};
    ASSERT_EQ(counts_of(moved(lattice, pose)), box_counts) << round;
  }
}

TEST(HullBuilder, ThinPlatesAndLongNeedlesAreBoxes) {
  Random random(2);
  for (const Vec3& half : {Vec3{150, 0.02f, 150}, Vec3{1, 1, 5e-4f}, Vec3{20, 0.01f, 0.01f}}) {
    for (int round = 0; round < 50; ++round) {
      ASSERT_EQ(counts_of(moved(box_cloud(half, 3), {{}, random.rotation()})), box_counts) << round;
    }
  }
  EXPECT_EQ(counts_of(box_cloud({50, limits::min_size, 50})), box_counts);
  EXPECT_EQ(counts_of(box_cloud({50, limits::min_size, limits::min_size})), box_counts);
}

TEST(HullBuilder, TheSmallestAndLargestCubesAreKept) {
  EXPECT_EQ(counts_of(box_cloud(splat(limits::min_size))), box_counts);
  EXPECT_EQ(counts_of(box_cloud(splat(limits::max_coordinate))), box_counts);
  EXPECT_EQ(counts_of(moved(box_cloud(splat(1.0f)), {splat(9e5f), {}})), box_counts);
}

TEST(HullBuilder, SlightNoiseDoesNotBreakUpTheFacesOfABox) {
  Random random(3);
  for (int round = 0; round < 100; ++round) {
    const Cloud box = moved(box_cloud(splat(0.5f), 2 + round % 6), {{}, random.rotation()});
    ASSERT_EQ(counts_of(shaken(box, random, 1e-5f)), box_counts) << round;
  }
}

TEST(HullBuilder, CapsOfCylindersAndConesAreSingleFaces) {
  Random random(4);
  for (std::size_t sides = 3; sides < limits::max_hull_vertices; ++sides) {
    const LocalPose pose{random.vector(-3, 3), random.rotation()};
    const float half_height = random.between(0.05f, 2);
    const auto with_cap_centres = [&](float top_radius) {
      Cloud cloud = prism_cloud(static_cast<int>(sides), half_height, 1, top_radius);
      cloud.insert(cloud.end(), {{0, half_height, 0}, {0, -half_height, 0}});
      return moved(cloud, pose);
    };
    ASSERT_EQ(counts_of(with_cap_centres(0)), (Counts{sides + 1, 2 * sides, sides + 1}));
    if (2 * sides > limits::max_hull_vertices) continue;
    ASSERT_EQ(counts_of(with_cap_centres(1)), (Counts{2 * sides, 3 * sides, sides + 2}));
  }
}

TEST(HullBuilder, ADenseSphereKeepsItsVolumeWithCappedVertices) {
  Random random(5);
  for (const std::size_t count : {5'000, 200'000}) {
    const Cloud cloud = unit_sphere_cloud(random, count);
    const Hull hull = valid_hull(cloud);
    EXPECT_EQ(hull.vertices.size(), limits::max_hull_vertices);
    EXPECT_NEAR(volume_of(hull), 4.19, 0.419);
    EXPECT_GT(hull.inner_radius, 0.94f);
  }
}

TEST(HullBuilder, TheCapSparesASpikeOnADenseSphere) {
  Random random(6);
  for (int round = 0; round < 20; ++round) {
    Cloud cloud = unit_sphere_cloud(random, 2000);
    cloud.push_back(random.direction() * 1.2f);
    EXPECT_LT(farthest_outside(valid_hull(cloud), std::span(cloud).last(1)), 1e-6) << round;
  }
}

TEST(HullBuilder, ADenseCylinderKeepsItsRimAndItsVolumeHoweverFlatOrLong) {
  Random random(7);
  for (const float half_height : {2e-4f, 0.01f, 1.0f, 100.0f}) {
    const Cloud cloud = moved(prism_cloud(1000, half_height, 1, 1), {{}, random.rotation()});
    const Hull hull = valid_hull(cloud);
    EXPECT_NEAR(volume_of(hull) / (2 * pi * half_height), 1, 0.01) << half_height;
    EXPECT_LT(farthest_outside(hull, cloud), 0.01) << half_height;
  }
}

TEST(HullBuilder, TheOrderOfThePointsPlaysNoPart) {
  Random random(8);
  for (Cloud cloud :
       {box_cloud({1, 2, 3}, 5), prism_cloud(200, 1, 1, 1), unit_sphere_cloud(random, 500)}) {
    const Hull first = valid_hull(cloud);
    for (std::size_t i = 1; i < cloud.size(); ++i) std::swap(cloud[i], cloud[random.below(i + 1)]);
    const Hull second = valid_hull(cloud);
    EXPECT_EQ(first.vertices, second.vertices);
    EXPECT_EQ(first.corners, second.corners);
  }
}

TEST(HullBuilder, CloudsWithNoVolumeAreRefusedByName) {
  for (std::size_t count = 0; count < 4; ++count) expect_refused(Cloud(count), "at least 4 points");
  expect_refused(Cloud(9, {1, 2, 3}), "speck");
  expect_refused(box_cloud(splat(1e-15f)), "speck");
  expect_refused(moved(box_cloud(splat(0.1f)), {splat(9e5f), {}}), "speck");

  Random random(9);
  for (int round = 0; round < 200; ++round) {
    const float size = magnitude(random, -2, 5);
    const LocalPose pose =
        round == 0 ? LocalPose{} : LocalPose{random.vector(-size, size), random.rotation()};
    expect_refused(moved(box_cloud({size, 0, 0}, 4), pose), "line");
    expect_refused(moved(box_cloud({size, 0, size}, 4), pose), "plane");
  }
}

/// A shape that about fills the cube from −1 to 1, with many points on or near its faces.
/// It never has more points than a hull may keep.
Cloud awkward_shape(Random& random) {
  const auto sides = static_cast<int>(3 + random.below(60));
  switch (random.below(5)) {
    case 0: return box_cloud(splat(1.0f), 2 + sides % 4);
    case 1: return prism_cloud(sides, 1, 1, 1);
    case 2: return prism_cloud(sides, 1, 1, magnitude(random, -7, 0));
    case 3: return unit_sphere_cloud(random, 2 * static_cast<std::size_t>(sides) + 4);
    default: break;
  }
  Cloud some_of_a_lattice = box_cloud(splat(1.0f), 5);
  std::erase_if(some_of_a_lattice, [&](const Vec3&) { return random.chance(0.7f); });
  return some_of_a_lattice;
}

TEST(HullBuilder, AnyCloudGivesAValidHullAroundItOrIsTooThin) {
  Random random(10);
  for (int round = 0; round < 1500; ++round) {
    const float size = magnitude(random, -2, 4);
    const float squash = random.chance(0.5f) ? magnitude(random, -7, 0) : 1;
    const Vec3 scale = Vec3{random.chance(0.5f) ? squash : 1, squash, 1} * size;
    Cloud cloud = awkward_shape(random);
    cloud = shaken(cloud, random, magnitude(random, -9, -1));
    const Quat tilt = random.chance(0.3f) ? random.rotation() : Quat{};
    for (Vec3& point : cloud) point = scaled(rotate(tilt, point), scale);
    const float distance = random.chance(0.3f) ? magnitude(random, -2, 5.9f) : 0;
    const LocalPose pose{random.direction() * distance,
                         random.chance(0.7f) ? random.rotation() : Quat{}};
    cloud = moved(cloud, pose);

    const double rounding = FLT_EPSILON * (distance + 2 * size);
    const Result<Hull> hull = cooking::build_hull(cloud);
    if (!hull) {
      ASSERT_LT(scale.y, 2 * std::max<double>(limits::min_size, 8 * rounding)) << round;
      continue;
    }
    ASSERT_TRUE(is_valid(hull.value())) << round;
    ASSERT_LT(farthest_outside(hull.value(), cloud), 1e-3 * scale.y + 12 * rounding) << round;
  }
}

}  // namespace
}  // namespace plumb::testing::hull_builder_test
