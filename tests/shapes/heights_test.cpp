#include "shapes/ground.hpp"

namespace plumb::testing::heights_test {
namespace {

/// Partly level, so that it has edges of every kind.
HeightField rough_field(Random& random, std::uint32_t rows, std::uint32_t columns) {
  HeightField field = level_field(rows, columns);
  for (float& height : field.heights) height = random.chance(0.5f) ? 0 : random.between(-1, 1);
  for (int count = 0; count < 6 && rows > 2; ++count) {
    field.holes.push_back(random.below((rows - 1) * (columns - 1)));
  }
  return field;
}

constexpr std::pair<std::uint32_t, std::uint32_t> sizes[] = {{2, 2},   {2, 70},  {5, 3},
                                                             {33, 33}, {34, 66}, {71, 40}};

TEST(HeightField, HasTheTrianglesAndRidgesOfTheMeshOfItsCells) {
  Random random(1);
  for (const auto& [rows, columns] : sizes) {
    const HeightField field = rough_field(random, rows, columns);
    const CookedMesh grid = cook_mesh(field).value();
    std::vector<Corners> triangles(grid.triangle_count());
    grid.for_each_triangle_near(grid.bounds, [&](std::uint32_t index) {
      ASSERT_EQ(triangles[index], Corners{}) << "offered twice";
      std::ranges::copy(grid.triangle(index).corners, triangles[index].begin());
    });
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
      ASSERT_EQ(triangles[index] == Corners{}, std::ranges::count(field.holes, index / 2) > 0);
    }
    const CookedMesh mesh = cook_mesh(soup_of(triangles)).value();
    for (std::uint32_t index = 0; index < mesh.triangle_count(); ++index) {
      const std::uint32_t source = mesh.source(index);
      ASSERT_EQ(grid.ridges(source), mesh.ridges(index)) << rows << " " << source;
      const Vec3 corner = triangles[source][index % 3];
      ASSERT_TRUE(grid.any_triangle_near({corner, corner},
                                         [&](std::uint32_t found) { return found == source; }));
    }
  }
}

TEST(HeightField, ABallFallsThroughAHoleAndRestsBesideIt) {
  for (const int tick_rate : {30, 60}) {
    HeightField field = level_field(5, 5);
    field.holes = {6};
    Scene scene(with_gravity(tick_rate));
    add_static(scene, field);
    const BodyId over = scene.add({.shape = Sphere{0.3f}, .position = {0.5f, 1, -0.5f}});
    const BodyId beside = scene.add({.shape = Sphere{0.3f}, .position = {-0.5f, 1, 0.5f}});
    const BodyId rolled = scene.add(
        {.shape = Sphere{0.2f}, .position = {-1.5f, 0.2f, -0.5f}, .linear_velocity = {1.5f, 0, 0}});
    scene.run_seconds(3);
    EXPECT_NEAR(scene.height(over), 1 - g * 9 / 2, 0.5f);
    EXPECT_NEAR(scene.height(beside), 0.3f, 0.005f);
    EXPECT_LT(scene.height(rolled), -1);
  }
}

TEST(SetHeights, GivesTheWorldThatWasMadeWithThoseHeightsAndRollsBack) {
  Random random(2);
  for (const auto& [rows, columns] : sizes) {
    HeightField field = rough_field(random, rows, columns);
    const Vec3 scale = random.chance(0.5f) ? Vec3{2, 3, 0.5f} : splat(1.0f);
    const auto made_afresh = [&] {
      Scene scene;
      add_static(scene, cook_shape(field)->scaled(scale));
      return scene;
    };
    Scene scene = made_afresh();
    const Checkpoint start = scene.save();
    const std::uint64_t start_hash = scene.state_hash64();
    const float start_height = height_at(scene, 0.1f, 0.1f);
    for (int edit = 0; edit < 4; ++edit) {
      HeightPatch patch{.row = random.below(rows)};
      patch.column = random.below(columns);
      patch.rows = 1 + random.below(rows - patch.row);
      patch.columns = 1 + random.below(columns - patch.column);
      for (std::uint32_t at = 0; at < patch.rows * patch.columns; ++at) {
        patch.heights.push_back(random.between(-3, 3));
        field.heights[(patch.row + at / patch.columns) * columns + patch.column +
                      at % patch.columns] = patch.heights.back();
      }
      scene.set_heights(BodyId{1}, patch).value();
      const Scene expected = made_afresh();
      ASSERT_EQ(scene.snapshot(), expected.snapshot());
      for (int trial = 0; trial < 20; ++trial) {
        const Vec3 at = scaled(scaled(random.vector(-0.5f, 0.5f), field.size), scale);
        ASSERT_EQ(height_at(scene, at.x, at.z), height_at(expected, at.x, at.z));
      }
    }
    scene.restore(start).value();
    EXPECT_EQ(scene.state_hash64(), start_hash);
    EXPECT_EQ(height_at(scene, 0.1f, 0.1f), start_height);
  }
}

TEST(SetHeights, WakesOnlyWhatIsAtTheCellsThatMoveAndSparesOtherBodies) {
  for (const float height : {-1.0f, 0.15f}) {
    Scene scene;
    const BodyId ground = add_static(scene, level_field(41, 41));
    add_static(scene, level_field(41, 41), {100, 0, 0});
    const BodyId near = scene.add({.shape = Box{splat(0.4f)}, .position = {0, 0.4f, 0}});
    const BodyId far = scene.add({.shape = Box{splat(0.4f)}, .position = {4, 0.4f, 0}});
    scene.run_seconds(1.5f);
    // It reaches under both, but changes only the nine samples under one.
    HeightPatch patch{19, 19, 3, 9, std::vector<float>(27)};
    for (std::size_t at = 0; at < 27; ++at) patch.heights[at] = at % 9 < 3 ? height : 0;
    scene.set_heights(ground, patch).value();
    EXPECT_FALSE(scene.is_sleeping(near).value());
    for (int tick = 0; tick < 90; ++tick) {
      scene.step();
      ASSERT_TRUE(scene.is_sleeping(far).value());
    }
    EXPECT_NEAR(scene.height(near), height + 0.4f, 0.005f);
    EXPECT_EQ(height_at(scene, 100, 0), 0);
  }
}

TEST(SetHeights, BadInputIsRefusedAndChangesNothing) {
  Scene scene;
  const BodyId ground = add_static(scene, level_field(4, 5));
  const BodyId ball = scene.add({.shape = Sphere{1}});
  const std::uint64_t before = scene.state_hash64();
  EXPECT_TRUE(refused_for(scene.set_heights(ball, {0, 0, 1, 1, {1}}), "no height field"));
  EXPECT_TRUE(refused_for(scene.set_heights(ground, {0, 0, 1, 1, {1}}, 1), "collider 1"));
  EXPECT_TRUE(refused_for(scene.set_heights(ground, {4, 0, 1, 1, {1}}), "row must be"));
  EXPECT_TRUE(refused_for(scene.set_heights(ground, {0, 4, 1, 2, {1, 1}}), "columns must be"));
  EXPECT_TRUE(refused_for(scene.set_heights(ground, {0, 0, 1, 2, {1}}), "rows × columns"));
  EXPECT_TRUE(refused_for(scene.set_heights(ground, {0, 0, 1, 2, {1, NAN}}), "heights[1]"));
  HeightField field = level_field(3, 3);
  field.holes = {4};
  EXPECT_TRUE(refused_for(scene.add_body({.shape = field}), "holes[0] is 4"));
  EXPECT_EQ(scene.state_hash64(), before);
}

}  // namespace
}  // namespace plumb::testing::heights_test
