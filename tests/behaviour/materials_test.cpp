#include "behaviour/scene.hpp"

namespace plumb::testing::materials_test {
namespace {

struct Mix {
  CombineRule low_rule;
  CombineRule high_rule;
  float result;
};

constexpr float low = 0.4f;
constexpr float high = 0.8f;

using enum CombineRule;
constexpr std::array<Mix, 10> mixes{{{Average, Average, 0.6f},
                                     {Min, Min, low},
                                     {Multiply, Multiply, 0.32f},
                                     {Max, Max, high},
                                     {Average, Min, low},
                                     {Multiply, Average, 0.32f},
                                     {Average, Max, high},
                                     {Min, Multiply, 0.32f},
                                     {Max, Min, high},
                                     {Multiply, Max, high}}};

BodyDesc ground() {
  return {.type = BodyType::Static, .shape = Box{{50, 0.5f, 50}}, .position = y_axis * -0.5f};
}

/// From how fast a body 0.1 m high slows down.
float measured_friction(const BodyDesc& floor, BodyDesc slider) {
  Scene scene;
  scene.add(floor);
  slider.position = y_axis * 0.05f;
  slider.linear_velocity = x_axis * 10;
  const BodyId id = scene.add(slider);
  scene.run_seconds(1);
  return (10 - scene.state(id).linear_velocity.x) / g;
}

float measured_restitution(const BodyDesc& floor, BodyDesc ball) {
  Scene scene(weightless());
  scene.add(floor);
  ball.position.y = 1;
  ball.linear_velocity = y_axis * -5;
  const BodyId id = scene.add(ball);
  scene.run_seconds(0.5f);
  return scene.state(id).linear_velocity.y / 5;
}

constexpr Box tile{{0.25f, 0.05f, 0.25f}};

TEST(Materials, FrictionCombinesByTheLaterOfTheTwoRules) {
  for (const Mix& mix : mixes) {
    BodyDesc floor = ground();
    floor.friction = low;
    floor.friction_rule = mix.low_rule;
    const BodyDesc slider{.shape = tile, .friction = high, .friction_rule = mix.high_rule};
    EXPECT_NEAR(measured_friction(floor, slider), mix.result, 0.01f);
  }
}

TEST(Materials, RestitutionCombinesByTheLaterOfTheTwoRules) {
  for (const Mix& mix : mixes) {
    BodyDesc floor = ground();
    floor.restitution = low;
    floor.restitution_rule = mix.low_rule;
    const BodyDesc ball{
        .shape = Sphere{0.25f}, .restitution = high, .restitution_rule = mix.high_rule};
    EXPECT_NEAR(measured_restitution(floor, ball), mix.result, 0.01f);
  }
}

TEST(Materials, APartHasItsOwnFrictionOrElseItsBodys) {
  const auto friction_with = [](const CompoundPart& part) {
    return measured_friction(ground(),
                             {.shape = Compound{{part}}, .friction = 0.9f, .friction_rule = Max});
  };
  EXPECT_NEAR(friction_with({.shape = tile}), 0.9f, 0.01f);
  EXPECT_NEAR(friction_with({.shape = tile, .friction = 0.7f}), 0.7f, 0.01f);
  EXPECT_NEAR(friction_with({.shape = tile, .friction_rule = Multiply}), 0.45f, 0.01f);
}

TEST(Materials, EachPartOfAFloorBouncesInItsOwnWay) {
  BodyDesc floor = ground();
  floor.restitution = 0.6f;
  floor.restitution_rule = Max;
  const Box slab{splat(0.5f)};
  floor.shape = Compound{{{.shape = slab},
                          {.shape = slab, .position = x_axis * 2, .restitution = 0.9f},
                          {.shape = slab, .position = x_axis * 4, .restitution_rule = Average}}};
  for (const auto& [x, expected] : {std::pair{0.0f, 0.6f}, {2.0f, 0.9f}, {4.0f, 0.3f}}) {
    EXPECT_NEAR(measured_restitution(floor, {.shape = Sphere{0.25f}, .position = x_axis * x}),
                expected, 0.01f);
  }
}

}  // namespace
}  // namespace plumb::testing::materials_test
