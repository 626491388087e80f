#include "behaviour/scene.hpp"
#include "state/tuning.hpp"
#include "support/random.hpp"

namespace plumb::testing::stacking_test {
namespace {

using tuning::slop;

/// Returns the top one.
BodyId add_column(Scene& scene, const Shape& cube, float side, int count, const Quat& turn = {}) {
  BodyId top = BodyId::None;
  for (int level = 0; level < count; ++level) {
    const float y = (static_cast<float>(level) + 0.5f) * side;
    top = scene.add({.shape = cube, .position = y_axis * y, .rotation = turn});
  }
  return top;
}

struct Column {
  int count = 0;
  float side = 0;
  float gravity = 0;
  int tick_rate = 0;
};

void expect_to_stand_and_sleep(const Column& column) {
  const std::array turns{Quat{}, rotation_about(y_axis, 30 * degree)};
  const float half = column.side / 2;
  std::vector<Form> forms = box_forms(splat(half));
  forms.push_back({"round box", RoundBox{splat(half), half / 20}});
  for (const auto& [form, turn] : combinations(forms, turns)) {
    SCOPED_TRACE(label(column.count, form.name, column.side, column.tick_rate, turn.y));
    Scene scene({.tick_rate = column.tick_rate, .gravity = y_axis * -column.gravity});
    scene.add_floor();
    const BodyId top = add_column(scene, form.shape, column.side, column.count, turn);
    const float start = scene.height(top);
    scene.run_seconds(10);
    const Vec3 end = scene.state(top).position;
    // The lowest contact may yield by the slop, and the load falls evenly to the top.
    EXPECT_NEAR(end.y, start, slop * static_cast<float>(column.count + 1) / 2);
    // Nothing pushes sideways. This is a lean of a fifth of a degree.
    EXPECT_TRUE(is_near(end, y_axis * end.y, 0.2f * degree * start));
    EXPECT_EQ(scene.counts().awake_bodies, 0U);
  }
}

TEST(Stacking, TenCubesStandAndSleep) {
  for (const int rate : tick_rates) expect_to_stand_and_sleep({10, 0.5f, g, rate});
  expect_to_stand_and_sleep({10, 2, g, 60});
}

TEST(Stacking, FifteenCubesStandAndSleep) {
  for (const int rate : tick_rates) expect_to_stand_and_sleep({15, 0.5f, g, rate});
}

TEST(Stacking, SixCubesStandUnderDoubleGravityAtThirtyHertz) {
  expect_to_stand_and_sleep({6, 0.5f, 2 * g, 30});
}

/// The heights of a 1 kg cube of 0.5 m and of the one on top of it: the least, and the last.
struct Squeeze {
  std::array<float, 2> least{1, 1};
  std::array<float, 2> last{};
};

Squeeze squeezed_by(float mass, const Shape& cube, int tick_rate) {
  Scene scene(with_gravity(tick_rate));
  scene.add_floor();
  const std::array cubes{scene.add({.shape = cube, .position = y_axis * 0.25f, .mass = 1}),
                         scene.add({.shape = cube, .position = y_axis * 0.75f, .mass = mass})};
  Squeeze squeeze;
  for (int tick = 0; tick < scene.ticks_in(10); ++tick) {
    scene.step();
    for (std::size_t i = 0; i < cubes.size(); ++i) {
      squeeze.last[i] = scene.height(cubes[i]);
      squeeze.least[i] = min(squeeze.least[i], squeeze.last[i]);
    }
  }
  return squeeze;
}

TEST(Stacking, ALightCubeCarriesAThousandTimesItsMass) {
  for (const auto& [form, rate] : combinations(box_forms(splat(0.25f)), tick_rates)) {
    for (const float mass : {20.0f, 200.0f, 1000.0f}) {
      const Squeeze squeeze = squeezed_by(mass, form.shape, rate);
      EXPECT_GT(squeeze.least[0], 0.25f - slop) << label(form.name, rate, mass);
      EXPECT_GT(squeeze.least[1], 0.75f - 2 * slop) << label(form.name, rate, mass);
      EXPECT_NEAR(squeeze.last[1], 0.75f, slop) << label(form.name, rate, mass);
    }
  }
}

/// Flush cubes of 1 kg on the floor, which make one island with a cube at the origin.
void add_paving(Scene& scene, int side) {
  for (int index = 0; index < side * side; ++index) {
    const int row = index / side;
    const Vec3 place{static_cast<float>(index % side + 1), 0.5f, static_cast<float>(row)};
    scene.add({.shape = Box{splat(0.25f)}, .position = place * 0.5f, .mass = 1});
  }
}

TEST(Stacking, ALightCubeCarriesATonneInAnIslandOfAnySize) {
  for (const auto& [side, rate] : combinations(std::array{0, 8, 16}, std::array{30, 60})) {
    for (const auto& [mass, drop] : combinations(std::array{100.f, 1000.f}, std::array{0.f, 1.f})) {
      SCOPED_TRACE(label(side, rate, mass, drop));
      Scene scene(with_gravity(rate));
      scene.add_floor();
      add_paving(scene, side);
      scene.add({.shape = Box{splat(0.25f)}, .position = y_axis * 0.25f, .mass = 1});
      const BodyId load = scene.add(
          {.shape = Box{splat(0.25f)}, .position = {-0.02f, 0.75f + drop, 0}, .mass = mass});
      scene.run_seconds(0.6f + drop);
      EXPECT_NEAR(scene.height(load), 0.75f, 2 * slop);
    }
  }
}

TEST(Stacking, AColumnKeepsItsHeightAtAnySize) {
  for (const auto& [side, count] :
       combinations(std::array{0.02f, 0.2f, 2.0f}, std::array{12, 35})) {
    for (const int rate : {30, 60}) {
      Scene scene({.tick_rate = rate, .gravity = y_axis * -g, .sleep = false});
      scene.add_floor();
      const BodyId top = add_column(scene, Box{splat(side / 2)}, side, count);
      const Vec3 start = scene.state(top).position;
      scene.run_seconds(5);
      EXPECT_TRUE(is_near(scene.state(top).position, start, 0.02f * start.y))
          << label(side, count, rate);
    }
  }
}

TEST(Stacking, ThinDiscsStackAndSleep) {
  for (const auto& [thickness, rate] : combinations(std::array{0.002f, 0.01f}, tick_rates)) {
    Scene scene(with_gravity(rate));
    scene.add_floor();
    const BodyId top = add_column(scene, Cylinder{thickness / 2, 6 * thickness}, thickness, 16);
    const float start = scene.height(top);
    scene.run_seconds(3);
    EXPECT_NEAR(scene.height(top), start, 0.03f * start) << label(thickness, rate);
    EXPECT_TRUE(scene.state(top).sleeping) << label(thickness, rate);
  }
}

TEST(Stacking, ACrateComesToRestOnALargeBall) {
  for (const auto& [radius, rate] : combinations(std::array{5.0f, 40.0f, 1000.0f}, tick_rates)) {
    for (const Form& form : box_forms(splat(0.5f))) {
      Scene scene(with_gravity(rate));
      scene.add({.type = BodyType::Static, .shape = Sphere{radius}, .position = y_axis * -radius});
      const BodyId crate = scene.add({.shape = form.shape,
                                      .position = y_axis * 0.6f,
                                      .rotation = rotation_about({3, 0, 4}, 0.08f)});
      scene.run_seconds(6);
      EXPECT_TRUE(scene.state(crate).sleeping) << label(radius, rate, form.name);
      EXPECT_NEAR(scene.height(crate), 0.5f, 2 * slop) << label(radius, rate, form.name);
    }
  }
}

constexpr WorldSettings stiff_and_awake{.gravity = {0, -g, 0}, .sleep = false, .substep_rate = 480};

TEST(Stacking, AtTwiceTheSubstepRateFifteenCubesStandAwake) {
  for (const Form& form : box_forms(splat(0.25f))) {
    Scene scene(stiff_and_awake);
    scene.add_floor();
    const BodyId top = add_column(scene, form.shape, 0.5f, 15);
    scene.run_ticks(3000);
    EXPECT_TRUE(is_near(scene.state(top).position, y_axis * 7.25f, 0.04f)) << form.name;
  }
}

TEST(Stacking, AtTwiceTheSubstepRateAPyramidStandsAwake) {
  constexpr int rows = 40;
  Scene scene(stiff_and_awake);
  scene.add_floor();
  BodyId top = BodyId::None;
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i < rows - row; ++i) {
      const Vec3 place{static_cast<float>(2 * i + row - rows), static_cast<float>(2 * row + 1), 0};
      top = scene.add({.shape = Box{splat(0.5f)}, .position = place * 0.5f});
    }
  }
  const Vec3 start = scene.state(top).position;
  scene.run_ticks(3000);
  EXPECT_TRUE(is_near(scene.state(top).position, start, 0.04f));
}

