// Characters in a level that stands still.

#include <algorithm>
#include <cmath>

#include "characters/course.hpp"

namespace plumb::testing::walking_test {
namespace {

/// A floor, and from x = 1 a higher one.
void add_ledge(Course& course, float height) {
  course.add_ground();
  course.add_block({1, 0, -5}, {20, height, 5});
}

/// The foot of a runner that rests on a slope through the origin.
Vec3 foot_on_slope(float degrees) { return y_axis * (reach / slope_normal(degrees).y - 0.3f); }

TEST(Walking, C1ClimbsAFlightOfStairsAndComesDownItOnFoot) {
  for (const Variant& variant : with_motor_or_mover()) {
    Course course(variant);
    course.add_ground();
    for (const float step : {0.f, 1.f, 2.f, 3.f, 4.f, 5.f, 6.f, 7.f}) {
      course.add_block({1 + 0.4f * step, 0.2f * step, -3}, {12, 0.2f * (step + 1), 3});
    }
    course.stand({}, runner(2));
    course.walk_for(4, x_axis);
    EXPECT_NEAR(course.foot().y, 1.6f, 0.03f);
    EXPECT_GT(course.foot().x, 6.5f);
    EXPECT_NEAR(course.foot().z, 0, 0.01f);
    EXPECT_EQ(course.walk_for(4.5f, -x_axis), 0) << "ticks in the air on the way down";
    EXPECT_NEAR(course.foot().y, skin, 0.002f);
  }
}

TEST(Walking, C1StopsAtALedgeThatIsHigherThanAStep) {
  for (const auto& [variant, height] : combinations(with_motor_or_mover(), std::array{.4f, .5f})) {
    Course course(variant);
    add_ledge(course, height);
    course.stand({}, runner(2));
    course.walk_for(1.5f, x_axis);
    EXPECT_TRUE(is_near(course.foot(), {0.7f, skin, 0}, 0.03f)) << "height " << height;
  }
}

TEST(Walking, C1DoesNotClimbASteepRamp) {
  for (const Variant& variant : and_fields(with_motor_or_mover())) {
    Course course(variant);
    course.add_ground();
    course.add_face(x_axis, slope_normal(55));
    course.stand({}, runner(2));
    for (int tick = 0; tick < course.ticks_in(4); ++tick) {
      course.walk(x_axis);
      ASSERT_LT(course.foot().y, 0.1f) << "tick " << tick;
    }
    EXPECT_NEAR(course.foot().x, 1 - reach * std::tan(27.5f * degree), 0.03f);
  }
}

TEST(Walking, C1AStepNeedsNoRunUpHoweverSlowOrAskew) {
  const std::array sticks{x_axis, x_axis * 0.25f, Vec3{0.5f, 0, 0.866f}};
  for (const auto& [variant, stick] : combinations(with_motor_or_mover(), sticks)) {
    Course course(variant);
    add_ledge(course, 0.33f);
    course.stand(x_axis * (1 - reach), {.radius = 0.3f, .half_height = 0.6f, .max_speed = 2});
    course.walk_for(2, stick);
    EXPECT_NEAR(course.foot().y, 0.33f + skin, 0.005f) << "stick " << stick;
    EXPECT_GT(course.foot().x, 1.2f) << "stick " << stick;
  }
}

TEST(Walking, TakesNoStepWithSteppingOffOrWithNoRoomOnTop) {
  const std::array obstacles{"stepping off", "a wall behind", "a low roof"};
  for (const auto& [variant, which] : combinations(with_motor_or_mover(), std::array{0, 1, 2})) {
    Course course(variant);
    add_ledge(course, 0.3f);
    CharacterDesc desc = runner(2);
    if (which == 0) desc.step_height = 0;
    if (which == 1) course.add_block({1.1f, 0, -5}, {2, 3, 5});
    if (which == 2) course.add_block({-5, 1.9f, -5}, {5, 3, 5});
    course.stand({}, desc);
    course.walk_for(1, x_axis);
    EXPECT_TRUE(is_near(course.foot(), {0.7f, skin, 0}, 0.03f)) << obstacles[which];
  }
}

TEST(Walking, C2CrossesALargeFloorAtAnEvenPaceAndHeight) {
  for (const Variant& variant : and_fields(with_motor_or_mover())) {
    Course course(variant);
    course.add_face({}, y_axis, 50);
    course.stand({-7, 0, -7}, runner(7));
    const Vec3 stick = normalized(Vec3{1, 0, 1});
    for (int tick = 0; tick < course.ticks_in(3); ++tick) {
      const Vec3 before = course.foot();
      ASSERT_TRUE(course.walk(stick).grounded) << "tick " << tick;
      ASSERT_TRUE(is_near(course.foot() - before, stick * (7 * course.dt()), 0.001f)) << tick;
      ASSERT_NEAR(course.foot().y, skin, 0.001f) << "tick " << tick;
    }
  }
}

TEST(Walking, C3SlidesAlongAWallOfOnePieceOrMany) {
  for (const auto& [variant, pieces] : combinations(with_motor_or_mover(), std::array{1, 40})) {
    Course course(variant);
    course.add_ground();
    const float size = 20 / static_cast<float>(pieces);
    for (int piece = 0; piece < pieces; ++piece) {
      const float start = size * static_cast<float>(piece) - 1;
      course.add_block({start, 0, 0.5f}, {start + size, 3, 1});
    }
    course.stand({}, runner(4));
    EXPECT_EQ(course.walk_for(5, {std::cos(30 * degree), 0, 0.5f}), 0) << pieces << " pieces";
    EXPECT_NEAR(course.foot().x, 17.32f, 0.1f) << pieces << " pieces";
    EXPECT_NEAR(course.foot().z, 0.5f - reach, 0.005f) << pieces << " pieces";
  }
}

TEST(Walking, C3DoesNotShakeWhenPressedIntoACorner) {
  const std::array openings{40.f, 90.f, 135.f};
  for (const auto& [variant, opening] : combinations(with_motor_or_mover(), openings)) {
    Course course(variant);
    SCOPED_TRACE(label("a corner of", opening));
    course.add_ground();
    const float half = opening * degree / 2;
    for (const float side : {-1.0f, 1.0f}) {
      course.add_face(x_axis * 2, {-std::sin(half), 0, side * std::cos(half)});
    }
    course.stand({}, runner(4));
    const Vec3 stick = normalized(Vec3{1, 0, 0.1f});
    course.walk_for(1.5f, stick);
    const Vec3 rest = course.foot();
    EXPECT_TRUE(is_near(rest, {2 - reach / std::sin(half), skin, 0}, 0.01f));
    for (int tick = 0; tick < 30; ++tick) {
      ASSERT_TRUE(course.walk(stick).grounded) << "tick " << tick;
      ASSERT_TRUE(is_near(course.foot(), rest, 1e-4f)) << "tick " << tick;
    }
  }
}

TEST(Walking, C8ComesToRestInASteepPitAndCanBeKnockedOutOfIt) {
  for (const Variant& variant : and_fields(with_motor())) {
    Course course(variant);
    for (const float around : {0.f, 120.f, 240.f}) {
      course.add_face({}, rotate(rotation_about(y_axis, around * degree), slope_normal(60)));
    }
    course.spawn({0.3f, 2, 0.1f});
    course.walk_for(3);
    const Vec3 rest = course.foot();
    EXPECT_TRUE(is_near(rest, foot_on_slope(60), 0.02f));
    for (int tick = 0; tick < 30; ++tick) {
      course.walk();
      ASSERT_TRUE(is_near(course.foot(), rest, 0.001f)) << "tick " << tick;
    }
    course.apply_knockback(course.player, {}, 0, {.lift = 5}).value();
    EXPECT_NEAR(course.play_for(1) - rest.y, 1.25f, 0.06f);
  }
}

TEST(Walking, C9StandsStillOnAGentleSlope) {
  for (const Variant& variant : and_fields(with_motor_or_mover())) {
    Course course(variant);
    course.add_face({}, slope_normal(30));
    course.stand(foot_on_slope(30) - y_axis * skin);
    const Vec3 start = course.foot();
    EXPECT_EQ(course.walk_for(600 * course.dt()), 0);
    EXPECT_TRUE(is_near(course.foot(), start, 0.001f));
    EXPECT_TRUE(is_near(course.to_course(course.walk().ground_normal), slope_normal(30), 0.001f));
  }
}

TEST(Walking, C9SlidesDownASteepSlopeThatIsNoGround) {
  for (const Variant& variant : and_fields(with_motor_or_mover())) {
    Course course(variant);
    course.add_face({}, slope_normal(55));
    course.spawn(foot_on_slope(55));
    EXPECT_EQ(course.walk_for(1), variant.rate);
    const Vec3 slid = course.foot() - foot_on_slope(55);
    EXPECT_LT(slid.y, -1);
    EXPECT_NEAR(dot(slid, slope_normal(55)), 0, 0.02f);
  }
}

TEST(Walking, NeitherStandsNorSlidesBetweenItsTwoSlopeLimits) {
  for (const Variant& variant : and_fields(with_motor())) {
    Course course(variant);
    course.add_face({}, slope_normal(47.5f));
    course.spawn(foot_on_slope(47.5f));
    EXPECT_EQ(course.walk_for(1), variant.rate);
    EXPECT_TRUE(is_near(course.foot(), foot_on_slope(47.5f), 0.01f));
  }
}

TEST(Walking, KeepsItsLevelSpeedOnAnySlopeThatItMayClimb) {
  const std::array sticks{x_axis, -x_axis, z_axis, Vec3{0.6f, 0, -0.8f}};
  for (const auto& [variant, stick] : combinations(and_fields(with_motor()), sticks)) {
    Course course(variant);
    const float degrees = variant.heading == 0 ? 55 : 40;
    course.add_face({}, slope_normal(degrees));
    CharacterDesc desc = runner(3);
    if (degrees > desc.max_slope_climb) desc.max_slope_climb = 60;
    course.stand(foot_on_slope(degrees) - y_axis * skin, desc);
    EXPECT_EQ(course.walk_for(1, stick), 0) << "stick " << stick;
    const Vec3 rise = y_axis * (3 * stick.x * std::tan(degrees * degree));
    EXPECT_TRUE(is_near(course.foot(), foot_on_slope(degrees) + stick * 3 + rise, 0.02f));
  }
}

TEST(Walking, C10StaysOnADescentUnlessSnappingIsOff) {
  const std::vector<Variant> variants = and_fields(with_motor_or_mover());
  for (const auto& [variant, snaps] : combinations(variants, std::array{true, false})) {
    Course course(variant);
    course.add_block({-5, -1, -5}, {1, 0, 5});
    const Vec3 normal = slope_normal(-25);
    course.add_face(x_axis + cross(normal, z_axis) * 10, normal);
    CharacterDesc desc = runner(6);
    if (!snaps) desc.snap_to_ground = 0;
    course.stand({}, desc);
    const int airborne = course.walk_for(2, x_axis);
    EXPECT_EQ(airborne == 0, snaps) << airborne << " ticks in the air";
    EXPECT_GT(course.foot().x, 10);
  }
}

TEST(Walking, C10FallsFromADropThatIsDeeperThanASnap) {
  for (const Variant& variant : with_motor_or_mover()) {
    Course course(variant);
    course.add_ground();
    course.add_block({-5, 0, -5}, {1, 1.5f, 5});
    course.stand(y_axis * 1.5f);
    EXPECT_GE(course.walk_for(1.5f, x_axis), variant.rate / 3);
    EXPECT_NEAR(course.foot().y, skin, 0.002f);
  }
}

TEST(Walking, C17ComesOutOnTopOfAFloorThatItIsHalfInside) {
  for (const Variant& variant : and_fields(with_motor_or_mover())) {
    Course course(variant);
    course.add_face({}, y_axis);
    course.spawn({0.4f, -0.9f, 0.1f});
    course.walk_for(1);
    EXPECT_TRUE(is_near(course.foot(), {0.4f, skin, 0.1f}, 0.01f));
    EXPECT_TRUE(course.walk().grounded);
  }
}

TEST(Walking, GetsOutOfAWallThatItIsTeleportedIntoAndGainsNoSpeed) {
  for (const Variant& variant : with_motor_or_mover()) {
    Course course(variant);
    add_ledge(course, 4);
    course.stand();
    course.set_position(course.player, course.to_world({0.9f, 0.9f + skin, 0})).value();
    course.walk_for(0.5f);
    EXPECT_TRUE(is_near(course.foot(), {0.69f, skin, 0}, 0.015f));
  }
}

TEST(Walking, C18JumpingAtASteepSlopeNeverGetsHigherThanOneJump) {
  const std::array periods{0.1f, 0.8f};
  for (const auto& [variant, period] : combinations(and_fields(with_motor()), periods)) {
    Course course(variant);
    course.add_ground();
    course.add_face(x_axis * 3, slope_normal(55));
    course.stand({}, {.radius = 0.3f, .half_height = 0.6f});
    int jumps = 0;
    for (int tick = 0; tick < std::max(600, course.ticks_in(5)); ++tick) {
      const bool held = tick % course.ticks_in(period) != 1;
      jumps += course.play({.move_x = 1, .jump = held}).jumped ? 1 : 0;
      ASSERT_LT(course.foot().y, 2.45f + skin + 0.005f) << "period " << period << ", tick " << tick;
    }
    EXPECT_GE(jumps, 2) << "period " << period;
  }
}

TEST(Walking, WithZLockedNothingButATeleportLeavesThePlane) {
  for (const Variant& variant : with_motor_or_mover()) {
    if (variant.heading != 0) continue;
    Course course(variant);
    course.add_ground();
    course.add_face({3, 0, 0.25f}, normalized(Vec3{-1, 0, 1}));
    CharacterDesc desc = runner(4);
    desc.lock_z = true;
    course.stand(z_axis * 0.25f, desc);
    course.apply_impulse(course.player, {0, 100, 400}).value();
    course.walk_for(2, {0.8f, 0, 0.6f});
    EXPECT_EQ(course.foot().z, 0.25f);
    EXPECT_NEAR(course.foot().x, 3 - reach * std::sqrt(2.0f), 0.03f);
    course.set_position(course.player, {0, 1, 2}).value();
    course.walk_for(0.5f, z_axis);
    EXPECT_EQ(course.foot().z, 2);
  }
}

TEST(Walking, TakesAStepWhileItBrushesAWall) {
  for (const auto& [variant, angle] :
       combinations(with_motor_or_mover(), std::array{1.f, 10.f, 30.f})) {
    Course course(variant);
    add_ledge(course, 0.2f);
    course.add_block({-3, 0, reach}, {9, 3, 1});
    course.stand({}, runner(3));
    EXPECT_EQ(course.walk_for(1, {std::cos(angle * degree), 0, std::sin(angle * degree)}), 0);
    EXPECT_TRUE(is_near(course.foot(), {3 * std::cos(angle * degree), 0.2f + skin, 0}, 0.03f))
        << angle;
  }
}

TEST(Walking, TakesAStepThatIsHigherThanItIsWide) {
  for (const Variant& variant : with_motor_or_mover()) {
    Course course(variant);
    add_ledge(course, 0.45f);
    course.stand({}, {.radius = 0.15f, .step_height = 0.5f, .max_speed = 2});
    course.walk_for(1, x_axis);
    EXPECT_NEAR(course.foot().y, 0.45f + skin, 0.001f);
  }
}

}  // namespace
}  // namespace plumb::testing::walking_test
