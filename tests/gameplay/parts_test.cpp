#include <variant>

#include "gameplay/slabs.hpp"
#include "support/random_bodies.hpp"

namespace plumb::testing::parts_test {
namespace {

const Box cube{splat(0.5f)};
constexpr std::array<BodyType, 3> types{BodyType::Static, BodyType::Kinematic, BodyType::Dynamic};
constexpr std::array<int, 2> rates{30, 60};
using Numbers = std::vector<std::uint32_t>;

/// Cubes side by side along x, from 0.
Compound row_of(int count) {
  Compound row;
  for (int x = 0; x < count; ++x) row.parts.push_back({cube, {static_cast<float>(x), 0, 0}});
  return row;
}

TEST(Parts, WhatAPartLeavesUnsetComesFromItsBody) {
  Scene scene;
  const Compound shape{{{.shape = cube, .density = 7800}, {cube, {1, 0, 0}}}};
  const BodyId id = scene.add({.shape = shape, .density = 500});
  for (const bool reloaded : off_and_on) {
    if (reloaded) scene.load(scene.snapshot()).value();
    scene.set_shape(id, shape).value();
    EXPECT_FLOAT_EQ(scene.mass(id).value(), 8300);
    const std::uint64_t hash = scene.state_hash64();
    scene.set_shape(id, scene.shape(id).value()).value();
    EXPECT_EQ(scene.state_hash64(), hash);
  }
  scene.set_shape(id, Compound{{{.shape = cube, .sensor = true}}}).value();
  EXPECT_EQ(scene.collider(id, scene.add_collider(id, {cube}).value())->sensor, false);
  scene.set_material(id, {.density = 20}).value();
  scene.set_shape(id, NoShape{}).value();
  scene.add_collider(id, {cube}).value();
  EXPECT_FLOAT_EQ(scene.mass(id).value(), 20);
}

TEST(Parts, ThoseThatRemainKeepTheirVelocities) {
  for (const auto& [rate, way] : combinations(rates, std::array{0, 1, 2})) {
    SCOPED_TRACE(label(rate, way));
    Scene scene(weightless(rate));
    const BodyId id = scene.add({.shape = Compound{{{cube, {-2, 0, 0}}, {cube, {2, 0, 0}}}},
                                 .angular_velocity = {0, 0, 5}});
    if (way == 0) scene.remove_collider(id, 0).value();
    if (way == 1) scene.set_collider(id, 0, {.enabled = false}).value();
    if (way == 2) scene.set_shape(id, Compound{{{cube, {2, 0, 0}}}}).value();
    EXPECT_TRUE(is_near(scene.velocity_at(id, {2, 0, 0}).value(), {0, 10, 0}, 1e-5f));
    scene.run_seconds(1);
    EXPECT_TRUE(is_near(scene.center_of_mass(id).value(), {2, 10, 0}, 1e-3f));
  }
}

TEST(Parts, ANumberLastsAndNamesItsPartInHitsAndEvents) {
  Scene scene;
  const BodyId wall = scene.add({.type = BodyType::Static, .shape = row_of(3)});
  scene.remove_collider(wall, 0).value();
  scene.remove_collider(wall, 2).value();
  scene.load(scene.snapshot()).value();
  EXPECT_EQ(scene.add_collider(wall, {cube, {5, 0, 0}}).value(), 3U);
  EXPECT_EQ(
      scene.add_collider(wall, {.shape = cube, .position = {5, 2, 0}, .sensor = true}).value(), 4U);
  EXPECT_EQ(scene.colliders(wall).value(), (Numbers{1, 3, 4}));
  EXPECT_EQ(scene.raycast({-9, 0, 0}, x_axis, 99).value()->collider, 1U);
  scene.set_collider(wall, 1, {.enabled = false}).value();
  EXPECT_EQ(scene.raycast({-9, 0, 0}, x_axis, 99).value()->collider, 3U);

  scene.add({.shape = Sphere{0.2f}, .position = {5, 4, 0}});
  scene.run_seconds(2);
  ASSERT_EQ(scene.events().size(), 3U);
  EXPECT_EQ(scene.events()[0].collider_a, 4U);
  EXPECT_EQ(scene.events()[2].collider_a, 3U);
}

TEST(Parts, NumbersComeAgainOnlyOnceAllAreUsed) {
  Scene scene;
  const BodyId id = scene.add({.type = BodyType::Static, .shape = row_of(2)});
  for (std::uint32_t number = 2; number < limits::max_compound_parts; ++number) {
    ASSERT_EQ(scene.add_collider(id, {cube}).value(), number);
    scene.remove_collider(id, number - 1).value();
  }
  scene.load(scene.snapshot()).value();
  EXPECT_EQ(scene.add_collider(id, {cube}).value(), 1U);
  EXPECT_EQ(scene.colliders(id).value(), (Numbers{0, 1, 65534}));
}

TEST(Parts, AChangeDropsWhatThePartHeldAndWakesNoOther) {
  const std::vector<ColliderChange> losses{
      {}, {.position = Vec3{3, -9, 5}}, {.mask = 0}, {.sensor = true}, {.enabled = false}};
  for (const auto& [count, type] : combinations(std::array{5, 50}, types)) {
    for (std::size_t loss = 0; loss < losses.size(); ++loss) {
      SCOPED_TRACE(label(count, static_cast<int>(type), loss));
      Scene scene;
      const BodyId deck = scene.add({.type = type,
                                     .shape = row_of(count),
                                     .lock_rotations = true,
                                     .lock_translation = {true, true, true}});
      const BodyId stays = scene.add({.shape = Box{splat(0.25f)}, .position = {1, 0.75f, 0}});
      const BodyId falls = scene.add({.shape = Box{splat(0.25f)}, .position = {3, 0.75f, 0}});
      scene.run_seconds(1.5f);
      ASSERT_TRUE(scene.state(falls).sleeping);
      (loss == 0 ? scene.remove_collider(deck, 3) : scene.set_collider(deck, 3, losses[loss]))
          .value();
      EXPECT_EQ(scene.state(stays).sleeping, type != BodyType::Dynamic);
      scene.run_seconds(0.5f);
      EXPECT_NEAR(scene.height(falls), 0.75f - g / 8, 0.1f);
      EXPECT_NEAR(scene.height(stays), 0.75f, 0.002f);
      EXPECT_EQ(scene.count(EventType::ContactEnd), 1);
    }
  }
}

TEST(Parts, ABodyWithNoShapeFallsHangsAndMeetsNothing) {
  for (const int rate : rates) {
    Scene scene(with_gravity(rate));
    scene.add_floor();
    const BodyId hook = scene.add({.type = BodyType::Static, .position = {0, 5, 0}});
    const BodyId hangs = scene.add({.position = {0, 4, 0}, .mass = 3});
    const BodyId falls = scene.add({.position = {0, 1, 0}});
    scene.add_joint({.kind = JointKind::Rope, .a = hook, .b = hangs, .collide = false}).value();
    scene.run_seconds(1);
    EXPECT_NEAR(scene.height(hangs), 4, 0.005f);
    EXPECT_NEAR(scene.height(falls), 1 - g / 2, 0.05f);
    EXPECT_EQ(scene.mass(falls).value(), 1);
    EXPECT_TRUE(std::holds_alternative<NoShape>(scene.shape(hook).value()));
    EXPECT_EQ(scene.bounds(hook)->max, (Position{0, 5, 0}));
    EXPECT_EQ(restore_physics(scene.snapshot())->state_hash64(), scene.state_hash64());
  }
}

TEST(Parts, BoundsAreThoseOfTheEnabledParts) {
  Scene scene;
  const BodyId id = scene.add(
      {.shape = row_of(3), .position = {1e6, 0, 0}, .rotation = rotation_about(z_axis, pi / 2)});
  scene.set_collider(id, 2, {.enabled = false}).value();
  const BodyBounds box = scene.bounds(id).value();
  EXPECT_TRUE(is_near(box.min - Position{1e6, 0, 0}, splat(-0.5f), 1e-5f));
  EXPECT_TRUE(is_near(box.max - Position{1e6, 0, 0}, {0.5f, 1.5f, 0.5f}, 1e-5f));
}

// A snapshot holds nothing derived, so a world that is loaded from one checks all that an edit
// keeps.
TEST(Parts, ABodyEditedInPlaceGoesOnAsOneThatIsLoaded) {
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Scene scene(with_gravity(rates[seed % 2]));
    scene.add_floor();
    scene.add_trigger(Sphere{1}, {1, 2, 0}).value();
    Compound heap;
    while (heap.parts.size() < 15 + 3 * seed) heap.parts.push_back(random_part(random, 1.5f));
    const BodyId id = scene.add({.type = types[seed % 3],
                                 .shape = heap,
                                 .position = {0, 2, 0},
                                 .angular_velocity = {0, 1, 0}});
    for (int count = 0; count < 4; ++count)
      scene.add(random_body(random, random.vector(-1, 1) + y_axis * 4));
    for (int round = 0; round < 12; ++round) {
      for (int count = 0; count < 4; ++count) {
        random_part_call(scene, random, id, 1.5f);
        if (seed < 6) scene.add_collider(id, random_part(random, 1.5f)).value();
        if (seed > 8 && !scene.colliders(id)->empty())
          scene.remove_collider(id, scene.colliders(id)->front()).value();
      }
      if (round % 4 == 3) set_random_options(scene, random, id);
      World copy = restore_physics(scene.snapshot(), {.assets_from = &scene}).value();
      ASSERT_EQ(copy.state_hash64(), scene.state_hash64()) << round;
      for (int tick = 0; tick < 4; ++tick) {
        ASSERT_TRUE(std::ranges::equal(copy.step().events, scene.step().events)) << round;
        ASSERT_EQ(copy.state_hash64(), scene.state_hash64()) << round;
      }
    }
  }
}

TEST(Parts, ARefusedChangeChangesNothing) {
  Scene scene;
  const BodyId id = scene.add({.shape = Compound{{{cube}, {.shape = cube, .density = 1e-20f}}}});
  const BodyId hero = scene.add_character({}).value();
  const std::uint64_t hash = scene.state_hash64();
  const auto says = [](const auto& result, const char* words) {
    return !result && result.error().message.find(words) != std::string::npos;
  };
  EXPECT_TRUE(says(scene.remove_collider(id, 0), "mass"));
  EXPECT_TRUE(says(scene.remove_collider(id, 2), "body 1 has no collider 2"));
  EXPECT_TRUE(says(scene.collider(id, 0xFFFFFFFF), "no collider"));
  EXPECT_TRUE(says(scene.add_collider(id, {Sphere{0}}), "radius"));
  EXPECT_TRUE(says(scene.set_collider(id, 0, {.friction = -1}), "friction"));
  EXPECT_TRUE(says(scene.add_collider(hero, {cube}), "character"));
  EXPECT_TRUE(says(scene.set_collider(hero, 0, {.sensor = true}), "character"));
  EXPECT_TRUE(says(scene.overlap(NoShape{}, {}), "shape"));
  EXPECT_EQ(scene.state_hash64(), hash);
}

TEST(Parts, TheCallersBitsAreInCheckpointsAlone) {
  Scene scene;
  const BodyId id = scene.add({.type = BodyType::Static, .shape = row_of(2)});
  const std::vector<std::byte> bytes = scene.snapshot();
  const std::uint64_t hash = scene.state_hash64();
  scene.set_user_bits(id, ~std::uint64_t{0}).value();
  scene.set_user_bits(id, 7, 1).value();
  EXPECT_EQ(scene.snapshot(), bytes);
  EXPECT_EQ(scene.state_hash64(), hash);
  const Checkpoint saved = scene.save();
  scene.remove_body(id).value();
  const BodyId next = scene.add({.type = BodyType::Static, .shape = row_of(2)});
  EXPECT_EQ(scene.user_bits(next).value() + scene.user_bits(next, 0).value() +
                scene.user_bits(next, 1).value(),
            0U);
  scene.restore(saved).value();
  scene.set_body_type(id, BodyType::Dynamic).value();
  scene.set_collider(id, 1, {.shape = Sphere{1}}).value();
  EXPECT_EQ(scene.user_bits(id).value(), ~std::uint64_t{0});
  EXPECT_EQ(scene.user_bits(id, 1).value(), 7U);
}

}  // namespace
}  // namespace plumb::testing::parts_test
