// Poses of cylinders and round boxes whose right answer is known outright.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "collision/known_contact.hpp"
#include "collision/shape_source.hpp"

namespace plumb::testing::curved_poses_test {
namespace {

/// Each has its top at y = 0 when it is placed at `-top`.
struct Floor {
  Convex shape;
  float top = 0;
};

class CurvedPoses : public ::testing::Test {
 protected:
  std::vector<Floor> floors(float half) {
    return {{box({half, 1, half}), 1},
            {source.box_hull({half, 1, half}), 1},
            {round_box({half, 0.75f, half}, 0.25f), 1},
            {cylinder(1, 1.5f * half), 1},
            {source.triangle({-4 * half, 0, -2 * half}, {4 * half, 0, -2 * half}, {0, 0, 4 * half}),
             0}};
  }

  ShapeSource source{5};
  Random& random = source.random;
};

TEST_F(CurvedPoses, ACylinderOnItsSideHasTwoPointsAndTheFloorsOwnNormalHoweverWideThatIs) {
  for (const float half : {2.0f, 500.0f}) {
    for (const Floor& floor : floors(half)) {
      for (int round = 0; round < 20; ++round) {
        SCOPED_TRACE(name_of(floor.shape.kind));
        const Vec3 under = scaled(random.vector(-0.6f, 0.6f), {half, 0, half}) + up * floor.top;
        const Quat heading = rotation_about(up, random.between(0, pi));
        const Quat turn = heading * on_its_side() * rotation_about(up, random.between(0, pi));
        const collision::Manifold manifold =
            collide_afresh(floor.shape, cylinder(0.4f, 0.3f), {under + up * 0.298f, turn});
        const Vec3 middle = under - up * 0.001f;
        const Vec3 end = rotate(heading, {0.4f, 0, 0});
        expect_contact(manifold, up, -0.002f, {middle - end, middle + end}, 1e-6f * half);
        EXPECT_EQ(manifold.normal, up);
        EXPECT_NEAR(manifold.points[0].separation, -0.002f, 1e-6f);
      }
    }
  }
}

TEST_F(CurvedPoses, ACylinderOnItsCapKeepsItsFourPointsWhileItTrembles) {
  std::vector<Floor> supports = floors(3);
  supports.push_back({cylinder(1, 0.5f), 1});
  for (const Floor& floor : supports) {
    for (int round = 0; round < 50; ++round) {
      SCOPED_TRACE(name_of(floor.shape.kind));
      const Vec3 centre = up * floor.top;
      const Vec3 axis = random.direction();
      const Quat tremble = rotation_about(axis, random.between(0, 1e-4f));
      const Vec3 place = centre + up * 0.3f + random.vector(-1e-4f, 1e-4f);
      const collision::Manifold manifold =
          collide_afresh(floor.shape, cylinder(0.3f, 0.5f), {place, tremble});
      const Vec3 x{0.5f, 0, 0};
      const Vec3 z{0, 0, 0.5f};
      expect_contact(manifold, up, 0, {centre + x, centre - x, centre + z, centre - z}, 5e-4f);
    }
  }
}

TEST_F(CurvedPoses, ALeaningCylinderTouchesFirstAtTheLowestPointOfItsRim) {
  for (const Floor& floor : floors(3)) {
    for (const float lean : {0.01f, 0.1f, 0.4f, 0.5f, 1.0f, 1.5f}) {
      SCOPED_TRACE(name_of(floor.shape.kind) + std::to_string(lean));
      const Quat turn = rotation_about({0, 0, 1}, lean);
      const Vec3 lowest = rotate(turn, {-0.5f, -0.3f, 0});
      const collision::Manifold manifold =
          collide_afresh(floor.shape, cylinder(0.3f, 0.5f),
                         {up * floor.top - lowest, turn * rotation_about(up, 7 * lean)});
      EXPECT_EQ(manifold.normal, up);
      EXPECT_TRUE(has_point_near(manifold, up * floor.top, 2e-5f));
    }
  }
}

TEST_F(CurvedPoses, CylindersSideBySideTouchAtTheEndsOfTheStretchThatTheyShare) {
  for (int round = 0; round < 50; ++round) {
    const Vec3 normal = rotate(rotation_about(up, random.between(0, 2 * pi)), {1, 0, 0});
    const LocalPose pose{normal * 0.79f + up * 0.7f, rotation_about(up, random.between(0, pi))};
    const Vec3 middle = normal * 0.495f;
    expect_contact(collide_afresh(cylinder(1, 0.5f), cylinder(0.6f, 0.3f), pose), normal, -0.01f,
                   {middle + up * 0.1f, middle + up}, 2e-6f);
  }
}

TEST_F(CurvedPoses, CurvedShapesLieAlongAnEdgeOnTwoPoints) {
  const Vec3 normal = normalized(Vec3{3, 0, 4});
  const Vec3 edge{1, 0, 1};
  const std::vector<Vec3> ends{edge + up * 0.4f, edge - up * 0.4f};
  for (const Convex& block : {box(splat(1.0f)), source.box_hull(splat(1.0f)),
                              source.triangle(edge - up, edge + up, {})}) {
    expect_contact(collide_afresh(block, cylinder(0.4f, 0.25f), {edge + normal * 0.25f}), normal, 0,
                   ends, 2e-6f);
    const LocalPose pose{edge + normal * 0.25f + Vec3{0.2f, 0, 0.2f}};
    expect_contact(collide_afresh(block, round_box({0.2f, 0.4f, 0.2f}, 0.25f), pose), normal, 0,
                   ends, 2e-6f);
  }
}

TEST_F(CurvedPoses, ARoundBoxStandsOnWhatItsCoreHasOfFourCorners) {
  for (const Floor& floor : floors(3)) {
    SCOPED_TRACE(name_of(floor.shape.kind));
    const float y = floor.top;
    const auto stand = [&](Vec3 core) {
      return collide_afresh(floor.shape, round_box(core, 0.25f), {up * (y + core.y + 0.25f)});
    };
    expect_contact(stand({0.5f, 0.25f, 0.125f}), up, 0, level_rectangle(-0.5f, 0.5f, y, 0.125f));
    expect_contact(stand({0.5f, 0, 0.125f}), up, 0, level_rectangle(-0.5f, 0.5f, y, 0.125f));
    expect_contact(stand({0.5f, 0.25f, 0}), up, 0, {{-0.5f, y, 0}, {0.5f, y, 0}});
    expect_contact(stand({0, 0.25f, 0}), up, 0, {up * y});
    expect_contact(stand({}), up, 0, {up * y});
  }
}

TEST_F(CurvedPoses, ATriangleIsSolidFromBothSides) {
  const Convex triangle = source.triangle({-3, 0, -3}, {3, 0, -3}, {0, 0, 3});
  for (const float side : {-1.0f, 1.0f}) {
    const LocalPose pose{up * (0.25f * side), on_its_side()};
    expect_contact(collide_afresh(triangle, cylinder(0.5f, 0.25f), pose), up * side, 0,
                   {{-0.5f, 0, 0}, {0.5f, 0, 0}});
  }
}

}  // namespace
}  // namespace plumb::testing::curved_poses_test
