#include <gtest/gtest.h>

#include <set>

#include "mesh_cooking/measures.hpp"
#include "query/ray.hpp"

namespace plumb::testing::cleaning_test {
namespace {

TEST(MeshCleaning, SharedCornersBecomeOneVertex) {
  const CookedMesh mesh = cooked(sheet(10, 0.5f, 0.2f));
  EXPECT_EQ(mesh.packed()->vertices.size(), 121U);
  EXPECT_EQ(mesh.triangle_count(), 200U);
  EXPECT_FALSE(mesh.closed);
}

TEST(MeshCleaning, ASpoiledShellIsClosedAndHasItsArea) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const LocalPose pose{random.vector(-20, 20) * static_cast<float>(seed % 3), random.rotation()};
    const CookedMesh mesh = cooked(spoiled(placed_at(cube_shell(4), pose), random));
    EXPECT_TRUE(mesh.closed) << seed;
    EXPECT_NEAR(area_of(mesh), 24, 1e-3) << seed;
  }
}

TEST(MeshCleaning, NoRaySlipsThroughWhereASliverOrTJunctionWas) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const LocalPose pose{random.vector(-5, 5), random.rotation()};
    const std::vector<Corners> dirty = spoiled(placed_at(cube_shell(3), pose), random);
    const CookedMesh mesh = cooked(dirty);
    const Vec3d origin = converted<double>(pose.position);
    for (const Corners& triangle : dirty) {
      const Vec3d a = converted<double>(triangle[0]);
      const Vec3d b = converted<double>(triangle[1]);
      const Vec3d c = converted<double>(triangle[2]);
      for (const Vec3d& aim : {a, c, (a + b) * 0.5, (b + c) * 0.5, (a + b + c) * (1.0 / 3)}) {
        const auto hit =
            query::enter_mesh(mesh, {origin, precise_direction(aim - origin)}, FLT_MAX);
        ASSERT_TRUE(hit) << seed;
        ASSERT_NEAR(hit->distance, precise_length(aim - origin), 1e-4);
        const Vec3 normal = converted<float>(precise_direction(hit->normal));
        ASSERT_GT(max_component(abs(unrotate(pose.rotation, normal))), 0.9999f);
      }
    }
  }
}

TEST(MeshCleaning, TrianglesKeepTheNumbersThatTheyWereGiven) {
  const Vec3 a{0, 0, 0}, b{1, 0, 0}, c{0, 0, 1}, d{1, 0, 1};
  const CookedMesh mesh = cooked({{a, a, b}, {a, b, c}, {c, b, a}, {b, c, d}});
  std::multiset<std::uint32_t> sources;
  for (std::uint32_t index = 0; index < mesh.triangle_count(); ++index)
    sources.insert(mesh.source(index));
  EXPECT_EQ(sources, (std::multiset<std::uint32_t>{1, 3}));
}

TEST(MeshCleaning, SliversThatTogetherCoverGroundAreKept) {
  std::vector<Corners> fan;
  const auto rim = [](int step) {
    return Vec3{50 + 0.01f * static_cast<float>(step), 0, 2e-5f * static_cast<float>(step)};
  };
  fan.reserve(2000);
  for (int step = 0; step < 2000; ++step) fan.push_back({Vec3{}, rim(step), rim(step + 1)});
  EXPECT_NEAR(area_of(cooked(fan)), 1, 0.01);
}

TEST(MeshCleaning, SmallDetailsSurviveBesideAVastFloor) {
  std::vector<Corners> level = sheet(1, 1e6f);
  for (const Corners& triangle : placed_at(sheet(4, 0.005f), {{0, 1, 0}, {}}))
    level.push_back(triangle);
  EXPECT_EQ(cooked(level).triangle_count(), 34U);
}

TEST(MeshCleaning, AMeshWithNoAreaIsRefused) {
  const Vec3 a{1, 2, 3}, b{2, 4, 6}, c{4, 8, 12};
  for (const Corners& triangle :
       {Corners{a, a, a}, Corners{a, b, b}, Corners{a, b, c}, Corners{}}) {
    const Result<CookedMesh> mesh = cook_mesh(soup_of({triangle, triangle}));
    ASSERT_FALSE(mesh);
    EXPECT_NE(mesh.error().message.find("no triangle with an area"), std::string::npos);
  }
}

TEST(MeshCleaning, AHeightFieldFacesUpAndIsNumberedByCell) {
  const CookedMesh mesh =
      cook_mesh(HeightField{3, 4, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, {6, 0.5f, 2}}).value();
  EXPECT_EQ(mesh.bounds, (Bounds{{-3, 0, -1}, {3, 5.5f, 1}}));
  ASSERT_EQ(mesh.triangle_count(), 12U);
  for (std::uint32_t index = 0; index < 12; ++index) {
    const std::uint32_t row = mesh.source(index) / 6;
    const std::uint32_t column = mesh.source(index) / 2 % 3;
    const Vec3 cell{static_cast<float>(column), static_cast<float>(4 * row + column),
                    static_cast<float>(row)};
    EXPECT_EQ(bounds_of(mesh.triangle(index)).lower, scaled(cell, {2, 0.5f, 1}) - (Vec3{3, 0, 1}));
    EXPECT_GT(area_normal(mesh.triangle(index)).y, 0);
  }
}

TEST(MeshInside, AClosedMeshEnclosesWhatIsInsideItEvenUnderEdgesAndVertices) {
  Random random(1);
  const CookedMesh mesh = cooked(spoiled(cube_shell(4), random));
  for (int trial = 0; trial < 2000; ++trial) {
    const auto step = [&] { return 0.25f * static_cast<float>(random.below(13)) - 1.5f; };
    const Vec3 point{step(), step(), step()};
    const float reach = max_component(abs(point));
    if (reach != 1) {
      ASSERT_EQ(encloses(mesh, point), reach < 1);
    }
  }
}

TEST(MeshInside, AHollowIsOutsideAndAnOpenMeshHasNoInside) {
  Random random(2);
  const Quat turn = random.rotation();
  std::vector<Corners> shell = placed_at(cube_shell(2), {{}, turn});
  for (const Corners& outer : placed_at(cube_shell(1), {{}, turn})) {
    shell.push_back({outer[0] * 2, outer[1] * 2, outer[2] * 2});
  }
  const CookedMesh closed = cooked(shell);
  shell.pop_back();
  const CookedMesh open = cooked(shell);
  for (int trial = 0; trial < 2000; ++trial) {
    const Vec3 point = random.vector(-3, 3);
    const float reach = max_component(abs(point));
    ASSERT_EQ(encloses(closed, rotate(turn, point)), reach > 1 && reach < 2);
    ASSERT_FALSE(encloses(open, rotate(turn, point)));
  }
}

}  // namespace
}  // namespace plumb::testing::cleaning_test
