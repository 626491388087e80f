#include "base/team.hpp"

#include <gtest/gtest.h>

#include <thread>
#include <vector>

#include "base/collector.hpp"
#include "base/radix_sort.hpp"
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

TEST(Team, AnErrandRunsOnAnotherThreadWhileLoopsAreShared) {
  ThreadPool pool(2);
  Team team(&pool);
  team.convene([&] {
    std::atomic<int> indices{0};
    std::atomic<bool> begun{false};
    int seen = 0;
    team.alongside(
        [&] {
          begun = true;
          while (indices < 100) std::this_thread::yield();
          seen = indices;
        },
        [&] {
          while (!begun) std::this_thread::yield();
          team.for_each(100, 1, [&](int begin, int end, auto) { indices += end - begin; });
        });
    EXPECT_EQ(seen, 100);
  });
}

TEST(Team, WhatThreadsCollectIsInTheOrderOfIndices) {
  for (const int threads : {1, 2, 3, 8}) {
    ThreadPool pool(threads);
    Team team(&pool);
    Collector<std::uint32_t> collector;
    const auto find = [](auto begin, auto end, auto, Buffer<std::uint32_t>& found) {
      for (auto index = begin; index < end; ++index) found.resize(found.size() + index % 3, index);
    };
    Random random(1);
    team.convene([&] {
      for (int loop = 0; loop < 50; ++loop) {
        const std::uint32_t count = random.below(2000);
        Buffer<std::uint32_t> expected;
        find(0U, count, 0U, expected);
        EXPECT_TRUE(std::ranges::equal(collector.collect(team, count, 1 + random.below(50), find),
                                       expected));
      }
    });
  }
}

TEST(RadixSorter, OrdersByKeyAndThenByIndex) {
  Random random(1);
  RadixSorter sorter;
  for (const std::size_t count : {0, 1, 47, 48, 1000}) {
    for (const std::uint64_t mask : {0ULL, 0x7ULL, 0xFFF00000FFFULL, ~0ULL}) {
      std::vector<std::pair<std::uint64_t, std::uint32_t>> expected;
      expected.reserve(count);
      for (std::uint32_t index = 0; index < count; ++index) {
        expected.emplace_back(random.bits() & mask, index);
      }
      const auto entries = sorter.sort(count, [&](auto index) { return expected[index].first; });
      std::ranges::sort(expected);
      EXPECT_TRUE(std::ranges::equal(entries, expected, {}, [](const RadixSorter::Entry& entry) {
        return std::pair(entry.key, entry.index);
      }));
    }
  }
}

}  // namespace
}  // namespace plumb::testing::team_test
