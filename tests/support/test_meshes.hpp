#pragma once

// Clean meshes, and the ways in which exporters spoil them.

#include <array>
#include <utility>
#include <vector>

#include "plumb/shapes.hpp"
#include "support/random.hpp"

namespace plumb::testing {

using Corners = std::array<Vec3, 3>;

inline TriangleMesh soup_of(const std::vector<Corners>& triangles) {
  TriangleMesh mesh;
  for (const Corners& each : triangles)
    mesh.vertices.insert(mesh.vertices.end(), each.begin(), each.end());
  return mesh;
}

inline std::vector<Corners> placed_at(std::vector<Corners> triangles, const LocalPose& pose) {
  for (Corners& triangle : triangles) {
    for (Vec3& corner : triangle) corner = transform(pose, corner);
  }
  return triangles;
}

/// A square about the origin that faces up, with heights up to ±`bumps`.
inline std::vector<Corners> sheet(int cells, float cell_size, float bumps = 0) {
  const auto at = [&](int x, int z) {
    Random random(static_cast<std::uint64_t>(x) * 4096 + static_cast<std::uint64_t>(z));
    return Vec3{0.5f * cell_size * static_cast<float>(2 * x - cells), random.between(-bumps, bumps),
                0.5f * cell_size * static_cast<float>(2 * z - cells)};
  };
  std::vector<Corners> triangles;
  for (int z = 0; z < cells; ++z) {
    for (int x = 0; x < cells; ++x) {
      triangles.push_back({at(x, z), at(x, z + 1), at(x + 1, z + 1)});
      triangles.push_back({at(x, z), at(x + 1, z + 1), at(x + 1, z)});
    }
  }
  return triangles;
}

/// From -1 to 1, facing out.
inline std::vector<Corners> cube_shell(int cells) {
  std::vector<Corners> triangles;
  for (Corners face : sheet(cells, 2 / static_cast<float>(cells))) {
    for (Vec3& corner : face) corner.y = 1;
    for (int turn = 0; turn < 3; ++turn) {
      for (Vec3& corner : face) corner = {corner.y, corner.z, corner.x};
      triangles.push_back(face);
      triangles.push_back({-face[0], -face[2], -face[1]});
    }
  }
  return triangles;
}

/// The same surface with vertices that differ in their last digit, mixed winding, T-junctions,
/// slivers, and triangles that are repeated or have no area.
inline std::vector<Corners> spoiled(const std::vector<Corners>& clean, Random& random) {
  std::vector<Corners> dirty;
  for (Corners triangle : clean) {
    if (random.chance(0.5f)) std::swap(triangle[0], triangle[2]);
    if (random.chance(0.3f)) triangle[1] = triangle[1] * (1 + FLT_EPSILON);
    const auto [a, b, c] = triangle;
    const Vec3 between = a + (b - a) * random.between(0.1f, 0.9f);
    switch (random.below(6)) {
      case 0: dirty.insert(dirty.end(), {triangle, triangle, {c, b, a}}); break;
      case 1: dirty.insert(dirty.end(), {{a, a, b}, {c, c, c}, triangle}); break;
      case 2: dirty.insert(dirty.end(), {{a, b, between}, triangle}); break;
      case 3: dirty.insert(dirty.end(), {{a, between, c}, {between, b, c}}); break;
      case 4: dirty.insert(dirty.end(), {{a, between, c}, {between, b, c}, {a, b, between}}); break;
      default: dirty.push_back(triangle);
    }
  }
  return dirty;
}

}  // namespace plumb::testing
