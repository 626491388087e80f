#pragma once

#include <cstdint>
#include <optional>

#include "geometry/mesh.hpp"
#include "geometry/precise.hpp"

namespace plumb::query {

struct Ray {
  Vec3d origin;
  Vec3d direction;  ///< Of unit length.
};

struct RayEntry {
  double distance = 0;
  Vec3d normal;                ///< Of any length but zero.
  std::uint32_t triangle = 0;  ///< As the caller numbered it.
};

/// Where a ray, in the frame of a collider's shape, enters it. From inside, the distance is 0 and
/// the normal opposes the ray.
std::optional<RayEntry> enter_convex(const Convex& shape, const Ray& ray);

/// The first triangle met from either side, if its distance as a float is at most `limit`. Of
/// those that are then equally far, the one with the lowest number.
std::optional<RayEntry> enter_mesh(const CookedMesh& mesh, const Ray& ray, float limit);

}  // namespace plumb::query
