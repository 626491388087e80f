// A program that keeps its positions as `Vec3`s compiles, and means what it says.

#include <gtest/gtest.h>

#include <type_traits>

#include "plumb/plumb.hpp"

namespace plumb::testing::vec3_programs_test {
namespace {

static_assert(std::is_aggregate_v<Vec3> && std::is_aggregate_v<Position>);
static_assert(std::is_trivially_copyable_v<Position> && sizeof(Position) == 3 * sizeof(double));

float height_of(const Vec3& point) { return point.y; }
Result<Vec3> place_of(const World& world, BodyId id) { return world.position(id); }

TEST(Vec3Programs, PassThemToEveryCall) {
  World world;
  const Vec3 spot{.y = 0.1f};
  const std::optional<Vec3> maybe = spot;
  const BodyId floor = world.add_static_box({9, 1, 9}, Vec3{0, -1, 0}).value();
  const BodyId ball = world.add_body({.shape = Sphere{0.1f}, .position = spot}).value();
  EXPECT_TRUE(world.add_trigger(Sphere{1}, spot));
  EXPECT_TRUE(world.add_character({.position = Vec3{5, 1, 5}}));
  EXPECT_TRUE(world.add_joint({.kind = JointKind::Ball, .a = floor, .b = ball, .at = spot}));
  EXPECT_TRUE(world.add_joint({.kind = JointKind::Ball, .a = floor, .b = ball, .at = maybe}));
  EXPECT_TRUE(world.set_position(ball, spot));
  EXPECT_TRUE(world.set_body_state(ball, {spot}));
  EXPECT_TRUE(world.apply_impulse(ball, spot, spot));
  EXPECT_TRUE(world.apply_force(ball, spot, maybe));
  EXPECT_TRUE(world.apply_knockback(ball, spot, 1));
  EXPECT_EQ(world.raycast(spot, spot, 1)->value().body, ball);
  EXPECT_EQ(world.overlap(Sphere{0.01f}, spot)->size(), 1U);
  const Pose pose{spot, {}};
  EXPECT_EQ(pose.position.y, spot.y);
}

TEST(Vec3Programs, ReadThemFromEveryResult) {
  World world = World::create({.gravity = {}}).value();
  const BodyId ball = world.add_body({.shape = Sphere{1}, .position = {1, 0.1, 3}}).value();
  world.step();

  const Vec3 copy = world.position(ball).value();
  const Vec3& bound = world.moved_bodies().poses[0].position;
  const std::optional<Vec3> center = world.center_of_mass(ball).value();
  const std::vector<Vec3> path{world.body_state(ball)->position, copy};
  const auto [x, y, z] = world.position(ball).value();
  for (const Vec3& each : {copy, bound, *center, path[0], place_of(world, ball).value()}) {
    EXPECT_EQ(each, (Vec3{1, 0.1f, 3}));
  }
  EXPECT_EQ(y, 0.1);
  EXPECT_EQ(height_of(world.raycast({x, 9, z}, {0, -1, 0}, 9)->value().point), 1.1f);
  EXPECT_EQ(place_of(world, BodyId{9}).error().code, ErrorCode::UnknownId);

  EXPECT_TRUE(world.position(ball).value() == copy);
  EXPECT_TRUE(copy == world.position(ball).value());
  EXPECT_TRUE(world.position(ball).value() != Vec3{});
}

}  // namespace
}  // namespace plumb::testing::vec3_programs_test
