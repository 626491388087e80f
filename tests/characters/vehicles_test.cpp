// Characters in, on and before things that move fast.

#include <algorithm>
#include <cmath>

#include "characters/course.hpp"

namespace plumb::testing::vehicles_test {
namespace {

/// A floor whose top is y = 0, a wall just behind a runner at the origin, and a roof.
BodyId add_cabin(Course& course, BodyType type, float roof) {
  const Compound cabin{{{Box{{4, 0.1f, 2}}, {0, -0.1f, 0}},
                        {Box{{0.1f, 3, 2}}, {-0.1f - reach, 3, 0}},
                        {Box{{4, 0.1f, 2}}, {0, roof + 0.1f, 0}}}};
  return course.add(
      {.type = type, .shape = cabin, .mass = 1e6f, .gravity_scale = 0, .lock_rotations = true});
}

TEST(Vehicles, AJumpInsideOneIsAsAtRestAndDoesNotSlowIt) {
  const std::array velocities{Vec3{10, 0, 0}, Vec3{0, 8, 0}, Vec3{0, -9, 0}, Vec3{5, -3, 2}};
  const auto cabins =
      combinations(std::array{BodyType::Kinematic, BodyType::Dynamic}, std::array{2.2f, 6.f});
  for (const auto& [kind, ride] : combinations(cabins, combinations(tick_rates, velocities))) {
    const auto [type, roof] = kind;
    const auto [rate, velocity] = ride;
    Course course({rate});
    SCOPED_TRACE(label("type", static_cast<int>(type), "velocity", velocity, "roof", roof));
    const BodyId cabin = add_cabin(course, type, roof);
    course.stand();
    course.set_linear_velocity(cabin, velocity).value();
    course.play_for(0.2f);
    float highest = 0;
    int airborne = 0;
    for (int left = course.ticks_in(2); left > 0; --left) {
      airborne += course.play({.jump = true}).grounded ? 0 : 1;
      highest = std::max(highest, course.foot().y - course.place(cabin).y);
    }
    const bool is_low = roof < 3;
    EXPECT_NEAR(highest, is_low ? 0.38f : 2.47f, 0.03f);
    EXPECT_NEAR(static_cast<float>(airborne) * course.dt(), is_low ? 0.32f : 1.4f,
                0.01f + 2 * course.dt());
    EXPECT_TRUE(is_near(course.foot() - course.place(cabin), y_axis * skin, 0.01f));
    EXPECT_TRUE(is_near(course.velocity(cabin).value(), velocity, 0.01f));
  }
}

TEST(Vehicles, CargoBehindARiderKeepsItsPlace) {
  for (const Variant& variant : with_motor_or_mover()) {
    Course course(variant);
    const BodyId deck = course.add_block({-5, -1, -5}, {5, 0, 5}, {.type = BodyType::Kinematic});
    const Vec3 velocity = course.to_world(x_axis * 3);
    course.stand();
    course.set_linear_velocity(deck, velocity).value();
    const BodyId crate = course.add_crate({-0.51f - reach, 0.5f, 0}, splat(0.5f),
                                          {.linear_velocity = velocity, .mass = 10});
    course.walk_for(1);
    EXPECT_NEAR(course.place(crate).x - course.foot().x, -0.51f - reach, 0.005f);
  }
}

TEST(Vehicles, AFloorThatIsMovedOnceHardlyThrowsAJumper) {
  Course course;
  const BodyId floor = course.add_ground();
  course.stand();
  course.set_position(floor, course.place(floor) + y_axis * 0.5f).value();
  const float speed = 7 + 100 * course.dt();
  EXPECT_NEAR(course.play_for(2, {.jump = true}), 0.5f + skin + speed * speed / (2 * g), 0.05f);
}

/// One-way, and moved by its velocity or, if it is static, by being re-posed before each tick.
class Shelf {
 public:
  Shelf(Course& course, BodyType type, float speed)
      : course_(course),
        id_(course.add_block({-3, -0.1f, -3}, {3, 0, 3},
                             {.type = type, .linear_velocity = y_axis * speed, .one_way = true})),
        speed_(speed) {}

  CharacterReport play(const CharacterInput& input = {}) {
    if (course_.body_type(id_).value() == BodyType::Static) {
      course_.set_position(id_, course_.position(id_).value() + y_axis * (speed_ * course_.dt()))
          .value();
    }
    return course_.play(input);
  }
  float foot_height() const { return course_.foot().y - (course_.place(id_).y + 0.05f); }

