// A large level gives up its slots to the bodies that move, and nothing may show it.

#include <gtest/gtest.h>

#include <vector>

#include "world/image.hpp"
#include "world/parts.hpp"

namespace plumb::testing::level_test {
namespace {

constexpr std::uint32_t tiles = 6000;

Position above_tile(std::uint32_t tile, double height) {
  const std::uint32_t row = tile / 100;
  return {2.0 * (tile % 100), height, 2.0 * row};
}

/// Tile n has the id n + 1. A ball rests on each of some that will have to make room.
World level(std::vector<BodyId>& balls) {
  World world;
  for (std::uint32_t tile = 0; tile < tiles; ++tile) {
    BodyDesc desc{.type = BodyType::Static,
                  .shape = Box{{0.9f, 0.5f, 0.9f}},
                  .position = above_tile(tile, -0.5)};
    if (tile % 50 == 3) desc.mass = 7;
    desc.sensor = tile == 90;
    world.add_body(desc).value();
  }
  for (const std::uint32_t tile : {40, 70, 90, 103}) {
    balls.push_back(
        world.add_body({.shape = Sphere{0.5f}, .position = above_tile(tile, 0.5)}).value());
  }
  world.add_joint({.kind = JointKind::Ball, .a = BodyId{72}, .b = balls[1]}).value();
  world.set_enabled(BodyId{80}, false).value();
  world.step();
  return world;
}

void add_crowd(World& world) {
  for (std::uint32_t tile = 200; tile < 400; ++tile) {
    world.add_body({.shape = Sphere{0.5f}, .position = above_tile(tile, 0.5)}).value();
  }
}

TEST(Level, MakesRoomForBodiesThatMoveAndChangesNoResult) {
  std::vector<BodyId> balls;
  World world = level(balls);
  add_crowd(world);
  for (const BodyId tile : {BodyId{104}, BodyId{5904}}) {
    world.set_body_type(tile, BodyType::Dynamic).value();
    EXPECT_EQ(world.mass(tile).value(), 7);
  }
  const State& state = WorldInternals::of(world).state;
  EXPECT_LT(state.tables.bodies.moving_size(), 300U);

  // One with a joint keeps its slot.
  world.add_joint({.kind = JointKind::Ball, .a = BodyId{5000}, .b = BodyId{5001}}).value();
  world.set_body_type(BodyId{5000}, BodyType::Dynamic).value();

  World rebuilt;
  WorldInternals::of(rebuilt).state = build_state(capture_image(state));
  for (int tick = 0; tick < 20; ++tick) {
    ASSERT_EQ(world.step().events.size(), rebuilt.step().events.size());
    ASSERT_EQ(world.state_hash64(), rebuilt.state_hash64());
  }
  EXPECT_NEAR(world.position(balls[0])->y, 0.5, 0.005);
  EXPECT_LT(world.position(BodyId{5904})->y, -0.9);
}

TEST(Level, IsNotListedAsMovedByARestoreThatOnlyChangesItsSlots) {
  std::vector<BodyId> balls;
  World world = level(balls);
  const std::uint64_t hash = world.state_hash64();
  const Checkpoint before = world.save();
  add_crowd(world);
  const std::uint64_t crowded_hash = world.state_hash64();
  const Checkpoint after = world.save();

  world.restore(before).value();
  EXPECT_TRUE(world.moved_bodies().ids.empty());
  EXPECT_EQ(world.state_hash64(), hash);
  world.restore(after).value();
  EXPECT_EQ(world.moved_bodies().ids.size(), 200U);
  EXPECT_EQ(world.state_hash64(), crowded_hash);
}

}  // namespace
}  // namespace plumb::testing::level_test
