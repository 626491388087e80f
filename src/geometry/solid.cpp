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

Solid solid_cylinder(double h, double r) {
  const double volume = 2 * std::numbers::pi * r * r * h;
  const double across = volume * (r * r / 4 + h * h / 3);
  return {volume, {}, {{across, volume * r * r / 2, across}, {}}};
}

/// The integral of x² over a round box whose core has the half extents a, b and c. Its section is
/// the same all along the core. Beyond each end lie a slab, half a tube for each other axis and
/// half a ball, each with its volume and its first and second moments about that end.
double round_box_moment(double a, double b, double c, double r) {
  const double disc = std::numbers::pi * r * r;
  const double section = 4 * b * c + 4 * (b + c) * r + disc;
  const Vec3d slab = Vec3d{r, r * r / 2, r * r * r / 3} * (4 * b * c);
  const Vec3d tubes = Vec3d{disc / 2, 2 * r * r * r / 3, disc * r * r / 8} * (2 * (b + c));
  const Vec3d ball = Vec3d{2 * r / 3, r * r / 4, 2 * r * r * r / 15} * disc;
  return 2 * (section * a * a * a / 3 + dot(slab + tubes + ball, Vec3d{a * a, 2 * a, 1}));
}

Solid solid_round_box(const Vec3d& core, double r) {
  const auto [a, b, c] = core;
  const double volume = 8 * (a * b * c + (a * b + b * c + c * a) * r) +
                        std::numbers::pi * r * r * (2 * (a + b + c) + 4 * r / 3);
  const double x = round_box_moment(a, b, c, r);
  const double y = round_box_moment(b, c, a, r);
  const double z = round_box_moment(c, a, b, r);
  return {volume, {}, {{y + z, x + z, x + y}, {}}};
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
  const Vec3d half = converted<double>(shape.half_extents);
  switch (shape.kind) {
    case ShapeKind::Hull: return solid_of(shape.hull->hull);
    case ShapeKind::Box: return solid_box(half);
    case ShapeKind::RoundBox: return solid_round_box(half, shape.radius);
    case ShapeKind::Cylinder: return solid_cylinder(half.y, half.x);
    default: return solid_capsule(half.y, shape.radius);
  }
}

}  // namespace plumb
