#pragma once

#include "plumb/scene/components.hpp"
#include "scene/file/document.hpp"

namespace plumb::scene {

Character as_character(const Value& value);

}  // namespace plumb::scene
