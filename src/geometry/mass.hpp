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
};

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
Result<MassProperties> compute_mass(std::span<const MassPart> parts,
                                    const MassOverrides& overrides);

}  // namespace plumb
