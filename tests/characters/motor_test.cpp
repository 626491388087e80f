// What the motor makes of sticks, buttons and knocks.

#include <algorithm>
#include <cmath>

#include "characters/course.hpp"

namespace plumb::testing::motor_test {
namespace {

constexpr CharacterInput jump{.jump = true};

/// The player on a wide floor.
struct Plain : Course {
  explicit Plain(const Variant& variant, const CharacterDesc& desc = runner()) : Course(variant) {
    add_ground();
    stand({}, desc);
  }
};

CharacterDesc dasher() {
  CharacterDesc desc = runner();
  desc.dash_ticks = 8;
  return desc;
}

TEST(Motor, SpeedsUpAndSlowsDownAtTheGroundOrTheAirRate) {
  struct Rates {
    float height, gain, loss;
  };
  const std::array cases{Rates{0, 60, 80}, Rates{30, 18, 4}};
  for (const auto& [variant, rates] : combinations(with_motor(), cases)) {
    Course course(variant);
    SCOPED_TRACE(label("from a height of", rates.height));
    course.add_ground();
    course.spawn(y_axis * rates.height, {});
    course.play();
    float speed = 0;
    for (int tick = 0; tick < course.ticks_in(0.8f); ++tick) {
      const bool held = tick < course.ticks_in(0.5f);
      course.play({.move_x = held ? 1.0f : 0.0f});
      speed = std::clamp(speed + (held ? rates.gain : -rates.loss) * course.dt(), 0.0f, 6.0f);
      ASSERT_NEAR(course.own_velocity().x, speed, 0.002f) << "tick " << tick;
    }
  }
}

TEST(Motor, TheStickIsCappedAtOneAndSetsTheFacing) {
  for (const auto& [variant, size] : combinations(with_motor(), std::array{0.5f, 5.f, 1e30f})) {
    Plain course(variant);
    const Vec3 direction{0.6f, 0, -0.8f};
    course.walk_for(0.5f, direction * size);
    course.walk_for(0.1f);
    EXPECT_TRUE(is_near(course.foot(), direction * (3 * min(size, 1.0f)) + y_axis * skin, 0.005f));
    const CharacterState state = course.player_state();
    EXPECT_TRUE(is_near(course.to_course({state.facing_x, 0, state.facing_z}), direction, 1e-5f));
  }
}

TEST(Motor, AWallTakesOnlyThePartOfTheVelocityThatPointsIntoIt) {
  for (const Variant& variant : with_motor()) {
    Plain course(variant, {});
    course.add_block({-5, 0, 1}, {20, 3, 2});
    course.walk_for(1.5f, {0.6f, 0, 0.8f});
    EXPECT_TRUE(is_near(course.own_velocity(), x_axis * 3.6f, 0.01f));
  }
}

TEST(Motor, FallsByItsGravityScaleUpToItsTerminalVelocity) {
  for (const int rate : tick_rates) {
    Course course({.rate = rate});
    course.spawn({}, {.gravity_scale = 2, .terminal_velocity = 25});
    course.walk_for(1);
    EXPECT_NEAR(course.foot().y, -10, 0.005f);
    EXPECT_NEAR(course.own_velocity().y, -20, 0.005f);
    course.walk_for(1);
    EXPECT_EQ(course.own_velocity().y, -25);
  }
}

TEST(Motor, AHeldButtonJumpsOnceAndASecondPressInTheAirDoesNothing) {
  for (const Variant& variant : with_motor()) {
    CharacterDesc desc = runner();
    desc.jump_cut = 1;
    Plain course(variant, desc);
    const CharacterReport first = course.play(jump);
    EXPECT_TRUE(first.jumped && !first.grounded && !first.landed);
    EXPECT_NEAR(course.foot().y, skin + (7 - g * course.dt() / 2) * course.dt(), 0.001f);
    EXPECT_EQ(course.player_state().buttons, CharacterState::jump_button);
    course.play();
    std::vector<int> landings;
    for (int tick = 3; tick <= course.ticks_in(2); ++tick) {
      const CharacterReport report = course.play(jump);
      ASSERT_FALSE(report.jumped) << "tick " << tick;
      if (report.landed) landings.push_back(tick);
    }
    ASSERT_EQ(landings.size(), 1U);
    EXPECT_NEAR(landings[0], course.ticks_in(1.4f), 1);
  }
}

TEST(Motor, C12ACeilingEndsAJump) {
  for (const Variant& variant : with_motor()) {
    CharacterDesc desc = runner();
    desc.jump_velocity = 6;
    Plain course(variant, desc);
    course.add_block({-5, 2.2f, -5}, {5, 3, 5});
    float peak = 0;
    int bumps = 0;
    int ticks = 0;
    for (CharacterReport report; !report.landed && ticks < variant.rate; ++ticks) {
      report = course.play(jump);
      peak = max(peak, course.foot().y);
      bumps += report.hit_ceiling ? 1 : 0;
    }
    EXPECT_NEAR(peak, 0.4f, 0.03f);
    EXPECT_EQ(bumps, 1);
    EXPECT_NEAR(ticks, 21.0 * variant.rate / 60, 3.0 * variant.rate / 60);
  }
}

TEST(Motor, C15CanStillJumpJustAfterALedge) {
  for (const auto& [variant, late] : combinations(with_motor(), std::array{1, 4, 7})) {
    Course course(variant);
    course.add_block({-5, -1, -5}, {1, 0, 5});
    course.stand();
    while (course.walk(x_axis).grounded) ASSERT_LT(course.tick(), 240U);
    for (int tick = 1; tick < late; ++tick) course.walk(x_axis);
    EXPECT_EQ(course.play({.move_x = 1, .jump = true}).jumped, late < 7) << late << " ticks late";
    EXPECT_EQ(course.own_velocity().y > 6, late < 7) << late << " ticks late";
  }
}

TEST(Motor, C15APressJustBeforeLandingIsKept) {
  for (const auto& [variant, early] : combinations(with_motor(), std::array{3, 12})) {
    Course course(variant);
    course.add_ground();
    course.spawn(y_axis * 2);
    const Checkpoint start = course.save();
    int landing = 0;
    while (!course.play().landed) ASSERT_LT(++landing, 240);
    course.restore(start).value();
    int jumps = 0;
    for (int tick = 0; tick < landing + 10; ++tick) {
      jumps += course.play({.jump = tick >= landing - early}).jumped ? 1 : 0;
    }
    EXPECT_EQ(jumps, early == 3 ? 1 : 0) << early << " ticks early";
  }
}

TEST(Motor, C16AReleaseCutsAJumpOnce) {
  for (const Variant& variant : with_motor()) {
    Plain course(variant);
    const float held = course.play_for(1.5f, jump) - skin;
    EXPECT_NEAR(held, 2.45f, 0.005f);
    course.play();
    const float pressed = 2 * course.dt();
    course.play_for(pressed, jump);
    const float tapped = course.play_for(1) - skin;
    EXPECT_GT(held - tapped, 0.4f);
    const float speed = 7 - g * pressed;
    const float rest = (speed * 0.45f) * (speed * 0.45f) / (2 * g);
    // The tick of the release may be flown partly at the speed from before it.
    EXPECT_NEAR(tapped, (7 + speed) / 2 * pressed + rest, speed * course.dt() / 2);
  }
}

TEST(Motor, C16ADashCoversItsDistanceAlongTheFacingWithNoGravity) {
  for (const auto& [variant, height] : combinations(with_motor(), std::array{skin, 5.f})) {
    Course course(variant);
    SCOPED_TRACE(label("from a height of", height));
    course.add_ground();
    course.spawn(y_axis * height, dasher());
    course.play({.move_x = 0.1f});
    const Vec3 start = course.foot();
    for (int tick = 0; tick < 8; ++tick) {
      EXPECT_EQ(course.play({.dash = true}).dashed, tick == 0) << "tick " << tick;
      EXPECT_EQ(course.player_state().dash_ticks, 7 - tick);
      EXPECT_EQ(course.player_state().invulnerable, tick < 7) << "tick " << tick;
    }
    EXPECT_TRUE(is_near(course.foot() - start, x_axis * (18 * 8 * course.dt()), 0.005f));
    course.play({.dash = true});
    EXPECT_FALSE(course.player_state().invulnerable);
    EXPECT_LT(course.own_velocity().x, height == skin ? 0.001f : 18);
  }
}

TEST(Motor, C16TheNextDashWaitsForTheCooldownAndAnEarlyPressIsKept) {
  for (const auto& [variant, early] : combinations(with_motor(), std::array{3, 12, 34})) {
    Plain course(variant, dasher());
    constexpr int ready = 8 + 30;
    std::vector<int> starts;
    for (int tick = 0; tick < 60; ++tick) {
      if (course.play({.dash = tick == 0 || tick >= ready - early}).dashed) starts.push_back(tick);
    }
    EXPECT_EQ(starts, (early == 3 ? std::vector{0, ready} : std::vector{0})) << early << " early";
  }
}

TEST(Motor, TheStickTurnsADashOnItsFirstTickAlone) {
  for (const Variant& variant : with_motor()) {
    CharacterDesc desc = dasher();
    desc.dash_invulnerable = false;
    Plain course(variant, desc);
    course.play({.move_x = -0.5f, .dash = true});
    EXPECT_FALSE(course.player_state().invulnerable);
    course.walk_for(7 * course.dt(), z_axis);
    EXPECT_TRUE(is_near(course.foot(), {-18 * 8 * course.dt(), skin, 0}, 0.005f));
  }
}

TEST(Motor, ThereIsNoDashByDefault) {
  Plain course({});
  EXPECT_FALSE(course.play({.dash = true}).dashed);
  EXPECT_TRUE(is_near(course.foot(), y_axis * skin, 0.001f));
}

TEST(Motor, AnUpwardKnockOrImpulseThrowsItOffTheGround) {
  for (const auto& [variant, way] : combinations(with_motor(), std::array{0, 1, 2})) {
    Plain course(variant, {.air_decel = 0});
    SCOPED_TRACE((std::array{"knockback", "knockback by mass", "impulse"}[way]));
    const BodyId id = course.player;
    const Vec3 from = course.to_world({-2, 7, 0});
    if (way == 0) course.apply_knockback(id, from, 4, {.lift = 2}).value();
    if (way == 1) course.apply_knockback(id, from, 320, {.lift = 160, .by_mass = true}).value();
    if (way == 2) course.apply_impulse(id, course.to_world({320, 160, 0})).value();
    EXPECT_FALSE(course.player_state().grounded);
    EXPECT_TRUE(is_near(course.own_velocity(), {4, 2, 0}, 0.001f));
    // It peaks at 0.2, within the reach of a snap.
    EXPECT_EQ(course.walk_for(0.2f), course.ticks_in(0.2f));
    EXPECT_TRUE(is_near(course.foot(), {0.8f, 0.2f + skin, 0}, 0.005f));
  }
}

TEST(Motor, ALevelKnockSlidesItAlongTheGround) {
  for (const Variant& variant : with_motor()) {
    Plain course(variant, {.ground_decel = 8});
    course.apply_knockback(course.player, course.to_world(-x_axis), 4).value();
    EXPECT_EQ(course.walk_for(1), 0);
    EXPECT_TRUE(is_near(course.foot(), {1, skin, 0}, 2 * course.dt() + 0.005f));
  }
}

}  // namespace
}  // namespace plumb::testing::motor_test
