// The queries that serve any two shapes.

#include "collision/curved/separation.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "collision/reference.hpp"
#include "collision/shape_source.hpp"
#include "geometry/gjk.hpp"
#include "geometry/polytope.hpp"

namespace plumb::testing::separation_test {
namespace {

Convex any_shape(ShapeSource& source) {
  const std::size_t kind = source.random.below(std::size(all_kinds) + 1);
  return source.any(kind < std::size(all_kinds) ? all_kinds[kind] : ShapeKind::Triangle, 1);
}

TEST(Separation, OfAnyTwoShapesIsAsGoodAsTheReferencesBestAxis) {
  ShapeSource source(11);
  for (int round = 0; round < 600 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const Convex a = any_shape(source);
    const Convex b = any_shape(source);
    const LocalPose pose{source.random.vector(-1, 1),
                         round % 3 == 0 ? source.square_rotation(0) : source.random.rotation()};
    const collision::Separation found = collision::find_separation(a, b, pose);
    const PlacedShape placed_a = place(a);
    const PlacedShape placed_b = place(b, pose);
    EXPECT_NEAR(found.distance, gap_along(placed_a, placed_b, converted<double>(found.normal)),
                1e-5);
    EXPECT_GE(found.distance, separation(placed_a, placed_b) - 1e-5);
    EXPECT_NEAR(distance_to(placed_b, found.on_b), 0, 1e-3);
    EXPECT_NEAR(distance_to(placed_a, found.on_b - found.normal * found.distance), 0, 1e-3);
  }
}

void expect_face(const collision::SupportFeature& face) {
  for (int i = 0; i < face.count(); ++i) {
    const Vec3& next = face[(i + 1) % face.count()];
    EXPECT_NEAR(height_above(face.plane(), face[i]), 0, 1e-3);
    EXPECT_GT(dot(cross(next - face[i], face[(i + 2) % face.count()] - next), face.plane().normal),
              0);
  }
}

TEST(SupportFeature, LiesOnTheCoreHoldsItsFarthestPointAndRunsCounterClockwise) {
  ShapeSource source(12);
  for (int round = 0; round < 1000 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const Convex shape = any_shape(source);
    const Vec3 direction = source.random.direction();
    const collision::SupportFeature feature(shape, direction);
    const PlacedShape placed = place(shape);
    float reach = -FLT_MAX;
    for (int i = 0; i < feature.count(); ++i) {
      EXPECT_NEAR(distance_to(placed, feature[i]), -shape.radius, 1e-4);
      reach = max(reach, dot(feature[i], direction));
    }
    EXPECT_NEAR(reach, dot(core_support(shape, direction), direction), 1e-6);
    if (feature.count() > 2) expect_face(feature);
  }
}

}  // namespace
}  // namespace plumb::testing::separation_test
