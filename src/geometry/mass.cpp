#include "geometry/mass.hpp"

#include <algorithm>
#include <cstddef>
#include <numbers>

#include "plumb/limits.hpp"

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

/// Moments that agree this closely differ only by the rounding of the shapes.
constexpr double isotropy_tolerance = 1e-5;

/// The least moment of a shape, as a part of its greatest. A thinner needle's tensor, once turned
/// and rounded to floats, could have a negative moment.
constexpr double min_moment_ratio = 1e-6;

double trace(const Sym3d& m) { return m.diagonal.x + m.diagonal.y + m.diagonal.z; }

/// The integrals of the products of coordinates.
Sym3d spread_of(const Sym3d& inertia) {
  return {splat(trace(inertia) / 2) - inertia.diagonal, -inertia.mixed};
}

Sym3d adjugate(const Sym3d& m) {
  const auto& [d, o] = m;
  return {{d.y * d.z - o.x * o.x, d.x * d.z - o.y * o.y, d.x * d.y - o.z * o.z},
          {o.y * o.z - d.x * o.x, o.x * o.z - d.y * o.y, o.x * o.y - d.z * o.z}};
}

double determinant(const Sym3d& m) {
  const Sym3d minors = adjugate(m);
  return m.diagonal.x * minors.diagonal.x + m.mixed.z * minors.mixed.z + m.mixed.y * minors.mixed.y;
}

/// Only one moment of a real solid can be small. It is then the determinant over the product of
/// the other two, each of which is half the trace.
Sym3d thickened(const Sym3d& inertia) {
  const double greatest = trace(inertia) / 2;
  const double least = determinant(inertia) / (greatest * greatest);
  return {inertia.diagonal + splat(std::max(0.0, min_moment_ratio * greatest - least)),
          inertia.mixed};
}

bool is_isotropic(const Sym3d& inertia) {
  const double mean = trace(inertia) / 3;
  return std::max(precise_length(inertia.diagonal - splat(mean)), precise_length(inertia.mixed)) <=
         isotropy_tolerance * mean;
}

Sym3 narrowed(const Sym3d& m) { return {converted<float>(m.diagonal), converted<float>(m.mixed)}; }

}  // namespace

Sym3d point_inertia(const Vec3d& offset) {
  const Vec3d squares = scaled(offset, offset);
  return {{squares.y + squares.z, squares.x + squares.z, squares.x + squares.y},
          {-offset.y * offset.z, -offset.x * offset.z, -offset.x * offset.y}};
}

// One of volume V has the inertia of masses V/20 at a, b, c and a + b + c.
void SolidSum::add_tetrahedron(const Vec3d& a, const Vec3d& b, const Vec3d& c) {
  const Vec3d sum = a + b + c;
  const double piece = dot(a, cross(b, c)) / 6;
  const Sym3d masses = point_inertia(a) + point_inertia(b) + point_inertia(c) + point_inertia(sum);
  volume_ += piece;
  moment_ += sum * (piece / 4);
  inertia_ = inertia_ + masses * (piece / 20);
}

void SolidSum::add_point(const Vec3d& point, double volume) {
  volume_ += volume;
  moment_ += point * volume;
  inertia_ = inertia_ + point_inertia(point) * volume;
}

Solid SolidSum::solid() const {
  if (!(volume_ > 0)) return {};
  const Vec3d centroid = moment_ * (1 / volume_);
  return {volume_, centroid, inertia_ + point_inertia(centroid) * -volume_};
}

Solid scaled_solid(const Solid& solid, const Vec3& scale) {
  const Vec3d by = converted<double>(scale);
  const double growth = by.x * by.y * by.z;
  const Vec3d squares = scaled(spread_of(solid.inertia).diagonal, scaled(by, by));
  const Sym3d inertia{{squares.y + squares.z, squares.x + squares.z, squares.x + squares.y},
                      scaled(solid.inertia.mixed, {by.y * by.z, by.x * by.z, by.x * by.y})};
  return {solid.volume * growth, scaled(solid.centroid, by), inertia * growth};
}

