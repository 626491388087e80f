#pragma once

#include "math/rotation.hpp"
#include "plumb/backend/descriptors.hpp"
#include "plumb/result.hpp"

namespace plumb::scene {

/// The shape after `stretch`. A sheared box becomes a hull, and a sheared or mirrored height field
/// a mesh. A round shape that would not stay round is an error. A shape that is bad to begin with
/// stays so, for the engine to refuse.
Result<ShapeDesc> bake(const ShapeDesc& shape, const Mat3& stretch);

}  // namespace plumb::scene
