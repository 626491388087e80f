#pragma once

// The search for the axis along which two polytopes are farthest apart.
//
// Along no axis is a polytope farther from the other than one of its own points is. So one such
// point near the contact, a witness, rules out every face that it lies well behind, and every edge
// between two of those. Only a few features of each polytope are left to test.

#include <cstdint>
#include <optional>

#include "collision/convex/flat_contact.hpp"
#include "geometry/polytope.hpp"

namespace plumb::collision {

/// One polytope, and the other as seen from it.
struct PolytopeView {
  const Polytope& own;
  const Polytope& other;
  Mat3 other_axes;
  Vec3 other_origin;

  [[nodiscard]] PLUMB_INLINE Vec3 from_other(const Vec3& point) const {
    return other_axes * point + other_origin;
  }
};

struct FaceAxis {
  int face = 0;
  float separation = -FLT_MAX;
};

struct EdgePair {
  int own = 0;
  int other = 0;
};

struct EdgeList {
  int count = 0;
  std::uint16_t edges[max_hull_edges + 4];
};

/// The best face of those that may be separated by more than `floor`. Witnesses are points of the
/// other polytope, in this one's frame.
FaceAxis best_face(const PolytopeView& view, const Vec3& witness, float floor);

/// Lists the edges that may give an axis separated by more than `floor`.
void list_edges(const Polytope& polytope, const Vec3 (&witnesses)[2], float floor, EdgeList& list);

/// The best axis across two listed edges, if any is separated by more than `floor`.
std::optional<EdgePair> best_edge_pair(const PolytopeView& view, const EdgeList& own,
                                       const EdgeList& other, float floor);

/// The axis across two edges, with its true separation: `-FLT_MAX` if they are parallel.
SeparatingAxis axis_across(const PolytopeView& view, EdgePair edges);

// Each of these proves that no other axis is better, which spares the search. False proves nothing.

/// `deepest` is the other shape's lowest point under the face.
bool is_best_face(const Polytope& polytope, const FaceAxis& face, const Vec3& deepest, float slack);
bool is_best_crossing(const PolytopeView& view, const EdgeCrossing& crossing, float tolerance);

}  // namespace plumb::collision
