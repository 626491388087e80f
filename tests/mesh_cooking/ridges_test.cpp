#include <gtest/gtest.h>

#include "mesh_cooking/measures.hpp"

namespace plumb::testing::ridges_test {
namespace {

/// A triangle that stands out from the z axis at an angle.
Corners wing(float degrees) {
  const float angle = degrees * pi / 180;
  return {Vec3{0, 0, 0}, Vec3{0, 0, 1}, Vec3{std::cos(angle), std::sin(angle), 0.5f}};
}

TEST(MeshRidges, APlaneHasNoneButItsBorderHoweverItIsPlacedOrSpoiled) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const LocalPose pose{random.vector(-100, 100) * static_cast<float>(seed % 4),
                         random.rotation()};
    const std::vector<Corners> clean = placed_at(sheet(8, 0.5f), pose);
    for (const CookedMesh& mesh : {cooked(clean), cooked(spoiled(clean, random))}) {
      EXPECT_NEAR(ridge_length_from(mesh, transform(pose, {0, 5, 0})), 16, 0.01) << seed;
      EXPECT_NEAR(ridge_length_from(mesh, transform(pose, {0, -5, 0})), 16, 0.01) << seed;
    }
  }
}

TEST(MeshRidges, ARoomHasNoneFromInside) {
  Random random(3);
  EXPECT_EQ(ridge_length_from(cooked(spoiled(cube_shell(3), random)), {}), 0);
}

TEST(MeshRidges, SpoilingKeepsThoseOfRoughGround) {
  Random random(4);
  const std::vector<Corners> clean = sheet(8, 1, 0.3f);
  const CookedMesh dirty = cooked(spoiled(clean, random));
  for (const Vec3& eye : {Vec3{0, 100, 0}, Vec3{0, -100, 0}}) {
    EXPECT_GT(ridge_length_from(dirty, eye), 100);
    EXPECT_NEAR(ridge_length_from(dirty, eye), ridge_length_from(cooked(clean), eye), 0.01);
  }
}

TEST(MeshRidges, ACoarseTileBesideFineOnesHasNoneAtTheJoin) {
  std::vector<Corners> tiles = sheet(1, 8);
  for (const Corners& fine : placed_at(sheet(16, 0.5f), {{8, 0, 0}, {}})) tiles.push_back(fine);
  EXPECT_NEAR(ridge_length_from(cooked(tiles), {0, 5, 0}), 48, 1e-3);
}

TEST(MeshRidges, AnEdgeOfManyTrianglesJutsOutOnlyIntoAGapOfOverHalfATurn) {
  Random random(5);
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<std::uint32_t> angles;
    std::vector<Corners> wings;
    for (std::uint32_t left = 1 + random.below(6); left > 0; --left) {
      angles.push_back(15 * random.below(24));
      wings.push_back(wing(static_cast<float>(angles.back())));
      if (random.chance(0.5f)) std::swap(wings.back()[0], wings.back()[1]);
    }
    const CookedMesh mesh = cooked(wings);
    for (std::uint32_t index = 0; index < mesh.triangle_count(); ++index) {
      const bool front_leads = wings[mesh.source(index)][0].z == 0;
      unsigned expected = 0b001001;
      for (const std::uint32_t other : angles) {
        const std::uint32_t turn = (other + 360 - angles[mesh.source(index)]) % 360;
        if (turn > 0 && turn <= 180) expected &= front_leads ? 0b001000U : 0b000001U;
        if (turn >= 180) expected &= front_leads ? 0b000001U : 0b001000U;
      }
      ASSERT_EQ(mesh.ridges(index) & 0b001001U, expected) << trial;
    }
  }
}

TEST(MeshRidges, AQuarterOfADegreeMakesOne) {
  const CookedMesh mesh = cooked({wing(0), wing(180.25f)});
  EXPECT_NEAR(ridge_length_from(mesh, {0, 5, 0}) - ridge_length_from(mesh, {0, -5, 0}), 2, 1e-5);
}

}  // namespace
}  // namespace plumb::testing::ridges_test
