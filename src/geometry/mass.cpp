#include "geometry/mass.hpp"

#include <algorithm>
#include <vector>

#include "geometry/solid.hpp"
#include "plumb/limits.hpp"

namespace plumb {
namespace {

/// Moments that agree this closely differ only by the rounding of the shapes.
constexpr double isotropy_tolerance = 1e-5;

/// The least moment of a shape, as a part of its greatest. A thinner needle's tensor, once turned
/// and rounded to floats, could have a negative moment.
constexpr double min_moment_ratio = 1e-6;

struct Lump {
  double mass = 0;
  Vec3d center;
  Sym3d inertia;  ///< About the centre.
};

Lump placed(const MassPart& part) {
  const Quat& q = part.pose.rotation;
  const Quaternion<double> rounded{q.x, q.y, q.z, q.w};
  const double scale = 1 / std::sqrt(length_squared(rounded));
  const Matrix3<double> rotation =
      to_matrix(Quaternion<double>{q.x * scale, q.y * scale, q.z * scale, q.w * scale});
  const Solid solid = solid_of(part.shape);
  return {solid.volume * part.density,
          converted<double>(part.pose.position) + rotation * solid.centroid,
          rotated(solid.inertia, rotation) * part.density};
}

Lump combined(std::span<const MassPart> parts) {
  std::vector<Lump> lumps(parts.size());
  std::ranges::transform(parts, lumps.begin(), placed);

  Lump whole;
  for (const Lump& lump : lumps) whole.mass += lump.mass;
  for (const Lump& lump : lumps) whole.center += lump.center * (lump.mass / whole.mass);
  for (const Lump& lump : lumps) {
    whole.inertia =
        whole.inertia + lump.inertia + point_inertia(lump.center - whole.center) * lump.mass;
  }
  return whole;
}

double trace(const Sym3d& m) { return m.diagonal.x + m.diagonal.y + m.diagonal.z; }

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

Result<MassProperties> compute_mass(std::span<const MassPart> parts,
                                    const MassOverrides& overrides) {
  const Lump shapes = combined(parts);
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
