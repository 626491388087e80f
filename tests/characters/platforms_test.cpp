// Characters on and beside things that move, and one-way platforms.

#include <algorithm>

#include "characters/course.hpp"

namespace plumb::testing::platforms_test {
namespace {

enum class Drive { Velocity, Target, Reposing, Dynamic };
constexpr std::array drives{Drive::Velocity, Drive::Target, Drive::Reposing, Drive::Dynamic};
constexpr std::array kinematic_drives{Drive::Velocity, Drive::Target};

/// A block that a game moves in one of the four ways.
class Platform {
 public:
  Platform(Course& course, Drive drive, const Vec3& lower = {-8, -0.5f, -8},
           const Vec3& upper = {8, 0, 8})
      : course_(course),
        drive_(drive),
        trace_(__FILE__, __LINE__, names[static_cast<std::size_t>(drive)]),
        id_(course.add_block(lower, upper, desc_for(drive))),
        start_(course.place(id_)) {}

  /// For the next tick.
  void move(const Vec3& velocity, float spin = 0) {
    const BodyState now = course_.state(id_);
    const Vec3 position = now.position + course_.to_world(velocity) * course_.dt();
    const Quat rotation = rotation_about(y_axis, spin * course_.dt()) * now.rotation;
    if (drive_ == Drive::Target) {
      course_.set_kinematic_target(id_, position, rotation).value();
    } else if (drive_ == Drive::Reposing) {
      course_.set_position(id_, position).value();
      course_.set_rotation(id_, rotation).value();
    } else {
      course_.set_linear_velocity(id_, course_.to_world(velocity)).value();
      course_.set_angular_velocity(id_, y_axis * spin).value();
    }
  }

  void run(float seconds, const Vec3& velocity, const CharacterInput& input = {}) {
    for (int left = course_.ticks_in(seconds); left > 0; --left) {
      move(velocity);
      course_.play(input);
      widest_gap = std::max(widest_gap, rider().y - skin);
    }
  }

  /// Where the player's foot would be if both were carried back to the block's first pose.
  Vec3 rider() const {
    const BodyState now = course_.state(id_);
    return start_ + unrotate(now.rotation, course_.to_world(course_.foot()) - now.position);
  }

  BodyId id() const { return id_; }

  float widest_gap = 0;  ///< Between the skin and y = 0 of the block, during any `run`.

 private:
  static constexpr std::array names{"by velocity", "by targets", "static, re-posed", "dynamic"};

  static BodyDesc desc_for(Drive drive) {
    if (drive == Drive::Dynamic) return {.mass = 1e7f, .gravity_scale = 0};
    return {.type = drive == Drive::Reposing ? BodyType::Static : BodyType::Kinematic};
  }

