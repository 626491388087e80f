// Friction and rolling are on a mesh what they are on a box.

#include <cmath>

#include "meshes/bodies.hpp"

namespace plumb::testing::friction_test {
namespace {

constexpr std::array<float, 4> headings{0, 10 * degree, 30 * degree, 45 * degree};

/// Its own x axis points down the slope, and its y axis out of it.
Quat slope(float angle, float heading) {
  return rotation_about(y_axis, heading) * rotation_about(z_axis, -angle);
}

/// The same slope through the origin as a clean mesh, a dirty one and a height field.
std::vector<Form> slopes(const Quat& tilt) {
  const Vec3 normal = rotate(tilt, y_axis);
  const Relief relief = [&](float x, float z) { return -(normal.x * x + normal.z * z) / normal.y; };
  const Pose pose{rotate(tilt, x_axis * 4), tilt};
  return {{"mesh", grid_of(10, 10, 0.5f, relief)},
          {"dirty", moved(level_floors(5, 0.5f, 0.5f)[1].mesh, pose)},
          {"field", field_of(10, 10, 0.5f, relief)}};
}

TEST(MeshFriction, ABoxHoldsOnARoughSlopeAndSlidesOnASmoothOne) {
  for (const float heading : headings) {
    const Quat tilt = slope(25 * degree, heading);
    const Vec3 start = rotate(tilt, y_axis * 0.25f);
    for (const auto& [ground, friction] : combinations(slopes(tilt), std::array{1.2f, 0.05f})) {
      Scene scene;
      add_ground(scene, ground.shape, friction);
      const BodyId box = scene.add(
          {.shape = Box{splat(0.25f)}, .position = start, .rotation = tilt, .friction = friction});
      scene.run_seconds(1.5f);
      const float distance = friction > 1 ? 0 : 4.24f;
      EXPECT_TRUE(is_near(unrotate(tilt, Vec3(scene.state(box).position - start)),
                          x_axis * distance, max(0.005f, 0.03f * distance)))
          << label(ground.name, heading);
    }
  }
}

TEST(MeshFriction, ABallAndACylinderRollDownASlopeWithoutHopping) {
  constexpr float radius = 0.3f;
  const std::vector<std::pair<Shape, float>> rollers{{Sphere{radius}, 8.32f},
                                                     {Cylinder{0.4f, radius}, 7.76f}};
  for (const auto& [heading, rate] : combinations(headings, tick_rates)) {
    const Quat tilt = slope(15 * degree, heading);
    for (const auto& [ground, roller] : combinations(slopes(tilt), rollers)) {
      SCOPED_TRACE(label(ground.name, roller.second, heading, rate));
      Scene scene(with_gravity(rate));
      add_ground(scene, ground.shape);
      const BodyId body = scene.add({.shape = roller.first,
                                     .position = rotate(tilt, y_axis * radius),
                                     .rotation = tilt * rotation_about(x_axis, pi / 2)});
      Vec3 place;
      float hop = 0;
      for (int tick = 0; tick < scene.ticks_in(3); ++tick) {
        scene.run_ticks(1);
        place = unrotate(tilt, Vec3(scene.state(body).position));
        hop = max(hop, abs(place.y - radius));
      }
      EXPECT_LT(hop, 0.005f);
      EXPECT_TRUE(is_near(place, {roller.second, radius, 0}, 0.02f * roller.second));
      EXPECT_EQ(scene.count(EventType::ContactEnd), 0);
    }
  }
}

TEST(MeshFriction, ASlidingBoxStopsOnItsLine) {
  std::vector<Form> grounds{{"field", field_of(3, 3, 0.5f, level)}};
  for (const Floor& floor : level_floors(3, 3, 0.5f)) grounds.push_back({floor.name, floor.mesh});
  for (const auto& [ground, heading] : combinations(grounds, headings)) {
    Scene scene;
    add_ground(scene, ground.shape);
    const Quat turn = rotation_about(y_axis, heading);
    const BodyId box = scene.add({.shape = Box{{0.25f, 0.05f, 0.25f}},
                                  .position = {0, 0.05f, 0},
                                  .linear_velocity = rotate(turn, x_axis * 5)});
    scene.run_seconds(1.5f);
    const Vec3 end = unrotate(turn, Vec3(scene.state(box).position));
    EXPECT_NEAR(end.x, 2.5f, 0.075f) << label(ground.name, heading);
    EXPECT_NEAR(end.z, 0, 0.01f) << label(ground.name, heading);
  }
}

}  // namespace
}  // namespace plumb::testing::friction_test
