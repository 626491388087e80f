#include "base/team.hpp"

#include <gtest/gtest.h>

#include <thread>
#include <vector>

#include "base/thread_pool.hpp"
#include "support/random.hpp"

namespace plumb::testing::team_test {
namespace {

TEST(Team, ThreadsDoEachIndexOnceAndSeeTheLastLoopsResults) {
  for (const int threads : {1, 2, 3, 8}) {
    ThreadPool pool(threads);
    Team team(&pool);
    Random random(1);
    for (int meeting = 0; meeting < 40; ++meeting) {
      std::vector<int> visits(random.below(400));
      constexpr int loops = 30;
      team.convene([&] {
        for (int loop = 0; loop < loops; ++loop) {
          team.for_each(visits.size(), 1 + random.below(50), [&](auto begin, auto end, auto) {
            for (auto index = begin; index < end; ++index) visits[index] += visits[index] == loop;
          });
        }
      });
      ASSERT_EQ(visits, std::vector<int>(visits.size(), loops));
    }
  }
}

TEST(Team, ASecondThreadTakesPart) {
  ThreadPool pool(2);
  Team team(&pool);
  std::atomic<unsigned> workers{0};
  team.convene([&] {
    // Neither piece ends until both have begun, which one thread alone could not bring about.
    team.for_each(2, 1, [&](auto, auto, std::uint32_t worker) {
      workers |= 1U << worker;
      while (workers != 3) std::this_thread::yield();
    });
  });
  EXPECT_EQ(workers, 3U);
}

}  // namespace
}  // namespace plumb::testing::team_test
