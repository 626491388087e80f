// Physics is the same everywhere. Each scene is played at the origin and far from it, and all that
// it reads must agree to a millimetre.

#include <cmath>

#include "behaviour/scene.hpp"
#include "support/random.hpp"

namespace plumb::testing::far_test {
namespace {

constexpr float millimetre = 1e-3f;

/// None is a float, and each is far along every axis.
constexpr std::array<Position, 3> far_places{{{5'000.123456, -4'999.654321, 3'000.7},
                                              {-100'000.37, 99'999.51, 100'000.013},
                                              {9'999'000.37, 9'998'999.51, -9'999'000.49}}};

/// A world whose scene is built about `place`, and what has been read in it, measured from there.
struct Site : Scene {
  Site(const Position& where, int rate) : Scene(with_gravity(rate)), place(where) {}

  Position at(const Vec3& offset) const { return place + offset; }
  BodyId fixed(const Shape& shape, const Vec3& offset, const Quat& turn = {}) {
    return add(
        {.type = BodyType::Static, .shape = shape, .position = at(offset), .rotation = turn});
  }
  BodyId ground() { return fixed(Box{{20, 0.5f, 20}}, y_axis * -0.5f); }
  Vec3 offset_of(BodyId id) const { return state(id).position - place; }

  void note(const Position& point) { trace.push_back(point - place); }
  void note_number(std::size_t number) { trace.push_back(splat(static_cast<float>(number))); }
  void note(const std::optional<RayHit>& hit) {
    note_number(static_cast<std::size_t>(hit.value_or(RayHit{}).body));
    if (!hit) return;
    note(hit->point);
    trace.insert(trace.end(), {hit->normal, splat(hit->distance)});
  }

  /// Calls `before(time)` ahead of each tick, and notes every event and body after it.
  void watch(float seconds, const auto& before, std::span<const CharacterCommand> inputs = {}) {
    for (int tick = 0; tick < ticks_in(seconds); ++tick) {
      before(static_cast<float>(tick + 1) * dt());
      for (const Event& event : step(inputs).events) {
        ++seen[static_cast<std::size_t>(event.type)];
        note_number(static_cast<std::size_t>(event.type));
        if (event.type == EventType::ContactStart) note(event.point);
      }
      for (const BodyId id : body_ids()) note(state(id).position);
    }
  }
  void watch(float seconds) {
    watch(seconds, [](float /*time*/) {});
  }
  int saw(EventType type) const { return seen[static_cast<std::size_t>(type)]; }

  Position place;
  std::vector<Vec3> trace;
  std::array<int, 8> seen{};
};

void expect_the_same_everywhere(void (*play)(Site&)) {
  for (const int rate : {30, 60}) {
    Site home({}, rate);
    play(home);
    for (const Position& place : far_places) {
      SCOPED_TRACE(label(rate, "Hz at", place.x));
      Site site(place, rate);
      play(site);
      ASSERT_EQ(site.trace.size(), home.trace.size());
      for (std::size_t index = 0; index < home.trace.size(); ++index) {
        ASSERT_TRUE(is_near(site.trace[index], home.trace[index], millimetre)) << index;
      }
    }
  }
}

/// A shallow bowl, 16 m across.
HeightField bowl() {
  HeightField field{17, 17, {}, {16, 1, 16}};
  for (int row = -8; row <= 8; ++row) {
    for (int column = -8; column <= 8; ++column) {
      field.heights.push_back(0.02f * static_cast<float>(row * row + column * column));
    }
  }
  return field;
}

TEST(Far, SlowBodiesDrift) {
  expect_the_same_everywhere([](Site& site) {
    for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic}) {
      const Vec3 start = y_axis * (type == BodyType::Dynamic ? 9.0f : 0.0f);
      const BodyId ship = site.add({.type = type,
                                    .shape = Box{{2, 1, 4}},
                                    .position = site.at(start),
                                    .linear_velocity = {0.01f, -0.002f, 0.1f},
                                    .angular_velocity = y_axis * 0.1f,
                                    .gravity_scale = 0});
      site.watch(2);
      EXPECT_TRUE(is_near(site.offset_of(ship) - start, {0.02f, -0.004f, 0.2f}, 1e-5f));
    }
  });
}

TEST(Far, StacksStandAndSleep) {
  expect_the_same_everywhere([](Site& site) {
    site.ground();
    for (const float half : {0.05f, 0.5f}) {
      for (int level = 0; level < 5; ++level) {
        const float height = static_cast<float>(2 * level + 1) * half;
        site.add({.shape = Box{splat(half)}, .position = site.at({10 * half, height, 0})});
      }
    }
    site.watch(2);
    EXPECT_EQ(site.counts().awake_bodies, 0U);
  });
}

TEST(Far, ABallRollsOnAMesh) {
  expect_the_same_everywhere([](Site& site) {
    site.fixed(bowl(), {});
    const BodyId ball = site.add({.shape = Sphere{0.25f}, .position = site.at({4.3f, 0.8f, 1.6f})});
    site.watch(3);
    EXPECT_LT(site.offset_of(ball).x, 2);
  });
}

TEST(Far, ABoxSlidesOverSeams) {
  expect_the_same_everywhere([](Site& site) {
    for (int tile = 0; tile < 12; ++tile) {
      site.fixed(Box{splat(0.5f)}, {static_cast<float>(tile), -0.5f, 0});
    }
    const BodyId box = site.add({.shape = Box{splat(0.2f)},
                                 .position = site.at(y_axis * 0.2f),
                                 .linear_velocity = x_axis * 5,
                                 .friction = 0,
                                 .friction_rule = CombineRule::Min});
    site.watch(2);
    EXPECT_NEAR(site.offset_of(box).x, 10, 0.01f);
  });
}

TEST(Far, PendulumsSwing) {
  expect_the_same_everywhere([](Site& site) {
    float z = 0;
    for (const auto& [kind, links] :
         combinations(std::array{JointKind::Ball, JointKind::Hinge}, std::array{1, 4})) {
      z += 3;
      BodyId last = site.fixed(Sphere{0.05f}, {0, 1, z});
      for (int link = 0; link < links; ++link) {
        const Vec3 top = Vec3{0.3f, -0.9f, 0} * static_cast<float>(link) + z_axis * z;
        const BodyId next =
            site.add({.shape = Sphere{0.2f}, .position = site.at(top + Vec3{0.15f, -0.45f, 0})});
        site.add_joint({.kind = kind, .a = last, .b = next, .axis = z_axis, .at = site.at(top)})
            .value();
        last = next;
      }
    }
    site.watch(2);
  });
}

TEST(Far, ACharacterWalksClimbsAndPushes) {
  expect_the_same_everywhere([](Site& site) {
    site.ground();
    site.fixed(Box{{6, 0.1f, 2}}, {8, 0.1f, 0});
    const BodyId crate =
        site.add({.shape = Box{splat(0.4f)}, .position = site.at({5, 0.6f, 0}), .mass = 20});
    const BodyId hero = site.add_character({.position = site.at(y_axis), .max_speed = 3}).value();
    site.watch(2, [](float /*time*/) {}, std::array{CharacterCommand{hero, {.move_x = 1}}});
    EXPECT_NEAR(site.offset_of(hero).y, 0.2f + 0.92f, millimetre);
    EXPECT_GT(site.offset_of(crate).x, 5.5f);
  });
}

TEST(Far, ACharacterWalksOnAMesh) {
  expect_the_same_everywhere([](Site& site) {
    site.fixed(bowl(), {});
    const BodyId hero = site.add_character({.position = site.at({-5, 1.6f, 0.3f})}).value();
    site.watch(1.5f, [](float /*time*/) {}, std::array{CharacterCommand{hero, {1, 0.2f}}});
    const CharacterMove move = site.move_and_slide(hero, {0.1f, -0.1f, 0}).value();
    ASSERT_TRUE(move.grounded);
    site.note(move.hits.back().point);
  });
}

TEST(Far, ALiftCarriesACharacterAndACrate) {
  expect_the_same_everywhere([](Site& site) {
    const BodyId lift = site.add(
        {.type = BodyType::Kinematic, .shape = Box{{3, 0.1f, 3}}, .position = site.at({})});
    const BodyId hero = site.add_character({.position = site.at({2, 1.02f, 0})}).value();
    site.add({.shape = Box{splat(0.3f)}, .position = site.at({-1, 0.4f, 0})});
    site.watch(2, [&](float time) {
      const float way = 0.25f * time * time;
      site.set_kinematic_target(lift, site.at({way, way, 0}), rotation_about(y_axis, way)).value();
    });
    EXPECT_NEAR(site.offset_of(hero).y, 1 + 1.02f, millimetre);
    site.note(site.character_state(hero)->ground_position);
  });
}

TEST(Far, BulletsStopAtThinThings) {
  expect_the_same_everywhere([](Site& site) {
    site.fixed(Box{{0.01f, 1, 1}}, x_axis * 20);
    site.fixed(TriangleMesh{{{0, -2, -2}, {0, 2, -2}, {0, 0, 2}}}, {20, 0, 5});
    const BodyId sheet = site.add(
        {.shape = Box{{0.01f, 1, 1}}, .position = site.at({20, 0, 10}), .gravity_scale = 0});
    std::vector<BodyId> bullets;
    for (const float z : {0.0f, 5.0f, 10.0f}) {
      bullets.push_back(site.add({.shape = Sphere{0.02f},
                                  .position = site.at({0.123f, 0, z}),
                                  .linear_velocity = x_axis * 410,
                                  .gravity_scale = 0}));
    }
    site.watch(0.3f);
    EXPECT_LT(site.offset_of(bullets[0]).x, 20);
    EXPECT_LT(site.offset_of(bullets[1]).x, 20);
    EXPECT_LT(site.offset_of(bullets[2]).x, site.offset_of(sheet).x);
  });
}

TEST(Far, TriggersSeeWhatPassesThroughAndNotWhatPassesBy) {
  expect_the_same_everywhere([](Site& site) {
    site.add_trigger(Box{{0.5f, 0.01f, 0.5f}}, site.at({})).value();
    for (const auto& [x, speed] : {std::pair{0.0f, 1.0f}, {0.54f, 50.0f}, {-0.56f, 50.0f}}) {
      site.add({.shape = Sphere{0.05f},
                .position = site.at({x, 1.1f, 0}),
                .linear_velocity = y_axis * -speed});
    }
    site.watch(1);
    EXPECT_EQ(site.saw(EventType::TriggerEnter), 2);
    EXPECT_EQ(site.saw(EventType::TriggerExit), 2);
  });
}

TEST(Far, PushesActAtTheirPoints) {
  expect_the_same_everywhere([](Site& site) {
    const BodyId box = site.add({.shape = Box{splat(0.5f)},
                                 .position = site.at({}),
                                 .gravity_scale = 0,
                                 .center_of_mass = Vec3{0.1f, 0, 0}});
    site.apply_impulse(box, y_axis, site.at({0.2f, 0, 0})).value();
    site.apply_force(box, z_axis * 10, site.at({0, 0.03f, 0})).value();
    site.apply_knockback(box, site.at({0.01f, 0, 0.02f}), 1).value();
    site.watch(1);
    site.note(site.center_of_mass(box).value());
  });
}

TEST(Far, QueriesFindTheSamePoints) {
  expect_the_same_everywhere([](Site& site) {
    site.fixed(bowl(), y_axis * -2, rotation_about({1, 2, 3}, 0.1f));
    float x = -1.2f;
    for (const Form& form : every_form(0.1f)) {
      x += 0.3f;
      site.fixed(form.shape, x_axis * x, rotation_about(z_axis, x));
    }
    for (int place = -20; place <= 20; ++place) {
      const Vec3 spot{0.0613f * static_cast<float>(place), 0.011f, 0.023f};
      const Vec3 down{0.01f, -1, 0};
      site.note(site.raycast(site.at(spot + y_axis), down, 9).value());
      site.note(site.raycast(site.at(spot + y_axis), down, 0.95f).value());
      site.note(site.shape_cast(Sphere{0.03f}, site.at(spot + y_axis), down, 9).value());
      site.note_number(site.raycast_all(site.at(spot), x_axis, 9)->size());
      site.note_number(site.overlap(Box{splat(0.02f)}, site.at(spot))->size());
    }
  });
}

TEST(Far, ARayFromTheOtherEndOfTheWorldFindsAPebble) {
  for (const Position& place : far_places) {
    Site site(place, 60);
    site.fixed(Sphere{0.01f}, {});
    const Position from{-9'999'999.3, place.y + 0.006, place.z};
    const RayHit hit = site.raycast(from, x_axis, INFINITY)->value();
    EXPECT_TRUE(is_near(hit.point - place, {-0.008f, 0.006f, 0}, 1e-6f));
  }
}

TEST(Far, RoundingLosesNoQueryAtTheCornerOfAnAabb) {
  Random random(1);
  for (const Position& place : far_places) {
    Site site(place, 60);
    for (int trial = 0; trial < 1000; ++trial) {
      const Vec3 center = random.vector(-900, 900);
      const BodyId box = site.fixed(Box{splat(0.5f)}, center);
      const Position corner = site.at(center) + splat(random.chance(0.5f) ? 0.499f : -0.499f);
      const Vec3 way = random.direction();
      const Position from = corner - way * 3.0f;
      ASSERT_TRUE(site.raycast(from, way, 3)->has_value()) << label(place.x, trial);
      ASSERT_TRUE(site.shape_cast(Sphere{0.01f}, from, way, 3)->has_value());
      ASSERT_EQ(site.overlap(Sphere{0.01f}, corner).value(), std::vector{box});
    }
  }
}

TEST(Far, ContactsAndDebugLinesLieOnTheirBodies) {
  expect_the_same_everywhere([](Site& site) {
    const BodyId ground = site.ground();
    const BodyId ball = site.add({.shape = Sphere{0.1f}, .position = site.at(y_axis * 0.1f)});
    site.add_joint({.kind = JointKind::Rope, .a = ground, .b = ball, .length = 2.0f}).value();
    site.watch(0.1f);
    site.note(site.contacts(ball)->at(0).point);
    std::vector<DebugLine> lines;
    site.debug_lines(lines);
    for (const DebugLine& line : lines) {
      site.note(line.from);
      site.note(line.to);
    }
  });
}

TEST(Far, WhatHasFallenForHoursCanBeWrittenBack) {
  Scene scene({.gravity = {0.3f, -g, 0}, .substep_rate = 1});
  const BodyId stone = scene.add({.shape = Sphere{1}, .center_of_mass = y_axis * -0.5f});
  const BodyId hero = scene.add_character({.position = {-9, -9'990'000, 0}}).value();
  Scene mirror;
  mirror.load(scene.snapshot()).value();
  for (int minute = 0; minute < 120; ++minute) {
    scene.step(60.0f).value();
    const BodyState now = scene.state(stone);
    ASSERT_TRUE(mirror.set_body_state(stone, now)) << minute;
    ASSERT_EQ(mirror.state(stone).position, now.position);
    ASSERT_TRUE(mirror.apply_force(stone, x_axis, scene.center_of_mass(stone).value()));
    ASSERT_TRUE(mirror.set_character_state(hero, scene.character_state(hero).value()));
  }
  EXPECT_EQ(scene.state(stone).position.y, -limits::max_position);
  EXPECT_EQ(scene.state(hero).position.y, -limits::max_position);
}

TEST(Far, ASpeedAtTheLimitCanBeWrittenBack) {
  for (int pull = 1; pull <= 200; ++pull) {
    Scene scene({.gravity = y_axis * (-997.0f * static_cast<float>(pull))});
    const BodyId stone =
        scene.add({.shape = Sphere{1}, .linear_velocity = y_axis * -limits::max_speed});
    scene.step();
    ASSERT_TRUE(scene.set_linear_velocity(stone, scene.state(stone).linear_velocity)) << pull;
  }
}

}  // namespace
}  // namespace plumb::testing::far_test
