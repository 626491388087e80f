#include <algorithm>
#include <variant>

#include "plumb/scene/scene.hpp"
#include "scene/support.hpp"
#include "support/random.hpp"

namespace plumb::scene::translation_test {
namespace {

using plumb::testing::Random;

Collider collider_of(ShapeDesc shape) { return {{{.shape = std::move(shape)}}}; }

entt::entity add(entt::registry& registry, const auto&... components) {
  const entt::entity entity = registry.create();
  (registry.emplace<std::remove_cvref_t<decltype(components)>>(entity, components), ...);
  return entity;
}

TEST(Translation, ComponentsDecideTheBodyTypeAndDefaultLayer) {
  const std::string ball = R"("collider": {"shapes": [{"sphere": 1}]})";
  struct Case {
    std::string keys;
    BodyType type;
    Layer layer;
  };
  for (const auto& [keys, type, layer] : std::vector<Case>{
           {"", BodyType::Fixed, Layer::Level},
           {R"("rigidBody": {},)", BodyType::Dynamic, Layer::Prop},
           {R"("rigidBody": {"type": "kinematic"},)", BodyType::Kinematic, Layer::Prop},
           {R"("rigidBody": {"type": "fixed"},)", BodyType::Fixed, Layer::Level},
           {R"("rigidBody": {"type": "static", "layer": "Enemy"},)", BodyType::Fixed, Layer::Enemy},
           {R"("rigidBody": {"type": "dynamic"}, "static": true,)", BodyType::Fixed, Layer::Level},
       }) {
    const Described found = describe(with_entities(std::string("{").append(keys + ball + "}")));
    ASSERT_EQ(found.bodies.size(), 1U) << keys;
    EXPECT_EQ(found.bodies[0].desc.type, type) << keys;
    EXPECT_EQ(found.bodies[0].colliders[0].layer, layer) << keys;
  }
}

TEST(Translation, APlainColliderJoinsItsNearestRigidBody) {
  const Described found = describe(with_entities(R"(
    {"position": [10, 0, 0], "rigidBody": {"friction": 0.9}, "children": [
      {"position": [0, 1, 0], "static": true, "collider": {"shapes": [{"sphere": 1}]}, "children": [
        {"position": [0, 0, 2], "collider": {"shapes": [{"sphere": 2}]}}]},
      {"rigidBody": {}, "children": [{"collider": {"shapes": [{"sphere": 3}]}}]},
      {"collider": {"shapes": [{"sphere": 4, "friction": 0.1}]}}]})"));
  ASSERT_EQ(found.bodies.size(), 3U);
  const std::vector<ColliderDesc>& joined = found.bodies[0].colliders;
  ASSERT_EQ(joined.size(), 2U);
  EXPECT_EQ(std::get<Sphere>(joined[0].shape).radius, 2);
  EXPECT_EQ(joined[0].pose.position, (Vec3{0, 1, 2}));
  EXPECT_EQ(joined[0].friction, 0.9f);
  EXPECT_EQ(joined[1].friction, 0.1f);
  EXPECT_EQ(found.bodies[1].desc.type, BodyType::Fixed);
  EXPECT_EQ(found.bodies[1].desc.pose.position, (Vec3{10, 1, 0}));
  EXPECT_EQ(std::get<Sphere>(found.bodies[2].colliders.at(0).shape).radius, 3);
}

TEST(Translation, ScaleIsBakedIntoShapesAndOffsets) {
  const Described found = describe(with_entities(R"(
    {"scale": [2, 3, -4], "rigidBody": {"centerOfMass": [1, 1, 1]}, "collider": {"shapes": [
      {"box": [1, 2, 3], "position": [1, 1, 1], "rotation": [0, 0, 0.7071, 0.7071]}]}},
    {"scale": [-2, 2, 2], "collider": {"shapes": [
      {"sphere": 0.5}, {"capsule": [1, 2], "rotation": [1, 2, 3, 4]}]}})"));
  const ColliderDesc& box = found.bodies.at(0).colliders.at(0);
  EXPECT_TRUE(near(std::get<Box>(box.shape).half_extents, {3, 4, 12}));
  EXPECT_EQ(box.pose.position, (Vec3{2, 3, -4}));
  EXPECT_EQ(found.bodies[0].desc.center_of_mass, (Vec3{2, 3, -4}));
  const std::vector<ColliderDesc>& round = found.bodies.at(1).colliders;
  EXPECT_EQ(std::get<Sphere>(round.at(0).shape).radius, 1);
  EXPECT_EQ(std::get<Capsule>(round.at(1).shape).half_height, 2);
  EXPECT_EQ(std::get<Capsule>(round.at(1).shape).radius, 4);
}

Transform random_transform(Random& random) {
  Transform transform{random.vector(-3, 3)};
  if (random.chance(0.6f)) transform.rotation = random.rotation();
  transform.scale = random.chance(0.5f) ? random.vector(0.5f, 2) : splat(random.between(0.5f, 2));
  for (float* factor : {&transform.scale.x, &transform.scale.y, &transform.scale.z}) {
    if (random.chance(0.3f)) *factor = -*factor;
  }
  return transform;
}

std::vector<Vec3> corners_of(const ShapeDesc& shape) {
  if (const auto* hull = std::get_if<ConvexHull>(&shape)) return hull->points;
  std::vector<Vec3> corners;
  for (unsigned bits = 0; bits < 8; ++bits) {
    const auto side = [&](unsigned bit) { return (bits & bit) != 0 ? 1.0f : -1.0f; };
    corners.push_back(scaled(std::get<Box>(shape).half_extents, {side(1), side(2), side(4)}));
  }
  return corners;
}

TEST(Translation, ABoxEndsUpWhereItsChainOfTransformsPutsIt) {
  Random random(1);
  int hulls = 0;
  for (int round = 0; round < 500; ++round) {
    entt::registry registry;
    const std::array chain{random_transform(random), random_transform(random),
                           random_transform(random)};
    const Box box{random.vector(0.2f, 1)};
    const entt::entity top = add(registry, chain[0]);
    const entt::entity middle = add(registry, chain[1], Parent{top}, RigidBody{});
    add(registry, chain[2], Parent{middle}, collider_of(box));

    const DescribedBody body = describe(registry).bodies.at(0);
    const ColliderDesc& collider = body.colliders.at(0);
    hulls += std::holds_alternative<ConvexHull>(collider.shape) ? 1 : 0;
    for (Vec3 wanted : corners_of(box)) {
      for (const Transform& link : {chain[2], chain[1], chain[0]}) {
        wanted = link.position + rotate(link.rotation, scaled(link.scale, wanted));
      }
      EXPECT_TRUE(std::ranges::any_of(corners_of(collider.shape), [&](const Vec3& corner) {
        return length(Vec3(transform(body.desc.pose, transform(collider.pose, corner))) - wanted) <
               2e-4f;
      })) << round;
    }
  }
  EXPECT_GT(hulls, 100);
  EXPECT_LT(hulls, 400);
}

TEST(Translation, AnEntityInErrorIsNamedAndTheRestRuns) {
  entt::registry registry;
  const Collider ball = collider_of(Sphere{1});
  const entt::entity wide = add(registry, Transform{.scale = {2, 1, 1}});
  const entt::entity gone = registry.create();
  add(registry, Name{"egg"}, Parent{wide}, ball);
  add(registry, Name{"pill"}, Transform{.scale = {1, 2, 1}}, collider_of(Capsule{1, 1}));
  add(registry, Name{"flat"}, Transform{.scale = {1, 0, 1}}, collider_of(Box{{1, 1, 1}}));
  add(registry, Name{"unturned"}, Transform{.rotation = {0, 0, 0, 0}}, ball);
  add(registry, Name{"lost"}, Transform{.position = {0, NAN, 0}}, ball);
  add(registry, Name{"ghost"}, RigidBody{});
  add(registry, Name{"hollow"}, Collider{});
  add(registry, Name{"orphan"}, Parent{gone}, ball);
  const entt::entity loop = add(registry, Name{"loop"}, ball);
  registry.emplace<Parent>(loop, add(registry, Parent{loop}));
  add(registry, Name{"fine"}, ball);
  registry.destroy(gone);

  const Described found = describe(registry);
  EXPECT_EQ(found.bodies.size(), 1U);
  const std::vector<std::string> wanted{
      R"("orphan": its parents)",   R"("loop": its parents)",         R"("egg": a sphere needs)",
      R"("pill": a capsule needs)", R"("flat": its scale)",           R"("unturned": its rotation)",
      R"("lost": its position)",    R"("ghost": a rigid body needs)", R"("hollow": its collider)"};
  ASSERT_EQ(found.errors.size(), wanted.size());
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    EXPECT_TRUE(contains(found.errors[index], wanted[index]));
  }
  EXPECT_FALSE(world_pose(registry, loop));
  EXPECT_FALSE(world_pose(registry, gone));
}

TEST(Translation, ASphereTakesAScaleThatAChildEvensOut) {
  const Described found = describe(with_entities(R"({"scale": [3, 1, 1], "children": [
    {"scale": [0.3333, 1, 1], "collider": {"shapes": [{"sphere": 2}]}}]})"));
  EXPECT_EQ(std::get<Sphere>(found.bodies.at(0).colliders.at(0).shape).radius, 2);
}

TEST(Translation, BodiesFollowTheEntitiesOrderNotTheComponents) {
  entt::registry registry;
  const std::array entities{registry.create(), registry.create(), registry.create()};
  for (const int index : {1, 2, 0}) {
    registry.emplace<Collider>(entities.at(index), collider_of(Sphere{1}));
    registry.emplace<RigidBody>(entities.at(index)).user_data = index;
  }
  const Described found = describe(registry);
  for (int index = 0; index < 3; ++index) EXPECT_EQ(found.bodies.at(index).desc.user_data, index);
}

}  // namespace
}  // namespace plumb::scene::translation_test
