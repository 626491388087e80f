// Cylinders and round boxes: what their curves let them do, and must not make them do.

#include <cmath>

#include "behaviour/scene.hpp"
#include "support/random.hpp"

namespace plumb::testing::curved_test {
namespace {

/// Turns a cylinder's axis to z, so that it rolls along x.
Quat as_wheel() { return rotation_about(x_axis, pi / 2); }

float tilt_of(const BodyState& state) {
  return length(cross(rotate(state.rotation, y_axis), y_axis));
}

TEST(Cylinders, AFastWheelKeepsItsSpeedHeightAndLine) {
  const std::array wheels{Cylinder{0.1f, 0.3f}, Cylinder{0.02f, 0.35f}, Cylinder{1, 0.25f}};
  for (const auto& [wheel, rate] : combinations(wheels, tick_rates)) {
    for (const float heading : {0.0f, 0.6f}) {
      SCOPED_TRACE(label(wheel.radius, rate, heading));
      const Quat line = rotation_about(y_axis, heading);
      Scene scene(with_gravity(rate));
      scene.add_static_box({400, 0.5f, 400}, y_axis * -0.5f).value();
      const BodyId body =
          scene.add({.shape = wheel,
                     .position = y_axis * wheel.radius,
                     .rotation = line * as_wheel(),
                     .linear_velocity = rotate(line, x_axis * 20),
                     .angular_velocity = rotate(line, z_axis * (-20 / wheel.radius))});
      for (int tick = 0; tick < scene.ticks_in(10); ++tick) {
        scene.step();
        ASSERT_NEAR(scene.height(body), wheel.radius, 0.001f) << tick;
      }
      EXPECT_TRUE(is_near(unrotate(line, scene.state(body).linear_velocity), x_axis * 20, 0.1f));
      EXPECT_NEAR(unrotate(line, Vec3(scene.state(body).position)).z, 0, 0.2f);
    }
  }
}

TEST(Cylinders, OneOnItsSideStaysWhereItIsLaidHoweverItIsTurned) {
  for (const float turn : {0.0f, 0.1f, 0.39f, 1.0f}) {
    Scene scene({.gravity = y_axis * -g, .sleep = false});
    scene.add_floor();
    const BodyId log = scene.add({.shape = Cylinder{0.6f, 0.25f},
                                  .position = y_axis * 0.25f,
                                  .rotation = as_wheel() * rotation_about(y_axis, turn)});
    scene.run_seconds(10);
    EXPECT_TRUE(is_near(scene.state(log).position, y_axis * 0.25f, 0.002f)) << turn;
  }
}

TEST(Cylinders, OneOnItsCapStandsOnAGentleSlopeAndTipsOnceItsCentreIsPastTheRim) {
  const std::array headings{0.0f, 0.4f, pi / 4, 2.0f};
  for (const auto& [heading, share] : combinations(headings, std::array{0.85f, 1.1f})) {
    const Cylinder post{0.6f, 0.2f};
    const float angle = std::atan(share * post.radius / post.half_height);
    const Quat slope = rotation_about(z_axis, angle);
    Scene scene;
    scene.add_floor({.rotation = slope, .friction = 1});
    const BodyId body = scene.add({.shape = post,
                                   .position = rotate(slope, y_axis * post.half_height),
                                   .rotation = slope * rotation_about(y_axis, heading),
                                   .friction = 1});
    scene.run_seconds(3);
    const float height = unrotate(slope, Vec3(scene.state(body).position)).y;
    EXPECT_EQ(height > 0.59f, share < 1) << label(heading, share, height);
  }
}

TEST(Cylinders, AToppledCoinComesToRestFlat) {
  const std::array coins{Cylinder{0.002f, 0.02f}, Cylinder{0.01f, 0.15f}, Cylinder{0.05f, 0.5f}};
  Random random(5);
  for (const auto& [coin, rate] : combinations(coins, tick_rates)) {
    for (int round = 0; round < 12; ++round) {
      const float lean = random.between(0.2f, 1.3f);
      SCOPED_TRACE(label(coin.radius, rate, lean));
      Scene scene(with_gravity(rate));
      scene.add_floor();
      const BodyId body = scene.add({.shape = coin,
                                     .position = y_axis * (1.1f * coin.radius),
                                     .rotation = rotation_about(x_axis, lean),
                                     .angular_velocity = random.vector(-2, 2)});
      scene.run_seconds(15);
      EXPECT_EQ(scene.counts().awake_bodies, 0U);
      EXPECT_NEAR(scene.height(body), coin.half_height, 0.001f);
      EXPECT_LT(tilt_of(scene.state(body)), 0.02f);
    }
  }
}

TEST(Cylinders, AHeapOfBarrelsFallsAsleep) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Random random(seed);
    Scene scene(with_gravity(tick_rates[seed % 2]));
    scene.add_floor();
    for (const auto& [axis, side] :
         combinations(std::array{x_axis, z_axis}, std::array{-1.f, 1.f})) {
      scene.add_static_box(splat(10.0f), axis * (11.3f * side)).value();
    }
    for (int index = 0; index < 20; ++index) {
      const Vec3 place{(index & 1) != 0 ? 0.6f : -0.6f,
                       0.7f + 1.2f * static_cast<float>(index >> 2),
                       (index & 2) != 0 ? 0.6f : -0.6f};
      scene.add({.shape = Cylinder{0.45f, 0.3f}, .position = place, .rotation = random.rotation()});
    }
    scene.run_seconds(30);
    EXPECT_EQ(scene.counts().awake_bodies, 0U) << seed;
  }
}

