#include "collision/mesh/axes.hpp"

#include "geometry/blocks.hpp"

namespace plumb::collision {
namespace {

/// Shorter than this, the product of two directions is mostly rounding.
constexpr float least_axis = 1e-4f;

/// A facet's edges in the frame of a body.
struct LocalEdges {
  Vec3x4 corners;
  Vec3x4 directions;
  Vec3x4 outwards;

  PLUMB_INLINE LocalEdges(const Mat3& axes, const Facet& facet)
      : corners(transposed_times(broadcast(axes), facet.corners)),
        directions(transposed_times(broadcast(axes), facet.directions)),
        outwards(transposed_times(broadcast(axes), facet.outwards)) {}
};

/// Labelled 4 × the hull's edge + the facet's.
Greatest gaps_across_hull(const Polytope& body, const Mat3& axes, const Facet& facet) {
  const auto [corners, directions, outwards] = LocalEdges(axes, facet);
  Float4 slopes[max_hull_faces];
  for (std::size_t face = 0; face < body.faces.size(); ++face) {
    slopes[face] = dot(broadcast(body.planes[face].normal), directions);
  }
  Greatest best;
  Float4 labels = lane_numbers();
  for (const HullEdge& edge : body.edges) {
    // Only an edge of the hull's outline, as seen along the facet's edge, gives an axis.
    const Float4::Mask outline = slopes[edge.left_face] * slopes[edge.right_face] < 0.0f;
    if (bits(outline) != 0) {
      const Vec3x4 across =
          broadcast(body.planes[edge.left_face].normal) * abs(slopes[edge.right_face]) +
          broadcast(body.planes[edge.right_face].normal) * abs(slopes[edge.left_face]);
      const Float4 size = length(across);
      const Float4 gap = dot(across, corners - broadcast(body.vertices[edge.from] - body.centroid));
      const Float4::Mask valid = outline & (dot(across, outwards) <= 0.0f) & (size > least_axis);
      best.offer(select(valid, gap / max(size, Float4(least_axis)), Float4(-FLT_MAX)), labels);
    }
    labels = labels + 4.0f;
  }
  return best;
}

Greatest gaps_over_faces(const Polytope& body, const Mat3& axes, const Facet& facet) {
  const Spilled corners(transposed_times(broadcast(axes), facet.corners) +
                        broadcast(body.centroid));
  Greatest best;
  Float4 labels = lane_numbers();
  for (const PlaneBlock& block : body.plane_blocks) {
    const auto height = [&](int corner) PLUMB_INLINE_LAMBDA {
      return heights_above(block, broadcast(corners[corner]));
    };
    best.offer(min(min(height(0), height(1)), height(2)), labels);
    labels = labels + 4.0f;
  }
  return best;
}

/// Of the four edges of a box that run along one axis, the one that a facet's edge passes.
int box_edge_at(const Polytope& box, const Mat3& axes, int axis, const Facet& facet, int lane) {
  const Vec3 direction = transposed_times(axes, Spilled(facet.directions)[lane]);
  const Vec3 across = cross(box.edge_lines[4 * axis].direction, direction);
  const Vec3 towards = dot(axes * across, Spilled(facet.outwards)[lane]) > 0 ? -across : across;
  const auto reach_of = [&](int i) {
    return dot(box.vertices[box.edge(4 * axis + i).from], towards);
  };
  return 4 * axis + least_lane(-quad(reach_of(0), reach_of(1), reach_of(2), reach_of(3)));
}

}  // namespace

Greatest gaps_across(const Mat3& axes, const Vec3& half_extents, bool is_cylinder,
                     const Facet& facet) {
  const auto [corners, d, outwards] = LocalEdges(axes, facet);
  const Vec3x4 half = broadcast(half_extents);
  const Float4 zero = 0.0f;
  Greatest best;
  Float4 labels = lane_numbers();
  for (const Vec3x4& across : {Vec3x4{zero, -d.z, d.y}, {d.z, zero, -d.x}, {-d.y, d.x, zero}}) {
    const Float4 size = length(across);
    const Float4 reach = is_cylinder ? abs(across.y) * half.y +
                                           sqrt(across.x * across.x + across.z * across.z) * half.x
                                     : dot(abs(across), half);
    const Float4 level = dot(across, corners);
    const Float4 gap = select(dot(across, outwards) > 0.0f, -level, level) - reach;
    best.offer(select(size > least_axis, gap / max(size, Float4(least_axis)), Float4(-FLT_MAX)),
               labels);
    labels = labels + 4.0f;
  }
  return best;
}

FacetAxis best_axis(const Polytope& body, bool is_box, const Mat3& axes, const Facet& facet,
                    float lowest, const MeshTolerances& within) {
  const Greatest faces = gaps_over_faces(body, axes, facet);
  if (faces.value() > within.margin) return {};
  const Greatest edges = is_box ? gaps_across(axes, abs(body.vertices[0]), false, facet)
                                : gaps_across_hull(body, axes, facet);
  if (edges.value() > within.margin) return {};
  if (edges.value() > max(lowest, faces.value()) + within.depth) {
    const int line = edges.label() / 4;
    const int lane = edges.label() % 4;
    const int edge = is_box ? box_edge_at(body, axes, line, facet, lane) : line;
    return {FacetAxis::TwoEdges, edges.value(), edge, lane};
  }
  if (faces.value() <= lowest + within.depth) return {FacetAxis::FacetFace, lowest};
  return {FacetAxis::BodyFace, faces.value(), faces.label()};
}

}  // namespace plumb::collision
