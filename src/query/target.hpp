#pragma once

// Queries work in the frame of the collider that they test, and in double precision: a ray from a
// kilometre away leaves a float too few digits to say where on a pebble it lands.

#include <cstdint>

#include "geometry/mesh.hpp"
#include "geometry/precise.hpp"
#include "math/position.hpp"

namespace plumb::query {

/// A pose in double precision.
struct Frame {
  explicit Frame(const Pose& pose)
      : origin(precise(pose.position)), axes(precise_axes(pose.rotation)) {}

  [[nodiscard]] Vec3d local_vector(const Vec3d& v) const { return transposed_times(axes, v); }
  [[nodiscard]] Vec3d local_point(const Vec3d& point) const { return local_vector(point - origin); }
  [[nodiscard]] Vec3d outer_point(const Vec3d& point) const { return origin + axes * point; }

  Vec3d origin;
  Matrix3<double> axes;
};

/// A collider's geometry: the mesh if there is one, and else the convex shape.
struct Target {
  Convex convex;
  const CookedMesh* mesh = nullptr;
  Pose pose;
};

}  // namespace plumb::query
