#include <gtest/gtest.h>

#include "collision/convex/collide.hpp"
#include "collision/reference.hpp"
#include "collision/shape_source.hpp"

namespace plumb::testing::cast_test {
namespace {

constexpr float gap = 0.0025f;
/// Of positions some tens of metres out.
constexpr double rounding = 1e-4;

struct Path {
  Convex a;
  Convex b;
  LocalPose start;
  Vec3 travel;

  [[nodiscard]] LocalPose at(double fraction) const {
    return {start.position + travel * static_cast<float>(fraction), start.rotation};
  }

  [[nodiscard]] double separation_at(double fraction) const {
    return separation(place(a), place(b, at(fraction)));
  }

  /// Separation is convex along a path, so ever finer steps around the least find its minimum.
  [[nodiscard]] double least_separation_until(double end) const {
    double start_of_range = 0;
    while ((end - start_of_range) * length(travel) > rounding) {
      const double middle = (start_of_range + end) / 2;
      const double step = (end - start_of_range) / 10;
      if (separation_at(middle - step) < separation_at(middle + step)) {
        end = middle + step;
      } else {
        start_of_range = middle - step;
      }
    }
    return separation_at(end);
  }
};

/// Returns whether it hit.
bool expect_right(const Path& path) {
  const std::optional<float> hit = collision::cast(path.a, path.b, path.start, path.travel, gap);
  if (hit != 0.0f) {
    EXPECT_GE(path.least_separation_until(hit.value_or(1)), gap - 2 * rounding);
  }
  if (!hit) return false;
  EXPECT_GE(*hit, 0);
  EXPECT_LE(*hit, 1);
  EXPECT_LE(path.separation_at(*hit), 1.1 * gap + rounding);
  collision::FeatureCache cache = 0;
  EXPECT_GT(collision::collide(path.a, path.b, path.at(*hit), 0.02f, cache).point_count, 0);
  return true;
}

class CastOfEveryPair : public ::testing::TestWithParam<KindPair> {};

TEST_P(CastOfEveryPair, StopsAtTheGapOrClearsIt) {
  constexpr int rounds = 24;
  ShapeSource source(11);
  Random& random = source.random;
  int hits = 0;
  for (int round = 0; round < rounds && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const Convex a = source.any(std::get<0>(GetParam()), 1);
    const Convex b = source.any(std::get<1>(GetParam()), random.chance(0.5f) ? 1 : 0.05f);
    const Quat rotation = random.chance(0.5f) ? random.rotation() : source.square_rotation(0);
    const LocalPose near = touching(a, b, {{}, rotation}, random.direction(), 0);

    // Most paths only graze, on one side of the gap or the other.
    collision::FeatureCache cache = 0;
    const Vec3 normal = collision::collide(a, b, near, 0.02f, cache).normal;
    Vec3 heading = random.direction();
    if (random.chance(0.7f)) heading = normalized(cross(heading, normal));
    const Vec3 travel = heading * (random.chance(0.5f) ? 70.0f : 2.0f);
    const Vec3 passing = near.position + normal * random.between(-0.02f, 0.03f);
    const LocalPose start{passing - travel * random.between(0, 1), rotation};
    hits += static_cast<int>(expect_right({a, b, start, travel}));
  }
  EXPECT_GT(hits, 0);
  EXPECT_LT(hits, rounds);
}

INSTANTIATE_TEST_SUITE_P(Cast, CastOfEveryPair,
                         ::testing::Combine(::testing::ValuesIn(all_kinds),
                                            ::testing::ValuesIn(all_kinds)),
                         [](const auto& test) { return name_of(test.param); });

TEST(Cast, ABulletNeverPassesThroughAThinWall) {
  ShapeSource source(13);
  const Convex wall = box({100, 100, 0.025f});
  for (int round = 0; round < 40 && !HasFailure(); ++round) {
    const Convex bullet = source.any(all_kinds[round % 4], 0.025f);
    const Vec3 sideways = source.random.vector(-30, 30);
    const Vec3 travel{sideways.x, sideways.y, source.random.between(1, 55)};
    const LocalPose start{travel * -source.random.between(0.1f, 0.9f), source.random.rotation()};
    EXPECT_TRUE(expect_right({wall, bullet, start, travel})) << round;
  }
}

TEST(Cast, SkimmingALargeFloorIsNoHit) {
  ShapeSource source(17);
  const Convex floor = box({100, 1, 100});
  for (int round = 0; round < 200; ++round) {
    const Convex shape = source.any(all_kinds[round % 4], 0.5f);
    const LocalPose start =
        touching(floor, shape, {{-40, 0, 3}, source.random.rotation()}, {0, 1, 0}, 0.004f);
    EXPECT_EQ(collision::cast(floor, shape, start, {70, 0, 9}, gap), std::nullopt) << round;
  }
}

TEST(Cast, ShapesThatStartWithinTheGapHitAtOnceEvenIfLeaving) {
  EXPECT_EQ(collision::cast(sphere(1), sphere(1), {{2.001f, 0, 0}}, {5, 0, 0}, gap), 0.0f);
  EXPECT_EQ(collision::cast(box({1, 1, 1}), box({1, 1, 1}), {}, {}, gap), 0.0f);
}

TEST(Cast, APathThatStopsShortIsNoHit) {
  EXPECT_EQ(collision::cast(sphere(1), sphere(1), {{5, 0, 0}}, {-2.99f, 0, 0}, gap), std::nullopt);
  EXPECT_EQ(collision::cast(sphere(1), sphere(1), {{5, 0, 0}}, {}, gap), std::nullopt);
}

}  // namespace
}  // namespace plumb::testing::cast_test
