// Joins between dynamic pieces. Those of the level are in gameplay/seams_test.cpp.

#include "behaviour/scene.hpp"
#include "support/clouds.hpp"

namespace plumb::testing::moving_seams_test {
namespace {

constexpr std::array rates{30, 60};

enum class Raft { Loose, Hulls, Welded, Hinged, Compound, HalfStatic };
constexpr std::array rafts{Raft::Loose,  Raft::Hulls,    Raft::Welded,
                           Raft::Hinged, Raft::Compound, Raft::HalfStatic};

/// Twelve planks along x, with their tops at y = 0, on rough ground.
void add_raft(Scene& scene, Raft raft, float scale) {
  const Vec3 half = Vec3{0.25f, 0.1f, 1} * scale;
  scene.add_static_box(splat(20 * scale), y_axis * (-20.2f * scale), {.friction = 1}).value();
  Compound compound;
  BodyId last = BodyId::None;
  for (int index = 0; index < 12; ++index) {
    const Vec3 place{2 * half.x * static_cast<float>(index), -half.y, 0};
    compound.parts.push_back({.shape = Box{half}, .position = place});
    if (raft == Raft::Compound) continue;
    const bool fixed = raft == Raft::HalfStatic && index % 2 == 1;
    const BodyId plank =
        scene.add({.type = fixed ? BodyType::Static : BodyType::Dynamic,
                   .shape = raft == Raft::Hulls ? Shape(ConvexHull{box_cloud(half)}) : Box{half},
                   .position = place});
    if (index > 0 && (raft == Raft::Welded || raft == Raft::Hinged)) {
      JointDesc joint{.kind = JointKind::Fixed, .a = last, .b = plank};
      joint.at = place - x_axis * half.x;
      if (raft == Raft::Hinged) {
        joint.kind = JointKind::Hinge;
        joint.axis = z_axis;
      }
      scene.add_joint(joint).value();
    }
    last = plank;
  }
  if (raft == Raft::Compound) scene.add({.shape = compound});
}

/// The most that its velocity strays from the one that it is given.
float jolt_on_the_way(Scene& scene, BodyId rider, const Vec3& velocity, float distance) {
  scene.set_linear_velocity(rider, velocity).value();
  float jolt = 0;
  for (int tick = 0; tick < scene.ticks_in(distance / length(velocity)); ++tick) {
    scene.step();
    jolt = max(length(scene.state(rider).linear_velocity - velocity), jolt);
  }
  return jolt;
}

BodyDesc slippery(const Shape& shape, const Vec3& position) {
  return {.shape = shape, .position = position, .friction = 0, .friction_rule = CombineRule::Min};
}

TEST(MovingSeams, BodiesSlideOverARaftAsOverOneSlab) {
  for (const auto& [raft, rate] : combinations(rafts, rates)) {
    for (const auto& [form, speed] : combinations(convex_forms(0.2f), std::array{1.5f, 9.0f})) {
      SCOPED_TRACE(label(static_cast<int>(raft), rate, form.name, speed));
      Scene scene(with_gravity(rate));
      BodyDesc desc = slippery(form.shape, y_axis * 0.2f);
      desc.lock_rotations = std::string_view(form.name) == "capsule";
      // The rider is on either side of its pairs.
      if (rate == 30) add_raft(scene, raft, 1);
      const BodyId rider = scene.add(desc);
      if (rate != 30) add_raft(scene, raft, 1);
      scene.run_seconds(0.3f);
      // Each plank sags by under a millimetre, and must do so within a tick.
      EXPECT_LT(jolt_on_the_way(scene, rider, x_axis * speed, min(speed, 4.0f)), 0.06f);
    }
  }
}

TEST(MovingSeams, ABallRollsOverARaftOfAnySize) {
  for (const auto& [raft, scale] : combinations(rafts, std::array{0.1f, 1.0f, 10.0f})) {
    SCOPED_TRACE(label(static_cast<int>(raft), scale));
    Scene scene;
    add_raft(scene, raft, scale);
    const float radius = 0.2f * scale;
    const float speed = 3 * sqrt(scale);
    const BodyId ball = scene.add({.shape = Sphere{radius}, .position = y_axis * radius});
    scene.run_seconds(0.3f);
    scene.set_angular_velocity(ball, z_axis * (-speed / radius)).value();
    EXPECT_LT(jolt_on_the_way(scene, ball, x_axis * speed, 4 * scale), 0.03f * speed);
  }
}

TEST(MovingSeams, ACompoundSlidesOverAnEdgeAsOneSlabDoes) {
  for (const auto& [rate, speed] : combinations(rates, std::array{0.5f, 3.0f})) {
    Scene scene(with_gravity(rate));
    for (const float x : {0.0f, 1.5f}) {
      scene.add_static_box({0.5f, 0.5f, 1}, {x, -0.5f, 0}).value();
    }
    Compound bar;
    for (int part = -5; part <= 5; ++part) {
      bar.parts.push_back(
          {.shape = Box{splat(0.2f)}, .position = x_axis * (0.4f * static_cast<float>(part))});
    }
    const BodyId body = scene.add(slippery(bar, y_axis * 0.2f));
    scene.run_seconds(0.3f);
    EXPECT_LT(jolt_on_the_way(scene, body, x_axis * speed, 1.5f), 0.06f) << label(rate, speed);
  }
}

TEST(MovingSeams, APlankThatStandsProudStillStopsACrate) {
  for (const auto& [rate, lip] : combinations(rates, std::array{0.012f, 0.1f})) {
    Scene scene(with_gravity(rate));
    scene.add_floor({.friction = 1});
    scene.add({.shape = Box{{1, 0.5f, 1}}, .position = {0, 0.5f, 0}});
    scene.add({.shape = Box{{1, 0.5f + lip / 2, 1}}, .position = {2, 0.5f + lip / 2, 0}});
    BodyDesc desc = slippery(Box{splat(0.2f)}, {0, 1.2f, 0});
    desc.linear_velocity = x_axis;
    desc.lock_rotations = true;
    const BodyId crate = scene.add(desc);
    scene.run_seconds(1.5f);
    EXPECT_NEAR(scene.state(crate).position.x, 0.8f, 0.01f) << label(rate, lip);
  }
}

}  // namespace
}  // namespace plumb::testing::moving_seams_test
