#include <variant>

#include "math/position.hpp"
#include "scene/support.hpp"
#include "support/random.hpp"

namespace plumb::scene::bake_test {
namespace {

using plumb::testing::Random;

std::string scaled_shape(const std::string& scale, const std::string& shape) {
  return with_entities(R"({"name": "it", "scale": )" + scale + R"(, "collider": {"shapes": [)" +
                       shape + "]}}");
}

template <class Kind>
Kind baked(const std::string& scale, const std::string& shape) {
  return std::get<Kind>(describe(scaled_shape(scale, shape)).bodies.at(0).colliders.at(0).shape);
}

TEST(Bake, ACylinderTakesAnyScaleAlongItsAxis) {
  const auto upright = baked<Cylinder>("[-2, 5, 2]", R"({"cylinder": [1, 0.5]})");
  EXPECT_EQ(upright.half_height, 5);
  EXPECT_EQ(upright.radius, 1);
  const auto lying =
      baked<Cylinder>("[5, 2, -2]", R"({"cylinder": [1, 0.5], "rotation": [0, 0, 1, 1]})");
  EXPECT_NEAR(lying.half_height, 5, 1e-5f);
  EXPECT_NEAR(lying.radius, 1, 1e-5f);
}

TEST(Bake, ARoundBoxKeepsItsOutsideAndTheLeastRounding) {
  const auto box = baked<RoundBox>("[4, -0.5, 2]", R"({"roundBox": [1, 0.25, 3, 0.25]})");
  EXPECT_EQ(box.half_extents, (Vec3{4, 0.125f, 6}));
  EXPECT_EQ(box.radius, 0.125f);
  EXPECT_EQ(refusal_of(scaled_shape("[1, 0.001, 1]", R"({"shape2d": {"box": [1, 1]}})")), "");
}

TEST(Bake, AScaleThatARoundShapeCannotTakeNamesTheEntity) {
  for (const char* shape : {R"({"cylinder": [1, 1]})", R"({"shape2d": {"circle": 1}})",
                            R"({"cylinder": [1, 1], "rotation": [0, 0, 1, 2]})",
                            R"({"roundBox": [1, 1, 1, 0.1], "rotation": [0, 0, 1, 2]})"}) {
    EXPECT_EQ(refusal_of(scaled_shape("[2, 2, -2]", shape)), "");
    const std::string message = refusal_of(scaled_shape("[2, 1, 1]", shape));
    EXPECT_TRUE(contains(message, R"((in "it"): a )"));
    EXPECT_TRUE(contains(message, "Scale the entity and its ancestors evenly"));
  }
}

TEST(Bake, AMirroredMeshStillFacesOutwards) {
  for (const std::string indices : {"", R"(, "indices": [0, 1, 2])"}) {
    for (const char* scale : {"[2, 1, 3]", "[-2, 1, 3]", "[-2, 1, -3]"}) {
      const auto mesh = baked<TriangleMesh>(
          scale, R"({"trimesh": {"vertices": [0, 0, 0, 0, 0, 1, 1, 0, 0])" + indices + "}}");
      const auto corner = [&](std::size_t index) {
        return mesh.vertices.at(indices.empty() ? index : mesh.indices.at(index));
      };
      EXPECT_EQ(cross(corner(1) - corner(0), corner(2) - corner(0)), (Vec3{0, 6, 0})) << scale;
    }
  }
}

TEST(Bake, AHeightFieldStaysOneWhereItCan) {
  const std::string start =
      R"({"heightfield": {"rows": 2, "columns": 2, "heights": [0, 1, 2, 3], )";
  EXPECT_EQ(baked<HeightField>("[2, 3, 4]", start + R"("size": [5, 6]}})").size, (Vec3{10, 3, 24}));
  EXPECT_EQ(baked<HeightField>("[2, 3, 4]", start + R"("size": [5, 2, 6]}})").size,
            (Vec3{10, 6, 24}));
}

// A ray that the transforms map along with the shape hits the same point of the same triangle.
void expect_same_hits(const ShapeDesc& shape, const Shape& plain, Random& random) {
  World unscaled;
  unscaled.add_body({.type = BodyType::Static, .shape = plain}).value();
  for (int round = 0; round < 60; ++round) {
    std::array<Transform, 2> chain;
    for (Transform& link : chain) {
      link = {random.vector(-3, 3), {}, random.vector(0.5f, 2)};
      if (random.chance(0.5f)) link.rotation = random.rotation();
      for (float* factor : {&link.scale.x, &link.scale.y, &link.scale.z}) {
        if (random.chance(0.25f)) *factor = -*factor;
      }
    }
    const auto mapped = [&](Vec3 point) {
      for (const Transform& link : chain) {
        point = link.position + rotate(link.rotation, scaled(link.scale, point));
      }
      return point;
    };
    entt::registry registry;
    const entt::entity parent = registry.create();
    const entt::entity child = registry.create();
    registry.emplace<Transform>(parent, chain[1]);
    registry.emplace<Transform>(child, chain[0]);
    registry.emplace<Parent>(child, parent);
    registry.emplace<Collider>(child).shapes.push_back({.shape = shape});
    PhysicsRunner runner(registry);
    runner.start().value();

    const Vec3 from = random.vector(-0.9f, 0.9f) + Vec3{0, 5, 0};
    const std::optional<RayHit> wanted = unscaled.raycast(from, {0, -1, 0}, 99).value();
    const Vec3 down = mapped(from - Vec3{0, 1, 0}) - mapped(from);
    const std::optional<RayHit> found = runner.world()->raycast(mapped(from), down, 99).value();
    ASSERT_TRUE(wanted && found) << round;
    EXPECT_TRUE(near(found->point, mapped(wanted->point), 1e-3f)) << round;
    EXPECT_EQ(found->triangle, wanted->triangle) << round;
  }
}

TEST(Bake, SurfacesEndUpWhereTheirChainOfTransformsPutsThem) {
  Random random(3);
  HeightField field{.rows = 3, .columns = 4, .size = {2, 0.5f, 3}};
  for (int index = 0; index < 12; ++index) field.heights.push_back(random.between(-1, 1));
  expect_same_hits(field, field, random);
  const TriangleMesh mesh{{{-1, 0, -1}, {-1, 1, 1}, {1, 0.5f, -1}, {1, 0, 1}}, {0, 1, 2, 2, 1, 3}};
  expect_same_hits(mesh, mesh, random);
}

TEST(Bake, EntitiesWithEqualMeshesShareOne) {
  std::string vertices = "0, 0, 0, 0, 0, 1, 1, 0, 0";
  for (int x = 1; x < 400; ++x) {
    vertices += ", " + std::to_string(x) + ", 0, 0, 0, 1, 1, " + std::to_string(x) + ", 2, 0";
  }
  const std::string keys = R"("scale": [2, 1, -3], "collider": {"shapes": [{"trimesh": )"
                           R"({"vertices": [)" +
                           vertices + "]}}]}},";
  const auto snapshot_size = [](const std::string& entities) {
    return Play(with_entities(entities)).world().snapshot().size();
  };
  const std::size_t one = snapshot_size("{" + keys);
  EXPECT_GT(one, 800 * sizeof(Vec3));  // Its distinct vertices.
  EXPECT_LT(
      snapshot_size("{" + keys + R"({"position": [0, 5, 0], "rotation": [1, 2, 3, 4], )" + keys),
      one + 1000);
}

}  // namespace
}  // namespace plumb::scene::bake_test
