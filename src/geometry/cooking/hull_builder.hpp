#pragma once

#include <span>

#include "geometry/convex.hpp"
#include "plumb/result.hpp"

namespace plumb::cooking {

/// The convex hull of finite points, with at most `limits::max_hull_vertices` vertices. A cloud
/// with no volume gives an error that says what it is: too few points, a line, a plane or a speck.
Result<Hull> build_hull(std::span<const Vec3> points);

}  // namespace plumb::cooking
