#pragma once

// A small shape on a much larger one is collided with the plane that touches the large one under
// it. That cures two faults.
//
// - A flat face touches a ball in one point, which runs across the face as it tilts: on a large
//   ball far faster than steps can follow, so that a crate would rock ever higher. On the plane it
//   has a point at each corner.
// - In the frame of a floor that is 1 km wide, floats are 0.06 mm apart. A bead whose contact is
//   off by that much rolls away by itself. The plane's height is found in double precision, and
//   all the rest is measured from the small shape.

#include "collision/narrow/pair_frame.hpp"

namespace plumb::collision {

/// Replaces a manifold that has points, if B is such a shape. The frame then measures from B.
void lay_on_tangent_plane(PairFrame& frame, Manifold& found);

}  // namespace plumb::collision
