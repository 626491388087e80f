#include "shapes/ground.hpp"

namespace plumb::testing::materials_test {
namespace {

/// Level ground 40 m square, as a mesh and as a field, with the second material where x > 0.
std::vector<Shape> two_grounds(const MaterialChange& first, const MaterialChange& second) {
  const std::vector<Corners> triangles = sheet(10, 4);
  TriangleMesh mesh = soup_of(triangles);
  for (const auto& [a, b, c] : triangles) mesh.material_indices.push_back(a.x + b.x + c.x > 0);
  HeightField field = level_field(41, 41);
  for (int cell = 0; cell < 1600; ++cell) field.material_indices.push_back(cell % 40 >= 20);
  mesh.materials = field.materials = {first, second};
  return {mesh, field, cook_shape(mesh)->scaled({2, 1, 2})};
}

TEST(SurfaceMaterials, ABoxSlowsByEachOnesFrictionAndGoesOnAlikeFromASnapshot) {
  const std::vector<Shape> grounds = two_grounds({.friction = 0.02f}, {.friction = 1});
  for (const auto& [ground, tick_rate] : combinations(grounds, std::array{30, 60})) {
    Scene scene(with_gravity(tick_rate));
    scene.add({.type = BodyType::Static, .shape = ground, .friction_rule = CombineRule::Min});
    const BodyId box = scene.add({.shape = Box{{0.5f, 0.1f, 0.5f}},
                                  .position = {-12, 0.1f, 1.3f},
                                  .linear_velocity = {10, 0, 0},
                                  .friction = 2});
    const auto slowing_over = [&](float seconds) {
      const float before = scene.state(box).linear_velocity.x;
      scene.run_seconds(seconds);
      return (before - scene.state(box).linear_velocity.x) / seconds;
    };
    scene.run_seconds(0.1f);
    EXPECT_NEAR(slowing_over(0.9f), 0.02f * g, 0.001f * g) << ground.index();
    scene.run_seconds(0.4f);
    World copy = restore_physics(scene.snapshot()).value();
    EXPECT_NEAR(slowing_over(0.5f), g, 0.05f * g) << ground.index();
    while (copy.tick() < scene.tick()) copy.step();
    EXPECT_EQ(copy.state_hash64(), scene.state_hash64());
  }
}

TEST(SurfaceMaterials, OnlyTheirOwnTrianglesBounceAndConvey) {
  const MaterialChange lively{.restitution = 0.8f, .restitution_rule = CombineRule::Max};
  for (const Shape& ground : two_grounds(lively, {.surface_velocity = Vec3{0, 0, 2}})) {
    Scene scene;
    add_static(scene, ground);
    const BodyId bounced = scene.add({.shape = Sphere{0.2f}, .position = {-5, 1.45f, 1}});
    const BodyId carried = scene.add({.shape = Box{splat(0.2f)}, .position = {5, 1.45f, 1}});
    const BodyId rider = scene.add_character({.position = {9, 1, 0}}).value();
    const BodyId stander = scene.add_character({.position = {-9, 1, 0}}).value();
    scene.run_seconds(0.9f);
    EXPECT_NEAR(scene.height(bounced), 0.2f + 0.64f * 1.25f, 0.05f);
    EXPECT_NEAR(scene.height(carried), 0.2f, 0.01f);
    scene.run_seconds(0.5f);
    EXPECT_NEAR(scene.state(carried).linear_velocity.z, 2, 0.02f);
    EXPECT_GT(scene.state(rider).position.z, 2);
    EXPECT_NEAR(scene.state(stander).position.z, 0, 1e-3);
  }
}

TEST(SurfaceMaterials, BadListsAreRefused) {
  const auto cook = [](std::vector<MaterialChange> materials, std::vector<std::uint8_t> indices) {
    return cook_shape(
        TriangleMesh{{{}, x_axis, z_axis}, {}, std::move(materials), std::move(indices)});
  };
  EXPECT_TRUE(refused_for(cook({{}}, {}), "material_indices must number 1"));
  EXPECT_TRUE(refused_for(cook({}, {0}), "count of materials"));
  EXPECT_TRUE(refused_for(cook({{}}, {1}), "material_indices[0] is 1"));
  EXPECT_TRUE(refused_for(cook({{}, {.friction = -1}}, {0}), "materials[1] friction"));
}

}  // namespace
}  // namespace plumb::testing::materials_test
