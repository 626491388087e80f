#pragma once

#include "behaviour/scene.hpp"
#include "meshes/grounds.hpp"

namespace plumb::testing {

inline BodyId add_ground(Scene& scene, const Shape& shape, float friction = 0.5f,
                         const Pose& pose = {}) {
  return scene.add({.type = BodyType::Static,
                    .shape = shape,
                    .position = pose.position,
                    .rotation = pose.rotation,
                    .friction = friction});
}

}  // namespace plumb::testing
