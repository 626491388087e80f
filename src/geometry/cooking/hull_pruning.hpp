#pragma once

#include <vector>

#include "geometry/cooking/quickhull.hpp"

namespace plumb::cooking {

/// Drops, last first, each point within `tolerance` cells of the hull of the others. What is left
/// has no twins, and nothing in the middle of an edge or a face.
std::vector<GridPoint> prominent_points(std::vector<GridPoint> points, double tolerance);

}  // namespace plumb::cooking
