#pragma once

#include <optional>
#include <span>

#include "geometry/convex.hpp"
#include "geometry/precise.hpp"
#include "math/symmetric.hpp"
#include "plumb/result.hpp"

namespace plumb {

using Sym3d = Symmetric3<double>;

/// A shape filled at unit density, in its own frame.
struct Solid {
  double volume = 0;
  Vec3d centroid;
  Sym3d inertia;  ///< About the centroid.
};

/// Adds up a solid. The origin should be near it, so that nothing large cancels.
class SolidSum {
 public:
  /// The one between the origin and a triangle. It counts against if the triangle faces the origin.
  void add_tetrahedron(const Vec3d& a, const Vec3d& b, const Vec3d& c);
  void add_point(const Vec3d& point, double volume);
  /// All zero unless the volume is positive.
  [[nodiscard]] Solid solid() const;

 private:
  double volume_ = 0;
  Vec3d moment_;
  Sym3d inertia_;
};

/// With each point multiplied by `scale`.
Solid scaled_solid(const Solid& solid, const Vec3& scale);

/// Whether matter within this distance of the origin could be spread so, but for rounding.
bool is_possible(const Solid& solid, double reach);

/// Reads only the vertices, faces and corners.
Solid solid_of(const Hull& hull);
Solid solid_of(const Convex& shape);

/// The inertia about the origin of a unit mass at `offset`: the term for parallel axes.
Sym3d point_inertia(const Vec3d& offset);

/// A solid shape, placed in its body's frame.
struct MassPart {
  Convex shape;
  LocalPose pose;
  float density = 0;
  const Solid* solid = nullptr;  ///< If not null, it stands in for the shape.
};

struct Lump {
  double mass = 0;
  Vec3d center;
  Sym3d inertia;  ///< About the centre.
};

Lump lump_of(const MassPart& part);
/// All zero if none has any mass.
Lump combined(std::span<const Lump> lumps);

/// What the caller set in place of what the shapes would give.
struct MassOverrides {
  std::optional<float> mass;   ///< The inertia scales with it.
  std::optional<Vec3> center;  ///< The shapes' inertia about their own centre is kept.
  std::optional<Vec3> inertia;
};

struct MassProperties {
  float mass = 0;
  Vec3 center;
  Sym3 inertia;  ///< About the centre, along the body's axes.
  Sym3 inverse_inertia;
  bool isotropic = false;  ///< The inertia is the same about every axis, as a cube's or ball's is.
};

/// Fails if the mass, or a given inertia, falls outside `limits`. A needle is given at least a
/// millionth of its greatest moment about its own axis.
Result<MassProperties> compute_mass(const Lump& shapes, const MassOverrides& overrides);

}  // namespace plumb
