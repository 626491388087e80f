#include <gtest/gtest.h>

#include <vector>

#include "determinism/library.hpp"
#include "snapshot/support.hpp"

namespace plumb::testing::round_trip_test {
namespace {

void expect_same_run(const SnapshotOptions& options) {
  for (const LibraryScene& scene : library_scenes()) {
    World straight = start_scene(scene);
    World copy = start_scene(scene);
    for (int tick = 0; tick < scene.ticks; ++tick) {
      SCOPED_TRACE(::testing::Message() << scene.name << " at tick " << tick);
      if (tick % 7 == 0) {
        const Bytes bytes = copy.snapshot(options);
        ASSERT_EQ(bytes, straight.snapshot(options));
        Result<World> restored =
            restore_physics(bytes, {.assets_from = options.assets ? nullptr : &straight});
        ASSERT_TRUE(restored) << restored.error().message;
        copy = std::move(restored).value();
      }
      ASSERT_EQ(play_tick(scene, copy), play_tick(scene, straight));
    }
  }
}

TEST(Snapshot, EverySceneGoesOnIdentically) { expect_same_run({}); }

TEST(Snapshot, EverySceneGoesOnIdenticallyWithoutAssets) { expect_same_run({.assets = false}); }

TEST(Snapshot, HoldsPendingForcesTargetsAndEnds) {
  World world = sample_world(60);
  LoadReport report{.exact = false};
  World copy = restore_physics(world.snapshot(), {.report = &report}).value();
  EXPECT_TRUE(report.exact);
  EXPECT_EQ(copy.state_hash64(), world.state_hash64());
  EXPECT_EQ(copy.snapshot_hash(), world.snapshot_hash());
  const std::uint32_t before = world.snapshot_hash();

  world.step();
  const StepResult step = copy.step();
  ASSERT_FALSE(step.events.empty());
  EXPECT_EQ(step.events[0].type, EventType::ContactEnd);
  EXPECT_EQ(step.events[0].b, BodyId{300});
  EXPECT_EQ(copy.state_hash64(), world.state_hash64());
  EXPECT_NE(world.snapshot_hash(), before);
  EXPECT_EQ(copy.add_body({.shape = Sphere{1}}).value(), BodyId{301});
}

TEST(Snapshot, BytesDoNotDependOnTheOrderInWhichBodiesWereMade) {
  const auto made_in_order = [](const std::vector<std::uint32_t>& ids) {
    World world;
    for (const std::uint32_t id : ids) {
      const auto size = static_cast<float>(id);
      const ConvexHull hull{{{0, 0, 0}, {size, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
      world.add_body({.shape = hull, .position = {0, 0.9f * size, 0}, .id = BodyId{id}}).value();
    }
    world.step();
    return world.snapshot();
  };
  EXPECT_EQ(made_in_order({1, 2, 3, 4}), made_in_order({4, 2, 1, 3}));
}

TEST(Snapshot, LoadKeepsCheckpointsGoodInBothDirections) {
  const LibraryScene& scene = library_scene("jumble");
  World other = start_scene(scene);
  for (int tick = 0; tick < 20; ++tick) scene.play(other);
  World world = sample_world(10);
  const Bytes own = world.snapshot();
  const std::uint64_t own_hash = world.state_hash64();
  const Checkpoint before = world.save();

  world.load(other.snapshot()).value();
  EXPECT_EQ(world.state_hash64(), other.state_hash64());
  EXPECT_TRUE(world.moved_bodies().ids.empty());
  const Checkpoint after = world.save();

  world.restore(before).value();
  EXPECT_EQ(world.state_hash64(), own_hash);
  EXPECT_EQ(world.snapshot(), own);
  world.restore(after).value();
  EXPECT_EQ(play_tick(scene, world), play_tick(scene, other));

  // Now with no save between the load and the restore, and from the larger world to the smaller.
  world.load(own).value();
  EXPECT_EQ(world.state_hash64(), own_hash);
  world.restore(after).value();
  scene.play(world);
  EXPECT_EQ(world.state_hash64(), other.state_hash64());
}

TEST(Snapshot, WithoutAssetsNeedsAWorldThatHasTheHulls) {
  World world = sample_world(5);
  const Bytes bare = world.snapshot({.assets = false});
  const Bytes whole = world.snapshot();
  EXPECT_LT(bare.size(), whole.size());

  const Result<World> refused = restore_physics(bare);
  ASSERT_FALSE(refused);
  EXPECT_NE(refused.error().message.find("without assets"), std::string::npos);

  world.step();
  world.load(bare).value();
  EXPECT_EQ(world.snapshot(), whole);
}

TEST(Snapshot, RestoreTakesAndChecksTheSettingsOfSpeed) {
  const Bytes bytes = World().snapshot();
  EXPECT_EQ(restore_physics(bytes, {.simd = Simd::Scalar}).value().simd(), Simd::Scalar);
  EXPECT_FALSE(restore_physics(bytes, {.threads = 0}));
}

}  // namespace
}  // namespace plumb::testing::round_trip_test
