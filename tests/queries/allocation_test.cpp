#include <gtest/gtest.h>

#include "bench/heap.hpp"
#include "queries/random_world.hpp"

namespace plumb::testing::allocation_test {
namespace {

TEST(QueryAllocation, ARayMakesNoneInThePresentOrThePast) {
  const std::size_t at_start = bench::heap::allocation_count();
  RandomWorld source(1);
  const Checkpoint past = source.world.save();
  const std::vector<Question> questions = random_questions(source.random, 200);
  const std::size_t ready = bench::heap::allocation_count();
  ASSERT_GT(ready, at_start) << "allocations are not being counted";

  int hits = 0;
  for (const Question& question : questions) {
    const QueryOptions options = question.options(hits % 2 == 0 ? &past : nullptr);
    if (source.world.raycast(question.from, question.direction, 100, options).value()) ++hits;
  }
  EXPECT_EQ(bench::heap::allocation_count(), ready);
  EXPECT_GT(hits, 50);
}

}  // namespace
}  // namespace plumb::testing::allocation_test