 private:
  Course& course_;
  BodyId id_;
  float speed_;
};

constexpr std::array shelf_types{BodyType::Kinematic, BodyType::Static};

TEST(Vehicles, OneTapDropsThroughAPlatformThatSinksOrRises) {
  const auto cases = combinations(shelf_types, std::array{-3.f, -0.5f, 2.f});
  for (const auto& [variant, which] : combinations(with_motor(), cases)) {
    const auto [type, speed] = which;
    Course course(variant);
    Shelf shelf(course, type, speed);
    course.spawn(y_axis * 0.3f);
    for (int left = course.ticks_in(1.5f); left > 0; --left) shelf.play();
    ASSERT_TRUE(shelf.play().grounded);
    shelf.play({.drop = true});
    for (int left = course.ticks_in(1); left > 0; --left) shelf.play();
    EXPECT_LT(shelf.foot_height(), -4) << label("type", static_cast<int>(type), "speed", speed);
  }
}

TEST(Vehicles, ARisingPlatformCatchesWhoFallsOnIt) {
  const auto cases = combinations(shelf_types, std::array{1.f, 1.03f, 1.07f, 1.11f});
  for (const auto& [variant, which] : combinations(with_motor(), cases)) {
    const auto [type, height] = which;
    Course course(variant);
    Shelf shelf(course, type, 5);
    course.spawn(y_axis * height);
    int landings = 0;
    for (int left = course.ticks_in(0.5f); left > 0; --left)
      landings += shelf.play().landed ? 1 : 0;
    EXPECT_EQ(landings, 1) << label("type", static_cast<int>(type), "from", height);
    EXPECT_NEAR(shelf.foot_height(), skin, 0.002f);
  }
}

TEST(Vehicles, AWallPushesAWholeRowAndMergesNone) {
  for (const Variant& variant : with_motor()) {
    Course course(variant);
    course.add_ground();
    course.add_block({-2, 0, -3}, {-1, 3, 3},
                     {.type = BodyType::Kinematic, .linear_velocity = course.to_world(x_axis)});
    std::array<BodyId, 4> row{};
    for (const int place : {2, 0, 3, 1}) {
      course.spawn({0.7f * static_cast<float>(place), skin, 0});
      row[static_cast<std::size_t>(place)] = course.player;
    }
    course.play_for(2);
    for (std::size_t place = 0; place < row.size(); ++place) {
      const float room = 0.02f + course.dt() * static_cast<float>(place);
      EXPECT_NEAR(course.place(row[place]).x, 1 + reach + 0.61f * static_cast<float>(place),
                  room + 0.03f)
          << place;
    }
  }
}

TEST(Pushing, C11ASmallCrateSlidesAndDoesNotTumble) {
  for (const auto& [variant, half] : combinations(with_motor_or_mover(), std::array{0.2f, 0.3f})) {
    Course course(variant);
    course.add_ground();
    const BodyId crate = course.add_crate({1, half, 0}, splat(half), {.mass = 20});
    const Quat start = course.rotation(crate).value();
    course.stand({}, {.max_speed = 2});
    course.walk_for(1.5f, x_axis);
    EXPECT_GT(course.place(crate).x, 3) << half;
    EXPECT_LT(length(vector_part(course.rotation(crate).value() * conjugate(start))),
              std::sin(0.5f * degree))
        << half;
  }
}

TEST(Towing, ASledOnARopeHasTheSpeedOfWhoPullsIt) {
  for (const auto& [speed, rate] : combinations(std::array{1.5f, 8.0f}, tick_rates)) {
    for (const float mass : {2.0f, 200.0f}) {
      Scene scene(with_gravity(rate));
      scene.add_floor();
      const BodyId hero =
          scene.add_character({.position = y_axis * 0.92f, .max_speed = speed}).value();
      const BodyId sled =
          scene.add({.shape = Box{{0.5f, 0.1f, 0.3f}}, .position = {-4, 0.1f, 0}, .mass = mass});
      scene.add_joint({.kind = JointKind::Rope, .a = hero, .b = sled}).value();
      const std::array inputs{CharacterCommand{hero, {.move_x = 1}}};
      for (int tick = 0; tick < scene.ticks_in(4); ++tick) scene.step(inputs);
      EXPECT_NEAR(scene.state(sled).linear_velocity.x, speed, 0.02f * speed)
          << label(speed, rate, mass);
      EXPECT_NEAR(scene.state(hero).position.x - scene.state(sled).position.x, 4, 0.01f)
          << label(speed, rate, mass);
    }
  }
}

}  // namespace
}  // namespace plumb::testing::vehicles_test
