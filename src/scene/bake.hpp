#pragma once

#include "math/rotation.hpp"
#include "plumb/backend/descriptors.hpp"
#include "plumb/result.hpp"

namespace plumb::scene {

/// The shape after `stretch`. A sheared box becomes a hull; a round shape that would not stay
/// round is an error.
Result<ShapeDesc> bake(const ShapeDesc& shape, const Mat3& stretch);

}  // namespace plumb::scene
