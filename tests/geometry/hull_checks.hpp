#pragma once

#include <gtest/gtest.h>

#include <span>

#include "geometry/convex.hpp"

namespace plumb::testing {

/// Everything that `Hull` promises: a closed surface of flat convex faces, and tables that agree.
::testing::AssertionResult is_valid(const Hull& hull);

/// The farthest that any of the points is from the solid hull, by brute force.
double farthest_outside(const Hull& hull, std::span<const Vec3> points);

/// From the planes' offsets and the faces' areas, unlike the library's sum of tetrahedra.
double volume_of(const Hull& hull);

}  // namespace plumb::testing
