// Characters that meet props, triggers and each other, and the events that they raise.

#include <algorithm>

#include "characters/course.hpp"

namespace plumb::testing::meeting_test {
namespace {

using enum EventType;

constexpr Vec3 cube{0.5f, 0.5f, 0.5f};
/// The centre of such a cube that lies against the skin of a runner at the origin.
constexpr Vec3 just_ahead{reach + 0.5f, 0.5f, 0};

float speed_of(const Course& course, BodyId id) { return length(course.velocity(id).value()); }

BodyDesc on_ice(float mass) {
  return {.mass = mass, .friction = 0, .friction_rule = CombineRule::Min};
}

TEST(Pushing, C11PushesALightCrateStraightAndBarelyMovesAHeavyOne) {
  for (const auto& [variant, mass] : combinations(with_motor_or_mover(), std::array{20.f, 2e3f})) {
    Course course(variant);
    SCOPED_TRACE(label(mass, "kg"));
    course.add_ground();
    const Quat turn = rotation_about(y_axis, variant.heading * degree);
    const BodyId crate = course.add({.shape = Compound{{{Box{cube}, z_axis * 2}}},
                                     .position = course.to_world({1.5f, 0.5f, -2}),
                                     .rotation = turn,
                                     .mass = mass});
    course.stand({}, runner(2));
    for (int tick = 0; tick < course.ticks_in(2); ++tick) {
      course.walk(x_axis);
      ASSERT_LT(speed_of(course, crate), 2.2f) << "tick " << tick;
    }
    EXPECT_LT(angle_between(course.state(crate).rotation, turn), degree);
    const float pushed = course.place(crate).x - 1.5f;
    EXPECT_TRUE(mass == 20 ? pushed > 2 : pushed < 0.02f) << "pushed by " << pushed;
    EXPECT_LT(course.foot().x, pushed + 1 - 0.29f);
  }
}

TEST(Pushing, PushesWithAtMostItsPushForce) {
  for (const auto& [variant, force] : combinations(with_motor_or_mover(), std::array{2e2f, 1e3f})) {
    Course course(variant);
    course.add_ground();
    const BodyId crate = course.add_crate(just_ahead, cube, on_ice(500));
    CharacterDesc desc = runner();
    desc.push_force = force;
    course.stand({}, desc);
    course.walk_for(1, x_axis);
    EXPECT_LT(speed_of(course, crate), 1.02f * force / 500) << force << " N";
    EXPECT_GT(speed_of(course, crate), 0.8f * force / 500) << force << " N";
  }
}

TEST(Pushing, AHeavierCharacterShovesHarder) {
  for (const Variant& variant : with_motor_or_mover()) {
    const auto shove = [&](float mass) {
      Course course(variant);
      course.add_ground();
      const BodyId crate = course.add_crate(just_ahead, cube, on_ice(80));
      CharacterDesc desc = runner(3);
      desc.mass = mass;
      desc.push_force = 1e6f;
      course.stand({}, desc);
      course.walk_for(2 * course.dt(), x_axis);
      return speed_of(course, crate);
    };
    const float light = shove(2);
    EXPECT_GT(light, 0) << variant;
    EXPECT_GT(shove(80), 5 * light) << variant;
  }
}

TEST(Pushing, WithPushingOffACrateIsAWall) {
  for (const Variant& variant : with_motor_or_mover()) {
    Course course(variant);
    course.add_ground();
    const BodyId crate = course.add_crate({1.5f, 0.5f, 0}, cube, {.mass = 1});
    CharacterDesc desc = runner();
    desc.push_bodies = false;
    course.stand({}, desc);
    course.walk_for(1, x_axis);
    EXPECT_TRUE(is_near(course.place(crate), {1.5f, 0.5f, 0}, 0.005f));
    EXPECT_NEAR(course.foot().x, 1 - reach, 0.01f);
  }
}

TEST(Pushing, StepsOntoALowPropOnlyIfAskedTo) {
  for (const auto& [variant, over] : combinations(with_motor_or_mover(), std::array{false, true})) {
    Course course(variant);
    SCOPED_TRACE(label("step_over_dynamic", over));
    course.add_ground();
    const BodyId pallet = course.add_crate({2, 0.125f, 0}, {1, 0.125f, 1}, {.mass = 20});
    CharacterDesc desc = runner(2);
    desc.step_over_dynamic = over;
    course.stand({}, desc);
    course.walk_for(1, x_axis);
    EXPECT_NEAR(course.foot().y, over ? 0.25f + skin : skin, 0.02f);
    const float pushed = course.place(pallet).x - 2;
    EXPECT_TRUE(over ? pushed < 0.1f : pushed > 0.7f) << "pushed by " << pushed;
  }
}

TEST(Pushing, ABallBouncesOffACharacter) {
  for (const Variant& variant : with_motor_or_mover()) {
    Course course(variant);
    course.add_ground();
    course.stand();
    const BodyId ball = course.add({.shape = Sphere{0.2f},
                                    .position = course.to_world({2, 1, 0}),
                                    .linear_velocity = course.to_world(x_axis * -5),
                                    .restitution = 0.8f,
                                    .restitution_rule = CombineRule::Max,
                                    .gravity_scale = 0});
    course.walk_for(0.8f);
    EXPECT_TRUE(is_near(course.to_course(course.velocity(ball).value()), x_axis * 4, 0.25f));
    EXPECT_TRUE(is_near(course.foot(), y_axis * skin, skin + 0.005f));
    EXPECT_EQ(course.seen(ContactStart, ball), 1);
    EXPECT_EQ(course.seen(ContactEnd, ball), 1);
  }
}

TEST(Pushing, ACrateRestsOnItsHeadAndFallsWhenItWalksAway) {
  for (const Variant& variant : with_motor_or_mover()) {
    Course course(variant);
    course.add_ground();
    course.stand();
    const BodyId crate = course.add_crate(y_axis * 2.5f, cube, {.mass = 5, .lock_rotations = true});
    EXPECT_EQ(course.walk_for(1.5f), 0);
    EXPECT_TRUE(is_near(course.place(crate), y_axis * (1.8f + skin + 0.5f), 0.03f));
    EXPECT_NEAR(course.foot().y, 0.01f, 0.011f);
    course.walk_for(1.5f, x_axis);
    EXPECT_NEAR(course.height(crate), 0.5f, 0.01f);
  }
}

TEST(Pushing, AppearingInsideACrateDoesNotFlingIt) {
  for (const Variant& variant : with_motor_or_mover()) {
    Course course(variant);
    course.add_ground();
    const BodyId crate = course.add_crate({0.55f, 0.5f, 0}, cube, {.mass = 1});
    course.spawn(y_axis * skin);
    for (int tick = 0; tick < course.ticks_in(0.5f); ++tick) {
      course.walk();
      ASSERT_LT(speed_of(course, crate), 0.5f) << "tick " << tick;
    }
    EXPECT_GT(course.place(crate).x - course.foot().x, 0.79f);
  }
}

/// Adds a runner that heads back along x, 4 m ahead of the player.
BodyId add_rival(Course& course, float aside, CharacterDesc desc = runner()) {
  desc.position = course.to_world({4, 0.9f + skin, aside});
  const Vec3 stick = course.to_world(-x_axis);
  course.rival = {course.add_character(desc).value(), {stick.x, stick.z}};
  return course.rival.id;
}

TEST(Crowding, C17TwoCharactersThatWalkIntoEachOtherNeverOverlap) {
  for (const auto& [variant, aside] : combinations(with_motor_or_mover(), std::array{0.f, 0.3f})) {
    Course course(variant);
    SCOPED_TRACE(label(aside, "aside"));
    course.add_ground();
    course.stand();
    const BodyId rival = add_rival(course, aside);
    float nearest = 4;
    for (int tick = 0; tick < course.ticks_in(1); ++tick) {
      course.walk(x_axis);
      nearest = min(nearest, length(course.place(rival) - course.place(course.player)));
      ASSERT_NEAR(course.foot().y, skin, 0.005f) << "tick " << tick;
    }
    EXPECT_GE(nearest, 0.6f);
    EXPECT_LT(nearest, 0.7f);
    EXPECT_TRUE(aside == 0 || course.foot().x > course.place(rival).x) << "they should slip past";
  }
}

TEST(Crowding, PassesThroughWhatAMaskOrAnIgnoredPairLeavesOut) {
  for (const auto& [variant, way] : combinations(with_motor_or_mover(), std::array{0, 1, 2})) {
    Course course(variant);
    SCOPED_TRACE((std::array{"their masks", "its mask", "ignored pairs"}[way]));
    course.add_ground();
    course.stand();
    CharacterDesc desc = runner();
    if (way == 0) desc.mask = layer_mask(Layer::Level);
    if (way == 1) desc.layer = Layer::Debris;
    const BodyId rival = add_rival(course, 0, desc);
    const BodyId crate =
        course.add_crate({5, 0.5f, 0}, splat(0.5f), {.layer = desc.layer, .mask = desc.mask});
    if (way == 2) {
      for (const BodyId id : {rival, crate})
        course.set_pair_ignored(id, course.player, true).value();
    }
    course.walk_for(1, x_axis);
    EXPECT_TRUE(is_near(course.foot(), {6, skin, 0}, 0.01f));
    EXPECT_LT(course.place(rival).x, -1.5f);
    EXPECT_NEAR(course.place(crate).x, 5, 0.005f);
    EXPECT_EQ(course.seen(ContactStart, crate), 0);
  }
}

BodyId add_gate(Course& course, float from, float to) {
  return course.add_block({from, 0, -2}, {to, 3, 2}, {.type = BodyType::Static, .sensor = true});
}

TEST(CharacterEvents, C14ATriggerSeesItComeAndGoAndDoesNotSlowIt) {
  for (const Variant& variant : with_motor_or_mover()) {
    Course course(variant);
    course.add_ground();
    const TriggerOptions turned{.rotation = rotation_about(y_axis, variant.heading * degree)};
    const BodyId gate =
        course.add_trigger(Box{{1, 2, 2}}, course.to_world({3, 1, 0}), turned).value();
    course.stand({}, runner(3));
    int entered = 1;
    int left = 1;
    for (int tick = 0; tick < course.ticks_in(2); ++tick) {
      course.walk(x_axis);
      entered += 1 - course.seen(TriggerEnter, gate);
      left += 1 - course.seen(TriggerExit, gate);
    }
    const double scale = variant.rate / 60.0;
    EXPECT_NEAR(entered, 34 * scale, std::max(1.0, scale));
    EXPECT_NEAR(left, 86 * scale, std::max(1.0, scale));
    EXPECT_TRUE(is_near(course.foot(), {6, skin, 0}, 0.005f));
  }
}

TEST(CharacterEvents, ATriggerSeesItCrossWithinOneTick) {
  for (const Variant& variant : with_motor_or_mover()) {
    Course course(variant);
    course.add_ground();
    const BodyId gate = add_gate(course, 1.49f, 1.51f);
    const BodyId beyond = add_gate(course, 3.5f, 3.6f);
    course.stand({}, runner(3 / course.dt()));
    course.walk(x_axis);
    EXPECT_NEAR(course.foot().x, 3, 0.005f);
    EXPECT_EQ(course.seen(TriggerEnter, gate), 1);
    course.walk_for(0.1f);
    EXPECT_EQ(course.seen(TriggerEnter, gate), 1);
    EXPECT_EQ(course.seen(TriggerExit, gate), 1);
    EXPECT_EQ(course.seen(TriggerEnter, beyond), 0);
  }
}

TEST(CharacterEvents, EachTouchStartsOnceAndEndsOnceHoweverItEnds) {
  const std::array endings{"thrown clear", "removed", "disabled", "the others removed"};
  for (const auto& [variant, ending] :
       combinations(with_motor_or_mover(), std::array{0, 1, 2, 3})) {
    for (const bool reports : {false, true}) {
      Course course(variant);
      SCOPED_TRACE(label(endings[ending], "with report_contacts", reports));
      const BodyId ground = course.add_ground();
      const BodyId crate = course.add_crate({1, 0.5f, 0}, cube, {.mass = 2000});
      const BodyId gate = add_gate(course, 0.4f, 0.45f);
      CharacterDesc desc = runner(2);
      desc.report_contacts = reports;
      course.stand({}, desc);
      const auto counts = [&](EventType contact, EventType trigger) {
        return std::array{course.seen(contact, ground), course.seen(contact, crate),
                          course.seen(trigger, gate)};
      };
      const std::array expected{reports ? 1 : 0, 1, 1};
      course.walk_for(0.3f, x_axis);
      EXPECT_EQ(counts(ContactStart, TriggerEnter), expected);
      EXPECT_EQ(counts(ContactEnd, TriggerExit), (std::array{0, 0, 0}));

      if (ending == 0) course.move_and_slide(course.player, course.to_world({-2, 5, 0})).value();
      if (ending == 1) course.remove_body(course.player).value();
      if (ending == 2) course.set_enabled(course.player, false).value();
      if (ending == 3) {
        for (const BodyId id : {ground, crate, gate}) course.remove_body(id).value();
      }
      for (int tick = 0; tick < 3; ++tick) course.play();
      EXPECT_EQ(counts(ContactStart, TriggerEnter), expected);
      EXPECT_EQ(counts(ContactEnd, TriggerExit), expected);
    }
  }
}

}  // namespace
}  // namespace plumb::testing::meeting_test
