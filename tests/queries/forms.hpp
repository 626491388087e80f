#pragma once

#include <limits>

#include "behaviour/scene.hpp"
#include "support/test_meshes.hpp"

namespace plumb::testing {

inline constexpr float no_limit = std::numeric_limits<float>::infinity();

/// Each is symmetric, and reaches `size` up and down and no farther across.
inline std::vector<Form> solid_forms(float size) {
  std::vector<Form> forms = convex_forms(size);
  forms.push_back(box_forms(splat(size)).back());
  forms.push_back({"round box", RoundBox{splat(size), 0.3f * size}});
  forms.push_back({"cylinder", Cylinder{size, size}});
  return forms;
}

inline BodyId add_static(World& world, const Shape& shape, const Pose& pose = {}) {
  return world
      .add_body({.type = BodyType::Static,
                 .shape = shape,
                 .position = pose.position,
                 .rotation = pose.rotation})
      .value();
}

}  // namespace plumb::testing
