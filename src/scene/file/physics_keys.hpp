#pragma once

#include <cstdint>
#include <vector>

#include "plumb/scene/components.hpp"
#include "scene/file/document.hpp"

namespace plumb::scene {

Layer as_layer(const Value& value);
LayerMask as_mask(const Value& value);
BodyId as_id(const Value& value);

RigidBody as_rigid_body(const Value& value);

/// Appends to `shape_tokens` where each shape was written. The parts of a compound become shapes
/// of the collider.
Collider as_collider(const Value& value, std::vector<std::uint32_t>& shape_tokens);

}  // namespace plumb::scene
