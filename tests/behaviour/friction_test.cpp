#include <cmath>

#include "behaviour/scene.hpp"

namespace plumb::testing::friction_test {
namespace {

constexpr std::array<float, 4> headings{0, 10 * degree, 30 * degree, 45 * degree};

/// A steady acceleration takes a body too far by a substep's share of the time, which is 0.3% at
/// most.
constexpr float step_error = 0.005f;

/// Its own x axis points down the slope, and its y axis out of it.
Quat slope(float angle, float heading) {
  return rotation_about(y_axis, heading) * rotation_about(z_axis, -angle);
}

/// How far a box goes in 1.5 s on a slope of 25°, in the slope's frame.
Vec3 slide_on_slope(const Shape& shape, float friction, float heading, int tick_rate) {
  const Quat tilt = slope(25 * degree, heading);
  const Vec3 start = rotate(tilt, y_axis * 0.25f);
  Scene scene(with_gravity(tick_rate));
  scene.add_floor({.rotation = tilt, .friction = friction});
  const BodyId box =
      scene.add({.shape = shape, .position = start, .rotation = tilt, .friction = friction});
  scene.run_seconds(1.5f);
  return unrotate(tilt, Vec3(scene.state(box).position - start));
}

TEST(Friction, ABoxHoldsOnARoughSlopeAndSlidesOnASmoothOne) {
  for (const Form& form : box_forms(splat(0.25f))) {
    for (const auto& [heading, rate] : combinations(headings, tick_rates)) {
      SCOPED_TRACE(label(form.name, heading, rate));
      EXPECT_TRUE(is_near(slide_on_slope(form.shape, 1.2f, heading, rate), {}, 0.005f));
      const float way =
          g * (std::sin(25 * degree) - 0.05f * std::cos(25 * degree)) * 1.5f * 1.5f / 2;
      EXPECT_TRUE(is_near(slide_on_slope(form.shape, 0.05f, heading, rate), x_axis * way,
                          step_error * way));
    }
  }
}

TEST(Friction, ABoxLetsGoWhereFrictionEqualsTheSlopesTangent) {
  const float tangent = std::tan(25 * degree);
  for (const Form& form : box_forms(splat(0.25f))) {
    EXPECT_LT(slide_on_slope(form.shape, 1.1f * tangent, 0, 60).x, 0.005f) << form.name;
    const float expected = 0.1f * g * std::sin(25 * degree) * 1.5f * 1.5f / 2;
    // Friction has a load to work with only after the first substep.
    const float head_start = g * std::sin(25 * degree) / WorldSettings{}.substep_rate * 1.5f;
    EXPECT_NEAR(slide_on_slope(form.shape, 0.9f * tangent, 0, 60).x, expected, head_start);
  }
}

/// Rolls about its own y axis for 3 s, with a moment of `inertia_ratio` m r² about it.
void expect_to_roll(const Shape& shape, float radius, float inertia_ratio,
                    float angle = 15 * degree) {
  const float expected = g * std::sin(angle) / (1 + inertia_ratio) * 4.5f;
  for (const auto& [heading, rate] : combinations(headings, tick_rates)) {
    SCOPED_TRACE(label(radius, heading, rate));
    const Quat tilt = slope(angle, heading);
    Scene scene(with_gravity(rate));
    scene.add_floor({.rotation = tilt});
    const BodyId body = scene.add({.shape = shape,
                                   .position = rotate(tilt, y_axis * radius),
                                   .rotation = tilt * rotation_about(x_axis, pi / 2)});
    Vec3 place;
    for (int tick = 0; tick < scene.ticks_in(3); ++tick) {
      scene.run_ticks(1);
      place = unrotate(tilt, Vec3(scene.state(body).position));
      ASSERT_NEAR(place.y, radius, 0.005f) << tick;
    }
    EXPECT_TRUE(is_near(place, {expected, radius, 0}, step_error * expected));
    EXPECT_EQ(scene.count(EventType::ContactEnd), 0);
  }
}

TEST(Friction, ABallRollsDownASlopeWithoutHopping) {
  for (const float radius : {0.1f, 0.5f, 2.0f}) expect_to_roll(Sphere{radius}, radius, 0.4f);
}

TEST(Friction, ACapsuleRollsOnItsSideAsItsTubeAndCapsTogetherWould) {
  for (const Capsule capsule : {Capsule{0.5f, 0.1f}, Capsule{0.25f, 0.5f}, Capsule{2, 0.25f}}) {
    const float tube = 2 * capsule.half_height;
    const float caps = 4 * capsule.radius / 3;
    expect_to_roll(capsule, capsule.radius, (0.5f * tube + 0.4f * caps) / (tube + caps));
  }
}

TEST(Friction, ACylinderRollsDownASlopeWithoutHopping) {
  for (const Cylinder cylinder :
       {Cylinder{0.5f, 0.5f}, Cylinder{0.02f, 0.3f}, Cylinder{1, 0.05f}, Cylinder{0.5f, 2}}) {
    expect_to_roll(cylinder, cylinder.radius, 0.5f);
  }
  for (const float angle : {3 * degree, 35 * degree}) {
    expect_to_roll(Cylinder{0.2f, 0.4f}, 0.4f, 0.5f, angle);
  }
}

TEST(Friction, ARoundBoxThatIsAllRoundingRollsAsABallDoes) {
  expect_to_roll(RoundBox{splat(0.3f), 0.3f}, 0.3f, 0.4f);
}

TEST(Friction, TwoBallsOnAnAxleRollAsOne) {
  const Compound wheels{{{.shape = Sphere{0.25f}, .position = y_axis},
                         {.shape = Sphere{0.25f}, .position = -y_axis}}};
  expect_to_roll(wheels, 0.25f, 0.4f);
}

TEST(Friction, AWeightedBallRocksNoHigherThanItStarted) {
  for (const auto& [rate, tilt] : combinations(tick_rates, std::array{0.1f, 0.3f, 1.0f})) {
    for (const BodyType type : {BodyType::Static, BodyType::Dynamic}) {
      Scene scene(with_gravity(rate));
      scene.add_floor();
      scene.add({.type = type, .shape = Box{{2, 0.1f, 2}}, .position = y_axis * 0.1f, .mass = 200});
      const BodyId toy = scene.add({.shape = Sphere{0.4f},
                                    .position = y_axis * 0.6f,
                                    .rotation = rotation_about(z_axis, tilt),
                                    .mass = 36,
                                    .center_of_mass = y_axis * -0.25f,
                                    .inertia = splat(0.7f)});
      float widest = 0;
      for (int tick = 0; tick < scene.ticks_in(10); ++tick) {
        scene.step();
        widest = max(widest, angle_between(scene.state(toy).rotation, {}));
      }
      EXPECT_LT(widest, (1 + step_error) * tilt) << label(rate, tilt, type == BodyType::Dynamic);
    }
  }
}

TEST(Friction, ASkiddingBallRollsOnAtFiveSeventhsOfItsSpeed) {
  for (const int rate : tick_rates) {
    Scene scene(with_gravity(rate));
    scene.add_floor();
    const BodyId ball =
        scene.add({.shape = Sphere{0.5f}, .position = y_axis * 0.5f, .linear_velocity = {7, 0, 0}});
    scene.run_seconds(2);
    EXPECT_TRUE(is_near(scene.state(ball).linear_velocity, {5, 0, 0}, 0.005f));
    EXPECT_TRUE(is_near(scene.state(ball).angular_velocity, {0, 0, -10}, 0.01f));
  }
}

TEST(Friction, ASlidingBoxStopsOnItsLineInEveryDirection) {
  for (const Form& form : box_forms({0.25f, 0.05f, 0.25f})) {
    for (const auto& [heading, rate] : combinations(headings, tick_rates)) {
      SCOPED_TRACE(label(form.name, heading, rate));
      const Quat line = rotation_about(y_axis, heading);
      Scene scene(with_gravity(rate));
      scene.add_floor();
      const BodyId box = scene.add({.shape = form.shape,
                                    .position = y_axis * 0.05f,
                                    .linear_velocity = rotate(line, x_axis * 5)});
      scene.run_seconds(2);
      const Vec3 end = unrotate(line, Vec3(scene.state(box).position));
      EXPECT_NEAR(end.x, 2.5f, 2 * step_error * 2.5f);
      EXPECT_NEAR(end.z, 0, 0.005f);
    }
  }
}

// The friction acts somewhere between the middle of the face and its corners.
TEST(Friction, ABoxSpinningOnTheFloorStopsNoSoonerThanItsCornersAllow) {
  for (const Form& form : box_forms({0.5f, 0.1f, 0.5f})) {
    Scene scene;
    scene.add_floor();
    const BodyId box = scene.add(
        {.shape = form.shape, .position = y_axis * 0.1f, .angular_velocity = y_axis * 10});
    scene.run_seconds(0.4f);
    const float most_braking = 0.5f * g * std::sqrt(0.5f) * 6;  // μ g r m / I
    EXPECT_GT(scene.state(box).angular_velocity.y, 10 - (1 + step_error) * most_braking * 0.4f)
        << form.name;
    scene.run_seconds(0.6f);
    EXPECT_TRUE(is_near(scene.state(box).angular_velocity, {}, 0.01f)) << form.name;
  }
}

}  // namespace
}  // namespace plumb::testing::friction_test
