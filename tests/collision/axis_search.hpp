#pragma once

#include "collision/reference.hpp"

namespace plumb::testing {

/// The direction of the greatest gap between two shapes, of which one at least is a cylinder. A rim
/// has no list of axes to try, so this searches all directions, by longitude and latitude.
Vec3d search_best_axis(const PlacedShape& a, const PlacedShape& b);

}  // namespace plumb::testing
