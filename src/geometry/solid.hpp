#pragma once

#include "geometry/convex.hpp"
#include "geometry/precise.hpp"
#include "math/symmetric.hpp"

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

}  // namespace plumb
