#pragma once

// Point clouds whose hulls are known.

#include <numbers>
#include <vector>

#include "support/random.hpp"

namespace plumb::testing {

using Cloud = std::vector<Vec3>;

/// A box filled with `side` points along each axis. Two give its corners.
inline Cloud box_cloud(const Vec3& half_extents, int side = 2) {
  const auto at = [&](int i) {
    return static_cast<float>(2 * (i % side)) / static_cast<float>(side - 1) - 1;
  };
  Cloud cloud(static_cast<std::size_t>(side) * side * side);
  for (int i = 0; Vec3& point : cloud) {
    point = scaled(half_extents, {at(i), at(i / side), at(i / side / side)});
    ++i;
  }
  return cloud;
}

/// Two regular polygons about the y axis. A top radius of 0 makes a cone.
inline Cloud prism_cloud(int sides, float half_height, float radius, float top_radius) {
  Cloud cloud;
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    const auto x = static_cast<float>(cos(angle));
    const auto z = static_cast<float>(sin(angle));
    cloud.push_back({radius * x, -half_height, radius * z});
    cloud.push_back({top_radius * x, half_height, top_radius * z});
  }
  return cloud;
}

inline Cloud unit_sphere_cloud(Random& random, std::size_t count) {
  Cloud cloud(count);
  for (Vec3& point : cloud) point = random.direction();
  return cloud;
}

inline Cloud moved(Cloud cloud, const LocalPose& pose) {
  for (Vec3& point : cloud) point = transform(pose, point);
  return cloud;
}

}  // namespace plumb::testing
