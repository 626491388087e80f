#pragma once

// Readers of the objects that need more than keys.hpp does for them: lists, names of entities, and
// rules that join two keys.

#include <cstdint>
#include <vector>

#include "scene/file/contents.hpp"
#include "scene/file/keys.hpp"

namespace plumb::scene {

/// Appends to `shape_tokens` where each shape was written. The parts of a compound become shapes
/// of the collider.
Collider as_collider(const Value& value, std::vector<std::uint32_t>& shape_tokens);
Ragdoll as_ragdoll(const Value& value);

/// These look names up among the entities that `contents` already holds.
void read_joints(const Value& list, Contents& contents);
void read_ignored_pairs(const Value& list, Contents& contents);

}  // namespace plumb::scene
