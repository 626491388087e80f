#include <gtest/gtest.h>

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

}  // namespace
}  // namespace plumb::testing