TEST(Stacking, AnOverhangStandsOnlyWhileItsCentreOfMassIsSupported) {
  for (const auto& [form, x] : combinations(box_forms({1, 0.1f, 0.3f}), std::array{-0.1f, 0.1f})) {
    Scene scene;
    scene.add_static_box(splat(2.0f), {-2, -2, 0}).value();
    const BodyId plank = scene.add({.shape = form.shape, .position = {x, 0.1f, 0}});
    scene.run_seconds(3);
    EXPECT_EQ(scene.height(plank) > 0.09f, x < 0) << label(form.name, x);
  }
}

TEST(Stacking, SlabsThatGrowToAThousandTimesTheLowestStandAndTakeABlow) {
  for (const auto& [count, rate] : combinations(std::array{3, 4, 5, 7}, std::array{30, 60})) {
    for (const float drop : {0.0f, 0.3f}) {
      SCOPED_TRACE(label(count, rate, drop));
      Scene scene(with_gravity(rate));
      scene.add_floor();
      BodyId top = BodyId::None;
      float rest = 0;
      for (int index = 0; index < count; ++index) {
        const float share = static_cast<float>(index) / static_cast<float>(count - 1);
        const float half = 0.15f + 0.4f * share;
        rest = 0.1f + 0.2f * static_cast<float>(index);
        top = scene.add({.shape = Box{{half, 0.1f, half}},
                         .position = y_axis * (rest + (index == count - 1 ? drop : 0)),
                         .mass = std::pow(1000.0f, share)});
      }
      scene.run_seconds(2);
      // Each contact may yield by the slop.
      const float yield = slop * static_cast<float>(count);
      EXPECT_TRUE(is_near(scene.state(top).position, y_axis * rest, yield));
    }
  }
}

