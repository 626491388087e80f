#include "gameplay/slabs.hpp"
#include "support/random.hpp"

namespace plumb::testing::one_way_test {
namespace {

/// Their tops are 0.05 above their origins.
std::vector<Form> platforms() {
  std::vector<Form> forms = slab_forms({2, 0.05f, 2});
  forms.push_back({"field", HeightField{2, 2, {0.05f, 0.05f, 0.05f, 0.05f}, {4, 1, 4}}});
  return forms;
}

BodyId add_platform(Scene& scene, const Shape& shape, BodyType type = BodyType::Static) {
  return scene.add({.type = type, .shape = shape, .position = {0, 1.95f, 0}, .one_way = true});
}

TEST(OneWay, ABodyFromBelowPassesUnhinderedAndRestsOnTop) {
  for (const auto& [platform, form] : combinations(platforms(), every_form(0.25f))) {
    for (const auto& [rate, speed] : combinations(tick_rates, std::array{7.0f, 20.0f})) {
      SCOPED_TRACE(label(platform.name, form.name, rate, speed));
      Scene scene(with_gravity(rate));
      add_platform(scene, platform.shape, rate == 30 ? BodyType::Kinematic : BodyType::Static);
      const BodyId body = scene.add({.shape = form.shape,
                                     .position = {0.3f, 0.25f, 0},
                                     .linear_velocity = y_axis * speed,
                                     .ccd = rate == 240,
                                     .lock_rotations = true});
      scene.run_seconds(speed / g);
      EXPECT_NEAR(scene.height(body), 0.25f + speed * speed / (2 * g), 0.05f);
      EXPECT_TRUE(scene.events().empty());
      scene.run_seconds(speed / g + 1);
      EXPECT_NEAR(scene.height(body), 2.25f, 0.005f);
      EXPECT_TRUE(scene.state(body).sleeping);
    }
  }
}

TEST(OneWay, ABodyThatDoesNotGetThroughFallsBack) {
  for (const auto& [platform, form] : combinations(platforms(), convex_forms(0.25f))) {
    for (const float apex : {1.8f, 2.0f, 2.2f}) {
      SCOPED_TRACE(label(platform.name, form.name, apex));
      Scene scene;
      add_platform(scene, platform.shape);
      const BodyId body = scene.add({.shape = form.shape,
                                     .linear_velocity = y_axis * sqrt(2 * g * apex),
                                     .lock_rotations = true});
      scene.run_seconds(1.5f);
      EXPECT_LT(scene.height(body), 0);
      EXPECT_TRUE(scene.events().empty());
    }
  }
}

TEST(OneWay, ItsSidesLetBodiesThrough) {
  for (const auto& [platform, form] : combinations(platforms(), convex_forms(0.25f))) {
    for (const float speed : {2.0f, 60.0f}) {
      SCOPED_TRACE(label(platform.name, form.name, speed));
      Scene scene(weightless());
      add_platform(scene, platform.shape);
      const BodyId body = scene.add(
          {.shape = form.shape, .position = {-3, 1.97f, 0}, .linear_velocity = x_axis * speed});
      scene.run_seconds(6 / speed);
      EXPECT_EQ(scene.state(body).linear_velocity, x_axis * speed);
      EXPECT_NEAR(scene.state(body).position.x, 3, 0.01f);
    }
  }
}

TEST(OneWay, ItIsSolidFromItsOwnUpAtAnySpeed) {
  for (const auto& [platform, side] : combinations(platforms(), std::array{-1.0f, 1.0f})) {
    SCOPED_TRACE(label(platform.name, side));
    Scene scene(weightless());
    scene.add({.type = BodyType::Static,
               .shape = platform.shape,
               .rotation = rotation_about(z_axis, -pi / 2),
               .one_way = true});
    const BodyId ball = scene.add({.shape = Sphere{0.1f},
                                   .position = x_axis * (7 * side),
                                   .linear_velocity = x_axis * (-500 * side)});
    scene.run_ticks(6);
    EXPECT_NEAR(scene.state(ball).position.x, side > 0 ? 0.15f : 43, 0.01f);
  }
}

TEST(OneWay, TumblingBodiesFromAboveNeverFallThrough) {
  Random random(1);
  const std::array<Shape, 2> shapes{Capsule{0.5f, 0.1f}, Box{{0.6f, 0.05f, 0.15f}}};
  for (const auto& [platform, shape] : combinations(slab_forms({30, 0.05f, 30}), shapes)) {
    for (int trial = 0; trial < 100; ++trial) {
      Scene scene(with_gravity(trial % 2 == 0 ? 30 : 60));
      add_platform(scene, platform.shape);
      const BodyId body = scene.add({.shape = shape,
                                     .position = y_axis * random.between(3, 5),
                                     .rotation = random.rotation(),
                                     .angular_velocity = random.vector(-8, 8),
                                     .ccd = trial % 3 == 0});
      scene.run_seconds(1.5f);
      ASSERT_GT(scene.height(body), 2) << label(platform.name, trial);
    }
  }
}

TEST(OneWay, BodiesSlideUpARampOfPieces) {
  const Quat slope = rotation_about(z_axis, 0.1f);
  for (const auto& [piece, form] : combinations(slab_forms({0.5f, 0.05f, 1}), convex_forms(0.2f))) {
    for (const float speed : {5.0f, 15.0f}) {
      SCOPED_TRACE(label(piece.name, form.name, speed));
      Scene scene;
      for (int number = 0; number < 17; ++number) {
        scene.add({.type = BodyType::Static,
                   .shape = piece.shape,
                   .position = rotate(slope, {static_cast<float>(number), -0.05f, 0}),
                   .rotation = slope,
                   .friction = 0,
                   .one_way = true});
      }
      const BodyId body = scene.add({.shape = form.shape,
                                     .position = rotate(slope, y_axis * 0.2f),
                                     .rotation = slope,
                                     .linear_velocity = rotate(slope, x_axis * speed),
                                     .friction = 0,
                                     .lock_rotations = true});
      scene.run_seconds(1);
      EXPECT_TRUE(is_near(scene.state(body).linear_velocity,
                          rotate(slope, x_axis * (speed - g * 0.0998f)), 0.03f));
    }
  }
}

TEST(OneWay, ABodyOnTheLowerDeckOfAMeshPassesThroughTheUpper) {
  Scene scene;
  const TriangleMesh decks{
      {{-9, 0, -9}, {-9, 0, 9}, {20, 0, 0}, {2, 0.6f, -5}, {2, 0.6f, 5}, {9, 0.6f, 0}}, {}};
  scene.add({.type = BodyType::Static, .shape = decks, .friction = 0, .one_way = true});
  const BodyId box = scene.add({.shape = Box{{0.3f, 0.9f, 0.3f}},
                                .position = {0, 0.9f, 0},
                                .linear_velocity = {3, 0, 0},
                                .friction = 0,
                                .lock_rotations = true});
  scene.run_seconds(2);
  EXPECT_TRUE(is_near(scene.state(box).position, {6, 0.9f, 0}, 0.01f));
}

TEST(OneWay, ADynamicPlatformWorksWhicheverWasMadeFirst) {
  for (const bool platform_first : off_and_on) {
    Scene scene;
    const BodyId ball = scene.add({.shape = Sphere{0.25f},
                                   .linear_velocity = y_axis * 7.5f,
                                   .id = BodyId{platform_first ? 9U : 1U}});
    scene.add({.shape = Box{{2, 0.05f, 2}},
               .position = {0, 1.95f, 0},
               .lock_rotations = true,
               .lock_translation = {false, true, false},
               .id = BodyId{5},
               .one_way = true});
    scene.run_seconds(3);
    EXPECT_NEAR(scene.height(ball), 2.25f, 0.005f);
  }
}

}  // namespace
}  // namespace plumb::testing::one_way_test
