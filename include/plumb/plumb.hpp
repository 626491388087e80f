#pragma once

// The whole of `plumb::core`.

#include "plumb/body.hpp"
#include "plumb/character.hpp"
#include "plumb/checkpoint.hpp"
#include "plumb/debug_lines.hpp"
#include "plumb/events.hpp"
#include "plumb/execution.hpp"
#include "plumb/joints.hpp"
#include "plumb/layers.hpp"
#include "plumb/limits.hpp"
#include "plumb/math.hpp"
#include "plumb/queries.hpp"
#include "plumb/result.hpp"
#include "plumb/shapes.hpp"
#include "plumb/snapshot.hpp"
#include "plumb/world.hpp"