  Course& course_;
  Drive drive_;
  ::testing::ScopedTrace trace_;
  BodyId id_;
  Vec3 start_;
};

TEST(Platforms, C4RidesALiftOrAFerryThroughItsReversals) {
  for (const auto& [variant, drive] : combinations(with_motor_or_mover(), drives)) {
    Course course(variant);
    Platform lift(course, drive);
    course.stand({1, 0, 2});
    for (const Vec3& velocity : {y_axis, -y_axis, y_axis, x_axis, Vec3{-0.6f, -0.8f, 0}}) {
      for (int tick = 0; tick < course.ticks_in(0.3f); ++tick) {
        lift.move(velocity * 2.5f);
        ASSERT_TRUE(course.walk().grounded) << "tick " << tick << " along " << velocity;
        ASSERT_TRUE(is_near(lift.rider(), {1, skin, 2}, 0.005f)) << tick << " along " << velocity;
      }
    }
    EXPECT_EQ(course.player_state().ground_body, lift.id());
  }
}

TEST(Platforms, C4ATurningPlatformCarriesWithNoCreep) {
  for (const auto& [variant, drive] : combinations(with_motor_or_mover(), drives)) {
    Course course(variant);
    Platform table(course, drive);
    course.stand({3, 0, 1});
    for (int tick = 0; tick < course.ticks_in(2); ++tick) {
      table.move({}, 2);
      ASSERT_TRUE(course.walk().grounded) << "tick " << tick;
    }
    EXPECT_TRUE(is_near(table.rider(), {3, skin, 1}, 0.005f));
    const Vec3 turned = rotate(rotation_about(y_axis, 4), Vec3{3, skin, 1});
    EXPECT_TRUE(is_near(course.foot(), turned, 0.02f));
  }
}

TEST(Platforms, GroundThatIsTeleportedTakesItsRiderAlongHoweverFar) {
  for (const auto& [variant, distance] :
       combinations(with_motor_or_mover(), std::array{3.0f, 5.0f, 40.0f, 900.0f})) {
    Course course(variant);
    Platform room(course, Drive::Reposing);
    course.stand({3, 0, 1});
    room.move(Vec3{0.6f, 0.8f, 0} * (distance / course.dt()), 0.05f * distance / course.dt());
    for (int tick = 0; tick < 5; ++tick) {
      ASSERT_TRUE(course.walk().grounded) << distance;
      ASSERT_TRUE(is_near(room.rider(), {3, skin, 1}, 0.005f)) << distance;
    }
  }
}

TEST(Platforms, C5WalksAtItsOwnSpeedOnASlabAtRestOrUnderWay) {
  const std::array velocities{Vec3{}, Vec3{-1, 0.5f, 2}};
  for (const auto& [variant, velocity] : combinations(with_motor_or_mover(), velocities)) {
    Course course(variant);
    Platform slab(course, Drive::Velocity);
    course.stand({}, runner(3));
    slab.move(velocity);
    EXPECT_EQ(course.walk_for(2, x_axis), 0) << "at " << velocity;
    EXPECT_TRUE(is_near(slab.rider(), {6, skin, 0}, 0.01f)) << "at " << velocity;
    if (!variant.motor) continue;
    EXPECT_TRUE(is_near(course.own_velocity(), x_axis * 3, 0.01f));
    const Vec3 in_world = course.to_course(course.velocity(course.player).value());
    EXPECT_TRUE(is_near(in_world, x_axis * 3 + velocity, 0.01f));
  }
}

TEST(Platforms, AConveyorCarriesWhatStandsOnIt) {
  for (const Variant& variant : with_motor_or_mover()) {
    Course course(variant);
    course.add_block({-8, -1, -8}, {8, 0, 8},
                     {.type = BodyType::Static, .surface_velocity = x_axis * 2});
    course.stand();
    course.walk();
    const Vec3 start = course.foot();
    EXPECT_EQ(course.walk_for(1), 0);
    EXPECT_TRUE(is_near(course.foot() - start, x_axis * 2, 0.01f));
  }
}

/// How far a jump at 4 m/s takes the player from the floor of a lift.
float jump_in_a_lift(const Variant& variant, Drive drive, float lift_speed, float seconds_held) {
  Course course(variant);
  Platform lift(course, drive);
  CharacterDesc desc = runner();
  desc.jump_velocity = 4;
  course.stand({}, desc);
  lift.run(0.2f, y_axis * lift_speed);
  lift.run(seconds_held, y_axis * lift_speed, {.jump = true});
  lift.run(1 - seconds_held, y_axis * lift_speed);
  EXPECT_TRUE(course.player_state().grounded) << "a second later, at " << lift_speed;
  return lift.widest_gap;
}

TEST(Platforms, C6AJumpAndItsCutAreRelativeToTheLift) {
  for (const auto& [variant, drive] : combinations(with_motor(), kinematic_drives)) {
    SCOPED_TRACE(label(variant, "drive", static_cast<int>(drive)));
    const float tap = jump_in_a_lift(variant, drive, 0, 0.1f);
    EXPECT_LT(tap, 0.55f);
    for (const float speed : {-5.0f, 5.0f}) {
      EXPECT_NEAR(jump_in_a_lift(variant, drive, speed, 1), 0.82f, 0.04f) << "at " << speed;
      EXPECT_NEAR(jump_in_a_lift(variant, drive, speed, 0.1f), tap, 0.02f) << "at " << speed;
    }
  }
}

TEST(Platforms, KeepsThePlatformsVelocityWhenItJumpsOrWalksOff) {
  for (const auto& [variant, drive] : combinations(with_motor(), kinematic_drives)) {
    Course course(variant);
    Platform ferry(course, drive, {-1, -0.5f, -1}, {1, 0, 1});
    CharacterDesc desc = runner(2);
    desc.air_accel = desc.air_decel = 0;
    course.stand({}, desc);
    ferry.run(0.2f, x_axis * 3);
    ferry.run(1.6f, x_axis * 3, {.jump = true});
    EXPECT_NEAR(ferry.widest_gap, 2.45f, 0.02f);
    EXPECT_TRUE(is_near(ferry.rider(), y_axis * skin, 3 * course.dt() + 0.01f));

    ferry.run(1.2f, x_axis * 3, {.move_z = 1});
    ASSERT_FALSE(course.player_state().grounded);
    EXPECT_NEAR(course.own_velocity().x, 3, 0.01f);
    EXPECT_GE(course.own_velocity().z, 1.99f);
  }
}

void expect_to_be_pushed(const Variant& variant, Drive drive, float thickness, float speed,
                         float seconds) {
  Course course(variant);
  course.add_ground();
  Platform wall(course, drive, {-1 - thickness, 0, -3}, {-1, 3, 3});
  course.stand();
  for (int tick = 0; tick < course.ticks_in(seconds); ++tick) {
    wall.move(x_axis * speed);
    course.play();
    ASSERT_GT(wall.rider().x, -1 + 0.3f - 0.001f) << "inside the wall on tick " << tick;
  }
  EXPECT_TRUE(is_near(course.foot(), {speed * seconds - 1 + 0.3f, skin, 0}, 0.03f));
}

TEST(Platforms, C7AKinematicWallPushesAnIdleCharacter) {
  for (const auto& [variant, drive] : combinations(with_motor_or_mover(), kinematic_drives)) {
    expect_to_be_pushed(variant, drive, 1, 1.5f, 2);
  }
}

TEST(Platforms, AThinFastWallDoesNotPassThroughACharacter) {
  for (const auto& [variant, drive] : combinations(with_motor_or_mover(), kinematic_drives)) {
    expect_to_be_pushed(variant, drive, 0.02f, 45, 0.2f);
  }
}

TEST(Platforms, FallsWhenItsGroundIsRemoved) {
  for (const Variant& variant : with_motor()) {
    Course course(variant);
    const BodyId ground = course.add_ground();
    course.stand();
    course.remove_body(ground).value();
    EXPECT_EQ(course.walk_for(1), variant.rate);
    EXPECT_NEAR(course.foot().y, skin - 5, g * course.dt() + 0.01f);
    EXPECT_EQ(course.player_state().ground_body, BodyId::None);
  }
}

BodyId add_one_way(Course& course, float top) {
  return course.add_block({-2, top - 0.1f, -2}, {2, top, 2},
                          {.type = BodyType::Static, .one_way = true});
}

TEST(OneWayPlatforms, C13AJumpFromBelowPassesAndStandsOnTopIfItClearsIt) {
  for (const auto& [variant, speed] : combinations(with_motor(), std::array{7.f, 5.5f})) {
    Course course(variant);
    course.add_ground();
    add_one_way(course, 2);
    CharacterDesc desc = runner();
    desc.jump_velocity = speed;
    course.stand({}, desc);
    EXPECT_NEAR(course.play_for(1.5f, {.jump = true}), skin + speed * speed / (2 * g), 0.01f);
    EXPECT_TRUE(is_near(course.foot(), y_axis * (speed == 7 ? 2 + skin : skin), 0.005f)) << speed;
    EXPECT_EQ(course.walk_for(0.5f), 0) << "after a jump at " << speed;
  }
}

TEST(OneWayPlatforms, TheirSidesLetACharacterThrough) {
  for (const Variant& variant : with_motor_or_mover()) {
    Course course(variant);
    course.add_ground();
    add_one_way(course, 1);
    course.stand(x_axis * -3);
    EXPECT_EQ(course.walk_for(1, x_axis), 0);
    EXPECT_TRUE(is_near(course.foot(), {3, skin, 0}, 0.01f));
  }
}

TEST(OneWayPlatforms, EachDropPassesOnePlatformAndNoSolidFloor) {
  for (const auto& [variant, by_input] :
       combinations(with_motor_or_mover(), std::array{true, false})) {
    if (by_input && !variant.motor) continue;
    Course course(variant);
    course.add_ground();
    add_one_way(course, 2);
    add_one_way(course, 4.5f);
    course.stand(y_axis * 4.5f);
    for (const float next : {2.f, 0.f, 0.f}) {
      if (by_input) {
        course.play({.drop = true});
      } else {
        course.drop_through(course.player).value();
      }
      course.walk_for(1);
      EXPECT_TRUE(is_near(course.foot(), y_axis * (next + skin), 0.005f)) << "input " << by_input;
    }
    if (!variant.motor) continue;
    course.play_for(1.5f, {.jump = true});
    EXPECT_NEAR(course.foot().y, 2 + skin, 0.005f) << "the platform should hold again";
  }
}

}  // namespace
}  // namespace plumb::testing::platforms_test