TEST(Cylinders, ThreeLogsBetweenKerbsRestAsATriangle) {
  for (const int rate : tick_rates) {
    Scene scene(with_gravity(rate));
    scene.add_floor();
    const auto add_log = [&](const Vec3& place) {
      return scene.add({.shape = Cylinder{1, 0.25f}, .position = place, .rotation = as_wheel()});
    };
    for (const float side : {-1.0f, 1.0f}) {
      scene.add_static_box({0.1f, 0.3f, 2}, x_axis * (0.6f * side)).value();
      add_log({0.25f * side, 0.25f, 0});
    }
    const Vec3 top{0, 0.25f * (1 + std::sqrt(3.0f)), 0.3f};
    const BodyId log = add_log(top + y_axis * 0.05f);
    scene.run_seconds(3);
    EXPECT_TRUE(is_near(scene.state(log).position, top, 0.005f)) << rate;
    EXPECT_EQ(scene.counts().awake_bodies, 0U) << rate;
  }
}

TEST(Cylinders, APlankOnRollersGoesTwiceAsFarAsTheyDo) {
  Scene scene;
  scene.add_floor();
  BodyId roller = BodyId::None;
  for (const float x : {-0.5f, 1.5f}) {
    roller = scene.add({.shape = Cylinder{0.5f, 0.2f},
                        .position = {x, 0.2f, 0},
                        .rotation = as_wheel(),
                        .linear_velocity = x_axis * 0.5f,
                        .angular_velocity = z_axis * -2.5f});
  }
  const BodyId plank = scene.add(
      {.shape = Box{{2, 0.05f, 0.4f}}, .position = y_axis * 0.45f, .linear_velocity = x_axis});
  scene.run_seconds(2);
  EXPECT_TRUE(is_near(scene.state(plank).position, {2, 0.45f, 0}, 0.02f));
  EXPECT_TRUE(is_near(scene.state(roller).position, {2.5f, 0.2f, 0}, 0.02f));
}

TEST(Cylinders, SmallThingsRestAnywhereOnAWideCap) {
  for (const Form& form : every_form(0.1f)) {
    Scene scene;
    scene.add({.type = BodyType::Static, .shape = Cylinder{1, 20}, .position = -y_axis});
    std::vector<std::pair<BodyId, Vec3>> placed;
    for (int i = 0; i < 11; ++i) {
      const Vec3 place = rotate(rotation_about(y_axis, 0.57f * i), {19.8f, 0.1f, 0});
      placed.emplace_back(scene.add({.shape = form.shape, .position = place}), place);
    }
    scene.run_seconds(1);
    for (const auto& [body, place] : placed) {
      EXPECT_TRUE(is_near(scene.state(body).position, place, 0.002f)) << form.name;
    }
    EXPECT_EQ(scene.counts().awake_bodies, 0U) << form.name;
  }
}

TEST(CurvedShapes, ColumnsStandAndSleepEvenIfStackedCarelessly) {
  const std::array forms{Form{"drum", Cylinder{0.25f, 0.3f}}, Form{"disc", Cylinder{0.25f, 1}},
                         Form{"round box", RoundBox{{0.3f, 0.25f, 0.3f}, 0.05f}},
                         Form{"cushion", RoundBox{{0.7f, 0.25f, 0.6f}, 0.25f}}};
  Random random(9);
  for (const auto& [form, rate] : combinations(forms, tick_rates)) {
    for (const float care : {0.0f, 0.002f, 0.03f}) {
      SCOPED_TRACE(label(form.name, rate, care));
      Scene scene(with_gravity(rate));
      scene.add_floor();
      BodyId top = BodyId::None;
      Vec3 place;
      for (int level = 0; level < 10; ++level) {
        place = scaled(random.vector(-care, care), {1, 0, 1}) + y_axis * (0.25f + 0.5f * level);
        const Quat turn = rotation_about(y_axis, random.between(0, 100 * care));
        top = scene.add({.shape = form.shape, .position = place, .rotation = turn});
      }
      scene.run_seconds(10);
      EXPECT_NEAR(scene.height(top), place.y, 0.04f);
      EXPECT_TRUE(is_near(scene.state(top).position, place, 0.06f));
      EXPECT_EQ(scene.counts().awake_bodies, 0U);
    }
  }
}

TEST(CurvedShapes, AnOverhangStandsOnlyWhileItsCentreOfMassIsSupported) {
  const std::array forms{Form{"disc", Cylinder{0.1f, 0.6f}},
                         Form{"round box", RoundBox{{0.6f, 0.1f, 0.6f}, 0.05f}}};
  const std::array tables{Form{"box", Box{splat(2.0f)}}, Form{"cylinder", Cylinder{2, 2}}};
  for (const auto& [form, table] : combinations(forms, tables)) {
    for (const float x : {-0.15f, 0.05f}) {
      Scene scene;
      scene.add({.type = BodyType::Static, .shape = table.shape, .position = {-2, -2, 0}});
      const BodyId body = scene.add({.shape = form.shape,
                                     .position = {x, 0.1f, 0},
                                     .rotation = rotation_about(y_axis, 0.3f)});
      scene.run_seconds(3);
      EXPECT_EQ(scene.height(body) > 0.09f, x < 0) << label(form.name, table.name, x);
    }
  }
}

}  // namespace
}  // namespace plumb::testing::curved_test
