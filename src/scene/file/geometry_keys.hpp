#pragma once

#include <string_view>
#include <vector>

#include "plumb/scene/components.hpp"
#include "scene/file/fields.hpp"

namespace plumb::scene {

inline constexpr std::string_view shape_forms =
    R"(Write a shape as {"box": [hx, hy, hz]}, {"sphere": radius}, {"capsule": [halfHeight, )"
    R"(radius]}, or likewise with "roundBox", "cylinder", "convexHull", "trimesh", )"
    R"("heightfield", "shape2d" or "compound".)";

/// Returns how many of the keys that give a geometry are there. The pieces get only a shape and a
/// rotation. There is one, unless a polygon needs more.
int read_geometry(Fields& fields, std::vector<ColliderShape>& pieces);

}  // namespace plumb::scene
