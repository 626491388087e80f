#pragma once

// For poses whose right answer is known outright.

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "collision/convex/collide.hpp"
#include "math/rotation.hpp"

namespace plumb::testing {

inline constexpr float margin = 0.02f;
inline constexpr Vec3 up{0, 1, 0};

inline collision::Manifold collide_afresh(const Convex& a, const Convex& b, const LocalPose& pose) {
  collision::FeatureCache cache = 0;
  return collision::collide(a, b, pose, margin, cache);
}

inline Quat on_its_side() { return rotation_about({0, 0, 1}, 0.5f * pi); }

inline bool has_point_near(const collision::Manifold& manifold, Vec3 position, float tolerance) {
  return std::any_of(manifold.points, manifold.points + manifold.point_count,
                     [&](const auto& p) { return length(p.position - position) <= tolerance; });
}

inline void expect_contact(const collision::Manifold& manifold, Vec3 normal, float separation,
                           const std::vector<Vec3>& positions, float tolerance = 1e-6f) {
  ASSERT_EQ(manifold.point_count, std::ssize(positions));
  EXPECT_LE(length(manifold.normal - normal), tolerance);
  for (const Vec3& position : positions) {
    EXPECT_TRUE(has_point_near(manifold, position, tolerance))
        << position.x << ", " << position.y << ", " << position.z;
  }
  for (int i = 0; i < manifold.point_count; ++i) {
    EXPECT_NEAR(manifold.points[i].separation, separation, tolerance);
  }
}

inline std::vector<Vec3> level_rectangle(float low_x, float high_x, float y, float half_z) {
  return {{low_x, y, -half_z}, {low_x, y, half_z}, {high_x, y, -half_z}, {high_x, y, half_z}};
}

}  // namespace plumb::testing
