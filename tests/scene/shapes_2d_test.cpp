#include <algorithm>
#include <sstream>
#include <variant>

#include "math/position.hpp"
#include "plumb/scene/scene.hpp"
#include "scene/support.hpp"
#include "support/random.hpp"

namespace plumb::scene::shapes_2d_test {
namespace {

using plumb::testing::Random;
using Outline = std::vector<Point2d>;

ColliderDesc collider_of(const std::string& scale, const std::string& shape) {
  return describe(with_entities(R"({"scale": )" + scale + R"(, "collider": {"shapes": [)" +
                                R"({"shape2d": )" + shape + "}]}}"))
      .bodies.at(0)
      .colliders.at(0);
}

TEST(Shapes2d, ABoxBecomesARoundBoxOfItsDepth) {
  const auto box = std::get<RoundBox>(collider_of("[1, 1, 1]", R"({"box": [2, 3]})").shape);
  EXPECT_EQ(box.half_extents, (Vec3{2, 3, 0.5f}));
  EXPECT_EQ(box.radius, 0.001f);
  const auto thin =
      std::get<RoundBox>(collider_of("[2, 1, 1]", R"({"box": [2, 0.005], "depth": 4})").shape);
  EXPECT_EQ(thin.half_extents, (Vec3{4, 0.005f, 2}));
  EXPECT_NEAR(thin.radius, 0.0005f, 1e-6f);
}

TEST(Shapes2d, TilesMakeASmoothFloor) {
  for (const char* slider : {R"({"box": [0.3, 0.5]})", R"({"circle": 0.5})"}) {
    for (const int speed : {1, 11}) {
      std::ostringstream scene;
      scene << R"({"settings": {"2d": true}, "entities": [{"name": "it", "position": [0, 1, 0],
        "rigidBody": {"friction": 0, "frictionRule": "min", "linearVelocity": [)"
            << speed << R"(, 0, 0]}, "collider": {"shapes": [{"shape2d": )" << slider << "}]}}";
      for (int x = 0; x < 35; ++x) {
        scene << R"(, {"collider": {"shapes": [{"shape2d": {"box": [0.5, 0.5]}}]}, "position": [)"
              << x << ", 0, 0]}";
      }
      EXPECT_TRUE(near(Play(scene.str() + "]}").run(180).velocity("it"),
                       {static_cast<float>(speed), 0, 0}, 0.02f))
          << slider;
    }
  }
}

TEST(Shapes2d, ACircleIsADiscThatTakesAFlatScale) {
  const ColliderDesc disc = collider_of("[-3, 3, 1]", R"({"circle": 0.5, "depth": 4})");
  EXPECT_NEAR(std::get<Cylinder>(disc.shape).radius, 1.5f, 1e-5f);
  EXPECT_NEAR(std::get<Cylinder>(disc.shape).half_height, 2, 1e-5f);
  EXPECT_NEAR(abs(rotate(disc.pose.rotation, Vec3{0, 1, 0}).z), 1, 1e-6f);
}

TEST(Shapes2d, AConvexPolygonIsOneHullHoweverItIsWritten) {
  for (const std::string points :
       {"[0, 0, 2, 0, 0, 1]", "[[0, 1], [2, 0], [0, 0]]", "[0, 0, 2, 0, 2, 0, 0, 1, 0, 0]"}) {
    Play play(with_entities(R"({"name": "it", "rigidBody": {}, "collider": {"shapes": [)"
                            R"({"shape2d": {"depth": 3, "polygon": )" +
                            points + "}}]}}"));
    EXPECT_NEAR(play.world().mass(play.body("it")).value(), 3, 1e-4f) << points;
  }
  EXPECT_EQ(polygon_2d(Outline{{0, 0}, {0.1f, 0.3f}, {0.2f, 0.6f}, {0.3f, 0.9f}, {1, 0}})->size(),
            1U);
}

double area_of(const Outline& outline) {
  double twice = 0;
  Point2d last = outline.back();
  for (const Point2d& point : outline) {
    twice += static_cast<double>(last.x) * point.y - static_cast<double>(last.y) * point.x;
    last = point;
  }
  return std::max(twice, -twice) / 2;
}

bool is_inside(const Outline& outline, const Vec3& at) {
  bool inside = false;
  Point2d last = outline.back();
  for (const Point2d& point : outline) {
    if ((point.y > at.y) != (last.y > at.y) &&
        at.x < point.x + (last.x - point.x) * (at.y - point.y) / (last.y - point.y)) {
      inside = !inside;
    }
    last = point;
  }
  return inside;
}

void expect_filled(const Outline& outline, Random& random) {
  const Result<std::vector<ColliderShape>> pieces = polygon_2d(outline);
  ASSERT_TRUE(pieces) << pieces.error().message;
  entt::registry registry;
  const entt::entity entity = registry.create();
  registry.emplace<RigidBody>(entity);
  registry.emplace<Collider>(entity, pieces.value());
  PhysicsRunner runner(registry);
  runner.start().value();
  ASSERT_NE(runner.body_of(entity), BodyId::None);
  EXPECT_NEAR(runner.world()->mass(runner.body_of(entity)).value() / area_of(outline), 1, 1e-3);
  for (int probe = 0; probe < 30; ++probe) {
    const Vec3 at = random.vector(-5, 5);
    const bool is_hit = runner.world()->raycast({at.x, at.y, 2}, {0, 0, -1}, 4)->has_value();
    EXPECT_EQ(is_hit, is_inside(outline, at)) << at.x << ", " << at.y;
  }
}

TEST(Shapes2d, HullsFillAnyStarOrCircleExactly) {
  Random random(4);
  for (int round = 0; round < 60; ++round) {
    const std::uint32_t count = round < 4 ? 200 : 5 + random.below(30);
    const double step = (round % 2 == 0 ? 6.283185 : -6.283185) / count;
    Outline outline;
    for (std::uint32_t index = 0; index < count; ++index) {
      const double radius = round < 2 ? 5 : random.between(1, 5);
      outline.push_back({static_cast<float>(radius * cos(step * index)),
                         static_cast<float>(radius * sin(step * index))});
    }
    expect_filled(outline, random);
  }
}

// On a grid, cuts run through corners and along edges.
TEST(Shapes2d, HullsFillTiledGroundAndSmoothHillsExactly) {
  Random random(5);
  for (int round = 0; round < 60; ++round) {
    Outline outline{{5, -5}, {-5, -5}};
    for (int x = -5; x < 5; ++x) {
      const float height = static_cast<float>(random.below(7)) - 4;
      outline.push_back({static_cast<float>(x), height});
      outline.push_back({static_cast<float>(x + 1), height});
    }
    expect_filled(outline, random);
  }
  Outline hills{{5, -2}, {-5, -2}};
  for (int index = 0; index <= 400; ++index) {
    hills.push_back({static_cast<float>(index) / 40 - 5, static_cast<float>(sin(index / 30.0))});
  }
  expect_filled(hills, random);
}

TEST(Shapes2d, APolygonThatIsNoOutlineIsRefused) {
  const std::vector<std::pair<Outline, const char*>> cases{
      {{{0, 0}, {1, 0}, {0, 1}, {1, 1}}, "cross or touch"},
      {{{0, 0}, {1, 0}, {2, 0}}, "cross or touch"},
      {{{0, 0}, {2, 0}, {2, 2}, {1, 0}, {0, 2}}, "cross or touch"},
      {{{0, 0}, {1, 0}, {1, 0}, {0, 0}}, "3 or more different points"},
      {{{0, 0}, {1, 0}, {NAN, 1}}, "within 1000000"},
      {Outline(1001), "limit of 1,000"}};
  for (const auto& [outline, part] : cases) {
    EXPECT_TRUE(contains(polygon_2d(outline).error().message, part));
  }
  EXPECT_FALSE(polygon_2d(Outline{{0, 0}, {1, 0}, {0, 1}}, 0));
}

}  // namespace
}  // namespace plumb::scene::shapes_2d_test
