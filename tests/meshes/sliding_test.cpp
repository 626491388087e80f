// Bodies cross the inner edges of a mesh as they cross one surface.

#include <cmath>

#include "meshes/bodies.hpp"
#include "support/random.hpp"

namespace plumb::testing::sliding_test {
namespace {

constexpr float size = 0.25f;
constexpr AxisLocks all_axes{true, true, true};

/// A run without friction over the plane y = 0 of `frame`, centred on its origin.
struct Slide {
  float speed = 8;
  float heading = 0;
  float distance = 8;
  int tick_rate = 60;
  Pose frame{};
  bool baked = false;  ///< Whether the ground's vertices are already in that frame.
  float side = 1;
  bool locked = true;
  bool ccd = false;
};

void expect_smooth(const Shape& ground, const Slide& run) {
  const Vec3 up = rotate(run.frame.rotation, y_axis * run.side);
  const Vec3 forwards = rotate(run.frame.rotation * rotation_about(y_axis, run.heading), x_axis);
  Scene scene({.tick_rate = run.tick_rate, .gravity = up * -g});
  add_ground(scene, ground, 0, run.baked ? Pose{} : run.frame);
  for (const Form& form : every_form(size)) {
    const BodyId body =
        scene.add({.shape = form.shape,
                   .position = run.frame.position + up * size - forwards * (run.distance / 2),
                   .rotation = run.frame.rotation,
                   .linear_velocity = forwards * run.speed,
                   .friction = 0,
                   .ccd = run.ccd,
                   .lock_rotation = run.locked ? all_axes : AxisLocks{}});
    float bump = 0;
    for (int tick = scene.ticks_in(run.distance / run.speed); tick > 0; --tick) {
      scene.run_ticks(1);
      bump = max(bump, abs(dot(scene.state(body).linear_velocity, up)));
    }
    const BodyState end = scene.state(body);
    EXPECT_LT(bump, 0.01f) << form.name;
    EXPECT_TRUE(is_near(end.linear_velocity, forwards * run.speed, 0.02f)) << form.name;
    EXPECT_NEAR(dot(end.position - run.frame.position, up), size, 0.005f) << form.name;
    ASSERT_TRUE(scene.remove_body(body));
  }
}

TEST(MeshSliding, BodiesKeepTheirSpeedInEveryDirection) {
  const TriangleMesh ground = grid_of(17, 17, 0.5f, level);
  for (const float heading : {0.0f, 45.0f, 135.0f, 280.0f}) {
    for (const bool locked : {true, false}) {
      SCOPED_TRACE(label(heading, locked));
      expect_smooth(ground, {.heading = heading * degree, .distance = 32, .locked = locked});
    }
  }
}

TEST(MeshSliding, AtAnySpeedCellSizeAndTickRate) {
  for (const float cell : {0.1f, 0.5f, 20.0f}) {
    const TriangleMesh ground = grid_of(11, 3, cell, level);
    for (const auto& [speed, rate] : combinations(std::array{1.0f, 8.0f, 100.0f}, tick_rates)) {
      SCOPED_TRACE(label(cell, speed, rate));
      expect_smooth(
          ground, {.speed = speed, .heading = 0.2f, .distance = min(speed, 20), .tick_rate = rate});
    }
  }
}

TEST(MeshSliding, HoweverTheFloorIsMade) {
  for (const Floor& floor : level_floors(5, 5, 0.5f)) {
    for (const auto& [heading, locked] :
         combinations(std::array{0.0f, 4.0f}, std::array{true, false})) {
      SCOPED_TRACE(label(floor.name, heading, locked));
      expect_smooth(floor.mesh, {.heading = heading, .locked = locked});
    }
  }
}

TEST(MeshSliding, OnEitherSideOfATurnedMeshFarFromTheOrigin) {
  Random random(1);
  for (const Floor& floor : level_floors(5, 5, 0.5f)) {
    for (const float far : {0.0f, 1000.0f}) {
      SCOPED_TRACE(label(floor.name, far));
      Slide run{.heading = random.between(0, 6), .locked = false};
      run.frame = {random.direction() * far, random.rotation()};
      expect_smooth(floor.mesh, run);
    }
  }
  const TriangleMesh grid = grid_of(5, 5, 0.5f, level);
  for (const float side : {1.0f, -1.0f}) {
    SCOPED_TRACE(side);
    const Pose tilted{{20, -10, 30}, random.rotation()};
    expect_smooth(moved(grid, tilted),
                  {.heading = 1, .frame = tilted, .baked = true, .side = side});
    const Pose far{{3000, 40, -2000}, rotation_about(y_axis, 0.7f)};
    expect_smooth(moved(grid, far), {.heading = 2, .frame = far, .baked = true, .side = side});
  }
}

TEST(MeshSliding, LookingAheadFindsNoInnerEdge) {
  for (const Floor& floor : level_floors(11, 2, 0.5f)) {
    for (const float speed : {20.0f, 300.0f}) {
      SCOPED_TRACE(label(floor.name, speed));
      expect_smooth(floor.mesh, {.speed = speed, .heading = 0.1f, .distance = 20, .ccd = true});
    }
  }
}

TEST(MeshSliding, OnAHeightField) {
  const HeightField field = field_of(5, 5, 0.5f, level);
  for (const auto& [heading, rate] : combinations(std::array{0.0f, 0.8f, 2.4f}, tick_rates)) {
    SCOPED_TRACE(label(heading, rate));
    expect_smooth(field, {.heading = heading, .tick_rate = rate});
  }
}

TEST(MeshSliding, TilesThatDoNotQuiteMeetTripNothing) {
  Random random(2);
  TriangleMesh tiles;
  for (int column = -10; column < 10; ++column) {
    for (int row = -4; row < 4; ++row) {
      const Vec3 corner = Vec3{static_cast<float>(column), -1, static_cast<float>(row)} * 0.5f;
      add_block(tiles, corner, corner + Vec3{0.498f, random.between(0.498f, 0.5f), 0.498f});
    }
  }
  const std::vector<Shape> shapes{Box{splat(size)}, Sphere{size}, Capsule{size, size},
                                  Cylinder{size, size}, RoundBox{splat(size), size / 4}};
  const std::array lying{rotation_about(x_axis, pi / 2), rotation_about(z_axis, pi / 2)};
  Scene scene;
  add_ground(scene, tiles, 0);
  for (const auto& [shape, rotation] : combinations(shapes, lying)) {
    const BodyId body = scene.add({.shape = shape,
                                   .position = {-4, size, -0.9f},
                                   .rotation = rotation,
                                   .linear_velocity = {8, 0, 2},
                                   .friction = 0});
    float highest = 0;
    for (int tick = 0; tick < 60; ++tick) {
      scene.run_ticks(1);
      highest = max(scene.height(body), highest);
    }
    EXPECT_LT(highest, size + 0.005f) << shape.index();
    EXPECT_NEAR(scene.state(body).linear_velocity.x, 8, 0.05f) << shape.index();
    ASSERT_TRUE(scene.remove_body(body));
  }
}

TEST(MeshSliding, ASlowBoxDoesNotSinkIntoAKerbAheadOfIt) {
  const TriangleMesh ground = extruded({{-3, 0, 0}, {0, 0, 0}, {0, 1, 0}}, 2);
  for (int start = 0; start < 8; ++start) {
    Scene scene;
    add_ground(scene, ground, 0);
    const BodyId box = scene.add({.shape = Box{splat(size)},
                                  .position = {-0.4f - 0.007f * static_cast<float>(start), size, 0},
                                  .linear_velocity = {0.2f, 0, 0},
                                  .friction = 0});
    for (int tick = 0; tick < 90; ++tick) {
      scene.run_ticks(1);
      ASSERT_LT(scene.state(box).position.x, -size + 0.005f) << start;
    }
  }
}

TEST(MeshSliding, AlongAWallOfTheSameMesh) {
  TriangleMesh corridor;
  for (int i = -12; i < 12; ++i) {
    const float x = 0.5f * static_cast<float>(i);
    add_block(corridor, {x, -0.5f, -1}, {x + 0.5f, 0, 1});
    add_block(corridor, {x, 0, size}, {x + 0.5f, 1, 1});
  }
  for (const Form& form : box_forms(splat(size))) {
    Scene scene({.gravity = {0, -g, 3}});
    add_ground(scene, corridor, 0);
    const BodyId box = scene.add({.shape = form.shape,
                                  .position = {-4, size, 0},
                                  .linear_velocity = {8, 0, 0},
                                  .friction = 0});
    for (int tick = 0; tick < 60; ++tick) {
      scene.run_ticks(1);
      ASSERT_TRUE(is_near(scene.state(box).linear_velocity, {8, 0, 0}, 0.02f)) << form.name << tick;
    }
  }
}

TEST(MeshSliding, ABoxSlidesOffATableWithoutCatchingOnItsSide) {
  TriangleMesh table;
  add_block(table, {-2, -1, -2}, {0, 0, 2});
  for (const auto& [form, speed] : combinations(every_form(size), std::array{1.0f, 8.0f})) {
    Scene scene;
    add_ground(scene, table, 0);
    const BodyId body = scene.add({.shape = form.shape,
                                   .position = {-1, size, 0},
                                   .linear_velocity = {speed, 0, 0},
                                   .friction = 0});
    for (int tick = 0; tick < 120; ++tick) {
      scene.run_ticks(1);
      ASSERT_GT(scene.state(body).linear_velocity.x, speed - 0.02f) << label(form.name, tick);
      ASSERT_LT(scene.state(body).linear_velocity.y, 0.01f) << label(form.name, tick);
    }
  }
}

TEST(MeshSliding, KerbsAndWallsStillBlock) {
  for (const float height : {0.02f, 0.15f, 2.0f}) {
    TriangleMesh loose = extruded({{-3, 0, 0}, {3, 0, 0}}, 2);
    add_block(loose, {1, -1, -2}, {2, height, 2});
    const TriangleMesh welded =
        extruded({{-3, 0, 0}, {1, 0, 0}, {1, height, 0}, {3, height, 0}}, 2);
    for (const auto& [form, ground] : combinations(every_form(size), std::array{loose, welded})) {
      const bool round = std::holds_alternative<Sphere>(form.shape) ||
                         std::holds_alternative<Capsule>(form.shape) ||
                         std::holds_alternative<RoundBox>(form.shape);
      if (round && height < size) continue;
      Scene scene;
      add_ground(scene, ground, 0);
      const BodyId body = scene.add({.shape = form.shape,
                                     .position = {0, size, 0},
                                     .linear_velocity = {1, 0, 0},
                                     .friction = 0,
                                     .lock_rotation = all_axes});
      scene.run_seconds(2);
      EXPECT_LT(scene.state(body).position.x, 1 - size / 2 + 0.005f) << label(form.name, height);
      EXPECT_NEAR(scene.height(body), size, 0.005f) << label(form.name, height);
    }
  }
}

TEST(MeshSliding, ABodyOnTheFloorBouncesOffAWallOfTheSameMesh) {
  const TriangleMesh room = extruded({{-400, 0, 0}, {0, 0, 0}, {0, 2, 0}}, 2);
  for (const auto& [form, speed] :
       combinations(every_form(size), std::array{3.0f, 20.0f, 300.0f})) {
    for (const float start : {2.3f, 2.6f, 2.95f}) {
      Scene scene;
      add_ground(scene, room, 0);
      const BodyId body = scene.add({.shape = form.shape,
                                     .position = {-size - start * speed / 60, size, 0},
                                     .linear_velocity = {speed, 0, 0},
                                     .friction = 0,
                                     .restitution = 1,
                                     .lock_rotation = all_axes});
      float farthest = -FLT_MAX;
      for (int tick = 0; tick < 8; ++tick) {
        scene.run_ticks(1);
        farthest = max(scene.state(body).position.x, farthest);
      }
      SCOPED_TRACE(label(form.name, speed, start));
      EXPECT_LT(farthest, -size / 3);
      EXPECT_TRUE(is_near(scene.state(body).linear_velocity, x_axis * (-speed / 2), 0.03f * speed));
    }
  }
}

// A join that turns the path by an angle takes the square of its sine from the ball's energy.
TEST(MeshSliding, ABallRollsOverGentleHillsAndKeepsItsEnergy) {
  const Relief hills = [](float x, float) { return 0.1f * std::cos(x); };
  for (const auto& [cell, rate] : combinations(std::array{0.1f, 0.25f}, tick_rates)) {
    for (const float heading : {0.0f, 0.3f}) {
      Scene scene(with_gravity(rate));
      add_ground(scene, grid_of(10, 4, cell, hills), 1);
      const Vec3 velocity = rotate(rotation_about(y_axis, heading), x_axis * 3);
      const BodyId ball = scene.add({.shape = Sphere{size},
                                     .position = {-2 * pi, 0.1f + size, 2},
                                     .linear_velocity = velocity,
                                     .angular_velocity = cross(y_axis, velocity) * (1 / size),
                                     .friction = 1});
      const auto energy = [&] {
        const BodyState state = scene.state(ball);
        return g * state.position.y + 0.5f * length_squared(state.linear_velocity) +
               0.2f * size * size * length_squared(state.angular_velocity);
      };
      const float start = energy();
      scene.run_seconds(4);
      EXPECT_NEAR(energy(), start, 0.03f * start) << label(cell, rate, heading);
    }
  }
}

}  // namespace
}  // namespace plumb::testing::sliding_test
