#include "shapes/ground.hpp"

namespace plumb::testing::hollow_test {
namespace {

/// The mesh in another frame, and the rotation that stands it up again.
BodyDesc turned_prop(const std::vector<Corners>& prop, float size, Random& random) {
  const Quat turn = random.chance(0.5f) ? random.rotation() : Quat{};
  return {.shape = soup_of(placed_at(stretched_by(prop, splat(size)), {{}, turn})),
          .rotation = conjugate(turn),
          .density = 1000};
}

std::vector<Corners> with_gaps(std::vector<Corners> triangles, Random& random) {
  std::erase_if(triangles, [&](const Corners&) { return random.chance(0.03f); });
  return triangles;
}

TEST(Hollow, ABallLiesOnTheBottomOfAMugHoweverItsMeshIsMade) {
  Random random(1);
  const std::vector<Corners> clean = mug(16);
  const std::pair<std::vector<Corners>, float> cups[] = {{clean, 0.08f},
                                                         {spoiled(clean, random), 0.08f},
                                                         {with_gaps(clean, random), 0.08f},
                                                         {paper_cup(16), 0}};
  int variant = 0;
  for (const auto& [cup, floor] : cups) {
    for (const float size : {0.1f, 1.0f}) {
      Scene scene(with_gravity(++variant % 4 < 2 ? 30 : 60));
      scene.add_floor();
      const BodyId body = scene.add(turned_prop(cup, size, random));
      const BodyId ball = scene.add(
          {.shape = Sphere{0.15f * size}, .position = Vec3{0.05f, 1.3f, 0} * size, .density = 500});
      scene.run_seconds(1.5f);
      // The pieces may stand 3.5% of the prop's size into a hollow.
      EXPECT_NEAR(scene.height(ball) / size, floor + 0.15f, 0.035f) << variant;
      EXPECT_NEAR(scene.height(body) / size, 0, 0.02f) << variant;
    }
  }
}

TEST(Hollow, LinkedRingsHold) {
  for (const auto& [size, tick_rate] : combinations(std::array{0.1f, 1.0f}, std::array{30, 60})) {
    Scene scene(with_gravity(tick_rate));
    const TriangleMesh ring = soup_of(stretched_by(torus(0.4f, 0.08f, 16, 6), splat(size)));
    std::vector<BodyId> links;
    links.reserve(3);
    for (int link = 0; link < 3; ++link) {
      links.push_back(
          scene.add({.type = link == 0 ? BodyType::Static : BodyType::Dynamic,
                     .shape = ring,
                     .position = {0, -0.55f * size * static_cast<float>(link), 0},
                     .rotation = rotation_about(link % 2 == 0 ? x_axis : z_axis, pi / 2)}));
    }
    scene.run_seconds(2);
    // Each hangs twice the hole's radius below the last.
    EXPECT_NEAR(scene.height(links[2]) / size, -4 * 0.32f, 0.08f) << size << " " << tick_rate;
  }
}

TEST(Hollow, AChairStandsOnItsFourLegsAndABallRollsUnderIt) {
  Random random(3);
  for (int variant = 0; variant < 6; ++variant) {
    Scene scene(with_gravity(variant % 2 == 0 ? 30 : 60));
    scene.add_floor();
    const BodyDesc desc = turned_prop(variant < 3 ? chair() : spoiled(chair(), random), 1, random);
    const BodyId body = scene.add(desc);
    const BodyId ball = scene.add(
        {.shape = Sphere{0.15f}, .position = {-1, 0.15f, 0}, .linear_velocity = {3, 0, 0}});
    scene.run_seconds(1.5f);
    EXPECT_GT(scene.state(ball).position.x, 2) << variant;
    EXPECT_TRUE(scene.is_sleeping(body).value()) << variant;
    EXPECT_LT(angle_between(scene.state(body).rotation, desc.rotation), 0.2f * degree) << variant;
    unsigned legs = 0;
    for (const BodyContact& contact : scene.contacts(body).value()) {
      legs |= 1U << ((contact.point.x > 0 ? 1U : 0U) + (contact.point.z > 0 ? 2U : 0U));
      EXPECT_EQ(contact.collider, 0U);
    }
    EXPECT_EQ(legs, 0b1111U) << variant;
  }
}

TEST(Hollow, MassIsThatOfTheMeshsVolume) {
  Random random(4);
  std::vector<Corners> sealed = cube_shell(1);
  add_part(sealed, stretched_by(cube_shell(1), splat(-0.8f)));
  std::vector<Corners> abutting = block({1, 1, 1}, {});
  add_part(abutting, block({1, 1, 1}, {2, 0, 0}));
  for (const auto& prop : {mug(12), torus(1, 0.2f, 12, 6), chair(), sealed, abutting}) {
    const auto mass_of = [](const std::vector<Corners>& triangles) {
      Scene scene;
      return scene.mass(scene.add({.shape = soup_of(triangles)})).value();
    };
    const double volume = volume_of(prop);
    EXPECT_NEAR(mass_of(prop) / volume, 1, 1e-3) << prop.size();
    EXPECT_NEAR(mass_of(stretched_by(prop, splat(-1.0f))) / volume, 1, 1e-3) << "inside out";
    if (prop.size() < 50) continue;
    EXPECT_NEAR(mass_of(spoiled(prop, random)) / volume, 1, 0.05) << prop.size();
    EXPECT_NEAR(mass_of(with_gaps(prop, random)) / volume, 1, 0.05) << prop.size();
  }
}

TEST(Hollow, AConvexMeshIsOneHullAndAFlatOneHasAThickness) {
  Scene scene;
  scene.add_floor();
  const BodyId cube = scene.add({.shape = soup_of(cube_shell(3)), .position = {5, 1, 0}});
  const BodyId leaf = scene.add({.shape = soup_of(sheet(2, 0.5f)), .position = {0, 0.2f, 0}});
  EXPECT_EQ(asset_of(scene, cube)->hulls.size(), 1U);
  scene.run_seconds(1.5f);
  EXPECT_NEAR(scene.height(leaf), 0, 0.005f);
}

TEST(Hollow, PartNumbersDoNotShowThePieces) {
  Scene scene;
  const Compound parts{
      {{.shape = soup_of(chair())}, {.shape = Sphere{0.1f}, .position = {1, 0.1f, 0}}}};
  const BodyId body = scene.add({.shape = parts});
  for (const BodyType type : {BodyType::Dynamic, BodyType::Static, BodyType::Dynamic}) {
    scene.set_body_type(body, type).value();
    EXPECT_EQ(scene.raycast({1, 5, 0}, {0, -1, 0}, 9)->value().collider, 1U);
    for (const float z : {-0.2f, 0.0f}) {
      EXPECT_EQ(scene.raycast({0, 5, z}, {0, -1, 0}, 9)->value().collider, 0U);
    }
    EXPECT_TRUE(refused_for(scene.set_material(body, {.friction = 1}, 2), "has no collider 2"));
  }
  const float mass = scene.mass(body).value();
  scene.set_material(body, {.density = 3}, 0).value();
  EXPECT_NEAR(scene.mass(body).value() - mass, 2 * volume_of(chair()), 1e-5);
  scene.set_layers(body, Layer::Debris, all_layers, 0).value();
  EXPECT_FALSE(
      scene.raycast({0, 5, -0.2f}, {0, -1, 0}, 9, {.mask = layer_mask(Layer::Prop)}).value());
}

}  // namespace
}  // namespace plumb::testing::hollow_test
