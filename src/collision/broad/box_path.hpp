#pragma once

// Boxes that move in a straight line during a step. Two can meet only if they overlap at the same
// moment, so a flock that flies together has no more to do than one that stands still.

#include "collision/continuous/moving_shape.hpp"
#include "geometry/blocks.hpp"
#include "math/bounds.hpp"

namespace plumb::collision {

struct BoxPath {
  Bounds box;       ///< Where it is now.
  Vec3 shift{};     ///< To the other end of its path, which may lie ahead or behind.
  float swing = 0;  ///< How far turning may take it out of the box.

  /// All that it covers.
  Bounds whole() const { return swept(box, shift, swing); }
};

PLUMB_INLINE BoxPath box_path(const Bounds& box, const ColliderShape& shape, const Travel& travel) {
  return {box, travel.shift, swing_of(shape, travel)};
}

/// Whether the two overlap at some moment. It gives the same answer in either order.
bool paths_cross(const BoxPath& a, const BoxPath& b);

/// With room for rounding, so that a search with it misses nothing for which `paths_cross` holds.
BoxPath loosened(const BoxPath& path);

/// How the contents of four boxes move: the least and the greatest shift along each axis, and the
/// greatest swing. These are the bounds of Šaltenis and others' time-parameterised R-tree.
struct Drifts {
  BoxBlock shifts = {};
  float swings[4] = {};
};

/// A bit for each of four boxes that the path may cross. It never crosses an empty one.
unsigned crossed_lanes(const BoxBlock& boxes, const Drifts& drifts, const BoxPath& path);

}  // namespace plumb::collision
