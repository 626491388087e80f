#pragma once

#include "scene/file/contents.hpp"
#include "scene/file/document.hpp"

namespace plumb::scene {

/// These look names up among the entities that `contents` already holds.
void read_joints(const Value& list, Contents& contents);
void read_ignored_pairs(const Value& list, Contents& contents);

Ragdoll as_ragdoll(const Value& value);

}  // namespace plumb::scene
