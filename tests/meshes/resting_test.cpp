// Bodies come to rest on every kind of ground, on its surface, and sleep.

#include <algorithm>
#include <cmath>

#include "meshes/bodies.hpp"
#include "state/tuning.hpp"
#include "support/random.hpp"

namespace plumb::testing::resting_test {
namespace {

constexpr float size = 0.25f;

/// What can roll is damped, since it would go to and fro for ever. The rest must stop by friction.
BodyId drop(Scene& scene, const Shape& shape, const Pose& pose) {
  const bool rolls = std::holds_alternative<Sphere>(shape) ||
                     std::holds_alternative<Capsule>(shape) ||
                     std::holds_alternative<Cylinder>(shape);
  const float damping = rolls ? 1 : 0;
  return scene.add({.shape = shape,
                    .position = pose.position,
                    .rotation = pose.rotation,
                    .linear_damping = 0.5f * damping,
                    .angular_damping = 2 * damping,
                    .rolling_resistance = 0.1f * damping});
}

std::vector<Form> solid_forms(float reach) {
  std::vector<Form> forms = convex_forms(reach);
  forms.push_back(box_forms(splat(reach)).back());
  return forms;
}

/// A body is on the surface if it would touch it a little larger, and not a little smaller.
void expect_settles_on(const Shape& ground, float height, std::uint64_t seed) {
  Random random(seed);
  const std::vector<Form> forms = solid_forms(size);
  const std::vector<Form> larger = solid_forms(size + 0.003f);
  const std::vector<Form> smaller = solid_forms(size - 0.005f);
  Scene scene;
  add_ground(scene, ground);
  for (std::size_t round = 0; round < 3 * forms.size(); ++round) {
    const std::size_t kind = round % forms.size();
    SCOPED_TRACE(label(forms[kind].name, round));
    const Vec3 start = random.vector(-0.5f, 0.5f) + y_axis * (height + 1);
    const BodyId body = drop(scene, forms[kind].shape, {start, random.rotation()});
    for (int tick = 0; tick < 1200 && !scene.state(body).sleeping; ++tick) scene.run_ticks(1);
    const BodyState end = scene.state(body);
    ASSERT_TRUE(scene.remove_body(body));
    EXPECT_TRUE(end.sleeping);
    const auto touches = [&](const Form& form) {
      return !scene.overlap(form.shape, end.position, {.rotation = end.rotation}).value().empty();
    };
    EXPECT_TRUE(touches(larger[kind]));
    EXPECT_FALSE(touches(smaller[kind]));
  }
}

TEST(MeshResting, OnALevelMeshAndHeightField) {
  expect_settles_on(field_of(5, 5, 0.5f, level), 0, 1);
  for (const Floor& floor : level_floors(4, 4, 0.5f)) {
    SCOPED_TRACE(floor.name);
    expect_settles_on(floor.mesh, 0, 2);
  }
}

TEST(MeshResting, InAV) {
  for (const float steepness : {0.02f, 0.2f, 1.0f, 1.5f}) {
    SCOPED_TRACE(steepness);
    const Relief v = [&](float x, float) { return steepness * abs(x); };
    expect_settles_on(grid_of(4, 6, 0.5f, v), steepness, 3);
  }
}

TEST(MeshResting, InABowl) {
  for (const float cell : {0.08f, 0.5f}) {
    SCOPED_TRACE(cell);
    const Relief bowl = [](float x, float z) { return 0.6f * (x * x + z * z); };
    expect_settles_on(field_of(2, 2, cell, bowl), 0.6f, 4);
  }
}

TEST(MeshResting, OnRoughGround) {
  for (const auto& [cell, slope] :
       combinations(std::array{0.1f, 0.3f, 1.0f}, std::array{0.05f, 0.3f, 1.0f})) {
    SCOPED_TRACE(label(cell, slope));
    expect_settles_on(rough_ground(5, cell, cell * slope, 5), cell * slope, 6);
  }
}

TEST(MeshResting, OnStairs) {
  std::vector<Vec3> profile{{-12, 0, 0}};
  for (int step = 0; step < 8; ++step) {
    const Vec3 corner = Vec3{-1, 0, 0} + Vec3{0.3f, 0.15f, 0} * static_cast<float>(step);
    profile.insert(profile.end(), {corner, corner + y_axis * 0.15f});
  }
  profile.push_back({4, 1.2f, 0});
  expect_settles_on(extruded(profile, 10), 1, 7);
}

/// With sleep off, so that any jitter or creep has time to show.
void expect_stays(const Shape& ground, const Shape& shape, const Pose& pose) {
  Scene scene({.gravity = {0, -g, 0}, .sleep = false});
  add_ground(scene, ground);
  const BodyId body = drop(scene, shape, pose);
  scene.run_seconds(0.5f);
  float fastest = 0;
  for (int tick = 0; tick < 60; ++tick) {
    scene.run_ticks(1);
    fastest = max(fastest, length(scene.state(body).linear_velocity));
  }
  EXPECT_LT(fastest, 0.005f);
  EXPECT_TRUE(is_near(scene.state(body).position, pose.position, 0.005f));
}

TEST(MeshResting, APlankLiesAcrossRidgesAndOnSpikes) {
  const Relief ridges = [](float x, float) { return abs(abs(x) - 0.5f) < 0.1f ? 0.0f : -1.0f; };
  const Relief spikes = [&](float x, float z) { return min(ridges(x, 0), ridges(z, 0)); };
  const Vec3 half{1, 0.05f, 1};
  std::vector<Form> planks = box_forms(half);
  planks.push_back({"round box", RoundBox{half, 0.02f}});
  planks.push_back({"disc", Cylinder{0.05f, 1}});
  for (const auto& [plank, relief] : combinations(planks, std::array{ridges, spikes})) {
    SCOPED_TRACE(plank.name);
    expect_stays(grid_of(2, 2, 0.25f, relief), plank.shape,
                 {{0.1f, 0.05f, 0.05f}, rotation_about(y_axis, 0.3f)});
  }
  const Quat lying = rotation_about(y_axis, 0.3f) * rotation_about(z_axis, pi / 2);
  expect_stays(grid_of(2, 2, 0.25f, ridges), Capsule{1, 0.1f}, {{0.1f, 0.1f, 0}, lying});
  expect_stays(grid_of(2, 2, 0.25f, ridges), Cylinder{1, 0.1f}, {{0.1f, 0.1f, 0}, lying});
}

TEST(MeshResting, ABodyThatOverhangsATableStaysOnIt) {
  TriangleMesh table;
  add_block(table, {-2, -1, -2}, {0, 0, 0});
  for (const Form& form : solid_forms(size)) {
    SCOPED_TRACE(form.name);
    expect_stays(table, form.shape, {{-0.05f, size, -0.05f}, rotation_about(y_axis, 0.4f)});
  }
  expect_stays(table, Capsule{0.5f, 0.1f}, {{-0.1f, 0.1f, -1}, rotation_about(z_axis, pi / 2)});
}

TEST(MeshResting, AColumnStandsAndSleeps) {
  for (const auto& [cell, form] :
       combinations(std::array{0.1f, 0.5f, 5.0f}, box_forms(splat(size)))) {
    Scene scene;
    add_ground(scene, grid_of(2, 2, cell, level));
    BodyId top{};
    for (int i = 0; i < 10; ++i) {
      top = scene.add(
          {.shape = form.shape, .position = {0, size * static_cast<float>(2 * i + 1), 0}});
    }
    scene.run_seconds(5);
    // The lowest contact may yield by the slop, and the load falls evenly to the top.
    EXPECT_TRUE(is_near(scene.state(top).position, {0, 4.75f, 0}, 5.5f * tuning::slop))
        << label(cell, form.name);
    EXPECT_TRUE(scene.state(top).sleeping) << label(cell, form.name);
  }
}

TEST(MeshResting, AKinematicMeshCarriesACrate) {
  for (const Form& form : box_forms(splat(size))) {
    Scene scene;
    const BodyId deck =
        scene.add({.type = BodyType::Kinematic, .shape = grid_of(2, 2, 0.5f, level)});
    const BodyId crate = scene.add({.shape = form.shape, .position = {1, size, 0}});
    scene.run_seconds(1);
    ASSERT_TRUE(scene.set_linear_velocity(deck, {0.2f, 0.3f, 0}));
    ASSERT_TRUE(scene.set_angular_velocity(deck, {0, 0.2f, 0}));
    scene.run_seconds(5);
    const BodyState carrier = scene.state(deck);
    const Vec3 aboard = unrotate(carrier.rotation, scene.state(crate).position - carrier.position);
    // While it picks up speed, it slips by no more than v² / (2 μ g).
    EXPECT_TRUE(is_near(aboard, {1, size, 0}, 0.08f / g + tuning::slop)) << form.name;
  }
}

TEST(MeshResting, ADynamicBodyKeepsTheGapsInItsMesh) {
  TriangleMesh blocks;
  add_block(blocks, {-1, 0, -1}, {-0.5f, 0.5f, 1});
  add_block(blocks, {0.5f, 0, -1}, {1, 0.5f, 1});
  Scene scene;
  add_ground(scene, grid_of(3, 3, 0.5f, level));
  const BodyId body = scene.add({.shape = blocks, .position = {0, 0.2f, 0}});
  const BodyId ball = scene.add({.shape = Sphere{0.2f}, .position = {0, 1.5f, 0}});
  scene.run_seconds(2);
  EXPECT_NEAR(scene.mass(body).value(), 1, 1e-3f);
  EXPECT_NEAR(scene.height(body), 0, 0.005f);
  EXPECT_NEAR(scene.height(ball), 0.2f, 0.005f);
}

}  // namespace
}  // namespace plumb::testing::resting_test
