// Beads of 1 mm and slabs of 1 km, each held to the same shares of its own size.

#include <algorithm>

#include "behaviour/scene.hpp"
#include "support/clouds.hpp"
#include "support/random.hpp"
#include "support/test_meshes.hpp"

namespace plumb::testing::sizes_test {
namespace {

constexpr std::array rates{30, 60};

struct Ground {
  const char* name;
  Shape shape;
  Vec3 position;
  Vec3 place;  ///< Level, and at y = 0.
};

std::vector<Ground> grounds_of_a_kilometre() {
  const Vec3 below{0, -500, 0};
  const Vec3 far_out{301.3f, 0, 333.3f};
  return {{"box", Box{splat(500.0f)}, below, far_out},
          {"hull", ConvexHull{box_cloud(splat(500.0f))}, below, far_out},
          {"cylinder", Cylinder{500, 500}, below, far_out},
          {"ball", Sphere{500}, below, {}},
          {"mesh", soup_of(sheet(2, 500)), {}, far_out}};
}

TEST(Sizes, TinyBodiesLandAndRestOnHugeOnes) {
  for (const auto& [ground, rate] : combinations(grounds_of_a_kilometre(), rates)) {
    for (const float size : {0.0005f, 0.008f}) {
      for (const Form& form : convex_forms(size)) {
        SCOPED_TRACE(label(form.name, size, "on", ground.name, rate));
        Scene scene(with_gravity(rate));
        scene.add({.type = BodyType::Static, .shape = ground.shape, .position = ground.position});
        const BodyId body = scene.add({.shape = form.shape,
                                       .position = ground.place + y_axis * (3 * size),
                                       .lock_rotations = std::string_view(form.name) == "capsule"});
        scene.run_seconds(0.3f);
        const Vec3 landed = scene.state(body).position;
        scene.run_seconds(1.2f);
        EXPECT_TRUE(is_near(scene.state(body).position, {landed.x, size, landed.z}, 0.1f * size));
        EXPECT_TRUE(scene.state(body).sleeping);
        EXPECT_EQ(scene.events().size(), 1U);
      }
    }
  }
}

TEST(Sizes, ABeadRollsEvenlyOverHugeGround) {
  constexpr float radius = 0.0005f;
  const Vec3 velocity{0.05f, 0, 0};
  for (const auto& [ground, rate] : combinations(grounds_of_a_kilometre(), rates)) {
    SCOPED_TRACE(label(ground.name, rate));
    Scene scene({.tick_rate = rate, .gravity = {0, -g, 0}, .sleep = false});
    scene.add({.type = BodyType::Static, .shape = ground.shape, .position = ground.position});
    const BodyId bead = scene.add({.shape = Sphere{radius},
                                   .position = ground.place + y_axis * radius,
                                   .linear_velocity = velocity,
                                   .angular_velocity = z_axis * (-velocity.x / radius)});
    scene.run_seconds(1);
    // Rolling on a radius that has sagged by a tenth would change the speed by 3%.
    EXPECT_TRUE(is_near(scene.state(bead).linear_velocity, velocity, 0.03f * velocity.x));
    EXPECT_NEAR(scene.height(bead), radius, 0.1f * radius);
    EXPECT_EQ(scene.events().size(), 1U);
  }
}

TEST(Sizes, StacksOfAnySizeStand) {
  struct Piece {
    const char* name;
    Shape shape;
    float half_height;
    int count;
  };
  const std::vector<Piece> pieces{{"cubes of 5 mm", Box{splat(0.0025f)}, 0.0025f, 6},
                                  {"cards", Box{{0.044f, 0.00015f, 0.031f}}, 0.00015f, 8},
                                  {"coins", Cylinder{0.001f, 0.012f}, 0.001f, 8},
                                  {"slabs", Box{{500, 5, 500}}, 5, 3},
                                  {"tanks", Cylinder{50, 50}, 50, 3},
                                  {"towers", ConvexHull{prism_cloud(12, 50, 50, 50)}, 50, 3}};
  for (const auto& [piece, rate] : combinations(pieces, rates)) {
    SCOPED_TRACE(label(piece.name, rate));
    Scene scene(with_gravity(rate));
    const float h = piece.half_height;
    scene.add_static_box(splat(400 * h), y_axis * (-400 * h)).value();
    BodyId top = BodyId::None;
    for (int level = 0; level < piece.count; ++level) {
      top = scene.add({.shape = piece.shape,
                       .position = y_axis * (h * (1.1f + 2.1f * static_cast<float>(level)))});
    }
    scene.run_seconds(h > 1 ? 10 : 2);
    const float height = h * static_cast<float>(2 * piece.count - 1);
    EXPECT_NEAR(scene.height(top), height, 0.04f * height);
    EXPECT_TRUE(scene.state(top).sleeping);
  }
}

TEST(Sizes, ABeadHasContactsOnlyWithItsNeighbours) {
  for (const float radius : {0.0005f, 0.001f, 0.01f, 0.5f}) {
    Scene scene(weightless());
    std::vector<BodyId> beads;
    for (const Vec3& place : box_cloud(splat(6.06f * radius), 7)) {
      beads.push_back(scene.add({.shape = Sphere{radius}, .position = place}));
    }
    scene.step();
    // Equal balls that do not overlap have room for 26 others about them, at the very most.
    EXPECT_LE(scene.contacts(beads[beads.size() / 2]).value().size(), 26U) << radius;
  }
}

TEST(Sizes, ACardHasContactsOnlyWithItsNeighbours) {
  Scene scene(weightless());
  const Quat tilt = rotation_about({1, 0, 1}, 0.5f);
  std::vector<BodyId> cards;
  cards.reserve(52);
  for (int card = 0; card < 52; ++card) {
    cards.push_back(
        scene.add({.shape = Box{{0.044f, 0.00015f, 0.031f}},
                   .position = rotate(tilt, y_axis * (0.00031f * static_cast<float>(card))),
                   .rotation = tilt}));
  }
  scene.step();
  EXPECT_LE(scene.contacts(cards[26]).value().size(), 2 * 4U);
}

TEST(Sizes, ABeadFallsPastAnEdgeThatItMisses) {
  for (const auto& [radius, rate] : combinations(std::array{0.0005f, 0.002f}, rates)) {
    for (const float height : {0.004f, 0.01f, 0.05f}) {
      Scene scene(with_gravity(rate));
      scene.add_static_box(splat(0.5f), {-0.5f, -0.5f, 0}).value();
      const BodyId bead = scene.add({.shape = Sphere{radius}, .position = {3 * radius, height, 0}});
      scene.run_seconds(0.3f);
      EXPECT_TRUE(is_near(scene.state(bead).linear_velocity, y_axis * (-0.3f * g), 0.01f))
          << label(radius, rate, height);
      EXPECT_TRUE(scene.events().empty());
    }
  }
}

TEST(Sizes, ATouchStartsAtTheSurfaceAndEndsWithinHalfTheSize) {
  for (const float size : {0.0005f, 0.003f, 0.02f, 1.0f}) {
    for (const Form& form : convex_forms(size)) {
      SCOPED_TRACE(label(form.name, size));
      Scene scene({.gravity = {}, .sleep = false});
      scene.add_floor();
      const BodyId body = scene.add({.shape = form.shape,
                                     .position = y_axis * (2 * size),
                                     .linear_velocity = y_axis * (-2 * size)});
      for (int tick = 0; tick < 60 && scene.events().empty(); ++tick) scene.run_ticks(1);
      EXPECT_NEAR(scene.height(body), size, 0.05f * size);
      scene.set_linear_velocity(body, y_axis * (2 * size)).value();
      scene.run_seconds(0.25f);
      EXPECT_EQ(scene.count(EventType::ContactEnd), 1);
    }
  }
}

TEST(Sizes, APebbleRestsAtTheBowOfAShip) {
  for (const auto& [form, rate] : combinations(box_forms(splat(0.01f)), rates)) {
    for (const bool ship_first : {false, true}) {
      SCOPED_TRACE(label(form.name, rate, ship_first));
      Scene scene(with_gravity(rate));
      scene.add_static_box({500, 1, 500}, {0, -21, 0}).value();
      const BodyDesc hull{.shape = Box{{150, 10, 20}}, .position = {0, -10, 0}};
      if (ship_first) scene.add(hull);
      const BodyId pebble = scene.add({.shape = form.shape, .position = {141.3f, 0.02f, 3.3f}});
      if (!ship_first) scene.add(hull);
      scene.run_seconds(2);
      EXPECT_TRUE(is_near(scene.state(pebble).position, {141.3f, 0.01f, 3.3f}, 0.001f));
      EXPECT_TRUE(scene.state(pebble).sleeping);
    }
  }
}

}  // namespace
}  // namespace plumb::testing::sizes_test
