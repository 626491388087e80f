#include <gtest/gtest.h>

#include <string>
#include <thread>
#include <vector>

#include "base/thread_pool.hpp"
#include "determinism/library.hpp"
#include "support/host_mode.hpp"
#include "support/random.hpp"
#include "world/image.hpp"
#include "world/parts.hpp"

namespace plumb::testing::same_bits_test {
namespace {

class EachSimd : public ::testing::TestWithParam<Simd> {};

TEST_P(EachSimd, GivesTheGoldenHashesOnOneTwoAndFiveThreads) {
  if (!is_supported(GetParam())) GTEST_SKIP() << "This CPU cannot run it.";
  for (const LibraryScene& scene : library_scenes()) {
    for (const int threads : {1, 2, 5}) {
      ThreadPool pool(threads);  // A world's own would stop at the count of cores.
      EXPECT_EQ(run_scene(scene, {.tasks = &pool, .simd = GetParam()}), scene.golden_hash)
          << scene.name << " on " << threads << " threads";
    }
  }
}

INSTANTIATE_TEST_SUITE_P(SameBits, EachSimd,
                         ::testing::Values(Simd::Scalar, Simd::Sse2, Simd::Avx2, Simd::Avx512,
                                           Simd::Neon),
                         [](const auto& test) { return std::string(simd_name(test.param)); });

// Two go to a worker each and the third is shared, or all go apart, or all are shared.
TEST(SameBits, ThreadsMayDivideLargeIslandsInAnyWay) {
  const auto hash_on = [](int threads) {
    ThreadPool pool(threads);
    World world = World::create({.tasks = &pool}).value();
    world.add_static_box({50, 0.5f, 50}, {0, -0.5f, 0}).value();
    for (const float z : {-3.0f, 0.0f, 3.0f}) {
      for (int row = 0; row < 30; ++row) {
        const auto y = static_cast<float>(row);
        for (int column = row; column < 30; ++column) {
          const Vec3 position{static_cast<float>(column) - 0.5f * y, y + 0.5f, z};
          world.add_body({.shape = Box{{0.5f, 0.5f, 0.5f}}, .position = position}).value();
        }
      }
    }
    for (int tick = 0; tick < 4; ++tick) world.step();
    EXPECT_GT(world.counts().contacts, 3 * 1200U);
    return world.state_hash64();
  };
  const std::uint64_t expected = hash_on(1);
  for (const int threads : {2, 3, 4}) EXPECT_EQ(hash_on(threads), expected) << threads;
}

/// A job system with nothing to spare, which runs its tasks one after another.
struct BusyJobs final : TaskSystem {
  int runs = 0;

  int worker_count() const override { return 4; }
  void run(int count, Task task, void* context) override {
    ++runs;
    for (int call = 0; call < count; ++call) task(context);
  }
};

/// One whose threads are not the caller's, and have a floating-point mode of their own.
struct ForeignJobs final : TaskSystem {
  int worker_count() const override { return 3; }
  void run(int count, Task task, void* context) override {
    std::vector<std::jthread> threads;
    threads.reserve(static_cast<std::size_t>(count));
    for (int call = 0; call < count; ++call) {
      threads.emplace_back([=] {
        const HostileHostMode mode;
        task(context);
      });
    }
  }
};

TEST(SameBits, AJobSystemThatRunsTasksInTurnChangesNothing) {
  BusyJobs jobs;
  for (const LibraryScene& scene : library_scenes()) {
    EXPECT_EQ(run_scene(scene, {.tasks = &jobs}), scene.golden_hash) << scene.name;
  }
  EXPECT_GT(jobs.runs, 50);
}

TEST(SameBits, AJobSystemWithItsOwnThreadsAndFloatModeChangesNothing) {
  ForeignJobs jobs;
  for (const LibraryScene& scene : library_scenes()) {
    EXPECT_EQ(run_scene(scene, {.tasks = &jobs}), scene.golden_hash) << scene.name;
  }
}

TEST(SameBits, WorldsOnSeparateThreadsShareNothing) {
  std::vector<std::jthread> threads;
  for (const LibraryScene& scene : library_scenes()) {
    threads.emplace_back(
        [&scene] { EXPECT_EQ(run_scene(scene), scene.golden_hash) << scene.name; });
  }
}

template <class Item>
void shuffle(std::vector<Item>& items, Random& random) {
  for (std::size_t left = items.size(); left > 1; --left) {
    std::swap(items[left - 1], items[random.below(left)]);
  }
}

TEST(SameBits, DerivedDataRebuiltInAnyOrderAfterEveryStepChangesNothing) {
  Random random(1);
  for (const LibraryScene& scene : library_scenes()) {
    World kept = start_scene(scene);
    World rebuilt = start_scene(scene);
    for (int tick = 0; tick < scene.ticks; ++tick) {
      WorldImage image = capture_image(WorldInternals::of(rebuilt).state);
      shuffle(image.bodies, random);
      shuffle(image.contacts, random);
      shuffle(image.unreported_ends, random);
      rebuilt = World();
      WorldInternals::of(rebuilt).state = build_state(image);
      ASSERT_EQ(rebuilt.state_hash64(), kept.state_hash64()) << scene.name << " at tick " << tick;
      ASSERT_EQ(play_tick(scene, rebuilt), play_tick(scene, kept))
          << scene.name << " in tick " << tick;
    }
  }
}

}  // namespace
}  // namespace plumb::testing::same_bits_test
