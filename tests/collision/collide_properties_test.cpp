// Every pair of shapes, in both orders, against the reference.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "collision/convex/collide.hpp"
#include "collision/reference.hpp"
#include "collision/shape_source.hpp"
#include "geometry/polytope.hpp"

namespace plumb::testing::collide_properties_test {
namespace {

struct Case {
  Convex a;
  Convex b;
  LocalPose pose;
  float margin = 0.02f;
};

std::span<const collision::ManifoldPoint> points_of(const collision::Manifold& manifold) {
  return {manifold.points, static_cast<std::size_t>(manifold.point_count)};
}

float deepest_of(const collision::Manifold& manifold) {
  return std::ranges::min(points_of(manifold), {}, &collision::ManifoldPoint::separation)
      .separation;
}

/// Whether either shape is a round box or a cylinder.
bool is_curved(const Case& c) { return std::max(c.a.kind, c.b.kind) >= ShapeKind::RoundBox; }

/// How far the corners of a hull's merged faces lie behind their planes.
double unevenness_of(const Convex& shape) {
  if (shape.hull == nullptr) return 0;
  const Hull& hull = shape.hull->hull;
  float deepest = 0;
  for (const HullEdge& edge : hull.edges) {
    deepest =
        std::max({deepest, -height_above(hull.planes[edge.left_face], hull.vertices[edge.from]),
                  -height_above(hull.planes[edge.right_face], hull.vertices[edge.to])});
  }
  return deepest;
}

double rounding_of(const Case& c) {
  return 2e-6 * (extent_of(c.a) + extent_of(c.b) + length(c.pose.position));
}

/// Faces may be preferred at a cost of 1.5 mm, or 3% of a small shape. Spheres give up nothing.
double tolerance_of(const Case& c) {
  const double exact = rounding_of(c) + 2 * (unevenness_of(c.a) + unevenness_of(c.b));
  if (c.a.kind == ShapeKind::Sphere || c.b.kind == ShapeKind::Sphere) return exact;
  const double size = std::min(extent_of(c.a), extent_of(c.b));
  return std::min(1.5e-3, 0.03 * size) + 3e-5 * size + exact;
}

void expect_diagonals(const collision::Manifold& manifold) {
  const auto side_of = [&](int from, int to, int point) {
    const Vec3 start = manifold.points[from].position;
    return dot(converted<double>(manifold.normal),
               cross(converted<double>(manifold.points[to].position - start),
                     converted<double>(manifold.points[point].position - start)));
  };
  EXPECT_LE(side_of(0, 1, 2) * side_of(0, 1, 3), 0);
  EXPECT_LE(side_of(2, 3, 0) * side_of(2, 3, 1), 0);
}

void expect_points_on_shapes(const Case& c, const collision::Manifold& manifold,
                             const PlacedShape& a, const PlacedShape& b) {
  // The two ends of a lying capsule share one normal, which costs a little of its radius.
  const double radii = a.radius + a.rim_radius + b.radius + b.rim_radius;
  const double rounded = manifold.point_count > 1 ? 0.006 * radii : 0;
  // With an axis deep in a cylinder, all ways out are nearly as good, and the search stops short.
  const double unsettled = a.rim_radius + b.rim_radius > 0 ? -0.002 * deepest_of(manifold) : 0;
  const double tolerance = tolerance_of(c) + std::max(unsettled, 0.0);
  for (const collision::ManifoldPoint& point : points_of(manifold)) {
    EXPECT_LE(point.separation, c.margin);
    // A higher corner of a tilted core is measured as a ball, which the slope beside it covers.
    const bool as_ball = is_curved(c) && point.separation > deepest_of(manifold);
    const double covered = as_ball ? std::max({a.radius, b.radius, 4 * rounded}) : 4 * rounded;
    const Vec3 half_way = manifold.normal * (0.5f * point.separation);
    for (const double distance :
         {distance_to(a, point.position - half_way), distance_to(b, point.position + half_way)}) {
      EXPECT_LE(distance, tolerance + rounded);
      EXPECT_GE(distance, -tolerance - covered);
    }
    EXPECT_EQ(std::ranges::count(points_of(manifold), point.position,
                                 &collision::ManifoldPoint::position),
              1);
  }
}

void expect_right(const Case& c, collision::FeatureCache& cache) {
  const collision::Manifold manifold = collision::collide(c.a, c.b, c.pose, c.margin, cache);
  const PlacedShape a = place(c.a);
  const PlacedShape b = place(c.b, c.pose);
  // The reference's search can miss a narrow ridge, but no axis can have a gap beyond the truth.
  const double own_gap =
      manifold.point_count > 0 ? gap_along(a, b, converted<double>(manifold.normal)) : -DBL_MAX;
  const double truth =
      std::max(separation(a, b), a.rim_radius + b.rim_radius > 0 ? own_gap : -DBL_MAX);
  const double tolerance = tolerance_of(c);
  if (manifold.point_count == 0) {
    EXPECT_GT(truth, c.margin - rounding_of(c));
    EXPECT_GE(manifold.clearance, c.margin);
    EXPECT_LE(manifold.clearance, truth + rounding_of(c));
    return;
  }
  ASSERT_LE(manifold.point_count, collision::max_manifold_points);
  EXPECT_NEAR(length(manifold.normal), 1, 1e-5);
  EXPECT_NEAR(deepest_of(manifold), truth, tolerance + 0.0015 * std::abs(truth));
  // The normal is within 3° of an axis that is as good as the best.
  EXPECT_GE(best_gap_near(a, b, manifold.normal, 0.9985), truth - tolerance);
  expect_points_on_shapes(c, manifold, a, b);
  if (manifold.point_count == 4) expect_diagonals(manifold);
}

class EveryPair : public ::testing::TestWithParam<KindPair> {
 protected:
  Case shapes(float size_a, float size_b) {
    return {source.any(std::get<0>(GetParam()), size_a),
            source.any(std::get<1>(GetParam()), size_b),
            {}};
  }

