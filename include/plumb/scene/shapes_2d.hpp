#pragma once

// The shapes of a 2D game: figures in the XY plane, which reach `depth` / 2 to each side of it.

#include <cstddef>
#include <span>
#include <vector>

#include "plumb/result.hpp"
#include "plumb/scene/components.hpp"

namespace plumb::scene {

struct Point2d {
  float x = 0;
  float y = 0;
};

inline constexpr std::size_t max_polygon_points = 1000;

/// A round box, whose edges are rounded by at most 1 mm, so that tiles make a smooth floor.
ColliderShape box_2d(float half_width, float half_height, float depth = 1);

/// A cylinder along z. So it rolls as a disc does, and z may have any scale.
ColliderShape circle_2d(float radius, float depth = 1);

/// Convex hulls that fill an outline. It may be concave and run either way round, but must not
/// cross or touch itself.
Result<std::vector<ColliderShape>> polygon_2d(std::span<const Point2d> outline, float depth = 1);

}  // namespace plumb::scene
