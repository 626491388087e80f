#pragma once

#include "plumb/scene/components.hpp"
#include "scene/file/document.hpp"

namespace plumb::scene {

SoftBody as_soft_body(const Value& value);

}  // namespace plumb::scene