  /// From a little overlap to just beyond the margin.
  void bring_near(Case& c, Quat rotation) {
    const Vec3 direction = random.direction();
    c.pose = touching(c.a, c.b, {{}, rotation}, direction, c.margin * random.between(-2, 2));
  }

  Case near_case(float size_a, float size_b, float margin = 0.02f) {
    Case c = shapes(size_a, size_b);
    c.margin = margin;
    bring_near(c, random.rotation());
    return c;
  }

  template <class MakeCase>
  void check_cases(const MakeCase& make_case) const {
    for (int round = 0; round < rounds && !HasFailure(); ++round) {
      SCOPED_TRACE(round);
      collision::FeatureCache cache = 0;
      expect_right(make_case(), cache);
    }
  }

  /// The reference is slow for a cylinder.
  const int rounds = std::get<0>(GetParam()) == ShapeKind::Cylinder ||
                             std::get<1>(GetParam()) == ShapeKind::Cylinder
                         ? 25
                         : 200;
  ShapeSource source{7};
  Random& random = source.random;
};

TEST_P(EveryPair, MatchesTheReferenceWhenNearlyTouching) {
  check_cases([&] { return near_case(1, 1); });
}

TEST_P(EveryPair, MatchesTheReferenceDeepInsideAndFarApart) {
  check_cases([&] {
    Case c = shapes(1, 1);
    const float spread = random.between(0, 2);
    c.pose = {random.vector(-spread, spread), random.rotation()};
    return c;
  });
}

TEST_P(EveryPair, MatchesTheReferenceWithCoincidentCentres) {
  check_cases([&] {
    Case c = shapes(1, 1);
    c.pose.rotation = random.chance(0.5f) ? random.rotation() : source.square_rotation(0);
    return c;
  });
}

TEST_P(EveryPair, MatchesTheReferenceWhenAlignedOrNearlySo) {
  constexpr float tilts[] = {0, 0, 1e-6f, 1e-4f, 1e-3f, 1e-2f, 0.1f};
  constexpr Vec3 directions[] = {{1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1}};
  check_cases([&] {
    Case c = shapes(1, 1);
    if (c.a.kind == c.b.kind && random.chance(0.5f)) c.b = c.a;
    const LocalPose target{random.chance(0.3f) ? Vec3{} : random.vector(-0.6f, 0.6f),
                           source.square_rotation(tilts[random.below(std::size(tilts))])};
    const float offset = random.chance(0.3f) ? 0 : random.between(-0.03f, 0.03f);
    c.pose = touching(c.a, c.b, target, directions[random.below(std::size(directions))], offset);
    return c;
  });
}

TEST_P(EveryPair, MatchesTheReferenceAtEverySize) {
  constexpr float sizes[] = {2e-3f, 0.03f, 30, 1e3f, 5e5f};
  check_cases([&] {
    const float size = sizes[random.below(std::size(sizes))];
    return near_case(size, size, random.chance(0.5f) ? 0.02f : 0.02f * size);
  });
}

TEST_P(EveryPair, MatchesTheReferenceWithUnequalSizes) {
  constexpr float sizes[] = {2e-3f, 0.1f, 100, 5e5f};
  check_cases([&] {
    const float size = sizes[random.below(std::size(sizes))];
    return random.chance(0.5f) ? near_case(size, 1) : near_case(1, size);
  });
}

TEST_P(EveryPair, MatchesTheReferenceWhateverTheCacheHolds) {
  for (int round = 0; round < rounds && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    // Sparse bits name real features more often.
    const auto mask = random.chance(0.8f) ? 0x001E003FU : 0xFFFFFFFFU;
    auto cache = static_cast<collision::FeatureCache>(random.bits()) & mask;
    Case c = near_case(1, 1);
    expect_right(c, cache);
    const Vec3 axis = random.direction();
    c.pose = {c.pose.position + random.vector(-0.02f, 0.02f),
              normalized(rotation_about(axis, 0.05f) * c.pose.rotation)};
    expect_right(c, cache);
  }
}

TEST_P(EveryPair, LeavesACachedFeatureWhenAShallowerWayOutAppears) {
  for (int round = 0; round < rounds / 4 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    Case c = near_case(1, 1);
    collision::FeatureCache cache = 0;
    const Vec3 normal = collision::collide(c.a, c.b, c.pose, c.margin, cache).normal;
    for (int push = 0; push < 4; ++push) {
      c.pose.position -= normal * 0.05f;
      expect_right(c, cache);
    }
  }
}

TEST_P(EveryPair, GivesTheSameDepthAndTheOppositeNormalWhenSwapped) {
  int differing = 0;
  for (int round = 0; round < rounds; ++round) {
    const Case c = near_case(1, 1);
    collision::FeatureCache caches[2] = {};
    const collision::Manifold forth = collision::collide(c.a, c.b, c.pose, c.margin, caches[0]);
    const collision::Manifold back =
        collision::collide(c.b, c.a, relative_to(c.pose, {}), c.margin, caches[1]);
    ASSERT_EQ(forth.point_count > 0, back.point_count > 0) << round;
    if (forth.point_count == 0) continue;
    EXPECT_NEAR(deepest_of(forth), deepest_of(back), tolerance_of(c)) << round;
    differing +=
        static_cast<int>(dot(forth.normal, rotate(c.pose.rotation, back.normal)) > -0.9999f);
  }
  // Two axes that tie within the tolerance are both right, but that is rare.
  EXPECT_LE(differing, rounds / 30);
}

TEST(Collide, TheLargestHullsMatchTheReference) {
  ShapeSource source(19);
  const Convex large[] = {source.rock(128, {0.6f, 0.4f, 0.5f}), source.prism(64, 0.3f, 0.5f, 0.5f),
                          source.prism(127, 0.3f, 0.5f, 0)};
  for (int round = 0; round < 30 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const Convex other = round < 3 ? large[0] : source.any(all_kinds[round % 4], 0.5f);
    Case c{large[round % 3], other, {{}, source.random.rotation()}};
    const Vec3 direction = source.random.direction();
    c.pose = touching(c.a, c.b, c.pose, direction, source.random.between(-0.05f, 0.02f));
    collision::FeatureCache cache = 0;
    expect_right(c, cache);
  }
}

INSTANTIATE_TEST_SUITE_P(Collide, EveryPair,
                         ::testing::Combine(::testing::ValuesIn(all_kinds),
                                            ::testing::ValuesIn(all_kinds)),
                         [](const auto& test) { return name_of(test.param); });

INSTANTIATE_TEST_SUITE_P(Triangles, EveryPair,
                         ::testing::Combine(::testing::Values(ShapeKind::Triangle),
                                            ::testing::Values(ShapeKind::RoundBox,
                                                              ShapeKind::Cylinder)),
                         [](const auto& test) { return name_of(test.param); });

}  // namespace
}  // namespace plumb::testing::collide_properties_test
