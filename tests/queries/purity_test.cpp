// Queries change nothing, and their answers depend on nothing but the world's state.

#include <gtest/gtest.h>

#include <thread>

#include "queries/random_world.hpp"
#include "support/host_mode.hpp"

namespace plumb::testing::purity_test {
namespace {

std::vector<Question> some_questions(int count = 60) {
  Random random(99);
  return random_questions(random, count);
}

TEST(QueryPurity, AWorldThatIsAskedKeepsTheHashOfOneThatIsNot) {
  const std::vector<Question> questions = some_questions(10);
  RandomWorld asked(1);
  RandomWorld left_alone(1);
  const Checkpoint start = asked.world.save();
  for (int round = 0; round < 30; ++round) {
    asked.churn();
    left_alone.churn();
    ask(asked.world, questions);
    ask(asked.world, questions, &start);
    ASSERT_EQ(asked.world.state_hash64(), left_alone.world.state_hash64());
  }
}

TEST(QueryPurity, TheHostsFloatingPointModeChangesNoAnswer) {
  std::vector<Question> questions = some_questions(200);
  for (std::size_t i = 0; i < 20; ++i) questions[i].direction = questions[i].direction * 1e-40f;
  const RandomWorld source(2);
  std::vector<Answers> in_hostile_mode;
  {
    const HostileHostMode mode;
    in_hostile_mode = ask(source.world, questions);
  }
  EXPECT_EQ(in_hostile_mode, ask(source.world, questions));
}

TEST(QueryPurity, AWorldWithOtherTreesGivesTheSameBits) {
  const std::vector<Question> questions = some_questions();
  RandomWorld source(3);
  for (int round = 0; round < 10; ++round) {
    source.churn();
    World copy;
    copy.load(source.world.snapshot()).value();
    ASSERT_EQ(ask(copy, questions), ask(source.world, questions));
  }
}

TEST(QueryPurity, ACheckpointAnswersAsTheWorldDidThen) {
  const std::vector<Question> questions = some_questions();
  RandomWorld source(4);
  std::vector<Checkpoint> checkpoints;
  std::vector<std::vector<Answers>> answers;
  const auto expect_same_answers = [&] {
    for (std::size_t i = 0; i < checkpoints.size(); ++i) {
      EXPECT_EQ(ask(source.world, questions, &checkpoints[i]), answers[i]) << i;
    }
  };
  for (int round = 0; round < 6; ++round) {
    checkpoints.push_back(source.world.save());
    answers.push_back(ask(source.world, questions));
    source.churn();
    // Enough for the tables to outgrow a group of pages.
    for (int count = 0; round == 4 && count < 1200; ++count) source.add_body();
  }
  EXPECT_NE(answers.front(), answers.back());
  expect_same_answers();

  source.world.restore(checkpoints[1]).value();
  expect_same_answers();
  // The checkpoints are left as the only owners of their hulls and meshes.
  source.world.load(World().snapshot()).value();
  expect_same_answers();
}

TEST(QueryPurity, ManyThreadsMayAskAtOnce) {
  const std::vector<Question> questions = some_questions(200);
  RandomWorld source(5);
  const Checkpoint past = source.world.save();
  const std::vector<Answers> then = ask(source.world, questions);
  source.churn();
  const std::vector<Answers> now = ask(source.world, questions);

  std::vector<std::vector<Answers>> results(6);
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    threads.emplace_back(
        [&, i] { results[i] = ask(source.world, questions, i % 2 == 0 ? &past : nullptr); });
  }
  for (std::thread& thread : threads) thread.join();
  for (std::size_t i = 0; i < results.size(); ++i) EXPECT_EQ(results[i], i % 2 == 0 ? then : now);
}

}  // namespace
}  // namespace plumb::testing::purity_test
