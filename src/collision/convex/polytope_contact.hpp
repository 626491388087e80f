#pragma once

// The points of two polytopes, once their best axis is known.

#include "collision/convex/polytope_axes.hpp"

namespace plumb::collision {

/// From the first shape and from the second.
using PolytopeViews = PolytopeView[2];

/// The face belongs to `views[owner]`, and `deepest` is the other's lowest vertex under it.
Manifold face_contact(const FlatPair& pair, const PolytopeViews& views, int owner, FaceAxis face,
                      int deepest);

Manifold edge_contact(const FlatPair& pair, const PolytopeViews& views, const EdgePair& edges,
                      const EdgeCrossing& crossing);

}  // namespace plumb::collision
