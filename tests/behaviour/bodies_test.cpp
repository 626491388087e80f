#include <algorithm>

#include "behaviour/scene.hpp"
#include "support/clouds.hpp"

namespace plumb::testing::bodies_test {
namespace {

const BodyDesc ball{.shape = Sphere{0.5f}};

BodyDesc ball_with_id(std::uint32_t id) { return {.shape = Sphere{0.5f}, .id = BodyId{id}}; }

TEST(Ids, CountFromOneAndAreNeverReused) {
  Scene scene;
  EXPECT_FALSE(scene.has(BodyId::None));
  EXPECT_EQ(scene.add(ball), BodyId{1});
  EXPECT_EQ(scene.add_floor(), BodyId{2});
  EXPECT_EQ(scene.add(ball), BodyId{3});
  scene.remove_body(BodyId{3}).value();
  scene.remove_body(BodyId{1}).value();
  EXPECT_EQ(scene.add(ball), BodyId{4});
  EXPECT_EQ(scene.add(ball), BodyId{5});
  EXPECT_EQ(scene.body_ids(), (std::vector{BodyId{2}, BodyId{4}, BodyId{5}}));
  EXPECT_EQ(scene.body_count(), 3U);
  EXPECT_TRUE(scene.has(BodyId{2}));
  EXPECT_FALSE(scene.has(BodyId{3}));
}

TEST(Ids, ACallerMayNameThemInAnyOrderAndTheCountStaysClearOfThem) {
  Scene scene;
  for (const std::uint32_t id : {4'000'000'000U, 7U, 2U}) {
    EXPECT_EQ(scene.add(ball_with_id(id)), BodyId{id});
  }
  EXPECT_EQ(scene.body_ids(), (std::vector{BodyId{2}, BodyId{7}, BodyId{4'000'000'000U}}));
  scene.remove_body(BodyId{2}).value();
  for (int round = 0; round < 10; ++round) EXPECT_NE(scene.add(ball), BodyId{2});
  const std::vector<BodyId> ids = scene.body_ids();
  EXPECT_EQ(ids.size(), 12U);
  EXPECT_EQ(std::ranges::adjacent_find(ids, std::greater_equal{}), ids.end());
}

TEST(Ids, TheCountNeverWrapsRoundToNone) {
  Scene scene;
  scene.add(ball);
  scene.add(ball_with_id(0xFFFF'FFFEU));
  for (int round = 0; round < 3; ++round) {
    const Result<BodyId> next = scene.add_body(ball);
    EXPECT_TRUE(next ? next.value() > BodyId{1}
                     : next.error().message.find("id") != std::string::npos);
  }
}

TEST(Ids, EachKeepsItsOwnBodyThroughManyAdditionsAndRemovals) {
  Random random(1);
  Scene scene(weightless());
  for (std::uint32_t id = 1; id <= 2000; ++id) {
    scene.add({.type = static_cast<BodyType>(id % 3),
               .shape = Sphere{0.4f},
               .position = x_axis * static_cast<float>(id),
               .user_data = id + 0.1});
    const BodyId victim{1 + random.below(id)};
    if (scene.has(victim)) scene.remove_body(victim).value();
    if (id % 50 == 0) scene.step();
  }
  ASSERT_GT(scene.body_count(), 500U);
  for (const BodyId body : scene.body_ids()) {
    const auto id = static_cast<std::uint32_t>(body);
    ASSERT_EQ(scene.user_data(body).value(), id + 0.1);
    ASSERT_EQ(scene.body_type(body).value(), static_cast<BodyType>(id % 3));
    ASSERT_EQ(scene.position(body).value(), x_axis * static_cast<float>(id));
  }
}

float mass_of(const BodyDesc& desc) {
  Scene scene;
  return scene.mass(scene.add(desc)).value();
}

TEST(Bodies, MassIsDensityTimesVolumeUnlessItIsGiven) {
  for (const Form& form : box_forms({1, 2, 3})) {
    EXPECT_FLOAT_EQ(mass_of({.shape = form.shape}), 48);
    EXPECT_FLOAT_EQ(mass_of({.shape = form.shape, .density = 2.5f}), 120);
    EXPECT_FLOAT_EQ(mass_of({.shape = form.shape, .mass = 7, .density = 2.5f}), 7);
    EXPECT_EQ(mass_of({.type = BodyType::Kinematic, .shape = form.shape, .mass = 7}), 0);
    EXPECT_EQ(mass_of({.type = BodyType::Fixed, .shape = form.shape, .mass = 7}), 0);
  }
  EXPECT_FLOAT_EQ(mass_of({.shape = Sphere{3}}), 36 * pi);
  EXPECT_FLOAT_EQ(mass_of({.shape = Capsule{2, 3}}), 72 * pi);
}

TEST(Bodies, AHullWeighsWhatItsPointsEnclose) {
  Cloud cube;
  for (const Vec3& axis : {x_axis, y_axis, z_axis})
    cube.insert(cube.end(), {axis * 0.5f, axis * -0.5f});
  for (const Vec3& corner : box_cloud(splat(0.5f))) cube.insert(cube.end(), 50, corner);
  EXPECT_NEAR(mass_of({.shape = ConvexHull{cube}}), 1, 1e-4f);
  Random random(2);
  EXPECT_NEAR(mass_of({.shape = ConvexHull{unit_sphere_cloud(random, 5000)}}), 4.19f, 0.419f);
}

TEST(Bodies, TheDensitiesOfPartsPlaceTheCentreOfMass) {
  const Box cube{splat(0.5f)};
  const Compound hammer{{{.shape = cube}, {.shape = cube, .position = x_axis * 4, .density = 6}}};
  for (const std::optional<float> mass : {std::optional<float>(), {100.0f}}) {
    Scene scene;
    const BodyId id = scene.add({.shape = hammer,
                                 .position = z_axis,
                                 .rotation = rotation_about(z_axis, pi / 2),
                                 .mass = mass,
                                 .density = 2});
    EXPECT_FLOAT_EQ(scene.mass(id).value(), mass.value_or(8));
    EXPECT_TRUE(is_near(scene.center_of_mass(id).value(), {0, 3, 1}, 1e-5f));
    EXPECT_EQ(scene.position(id).value(), z_axis);
  }
}

TEST(Bodies, ARotationOfAnyLengthIsNormalised) {
  for (const float size : {1e-30f, 1e-3f, 7.0f, 1e30f}) {
    Scene scene;
    const BodyId id = scene.add({.shape = Sphere{1}, .rotation = {0, 3 * size, 0, 4 * size}});
    EXPECT_NEAR(scene.rotation(id)->y, 0.6f, 1e-6f) << size;
    scene.set_rotation(id, {4 * size, 0, 0, 3 * size}).value();
    EXPECT_NEAR(scene.rotation(id)->x, 0.8f, 1e-6f) << size;
  }
}

TEST(Bodies, ATeleportKeepsVelocityAndTurnsAboutTheOrigin) {
  for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic, BodyType::Static}) {
    Scene scene;
    const BodyId id = scene.add({.type = type, .shape = Sphere{1}, .center_of_mass = x_axis});
    scene.set_linear_velocity(id, x_axis).value();
    scene.set_angular_velocity(id, y_axis).value();
    scene.set_position(id, {1, 2, 3}).value();
    scene.set_rotation(id, rotation_about(z_axis, 1)).value();
    const bool moves = type != BodyType::Static;
    EXPECT_EQ(scene.position(id).value(), (Vec3{1, 2, 3}));
    EXPECT_LT(angle_between(scene.rotation(id).value(), rotation_about(z_axis, 1)), 1e-6f);
    EXPECT_EQ(scene.velocity(id).value(), moves ? x_axis : Vec3{});
    EXPECT_EQ(scene.angular_velocity(id).value(), moves ? y_axis : Vec3{});
  }
}

TEST(Bodies, AStateCopiedToAnotherWorldReadsBackAndFliesOnTheSame) {
  Random random(3);
  for (int round = 0; round < 50; ++round) {
    const BodyDesc desc{.shape = Box{random.vector(0.1f, 1)},
                        .linear_velocity = random.vector(-5, 5),
                        .angular_velocity = random.vector(-5, 5),
                        .center_of_mass = round % 2 == 0 ? Vec3{} : random.vector(-1, 1)};
    Scene server;
    Scene client;
    const BodyId id = server.add(desc);
    client.add(desc);
    server.run_ticks(20);
    if (round % 5 == 0) server.sleep(id).value();
    client.set_body_state(id, server.state(id)).value();
    ASSERT_EQ(client.state(id), server.state(id)) << round;
    server.run_ticks(20);
    client.run_ticks(20);
    ASSERT_EQ(client.state(id), server.state(id)) << round;
  }
}

TEST(Layers, TwoBodiesMeetOnlyIfEachMaskHoldsTheOthersLayer) {
  for (unsigned bit = 0; bit < 16; ++bit) {
    const auto floor_layer = static_cast<Layer>(1U << bit);
    const auto ball_layer = static_cast<Layer>(1U << ((bit + 5) % 16));
    const auto mask = [](Layer other, bool sees) {
      return static_cast<LayerMask>(sees ? layer_mask(other) : ~layer_mask(other));
    };
    for (const auto& [floor_sees, ball_sees] :
         combinations(std::array{true, false}, std::array{true, false})) {
      Scene scene;
      scene.add_floor({.layer = floor_layer, .mask = mask(ball_layer, floor_sees)});
      const BodyId id = scene.add({.shape = Sphere{0.5f},
                                   .position = y_axis,
                                   .layer = ball_layer,
                                   .mask = mask(floor_layer, ball_sees),
                                   .ccd = bit % 2 == 0});
      scene.run_seconds(1);
      const bool meet = floor_sees && ball_sees;
      EXPECT_NEAR(scene.height(id), meet ? 0.5f : -4, 0.05f) << label(bit, floor_sees, ball_sees);
      EXPECT_EQ(scene.events().size(), meet ? 1U : 0U);
    }
  }
}

TEST(Layers, BodiesArePropsAndStaticBoxesAreLevel) {
  Scene scene;
  scene.add_floor({.mask = layer_mask(Layer::Prop)});
  const BodyId id =
      scene.add({.shape = Sphere{0.5f}, .position = y_axis, .mask = layer_mask(Layer::Level)});
  scene.run_seconds(1);
  EXPECT_NEAR(scene.height(id), 0.5f, 0.005f);
}

TEST(Layers, APartHasItsOwnLayerAndMaskOrElseItsBodys) {
  const auto resting_height = [](CompoundPart leg) {
    Scene scene;
    scene.add_floor({.mask = layer_mask(Layer::Enemy)});
    leg.shape = Box{splat(0.25f)};
    leg.position = -y_axis;
    const BodyId id = scene.add({.shape = Compound{{{.shape = Box{splat(0.25f)}}, leg}},
                                 .position = y_axis * 1.5f,
                                 .layer = Layer::Enemy});
    scene.run_seconds(2);
    return scene.height(id);
  };
  EXPECT_NEAR(resting_height({}), 1.25f, 0.01f);
  EXPECT_NEAR(resting_height({.layer = Layer::Debris}), 0.25f, 0.01f);
  EXPECT_NEAR(resting_height({.mask = layer_mask(Layer::Prop)}), 0.25f, 0.01f);
}

}  // namespace
}  // namespace plumb::testing::bodies_test
