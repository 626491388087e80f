#pragma once

#include <deque>
#include <span>
#include <string>
#include <tuple>

#include "geometry/convex.hpp"
#include "support/random.hpp"

namespace plumb::testing {

using KindPair = std::tuple<ShapeKind, ShapeKind>;

inline constexpr ShapeKind all_kinds[] = {ShapeKind::Sphere,   ShapeKind::Capsule,
                                          ShapeKind::Box,      ShapeKind::Hull,
                                          ShapeKind::RoundBox, ShapeKind::Cylinder};

std::string name_of(ShapeKind kind);
std::string name_of(KindPair kinds);

inline Convex sphere(float radius) { return {ShapeKind::Sphere, {}, radius}; }
inline Convex box(Vec3 half_extents) { return {ShapeKind::Box, half_extents}; }
inline Convex capsule(float half_height, float radius) {
  return {ShapeKind::Capsule, {0, half_height, 0}, radius};
}

inline Convex round_box(Vec3 core, float radius) { return {ShapeKind::RoundBox, core, radius}; }
inline Convex cylinder(float half_height, float radius) {
  return {ShapeKind::Cylinder, {radius, half_height, radius}};
}

/// Makes shapes and poses, and keeps the hulls and triangles alive.
class ShapeSource {
 public:
  explicit ShapeSource(std::uint64_t seed) : random(seed) {}

  Convex hull(std::span<const Vec3> points);
  Convex box_hull(Vec3 half_extents);
  /// Along y, with a regular polygon at each end. A top radius of zero makes a cone.
  Convex prism(int sides, float half_height, float bottom_radius, float top_radius);
  Convex rock(int vertices, Vec3 radii, Vec3 centre = {});
  Convex triangle(Vec3 a, Vec3 b, Vec3 c);

  /// Its half extents are between a tenth of `size` and `size`.
  Convex any(ShapeKind kind, float size);

  /// A multiple of 90° about each axis, sometimes turned about y as well, then tilted by up to
  /// `tilt` radians.
  Quat square_rotation(float tilt);

  Random random;

 private:
  std::deque<CookedHull> hulls_;
  std::deque<Triangle> triangles_;
};

/// The radius about its origin that holds the shape.
float extent_of(const Convex& shape);

/// Brings `b` in along `direction`, aimed at `target`, until it touches `a`. Then moves it back out
/// by `offset`.
LocalPose touching(const Convex& a, const Convex& b, LocalPose target, Vec3 direction,
                   float offset);

}  // namespace plumb::testing
