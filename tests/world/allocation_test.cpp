#include <gtest/gtest.h>

#include <array>

#include "bench/heap.hpp"
#include "determinism/library.hpp"

namespace plumb::testing {
namespace {

TEST(Allocation, ASteadyStepMakesNoneOnAnyNumberOfThreads) {
  for (const std::string_view name : {"stacks", "jumble", "overflow"}) {
    for (const int threads : {1, 3}) {
      LibraryScene scene = library_scene(name);
      scene.settings.sleep = false;
      const std::size_t at_start = bench::heap::allocation_count();
      World world = start_scene(scene, {.threads = threads});
      for (int tick = 0; tick < 150; ++tick) world.step();

      const std::size_t settled = bench::heap::allocation_count();
      ASSERT_GT(settled, at_start) << "allocations are not being counted";
      for (int tick = 0; tick < 60; ++tick) world.step();
      EXPECT_EQ(bench::heap::allocation_count(), settled) << name << " on " << threads;
      EXPECT_GT(world.counts().contacts, 50U);
    }
  }
}

TEST(Allocation, RollingBackAgainAndAgainMakesNone) {
  const LibraryScene& scene = library_scene("plough");
  World world = start_scene(scene);
  while (world.counts().contacts == 0 || world.tick() < 150) scene.play(world);
  std::array<Checkpoint, 2> checkpoints;
  const auto roll_back = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      Checkpoint& checkpoint = checkpoints[round % 2];
      world.save(checkpoint);
      scene.play(world);
      world.state_hash();
      world.restore(checkpoint).value();
    }
  };
  roll_back(10);
  const std::size_t warm = bench::heap::allocation_count();
  roll_back(20'000);
  EXPECT_EQ(bench::heap::allocation_count(), warm);
  EXPECT_GT(world.moved_bodies().ids.size(), 1U);
}

TEST(Allocation, AWorldGivesBackAllItsMemoryAndThatOfItsCheckpoints) {
  const LibraryScene& scene = library_scene("sandbox");
  Checkpoint outliving;
  std::size_t after_first = 0;
  for (int round = 0; round < 200; ++round) {
    {
      World world = start_scene(scene, {.threads = 1 + round % 2});
      scene.play(world);
      world.save(outliving);
      scene.play(world);
      world.load(world.snapshot()).value();
      world.restore(outliving).value();
    }
    const std::size_t in_use = bench::heap::reset_peak();
    if (round == 0) after_first = in_use;
    ASSERT_EQ(in_use, after_first);
  }
  EXPECT_TRUE(outliving.empty());
}

}  // namespace
}  // namespace plumb::testing
