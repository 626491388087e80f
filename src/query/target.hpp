#pragma once

// Queries work in the frame of the collider that they test, and in double precision: a ray from a
// kilometre away leaves a float too few digits to say where on a pebble it lands.

#include <cstdint>

#include "geometry/mesh.hpp"
#include "geometry/precise.hpp"
#include "math/rotation.hpp"

namespace plumb::query {

/// A pose whose axes are square and of unit length to many more digits than a float has.
struct Frame {
  explicit Frame(const Pose& pose) : origin(converted<double>(pose.position)) {
    const Quaternion<double> q{pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
    // One step of Newton's method, since its length is already all but 1.
    const double scale = 1.5 - 0.5 * length_squared(q);
    axes = to_matrix(Quaternion<double>{q.x * scale, q.y * scale, q.z * scale, q.w * scale});
  }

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
