#include <gtest/gtest.h>

#include <array>

#include "base/thread_pool.hpp"
#include "bench/heap.hpp"
#include "determinism/library.hpp"
#include "geometry/precise.hpp"
#include "support/random.hpp"
#include "support/test_meshes.hpp"
#include "world/parts.hpp"

namespace plumb::testing::allocation_test {
namespace {

TEST(Allocation, ASteadyStepMakesNoneOnAnyNumberOfThreads) {
  for (const std::string_view name : {"stacks", "jumble", "overflow"}) {
    for (const int threads : {1, 3}) {
      ThreadPool pool(threads);
      LibraryScene scene = library_scene(name);
      scene.settings.sleep = false;
      const std::size_t at_start = bench::heap::allocation_count();
      World world = start_scene(scene, {.tasks = &pool});
      for (int tick = 0; tick < 150; ++tick) world.step();

      const std::size_t settled = bench::heap::allocation_count();
      ASSERT_GT(settled, at_start) << "allocations are not being counted";
      for (int tick = 0; tick < 60; ++tick) world.step();
      EXPECT_EQ(bench::heap::allocation_count(), settled) << name << " on " << threads;
      EXPECT_GT(world.counts().contacts, 50U);
    }
  }
}

TEST(Allocation, PairsThatHavePartedGoWhicheverTicksAreSimulated) {
  for (const int pauses : {0, 1, 3, 7}) {
    World world = World::create({.gravity = {}, .sleep = false}).value();
    std::vector<BodyId> balls(100);
    for (BodyId& ball : balls) ball = world.add_body({.shape = Sphere{0.5f}}).value();
    Random random(1);
    for (int frame = 0; frame < 200; ++frame) {
      for (const BodyId ball : balls) world.set_position(ball, random.vector(-5, 5)).value();
      for (int pause = 0; pause < pauses; ++pause) world.step(0).value();
      world.step();
    }
    // A frame brings about 60 of the 4,950 that there can be.
    EXPECT_LT(WorldInternals::of(world).state.tables.pairs.size(), 1500U) << pauses;
  }
}

TEST(Allocation, ASteadyStepWithCharactersMakesNone) {
  World world;
  world.add_body({.type = BodyType::Static, .shape = soup_of(sheet(24, 1))}).value();
  std::array<CharacterCommand, 8> commands;
  for (float z = -7; CharacterCommand& command : commands) {
    // Each paces a lane of its own: over a step and through a trigger, to a wall and to a crate.
    command.id = world.add_character({.position = {0, 0.92f, z}, .report_contacts = true}).value();
    world.add_static_box({0.3f, 0.1f, 0.9f}, {1.5f, 0.1f, z}).value();
    world.add_static_box({0.1f, 3, 0.9f}, {3, 3, z}).value();
    world.add_trigger(Sphere{0.3f}, {1, 1, z}).value();
    world
        .add_body({.shape = Box{{0.5f, 1.5f, 0.8f}},
                   .position = {-1.2f, 1.5f, z},
                   .mass = 5000,
                   .can_sleep = false})
        .value();
    z += 2;
  }
  const auto pace = [&](int laps) {
    std::size_t events = 0;
    for (int tick = 0; tick < 180 * laps; ++tick) {
      const CharacterInput input{.move_x = tick % 180 < 90 ? 1.0f : -1.0f,
                                 .jump = tick % 180 == 50};
      for (CharacterCommand& command : commands) command.input = input;
      events += world.step(commands).events.size();
      world.move_and_slide(commands[0].id, {input.move_x / 100, 0, 0}).value();
      world.step_character(commands[1].id, input).value();
    }
    return events;
  };
  pace(3);
  const std::size_t warm = bench::heap::allocation_count();
  const std::size_t events = pace(1);
  EXPECT_EQ(bench::heap::allocation_count(), warm);
  EXPECT_GT(events, 4 * commands.size());
}

TEST(Allocation, ACrowdOnThreadsMakesNone) {
  ThreadPool pool(3);
  World world = World::create({.tasks = &pool}).value();
  world.add_static_box({20, 0.5f, 20}, {0, -0.5f, 0}).value();
  world.add_static_box({0.5f, 3, 20}, {9, 3, 0}).value();
  std::vector<CharacterCommand> commands;
  for (int x = 0; x < 10; ++x) {
    for (int z = 0; z < 8; ++z) {
      const CharacterDesc desc{.position = {0.85 * x, 0.92, 0.85 * z}, .report_contacts = true};
      commands.push_back({world.add_character(desc).value(), {.move_x = 1}});
    }
  }
  for (int tick = 0; tick < 40; ++tick) world.step(commands);
  const std::size_t warm = bench::heap::allocation_count();
  for (int tick = 0; tick < 20; ++tick) world.step(commands);
  EXPECT_EQ(bench::heap::allocation_count(), warm);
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

void add_cubes(World& world, int side, const Vec3& velocity) {
  for (int index = 0; index < side * side * side; ++index) {
    const Vector3<int> cell{index % side, index / side % side, index / (side * side)};
    world
        .add_body({.shape = Box{splat(0.1f)},
                   .position = Position{} + converted<float>(cell) * 0.25f,
                   .linear_velocity = velocity})
        .value();
  }
}

TEST(Allocation, AFlockTakesAFewKilobytesForEachCubeAndThenNoMore) {
  const std::size_t at_start = bench::heap::reset_peak();
  World world;
  add_cubes(world, 16, splat(10.0f));
  for (int tick = 0; tick < 3; ++tick) world.step();
  const std::size_t warm = bench::heap::allocation_count();
  for (int tick = 0; tick < 5; ++tick) world.step();
  EXPECT_EQ(bench::heap::allocation_count(), warm);
  EXPECT_LT(bench::heap::peak_bytes() - at_start, 4096U * 4000);
}

TEST(Allocation, AStaticBoxTakesUnder600BytesOfTables) {
  constexpr int side = 200;
  World world;
  for (int x = 0; x < side; ++x) {
    for (int z = 0; z < side; ++z)
      world.add_static_box(splat(0.5f), {2.0 * x, -2, 2.0 * z}).value();
  }
  add_cubes(world, 4, {});
  world.step();
  std::size_t bytes = 0;
  WorldInternals::of(world).state.for_each_table(
      [&](const PagedBytes& table) { bytes += table.bytes_in_use(); });
  // The rest is for the room that tables grow by.
  EXPECT_LT(bytes, std::size_t{500} * side * side);
}

TEST(Allocation, ReleasedCheckpointsGiveTheirMemoryBack) {
  for (const std::size_t count : {1, 20, 100}) {
    World world = World::create({.gravity = {}}).value();
    add_cubes(world, 10, splat(20.0f));
    for (int tick = 0; tick < 3; ++tick) world.step();
    std::vector<Checkpoint> history(count);
    const std::size_t bare = bench::heap::reset_peak();
    Checkpoint first = world.save();
    const std::size_t one = bench::heap::reset_peak() - bare;
    for (Checkpoint& checkpoint : history) {
      world.step();
      world.save(checkpoint);
    }
    history.clear();
    // The first is left, and the copy of the latest that makes the next save cheap.
    EXPECT_LT(bench::heap::reset_peak() - bare, 2 * one) << count;
    world.restore(first).value();
    first.release();
    EXPECT_LT(bench::heap::reset_peak() - bare, one / 10) << count;
  }
}

TEST(Allocation, CheckpointsThatComeAndGoKeepTheirMemoryUntilTheyStop) {
  World world = World::create({.gravity = {}}).value();
  add_cubes(world, 5, splat(20.0f));
  const auto try_out = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      const Checkpoint checkpoint = world.save();
      world.step();
      world.restore(checkpoint).value();
    }
  };
  for (int tick = 0; tick < 3; ++tick) world.step();
  const std::size_t bare = bench::heap::reset_peak();
  try_out(5);
  const std::size_t kept = bench::heap::reset_peak() - bare;
  const std::size_t warm = bench::heap::allocation_count();
  try_out(50);
  EXPECT_EQ(bench::heap::allocation_count(), warm);
  for (int tick = 0; tick < 300; ++tick) world.step();
  EXPECT_LT(bench::heap::reset_peak() - bare, kept / 5);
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
}  // namespace plumb::testing::allocation_test