TEST(Stacking, ADeckOfCardsKeepsItsHeight) {
  constexpr float thickness = 0.0003f;
  for (const auto& [count, rate] : {std::pair{20, 30}, {20, 60}, {52, 60}}) {
    Scene scene(with_gravity(rate));
    scene.add_floor();
    const BodyId top = add_column(scene, Box{{0.032f, thickness / 2, 0.044f}}, thickness, count);
    const float start = scene.height(top);
    scene.run_seconds(0.3f);
    EXPECT_NEAR(scene.height(top), start, 0.1f * start) << label(count, rate);
  }
}

TEST(Stacking, BeadsInACupDoNotSinkIntoEachOther) {
  for (const auto& [radius, rate] : {std::pair{0.001f, 60}, {0.002f, 60}, {0.004f, 30}}) {
    Scene scene(with_gravity(rate));
    scene.add_floor();
    for (const Vec3& side : {x_axis, -x_axis, z_axis, -z_axis})
      scene.add_static_box(splat(0.1f), side * (0.1f + 4.4f * radius) + y_axis * 0.1f).value();
    Random random(2);
    std::vector<BodyId> beads;
    for (int index = 0; index < 96; ++index) {
      const auto row = [](int number) { return 2.1f * static_cast<float>(number); };
      const Vec3 place{row(index % 4) - 3.15f, row(index / 16) + 1.1f, row(index / 4 % 4) - 3.15f};
      beads.push_back(scene.add(
          {.shape = Sphere{radius}, .position = (place + random.vector(-0.04f, 0.04f)) * radius}));
    }
    scene.run_seconds(0.5f);
    float closest = FLT_MAX;
    for (const auto& [a, b] : combinations(beads, beads)) {
      if (a < b) closest = min(length(scene.state(a).position - scene.state(b).position), closest);
    }
    EXPECT_GT(closest, (2 - tuning::slop_share_of_size) * radius) << label(radius, rate);
  }
}

}  // namespace
}  // namespace plumb::testing::stacking_test
