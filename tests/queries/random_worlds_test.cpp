#include <algorithm>

#include "behaviour/scene.hpp"
#include "queries/brute_force.hpp"

namespace plumb::testing::random_worlds_test {
namespace {

/// Calls `check(world, brute_force, question)` in worlds that change and go back to their past.
template <class Check>
void in_random_worlds(int questions, const Check& check) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    RandomWorld source(seed);
    source.churn();
    const Checkpoint past = source.world.save();
    const auto past_bodies = source.bodies;
    for (int round = 0; round < 5; ++round) {
      source.churn();
      if (round == 2) {
        source.world.restore(past).value();
        source.bodies = past_bodies;
      }
      BruteForce brute_force(source);
      for (int count = 0; count < questions && !::testing::Test::HasFailure(); ++count) {
        SCOPED_TRACE(label(seed, round, count));
        check(source.world, brute_force, Question(source.random));
      }
    }
  }
}

void expect_same_hit(const RayHit& actual, const RayHit& expected) {
  EXPECT_EQ(actual.body, expected.body);
  EXPECT_EQ(actual.collider, expected.collider);
  EXPECT_EQ(actual.triangle, expected.triangle);
  EXPECT_NEAR(actual.distance, expected.distance, 2e-4f);
  EXPECT_TRUE(is_near(actual.point, expected.point, 2e-4f));
  EXPECT_TRUE(is_near(actual.normal, expected.normal, 2e-3f));
}

TEST(RandomWorlds, RaysEqualBruteForce) {
  std::size_t hits = 0;
  in_random_worlds(100, [&](const World& world, BruteForce& brute_force, const Question& question) {
    const Answers answers = ask(world, question);
    const std::vector<RayHit> expected = brute_force.ray_hits(question);
    ASSERT_EQ(answers.all.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) expect_same_hit(answers.all[i], expected[i]);
    EXPECT_EQ(answers.ray, expected.empty() ? std::nullopt : std::optional(answers.all[0]));
    hits += expected.size();
  });
  EXPECT_GT(hits, 1000U);
}

/// Whether a path a tenth of a millimetre to one side misses the body. Touching is no hit.
bool only_brushes(BruteForce& brute_force, const Question& question, BodyId body) {
  return std::ranges::any_of(std::array{x_axis, y_axis, z_axis, -x_axis, -y_axis, -z_axis},
                             [&](const Vec3& side) {
                               Question beside = question;
                               beside.from += side * 1e-4f;
                               return !brute_force.cast_distances(beside).contains(body);
                             });
}

TEST(RandomWorlds, CastsEqualBruteForce) {
  int hits = 0;
  in_random_worlds(40, [&](const World& world, BruteForce& brute_force, const Question& question) {
    const std::optional<ShapeHit> hit = ask(world, question).cast;
    const std::map<BodyId, float> distances = brute_force.cast_distances(question);
    for (const auto& [body, distance] : distances) {
      const bool passed = !hit || distance < hit->distance - 1e-3f;
      EXPECT_TRUE(!passed || only_brushes(brute_force, question, body));
    }
    if (!hit) return;
    EXPECT_NEAR(hit->distance, distances.at(hit->body), 1e-3f);
    EXPECT_NEAR(length(hit->normal), 1, 1e-5f);
    if (hit->distance == 0) return;
    ++hits;

    // The point is on the body, and a step back along the normal opens a gap as wide.
    const Vec3 path = normalized(question.direction) * hit->distance;
    EXPECT_NEAR(brute_force.gaps(question, path + hit->normal * 1e-3f).at(hit->body), 1e-3f, 1e-4f);
    Question speck = question;
    speck.shape = Sphere{1e-4f};
    EXPECT_LT(brute_force.gaps(speck, hit->point - question.from).at(hit->body), 0);
  });
  EXPECT_GT(hits, 400);
}

TEST(RandomWorlds, OverlapsEqualBruteForce) {
  std::size_t found = 0;
  in_random_worlds(60, [&](const World& world, BruteForce& brute_force, const Question& question) {
    std::vector<BodyId> expected;
    for (const auto& [body, gap] : brute_force.gaps(question, {})) {
      if (gap <= 0) expected.push_back(body);
    }
    EXPECT_EQ(ask(world, question).overlapped, expected);
    found += expected.size();
  });
  EXPECT_GT(found, 300U);
}

}  // namespace
}  // namespace plumb::testing::random_worlds_test
