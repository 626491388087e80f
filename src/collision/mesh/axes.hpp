#pragma once

// Separating axes between a body and a facet, with one of the facet's edges in each lane.

#include "collision/mesh/facet.hpp"
#include "geometry/polytope.hpp"

namespace plumb::collision {

/// The direction in which a polytope is farthest from a facet.
struct FacetAxis {
  enum Kind : std::uint8_t { Apart, FacetFace, BodyFace, TwoEdges };

  Kind kind = Apart;
  float separation = 0;
  int feature = 0;  ///< The body's face or edge.
  int lane = 0;     ///< The facet's edge.
};

/// `lowest` is the separation along the facet's normal, which wins unless another is clearly
/// better.
FacetAxis best_axis(const Polytope& body, bool is_box, const Mat3& axes, const Facet& facet,
                    float lowest, const MeshTolerances& within);

/// The separations across each of the facet's edges and each axis of a box or a cylinder, labelled
/// 4 × axis + edge.
Greatest gaps_across(const Mat3& axes, const Vec3& half_extents, bool is_cylinder,
                     const Facet& facet);

}  // namespace plumb::collision
