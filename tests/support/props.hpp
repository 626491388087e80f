#pragma once

// Props with hollows, as an artist would make them: of parts that overlap.

#include "support/test_meshes.hpp"

namespace plumb::testing {

/// Turns a profile of (radius, height) about y. It faces out if the profile runs counter-clockwise.
inline std::vector<Corners> lathed(const std::vector<std::array<float, 2>>& profile, int sides) {
  const auto at = [&](std::size_t point, int side) {
    const float angle = 2 * pi * static_cast<float>(side % sides) / static_cast<float>(sides);
    const auto [radius, height] = profile[point];
    return Vec3{radius * static_cast<float>(plumb::cos(angle)), height,
                radius * static_cast<float>(plumb::sin(angle))};
  };
  std::vector<Corners> triangles;
  for (std::size_t point = 1; point < profile.size(); ++point) {
    for (int side = 0; side < sides; ++side) {
      triangles.push_back({at(point - 1, side), at(point, side), at(point, side + 1)});
      triangles.push_back({at(point - 1, side), at(point, side + 1), at(point - 1, side + 1)});
    }
  }
  return triangles;
}

/// About y.
inline std::vector<Corners> torus(float radius, float thickness, int sides = 24, int around = 8) {
  std::vector<std::array<float, 2>> profile;
  for (int point = 0; point <= around; ++point) {
    const float angle = 2 * pi * static_cast<float>(point % around) / static_cast<float>(around);
    profile.push_back({radius + thickness * static_cast<float>(plumb::cos(angle)),
                       thickness * static_cast<float>(plumb::sin(angle))});
  }
  return lathed(profile, sides);
}

inline void add_part(std::vector<Corners>& prop, const std::vector<Corners>& part) {
  prop.insert(prop.end(), part.begin(), part.end());
}

inline std::vector<Corners> stretched_by(std::vector<Corners> triangles, const Vec3& scale) {
  for (Corners& triangle : triangles) {
    for (Vec3& corner : triangle) corner = scaled(corner, scale);
  }
  return triangles;
}

inline std::vector<Corners> block(const Vec3& half_extents, const Vec3& position) {
  return placed_at(stretched_by(cube_shell(1), half_extents), {position, {}});
}

/// It stands on y = 0, and is 1 tall and 0.8 wide. Its floor is at 0.08, and its wall 0.05 thick.
inline std::vector<Corners> mug(int sides = 24) {
  std::vector<Corners> prop =
      lathed({{0, 0}, {0.4f, 0}, {0.4f, 1}, {0.35f, 1}, {0.35f, 0.08f}, {0, 0.08f}}, sides);
  const LocalPose beside{{0.6f, 0.5f, 0}, {0.70710678f, 0, 0, 0.70710678f}};
  add_part(prop, placed_at(torus(0.2f, 0.04f, sides, sides / 4), beside));
  return prop;
}

/// The same cup as one sheet, with its floor at 0.
inline std::vector<Corners> paper_cup(int sides = 24) {
  return lathed({{0, 0}, {0.3f, 0}, {0.4f, 1}}, sides);
}

/// It stands on y = 0, with its legs at ±0.2 and its seat from 0.42 to 0.46.
inline std::vector<Corners> chair() {
  std::vector<Corners> prop = block({0.23f, 0.02f, 0.23f}, {0, 0.44f, 0});
  for (const float x : {-0.2f, 0.2f}) {
    add_part(prop, block({0.02f, 0.215f, 0.02f}, {x, 0.215f, 0.2f}));
    add_part(prop, block({0.02f, 0.45f, 0.02f}, {x, 0.45f, -0.2f}));
  }
  for (const float y : {0.65f, 0.85f}) add_part(prop, block({0.19f, 0.04f, 0.01f}, {0, y, -0.2f}));
  return prop;
}

/// Of a closed mesh that faces out.
inline double volume_of(const std::vector<Corners>& triangles) {
  double volume = 0;
  for (const auto& [a, b, c] : triangles) volume += static_cast<double>(dot(a, cross(b, c))) / 6;
  return volume;
}

}  // namespace plumb::testing
