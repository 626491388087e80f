#include "geometry/solid.hpp"

#include <cstddef>
#include <numbers>

namespace plumb {
namespace {

Solid solid_box(const Vec3d& half_extents) {
  const double volume = 8 * half_extents.x * half_extents.y * half_extents.z;
  return {volume, {}, {point_inertia(half_extents).diagonal * (volume / 3), {}}};
}

/// A cylinder, and half a ball on each end whose own centroid is 3r/8 beyond it.
Solid solid_capsule(double h, double r) {
  const double tube = 2 * std::numbers::pi * r * r * h;
  const double ball = 4 * std::numbers::pi * r * r * r / 3;
  const double along = (tube / 2 + ball * 0.4) * r * r;
  const double across = tube * (r * r / 4 + h * h / 3) + ball * (0.4 * r * r + h * (h + 0.75 * r));
  return {tube + ball, {}, {{across, along, across}, {}}};
}

}  // namespace

Sym3d point_inertia(const Vec3d& offset) {
  const Vec3d squares = scaled(offset, offset);
  return {{squares.y + squares.z, squares.x + squares.z, squares.x + squares.y},
          {-offset.y * offset.z, -offset.x * offset.z, -offset.x * offset.y}};
}

// A sum over tetrahedra (0, a, b, c), with a vertex as the origin so that nothing large cancels.
// One of volume V has the inertia of masses V/20 at a, b, c and a + b + c.
Solid solid_of(const Hull& hull) {
  const Vec3d origin = converted<double>(hull.vertices[0]);
  double volume = 0;
  Vec3d moment;
  Sym3d inertia;
  for (const HullFace& face : hull.faces) {
    const auto corner = [&](std::size_t i) {
      return converted<double>(hull.vertices[hull.corners[face.first_corner + i]]) - origin;
    };
    for (std::size_t i = 2; i < face.corner_count; ++i) {
      const Vec3d a = corner(0);
      const Vec3d b = corner(i - 1);
      const Vec3d c = corner(i);
      const Vec3d sum = a + b + c;
      const double piece = dot(a, cross(b, c)) / 6;
      const Sym3d masses =
          point_inertia(a) + point_inertia(b) + point_inertia(c) + point_inertia(sum);
      volume += piece;
      moment += sum * (piece / 4);
      inertia = inertia + masses * (piece / 20);
    }
  }
  const Vec3d centroid = moment * (1 / volume);
  return {volume, origin + centroid, inertia + point_inertia(centroid) * -volume};
}

Solid solid_of(const Convex& shape) {
  if (shape.kind == ShapeKind::Hull) return solid_of(shape.hull->hull);
  if (shape.kind == ShapeKind::Box) return solid_box(converted<double>(shape.half_extents));
  return solid_capsule(shape.half_extents.y, shape.radius);
}

}  // namespace plumb
