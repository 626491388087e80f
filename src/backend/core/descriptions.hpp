#pragma once

// The scene's descriptors in the terms of `plumb::World`, whose checks other backends share.

#include <span>

#include "plumb/backend/descriptors.hpp"

namespace plumb::scene {

Shape core_shape(const ShapeDesc& shape);
/// Its parts leave nothing unset.
Shape compound_of(std::span<const ColliderDesc> colliders);
plumb::BodyDesc core_body(const BodyDesc& body, std::span<const ColliderDesc> colliders);
BodySettings core_settings(const BodyDesc& body);
plumb::JointDesc core_joint(const JointDesc& joint);

}  // namespace plumb::scene
