#pragma once

#include "geometry/convex.hpp"
#include "geometry/gjk.hpp"

namespace plumb {

/// A point of the shape's core that lies farthest along `direction`, which may have any length.
Vec3 core_support(const Convex& shape, Vec3 direction);

/// Between the cores of two shapes, in the frame of `a`. `guess` is any direction from `a` to `b`.
Nearest nearest_of_cores(const Convex& a, const Convex& b, const Pose& b_in_a, Vec3 guess);

}  // namespace plumb
