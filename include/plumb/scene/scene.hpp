#pragma once

// All that a user of scenes needs.

#include <entt/entity/registry.hpp>

#include "plumb/plumb.hpp"
#include "plumb/scene/components.hpp"
#include "plumb/scene/runner.hpp"
#include "plumb/scene/scene_file.hpp"
#include "plumb/scene/shapes_2d.hpp"
#include "plumb/scene/traits.hpp"
