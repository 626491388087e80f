#include "queries/forms.hpp"

namespace plumb::testing::casts_test {
namespace {

enum class Floor { Box, Tiles, Mesh, SpoiledMesh, Field };
constexpr std::array floors{Floor::Box, Floor::Tiles, Floor::Mesh, Floor::SpoiledMesh,
                            Floor::Field};

/// 8 m square, with its top through the pose's origin.
World floor_world(Floor floor, const Pose& pose = {}) {
  World world;
  Random random(1);
  switch (floor) {
    case Floor::Box: add_static(world, Box{{4, 1, 4}}, pose * LocalPose{{0, -1, 0}, {}}); break;
    case Floor::Tiles:
      // The farthest first, so that no tie goes to the tile underfoot.
      for (int tile = 63; tile >= 0; --tile) {
        const int row = tile / 8;
        const Vec3 place{static_cast<float>(tile % 8) - 3.5f, -0.5f,
                         static_cast<float>(row) - 3.5f};
        add_static(world, Box{splat(0.5f)}, pose * LocalPose{place, {}});
      }
      break;
    case Floor::Mesh: add_static(world, soup_of(sheet(16, 0.5f)), pose); break;
    case Floor::SpoiledMesh:
      add_static(world, soup_of(spoiled(sheet(16, 0.5f), random)), pose);
      break;
    case Floor::Field:
      add_static(world, HeightField{17, 17, std::vector<float>(289), {8, 1, 8}}, pose);
  }
  return world;
}

TEST(Casts, ALongShallowOneHitsAThinPlateWhereItShould) {
  for (const Shape& plate : {Shape{Box{{150, 0.02f, 150}}}, Shape{soup_of(sheet(1, 300))},
                             Shape{soup_of(sheet(60, 5))}}) {
    World world;
    add_static(world, plate, {{0, std::holds_alternative<Box>(plate) ? -0.02f : 0, 0}, {}});
    for (const Form& form : solid_forms(0.25f)) {
      const Vec3 path{200, -20, 0};
      const ShapeHit hit =
          world.shape_cast(form.shape, {-100, 10.25f, 0}, path, length(path)).value().value();
      EXPECT_NEAR(hit.distance / length(path), 0.5f, 1e-6f) << form.name;
      EXPECT_TRUE(is_near(hit.normal, y_axis, 1e-3f)) << form.name;
      EXPECT_NEAR(hit.point.y, 0, 1e-5f) << form.name;
    }
  }
}

TEST(Casts, JustAboveOrOnAFloorTheyHitItOnlyGoingDown) {
  Random random(2);
  for (const auto& [floor, tilted] : combinations(floors, std::array{false, true})) {
    const Pose pose = tilted ? Pose{random.vector(-9, 9), random.rotation()} : Pose{};
    World world = floor_world(floor, pose);
    const BodyId wall = add_static(world, Box{{0.5f, 2, 4}}, pose * LocalPose{{3, 2, 0}, {}});
    const auto turned = [&](const Vec3& v) { return rotate(pose.rotation, v); };
    for (const auto& [form, gap] : combinations(solid_forms(0.5f), std::array{0.001f, 0.0f})) {
      SCOPED_TRACE(label(static_cast<int>(floor), tilted, form.name, gap));
      const Vec3 from = transform(pose, {0, 0.5f + gap, 0});
      const auto cast = [&, &shape = form.shape](const Vec3& direction) {
        return world.shape_cast(shape, from, turned(direction), 10, {.rotation = pose.rotation})
            .value();
      };
      for (const Vec3& free : {y_axis, -x_axis, z_axis, Vec3{-1, 0, -1}, Vec3{-1, 0, 0.3f}}) {
        EXPECT_FALSE(cast(free));
      }
      EXPECT_TRUE(world.overlap(form.shape, from, {.rotation = pose.rotation})->empty());

      const ShapeHit along = cast(x_axis).value();
      EXPECT_EQ(along.body, wall);
      EXPECT_TRUE(is_near(along.normal, turned(-x_axis), 1e-3f));
      if (std::holds_alternative<Box>(form.shape)) {
        EXPECT_NEAR(along.distance, 2, 1e-5f);
      }
      const ShapeHit down = cast(-y_axis).value();
      EXPECT_NEAR(down.distance, gap, 1e-5f);
      EXPECT_TRUE(is_near(down.normal, turned(y_axis), 5e-3f));
    }
  }
}

TEST(Casts, LandingExactlyOnAJoinGivesTheNormalOfTheFloor) {
  for (const Floor floor : floors) {
    const World world = floor_world(floor);
    for (const Form& form : solid_forms(0.5f)) {
      for (const Vec3& back : {Vec3{-1, 1, 0}, Vec3{-20, 1, 0}, Vec3{-4, 1, -4}, Vec3{0, 1, 0}}) {
        for (const Vec3& spot : {Vec3{0, 0.5f, 0}, Vec3{0.5f, 0.5f, 0.5f}}) {
          SCOPED_TRACE(label(static_cast<int>(floor), form.name, back, spot));
          const ShapeHit hit =
              world.shape_cast(form.shape, spot + back, -back, no_limit).value().value();
          EXPECT_NEAR(hit.distance, length(back), 1e-4f * length(back));
          EXPECT_TRUE(is_near(hit.normal, y_axis, 5e-3f));
        }
      }
    }
  }
}

TEST(Casts, FromAnOverlapTheDistanceIsZeroAndTheNormalLeadsOut) {
  for (const Floor floor : {Floor::Box, Floor::Mesh, Floor::SpoiledMesh, Floor::Field}) {
    const World world = floor_world(floor);
    for (const auto& [form, direction] :
         combinations(solid_forms(0.5f), std::array{y_axis, -y_axis, x_axis})) {
      SCOPED_TRACE(label(static_cast<int>(floor), form.name, direction));
      for (const float depth : {0.001f, 0.1f}) {
        const ShapeHit hit =
            world.shape_cast(form.shape, {0.1f, 0.5f - depth, 0}, direction, 0).value().value();
        EXPECT_EQ(hit.distance, 0);
        EXPECT_TRUE(is_near(hit.normal, y_axis, 1e-3f));
        EXPECT_NEAR(hit.point.y, 0, 1e-4f);
      }
    }
  }
}

TEST(Casts, EveryShapeMeetsEveryOtherFromNearAndFarAndAtAnySize) {
  for (const auto& [size, height] : std::array{std::pair{0.002f, 0.1f}, std::pair{1.0f, 5.0f},
                                               std::pair{1.0f, 1e5f}, std::pair{500.0f, 3e3f}}) {
    for (const auto& [fixed, moving] : combinations(solid_forms(size), solid_forms(size))) {
      SCOPED_TRACE(label(fixed.name, moving.name, size, height));
      World world;
      add_static(world, fixed.shape);
      const auto cast = [&, &shape = moving.shape, y = height](float x, float range) {
        return world.shape_cast(shape, {x, y, 0}, -y_axis, range).value();
      };
      const ShapeHit hit = cast(0, no_limit).value();
      EXPECT_NEAR(hit.distance, height - 2 * size, 1e-6f * height);
      EXPECT_NEAR(hit.point.y, size, 1e-4f * size);
      EXPECT_EQ(cast(0, hit.distance), hit);
      EXPECT_FALSE(cast(0, hit.distance - 0.05f * size));
      EXPECT_FALSE(cast(2.001f * size, no_limit));
    }
  }
}

TEST(Casts, AMeshOrHeightFieldAsTheShapeIsItsHull) {
  World world;
  const BodyId pebble = add_static(world, Sphere{0.1f});
  const HeightField bowl{3, 3, {1, 1, 1, 1, -1, 1, 1, 1, 1}, {2, 1, 2}};
  for (const Shape& shape : {Shape{soup_of(cube_shell(2))}, Shape{bowl}}) {
    EXPECT_EQ(world.overlap(shape, {}).value(), std::vector{pebble});
    EXPECT_NEAR(world.shape_cast(shape, {0, -5, 0}, y_axis, 9).value().value().distance, 3.9f,
                1e-5f);
  }
}

TEST(Casts, AClosedMeshIsHollow) {
  World world;
  add_static(world, soup_of(cube_shell(2)));
  EXPECT_TRUE(world.overlap(Sphere{0.5f}, {})->empty());
  EXPECT_NEAR(world.shape_cast(Sphere{0.5f}, {}, x_axis, 9).value().value().distance, 0.5f, 1e-6f);
  EXPECT_EQ(world.raycast({}, x_axis, 9).value().value().distance, 1);
}

}  // namespace
}  // namespace plumb::testing::casts_test
