#pragma once

// Meshes whose surfaces are known.

#include <functional>
#include <vector>

#include "plumb/shapes.hpp"

namespace plumb::testing {

using Relief = std::function<float(float x, float z)>;

/// Square cells about the origin, out to at least `half_x` and `half_z`.
HeightField field_of(float half_x, float half_z, float cell, const Relief& relief);
TriangleMesh grid_of(float half_x, float half_z, float cell, const Relief& relief);

inline float level(float /*x*/, float /*z*/) { return 0; }

/// Heights up to `roughness`, which follow from the seed.
TriangleMesh rough_ground(float half, float cell, float roughness, std::uint64_t seed);

/// A line of (x, y) points, drawn out along z from `-half_z` to `half_z`.
TriangleMesh extruded(const std::vector<Vec3>& profile, float half_z);

/// These add triangles with vertices of their own, to a mesh that has no indices.
void add_quad(TriangleMesh& mesh, const Vec3& corner, const Vec3& side, const Vec3& other_side);
void add_block(TriangleMesh& mesh, const Vec3& lower, const Vec3& upper);

TriangleMesh moved(TriangleMesh mesh, const Pose& pose);

struct Floor {
  const char* name = "";
  TriangleMesh mesh;
};

/// The plane y = 0, made in each way that art is: a clean grid, a dirty one, strips that meet in
/// T-junctions, sheets that overlap, tiles with cracks between them, and closed blocks side by
/// side.
std::vector<Floor> level_floors(float half_x, float half_z, float cell);

}  // namespace plumb::testing
