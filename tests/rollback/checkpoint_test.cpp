#include <gtest/gtest.h>

#include <map>
#include <utility>
#include <vector>

#include "determinism/library.hpp"
#include "support/random_bodies.hpp"

namespace plumb::testing::checkpoint_test {
namespace {

using ::testing::IsSubstring;

/// A scene played once, with a checkpoint before each tick and the hash of that tick.
struct Recording {
  Recording(const LibraryScene& scene, int ticks) : world(start_scene(scene)) {
    for (int tick = 0; tick < ticks; ++tick) {
      checkpoints.push_back(world.save());
      hashes.push_back(play_tick(scene, world));
    }
  }

  World world;
  std::vector<Checkpoint> checkpoints;
  std::vector<std::uint64_t> hashes;
};

TEST(Checkpoint, AnyTickOfAnySceneReplaysTheSameHashesAndEventsInAnyOrder) {
  Random random(1);
  for (const LibraryScene& scene : library_scenes()) {
    Recording run(scene, scene.ticks);
    for (int jump = 0; jump < 25; ++jump) {
      const std::size_t from = random.below(run.hashes.size());
      ASSERT_TRUE(run.world.restore(run.checkpoints[from]));
      ASSERT_EQ(run.world.tick(), from);
      for (std::size_t tick = from; tick < std::min(from + 5, run.hashes.size()); ++tick) {
        ASSERT_EQ(play_tick(scene, run.world), run.hashes[tick]) << scene.name << " " << tick;
      }
    }
  }
}

TEST(Checkpoint, BringsBackRemovedBodiesTheirHullsAndTheIdCounter) {
  const LibraryScene& scene = library_scene("plough");
  World world = start_scene(scene);
  const ConvexHull only_use{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}}};
  const BodyId rock = world.add_body({.shape = only_use, .position = {8, 1, 8}}).value();
  for (int tick = 0; tick < 30; ++tick) scene.play(world);
  const Checkpoint saved = world.save();
  const std::uint64_t saved_hash = world.state_hash64();
  const std::vector<BodyId> saved_ids = world.body_ids();

  const auto outgrow_the_tables = [&] {
    std::vector<std::uint64_t> trace{play_tick(scene, world)};
    world.remove_body(rock).value();
    Random random(2);
    for (int count = 0; count < 1500; ++count) {
      const Vec3 position = random.vector(-10, 10) + Vec3{0, 11, 0};
      trace.push_back(
          static_cast<std::uint32_t>(world.add_body(random_body(random, position)).value()));
    }
    for (int tick = 0; tick < 10; ++tick) trace.push_back(play_tick(scene, world));
    return trace;
  };
  const std::vector<std::uint64_t> first = outgrow_the_tables();
  const Checkpoint grown = world.save();
  const std::uint64_t grown_hash = world.state_hash64();

  ASSERT_TRUE(world.restore(saved));
  EXPECT_EQ(world.state_hash64(), saved_hash);
  EXPECT_EQ(world.body_ids(), saved_ids);
  EXPECT_EQ(outgrow_the_tables(), first);

  ASSERT_TRUE(world.restore(saved));
  ASSERT_EQ(world.state_hash64(), saved_hash);
  ASSERT_TRUE(world.restore(grown));
  EXPECT_EQ(world.state_hash64(), grown_hash);
  EXPECT_FALSE(world.has(rock));
}

TEST(Checkpoint, OneOfAnotherWorldOrAReleasedOneIsRefusedAndNothingChanges) {
  World world = start_scene(library_scene("plough"));
  World twin = start_scene(library_scene("plough"));
  Checkpoint released = world.save();
  released.release();
  released.release();
  world.step();
  const std::uint64_t hash = world.state_hash64();

  EXPECT_PRED_FORMAT2(IsSubstring, "another world", world.restore(twin.save()).error().message);
  EXPECT_PRED_FORMAT2(IsSubstring, "released", world.restore(released).error().message);
  EXPECT_PRED_FORMAT2(IsSubstring, "never saved", world.restore({}).error().message);
  EXPECT_EQ(world.state_hash64(), hash);
}

TEST(Checkpoint, FollowsItsWorldThroughAMoveAndIsFreedWithIt) {
  Checkpoint checkpoint;
  {
    World first;
    first.step();
    checkpoint = first.save();
    World second = std::move(first);
    second.step();
    EXPECT_TRUE(second.restore(checkpoint));
    EXPECT_EQ(second.tick(), 1U);
    EXPECT_EQ(checkpoint.tick(), 1U);
    EXPECT_FALSE(checkpoint.empty());
  }
  EXPECT_TRUE(checkpoint.empty());
}

TEST(Checkpoint, OneThatIsReusedChangesWorlds) {
  World first;
  World second;
  Checkpoint checkpoint = first.save();
  second.save(checkpoint);
  EXPECT_TRUE(second.restore(checkpoint));
  EXPECT_FALSE(first.restore(checkpoint));
}

std::map<BodyId, Pose> poses_of(const World& world) {
  std::map<BodyId, Pose> poses;
  for (const BodyId id : world.body_ids()) {
    poses[id] = {world.position(id).value(), world.rotation(id).value()};
  }
  return poses;
}

TEST(Checkpoint, ARestoreListsTheBodiesThatItMovedOrBroughtBack) {
  const LibraryScene& scene = library_scene("sandbox");
  Recording run(scene, scene.ticks);
  Random random(3);
  for (int jump = 0; jump < 60; ++jump) {
    const std::map<BodyId, Pose> before = poses_of(run.world);
    ASSERT_TRUE(run.world.restore(run.checkpoints[random.below(run.checkpoints.size())]));
    std::map<BodyId, Pose> expected = poses_of(run.world);
    std::erase_if(expected, [&](const auto& body) {
      return before.contains(body.first) && before.at(body.first) == body.second;
    });

    std::map<BodyId, Pose> listed;
    const MovedBodies moved = run.world.moved_bodies();
    for (std::size_t index = 0; index < moved.ids.size(); ++index) {
      listed[moved.ids[index]] = moved.poses[index];
    }
    ASSERT_EQ(listed, expected);
  }
}

}  // namespace
}  // namespace plumb::testing::checkpoint_test