bool is_possible(const Solid& solid, double reach) {
  Sym3d spread = spread_of(solid.inertia) * (1 / solid.volume);
  const double size = trace(spread);
  spread.diagonal += splat(1e-9 * size);
  return solid.volume > 1e-30 && solid.volume < 1e30 && precise_length(solid.centroid) <= reach &&
         size > 1e-10 && size <= reach * reach && spread.diagonal.x > 0 &&
         adjugate(spread).diagonal.z > 0 && determinant(spread) > 0;
}

Solid solid_of(const Hull& hull) {
  const Vec3d origin = converted<double>(hull.vertices[0]);
  SolidSum sum;
  for (const HullFace& face : hull.faces) {
    const auto corner = [&](std::size_t i) {
      return converted<double>(hull.vertices[hull.corners[face.first_corner + i]]) - origin;
    };
    for (std::size_t i = 2; i < face.corner_count; ++i) {
      sum.add_tetrahedron(corner(0), corner(i - 1), corner(i));
    }
  }
  Solid solid = sum.solid();
  solid.centroid += origin;
  return solid;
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

Lump lump_of(const MassPart& part) {
  const Quat& q = part.pose.rotation;
  const Quaternion<double> rounded{q.x, q.y, q.z, q.w};
  const double scale = 1 / std::sqrt(length_squared(rounded));
  const Matrix3<double> rotation =
      to_matrix(Quaternion<double>{q.x * scale, q.y * scale, q.z * scale, q.w * scale});
  const Solid solid = part.solid != nullptr ? *part.solid : solid_of(part.shape);
  return {solid.volume * part.density,
          converted<double>(part.pose.position) + rotation * solid.centroid,
          rotated(solid.inertia, rotation) * part.density};
}

Lump combined(std::span<const Lump> lumps) {
  Lump whole;
  for (const Lump& lump : lumps) whole.mass += lump.mass;
  if (!(whole.mass > 0)) return {};
  for (const Lump& lump : lumps) whole.center += lump.center * (lump.mass / whole.mass);
  for (const Lump& lump : lumps) {
    whole.inertia =
        whole.inertia + lump.inertia + point_inertia(lump.center - whole.center) * lump.mass;
  }
  return whole;
}

Result<MassProperties> compute_mass(const Lump& shapes, const MassOverrides& overrides) {
  if (!(shapes.mass > 0)) return Error{.message = "mass needs a shape with volume and density"};

  const double mass = overrides.mass ? *overrides.mass : shapes.mass;
  if (!(mass >= limits::min_mass && mass <= limits::max_mass)) {
    return Error{.message = overrides.mass ? "mass must be from 1e-12 to 1e12 kg"
                                           : "mass (density times volume) must be from 1e-12 to "
                                             "1e12 kg: change the density, or give the mass"};
  }

  Sym3d inertia = thickened(shapes.inertia * (mass / shapes.mass));
  if (overrides.inertia) {
    for (const float moment : {overrides.inertia->x, overrides.inertia->y, overrides.inertia->z}) {
      if (!(moment >= limits::min_inertia && moment <= limits::max_inertia)) {
        return Error{.message = "inertia must be from 1e-21 to 1e24 about each axis"};
      }
    }
    inertia = {converted<double>(*overrides.inertia), {}};
  }

  const bool isotropic = is_isotropic(inertia);
  if (isotropic) inertia = {splat(trace(inertia) / 3), {}};
  return MassProperties{.mass = static_cast<float>(mass),
                        .center = overrides.center.value_or(converted<float>(shapes.center)),
                        .inertia = narrowed(inertia),
                        .inverse_inertia = narrowed(adjugate(inertia) * (1 / determinant(inertia))),
                        .isotropic = isotropic};
}

}  // namespace plumb
