#pragma once

#include "plumb/scene/components.hpp"
#include "scene/translation/frame.hpp"

namespace plumb::scene {

/// The points and triangles that a `SoftBody` stands for in this frame, checked.
Result<SoftBodyDesc> describe_soft_body(const SoftBody& source, const Frame& frame);

}  // namespace plumb::scene
