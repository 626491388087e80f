#include <gtest/gtest.h>

#include "base/thread_pool.hpp"
#include "bench/heap.hpp"
#include "joints/machines.hpp"

namespace plumb::testing::allocation_test {
namespace {

TEST(JointAllocation, ASteadyStepMakesNoneOnAnyNumberOfThreads) {
  for (const int threads : {1, 3}) {
    ThreadPool pool(threads);
    const std::size_t at_start = bench::heap::allocation_count();
    World world = make_machines({.sleep = false, .tasks = &pool}, 400);
    weave_net(world, {50, 20, 0});
    add_even_chains(world, {-50, 50, 0});
    for (const BodyId body : world.body_ids()) world.set_layers(body, Layer::Prop, {}).value();
    for (int tick = 0; tick < 40; ++tick) world.step();
    // What falls ever faster is not steady: more and more of it joins the roaming tree.
    world.set_gravity({}).value();
    for (int tick = 0; tick < 60; ++tick) world.step();

    const std::size_t settled = bench::heap::allocation_count();
    ASSERT_GT(settled, at_start) << "allocations are not being counted";
    for (int tick = 0; tick < 40; ++tick) world.step();
    EXPECT_EQ(bench::heap::allocation_count(), settled) << "on " << threads;
    EXPECT_GT(world.joint_count(), 300U);
  }
}

}  // namespace
}  // namespace plumb::testing::allocation_test
