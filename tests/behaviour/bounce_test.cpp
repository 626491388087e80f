#include <algorithm>

#include "behaviour/momentum.hpp"
#include "behaviour/scene.hpp"
#include "support/random.hpp"

namespace plumb::testing::bounce_test {
namespace {

constexpr float substep = 1.0f / WorldSettings{}.substep_rate;
constexpr std::array<bool, 2> off_and_on{false, true};

/// The heights of the first bounces of a body that reaches `size` below its centre.
std::vector<float> apexes(BodyDesc desc, float size, float drop, int tick_rate, std::size_t count) {
  Scene scene(with_gravity(tick_rate));
  scene.add_floor({.restitution = desc.restitution});
  desc.position = y_axis * (drop + size);
  const BodyId body = scene.add(desc);
  std::vector<float> heights;
  bool rising = false;
  for (int tick = 0; tick < scene.ticks_in(20) && heights.size() < count; ++tick) {
    scene.step();
    // A velocity is that of the last substep's middle.
    const float speed =
        scene.state(body).linear_velocity.y - g / (2 * WorldSettings{}.substep_rate);
    if (rising && speed <= 0)
      heights.push_back(scene.height(body) - size + speed * speed / (2 * g));
    rising = speed > 0;
  }
  return heights;
}

void expect_bounces(const Form& form, float size, int tick_rate) {
  for (const auto& [e, ccd] : combinations(std::array{0.4f, 0.7f, 0.9f, 1.0f}, off_and_on)) {
    for (int centimetres = 0; centimetres < 16; ++centimetres) {
      SCOPED_TRACE(label(form.name, size, tick_rate, "e", e, "ccd", ccd, centimetres));
      float last = 4 + 0.01f * static_cast<float>(centimetres);
      const std::vector<float> heights =
          apexes({.shape = form.shape, .restitution = e, .ccd = ccd}, size, last, tick_rate, 2);
      ASSERT_EQ(heights.size(), 2U);
      // It may bounce from as high as it falls in a substep and a quarter, and loses none of that.
      const float early = 1.25f * sqrt(2 * g * last) * substep;
      ASSERT_NEAR(heights[0], e * e * last, (1 - e * e) * early + 0.002f * last);
      for (const float height : heights) ASSERT_LE(height, std::exchange(last, height));
    }
  }
}

TEST(Bounce, ABallRisesToRestitutionSquaredTimesItsDrop) {
  for (const auto& [radius, rate] : combinations(std::array{0.1f, 0.5f}, tick_rates)) {
    expect_bounces({"ball", Sphere{radius}}, radius, rate);
  }
}

TEST(Bounce, EveryShapeThatLandsSquarelyBouncesAsABallDoes) {
  for (const Form& form : every_form(0.25f)) expect_bounces(form, 0.25f, 60);
}

TEST(Bounce, APerfectBallKeepsItsHeightAndNeverClimbs) {
  for (const auto& [drop, rate] : combinations(std::array{0.3f, 1.0f, 4.0f}, tick_rates)) {
    const std::vector<float> heights =
        apexes({.shape = Sphere{0.1f}, .restitution = 1}, 0.1f, drop, rate, 10);
    ASSERT_EQ(heights.size(), 10U) << label(drop, rate);
    EXPECT_LE(heights[0], drop) << label(drop, rate);
    EXPECT_GT(heights.back(), 0.99f * drop) << label(drop, rate);
    EXPECT_TRUE(std::ranges::is_sorted(heights, std::greater{})) << label(drop, rate);
  }
}

TEST(Bounce, ABouncyBallComesToRest) {
  for (const int rate : tick_rates) {
    Scene scene(with_gravity(rate));
    scene.add_floor({.restitution = 0.8f});
    const BodyId ball = scene.add({.shape = Sphere{0.1f}, .position = y_axis, .restitution = 0.8f});
    scene.run_seconds(6);
    EXPECT_TRUE(scene.state(ball).sleeping) << rate;
    EXPECT_NEAR(scene.height(ball), 0.1f, 0.005f) << rate;
  }
}

TEST(Collision, AHeadOnHitSharesOutSpeedAsMassAndRestitutionSay) {
  for (const auto& [e, mass] : combinations(std::array{0.0f, 0.5f, 1.0f}, std::array{1.f, 9.f})) {
    for (const Form& form : convex_forms(0.5f)) {
      SCOPED_TRACE(label(form.name, e, mass));
      Scene scene(weightless());
      const BodyId target = scene.add({.shape = form.shape, .mass = mass, .restitution = e});
      const BodyId shot = scene.add({.shape = form.shape,
                                     .position = y_axis * -2,
                                     .linear_velocity = y_axis * 5,
                                     .mass = 1,
                                     .restitution = e});
      scene.run_seconds(0.5f);
      const float passed_on = 5 * (1 + e) / (1 + mass);
      EXPECT_TRUE(is_near(scene.state(target).linear_velocity, y_axis * passed_on, 0.05f));
      EXPECT_TRUE(
          is_near(scene.state(shot).linear_velocity, y_axis * (5 - mass * passed_on), 0.05f));
    }
  }
}

void expect_momentum_kept(const Form& first, const Form& second, float restitution, int round) {
  SCOPED_TRACE(label(first.name, second.name, "e", restitution, round));
  Random random(round);
  const Quat frame = random.rotation();
  Scene scene(weightless(tick_rates[round % tick_rates.size()]));
  const auto add = [&](const Form& form, const Vec3& place, float speed, float mass) {
    const Vec3 inertia = box_inertia({0.3f, 0.35f, 0.4f}, mass);
    return Spinner{scene.add({.shape = form.shape,
                              .position = rotate(frame, place),
                              .rotation = random.rotation(),
                              .linear_velocity = rotate(frame, x_axis * speed),
                              .mass = mass,
                              .restitution = restitution,
                              .inertia = inertia}),
                   inertia};
  };
  const std::array bodies{add(first, {-1.5f, 0.4f, 0}, 5, 3), add(second, {}, -1, 1)};
  const Momentum before = momentum_of(scene, bodies);
  scene.run_seconds(0.5f);
  const Momentum after = momentum_of(scene, bodies);

  ASSERT_GT(scene.count(EventType::ContactStart), 0);
  EXPECT_TRUE(is_near(after.linear, before.linear, 1e-4f * length(before.linear)));
  // The two points that the impulse acts at are apart by at most what a substep closes.
  const float impulse = length(scene.state(bodies[1].id).linear_velocity + rotate(frame, x_axis));
  EXPECT_TRUE(is_near(after.angular, before.angular, impulse * 1.25f * 6 * substep));
  EXPECT_LE(after.energy, before.energy * 1.0001f);
}

TEST(Collision, AnOffCentreHitKeepsMomentumAndGainsNoEnergy) {
  int round = 0;
  for (const auto& [first, second] : combinations(every_form(0.5f), every_form(0.35f))) {
    for (const auto& [e, repeat] : combinations(std::array{0.0f, 0.5f, 1.0f}, tick_rates)) {
      expect_momentum_kept(first, second, e, ++round);
    }
  }
}

TEST(FastBodies, TwoThatMeetHeadOnLeaveOnTheirOwnSides) {
  for (const auto& [form, rate] : combinations(every_form(0.1f), tick_rates)) {
    for (int start = 0; start < 16; ++start) {
      SCOPED_TRACE(label(form.name, rate, start));
      Random random(start);
      const Quat frame = start == 0 ? Quat{} : random.rotation();
      const Vec3 along = rotate(frame, y_axis);
      Scene scene(weightless(rate));
      const auto add = [&](float side) {
        return scene.add({.shape = form.shape,
                          .position = along * (side * random.between(3, 7)),
                          .rotation = frame,
                          .linear_velocity = along * (-120 * side),
                          .restitution = 1,
                          .ccd = true});
      };
      const std::array ids{add(1), add(-1)};
      scene.run_seconds(0.2f);
      ASSERT_TRUE(is_near(scene.state(ids[0]).linear_velocity, along * 120, 1.2f));
      ASSERT_TRUE(is_near(scene.state(ids[1]).linear_velocity, along * -120, 1.2f));
      ASSERT_GT(dot(scene.state(ids[0]).position - scene.state(ids[1]).position, along), 0);
    }
  }
}

void expect_to_pass_untouched(const Form& form, float speed, bool ccd, float restitution) {
  for (int start = 0; start < 16; ++start) {
    SCOPED_TRACE(label(form.name, speed, "ccd", ccd, "e", restitution, start));
    // Straight over the top face, and then slantwise over one edge.
    for (const Quat& turn : {Quat{}, rotation_about(z_axis, pi / 4)}) {
      Scene scene(weightless());
      const float top = turn == Quat{} ? 0.5f : sqrt(0.5f);
      scene.add_static_box(splat(0.5f), y_axis * -top, {.rotation = turn}).value();
      const float lead = 1 + speed * scene.dt() * static_cast<float>(start) / 16;
      const BodyId body = scene.add({.shape = form.shape,
                                     .position = {-lead, 0.13f, 0},
                                     .linear_velocity = x_axis * speed,
                                     .restitution = restitution,
                                     .ccd = ccd});
      scene.run_ticks(2 + scene.ticks_in(2 / speed));
      ASSERT_EQ(scene.state(body).linear_velocity, x_axis * speed);
      ASSERT_TRUE(scene.events().empty());
    }
  }
}

TEST(FastBodies, ANearMissChangesNothing) {
  for (const auto& [form, speed] : combinations(every_form(0.1f), std::array{3.f, 30.f, 100.f})) {
    for (const auto& [ccd, restitution] : combinations(off_and_on, std::array{0.0f, 0.8f})) {
      expect_to_pass_untouched(form, speed, ccd, restitution);
    }
  }
}

}  // namespace
}  // namespace plumb::testing::bounce_test
