// Two hulls, or a hull and a box: the cached feature, then faces, then edges. Any stage may end the
// search, with an axis beyond the margin or with a proof that its axis is the best.

#include "collision/convex/face_clip.hpp"
#include "collision/convex/polytope_axes.hpp"
#include "geometry/blocks.hpp"
#include "simd/quad.hpp"

namespace plumb::collision {
namespace {

// The points of two polytopes, once their best axis is known.

/// From the first shape and from the second.
using PolytopeViews = PolytopeView[2];

/// Puts a face through `turn` and `shift`.
void outline_face(const Polytope& polytope, int face, const Mat3& turn, const Vec3& shift,
                  Outline& outline) {
  const auto corners = polytope.corners_of(face);
  const std::size_t count = corners.size();
  outline.count = static_cast<int>(count);
  const Matrix3<Float4> wide_turn = broadcast(turn);
  for (std::size_t first = 0; first < count + 4; first += 4) {
    const auto at = [&](std::size_t lane) -> const Vec3& {
      return polytope.vertices[corners[first + lane < count ? first + lane : 0]];
    };
    const Vec3x4 local{quad(at(0).x, at(1).x, at(2).x, at(3).x),
                       quad(at(0).y, at(1).y, at(2).y, at(3).y),
                       quad(at(0).z, at(1).z, at(2).z, at(3).z)};
    const Vec3x4 points = wide_turn * local + broadcast(shift);
    points.x.store(outline.x + first);
    points.y.store(outline.y + first);
    points.z.store(outline.z + first);
  }
}

Manifold clip_polytopes(const FlatPair& pair, const PolytopeViews& views, int owner, int reference,
                        int incident) {
  const PolytopeView& view = views[owner];
  const Plane& plane = view.own.planes[reference];
  const Vec3 tangent = perpendicular(plane.normal);
  const Mat3 axes{tangent, cross(plane.normal, tangent), plane.normal};
  const Mat3 into_face = transposed(axes);
  const Mat3 turn{into_face * view.other_axes.x, into_face * view.other_axes.y,
                  into_face * view.other_axes.z};
  const Vec3 shift = into_face * view.other_origin - Vec3{0, 0, plane.offset};

  FacePair faces;
  outline_face(view.own, reference, into_face, {}, faces.reference);
  outline_face(view.other, incident, turn, shift, faces.incident);
  const Plane& incident_plane = view.other.planes[incident];
  const Vec3 normal = turn * incident_plane.normal;
  faces.incident_plane = {normal, incident_plane.offset + dot(normal, shift)};
  faces.axes = axes;
  faces.origin = plane.normal * plane.offset;
  faces.reference_is_first = owner == 0;
  if (owner == 1) faces.move_by(views[0].other_axes, views[0].other_origin);
  return clip_faces(faces, pair.margin, pair.tolerance);
}

/// The face belongs to `views[owner]`, and `deepest` is the other's lowest vertex under it.
Manifold face_contact(const FlatPair& pair, const PolytopeViews& views, int owner, FaceAxis face,
                      int deepest) {
  const PolytopeView& view = views[owner];
  // The face that looks most against the normal need not hold the deepest vertex, so only those
  // that do are considered.
  const Vec3 inwards = -transposed_times(view.other_axes, view.own.planes[face.face].normal);
  const int incident = view.other.face_towards(inwards, deepest);
  const Manifold clipped = clip_polytopes(pair, views, owner, face.face, incident);
  if (reaches(clipped, face.separation, pair.tolerance)) return clipped;
  return settle_by_distance(pair, {clipped.normal, face.separation}, clipped);
}

Manifold edge_contact(const FlatPair& pair, const PolytopeViews& views, const EdgePair& edges,
                      const EdgeCrossing& crossing) {
  const SeparatingAxis& axis = crossing.axis;
  const Vec3 outwards[2] = {axis.normal, -(views[1].other_axes * axis.normal)};
  const int indices[2] = {edges.own, edges.other};
  int faces[2];
  float flatness[2];
  for (int side = 0; side < 2; ++side) {
    const Polytope& polytope = views[side].own;
    const HullEdge& edge = polytope.edge(indices[side]);
    const float left = dot(polytope.planes[edge.left_face].normal, outwards[side]);
    const float right = dot(polytope.planes[edge.right_face].normal, outwards[side]);
    faces[side] = left > right ? edge.left_face : edge.right_face;
    flatness[side] = max(left, right);
  }
  if (max(flatness[0], flatness[1]) >= flat_cosine) {
    const int owner = static_cast<int>(flatness[1] > flatness[0]);
    const Manifold clipped = clip_polytopes(pair, views, owner, faces[owner], faces[1 - owner]);
    if (reaches(clipped, axis.separation, pair.tolerance)) return clipped;
  }
  return point_at_crossing(pair, crossing);
}

/// The low two bits of a `FeatureCache`. Two indices of fifteen bits follow.
enum CachedKind : std::uint8_t { Nothing, FirstFace, SecondFace, TwoEdges };

FeatureCache cache_of(int kind, int index, int second_index = 0) {
  return static_cast<FeatureCache>(kind + 4 * index + (second_index << 17));
}

/// A face, and the other polytope's lowest vertex under it.
struct Footing {
  FaceAxis axis;
  int vertex = 0;
  Vec3 point;
};

PLUMB_INLINE Greatest lowest_vertex(const PolytopeView& view, const Vec3& normal) {
  return farthest_vertex(view.other.vertex_blocks, -transposed_times(view.other_axes, normal));
}

PLUMB_INLINE Footing footing_at(const PolytopeView& view, FaceAxis axis, const Greatest& lowest) {
  const int vertex = lowest.label();
  return {axis, vertex, view.from_other(view.other.vertices[vertex])};
}

Vec3 middle_of_face(const Polytope& polytope, int face) {
  const auto corners = polytope.corners_of(face);
  Vec3 sum;
  for (const std::uint8_t corner : corners) sum += polytope.vertices[corner];
  return sum * (1 / static_cast<float>(corners.size()));
}

class Search {
 public:
  Search(const FlatPair& pair, const PolytopeViews& views, FeatureCache& cache)
      : pair_(pair), views_(views), cache_(cache) {}

  Manifold run() {
    const unsigned kind = cache_ & 3U;
    const unsigned index = (cache_ >> 2U) & 0x7FFFU;
    const unsigned second = cache_ >> 17U;
    if (kind == TwoEdges) {
      if (index < views_[0].own.edges.size() && second < views_[1].own.edges.size()) {
        return open_with_edges({static_cast<int>(index), static_cast<int>(second)});
      }
    } else if (kind != Nothing && index < views_[kind - FirstFace].own.faces.size()) {
      return open_with_face(static_cast<int>(kind - FirstFace), static_cast<int>(index));
    }
    return open_between_centroids();
  }

 private:
  /// The first axis tried. For each view, it gives a point of the other shape as a witness.
  struct Opening {
    SeparatingAxis axis;
    Vec3 witnesses[2];
  };

  Manifold open_between_centroids() {
    const PolytopeView& view = views_[0];
    const Vec3 offset = view.from_other(view.other.centroid) - view.own.centroid;
    const Vec3 normal = length_squared(offset) > 1e-30f ? normalized(offset) : Vec3{0, 1, 0};
    const Greatest highest = farthest_vertex(view.own.vertex_blocks, normal);
    const Greatest lowest = lowest_vertex(view, normal);
    const float separation = dot(normal, view.other_origin) - lowest.value() - highest.value();
    if (separation > pair_.margin) return apart(separation);
    return search_faces({{normal, separation},
                         {view.from_other(view.other.vertices[lowest.label()]),
                          views_[1].from_other(view.own.vertices[highest.label()])}});
  }

  Manifold open_with_face(int owner, int face) {
    const PolytopeView& view = views_[owner];
    const Plane& plane = view.own.planes[face];
    const Greatest lowest = lowest_vertex(view, plane.normal);
    const FaceAxis axis{face, height_above(plane, view.other_origin) - lowest.value()};
    if (axis.separation > pair_.margin) return apart(axis.separation);
    const Footing footing = footing_at(view, axis, lowest);
    if (is_best_face(view.own, axis, footing.point, slack_within(pair_.tolerance)))
      return take(owner, footing);

    Opening opening;
    opening.axis = {owner == 0 ? plane.normal : -(views_[0].other_axes * plane.normal),
                    axis.separation};
    opening.witnesses[owner] = footing.point;
    opening.witnesses[1 - owner] = views_[1 - owner].from_other(middle_of_face(view.own, face));
    return search_faces(opening);
  }

  Manifold open_with_edges(EdgePair edges) {
    const SeparatingAxis axis = axis_across(views_[0], edges);
    if (axis.separation > pair_.margin) return apart(axis.separation);
    if (axis.separation == -FLT_MAX) return open_between_centroids();
    const EdgeCrossing crossing = crossing_of(edges, axis);
    if (is_best_crossing(views_[0], crossing, pair_.tolerance)) {
      return edge_contact(pair_, views_, edges, crossing);
    }
    return search_faces(
        {axis, {crossing.nearest.on_b, views_[1].from_other(crossing.nearest.on_a)}});
  }

  Manifold search_faces(const Opening& opening) {
    // The best axis is at least as good as the opening, if that overlaps, and else above zero.
    float floor = min(opening.axis.separation, 0.0f) - 2 * pair_.tolerance;
    // Much the larger shape, such as the ground, is the likelier to have the face.
    const int first = static_cast<int>(views_[1].own.outer_radius > 2 * views_[0].own.outer_radius);
    Footing footings[2];
    for (const int side : {first, 1 - first}) {
      const PolytopeView& view = views_[side];
      const FaceAxis axis = best_face(view, opening.witnesses[side], floor);
      if (axis.separation > pair_.margin) {
        cache_ = cache_of(FirstFace + side, axis.face);
        return apart(axis.separation);
      }
      const Footing& footing = footings[side] =
          footing_at(view, axis, lowest_vertex(view, view.own.planes[axis.face].normal));
      if (axis.separation >= floor &&
          is_best_face(view.own, axis, footing.point, slack_within(pair_.tolerance))) {
        return take(side, footing);
      }
      floor = max(floor, axis.separation);
    }
    return search_edges(opening, footings, floor);
  }

  Manifold search_edges(const Opening& opening, const Footing (&footings)[2], float floor) {
    const float to_beat = floor + pair_.tolerance;
    EdgeList lists[2];
    for (int side = 0; side < 2; ++side) {
      list_edges(views_[side].own, {opening.witnesses[side], footings[side].point}, to_beat,
                 lists[side]);
    }
    if (const auto edges = best_edge_pair(views_[0], lists[0], lists[1], to_beat)) {
      const SeparatingAxis axis = axis_across(views_[0], *edges);
      cache_ = cache_of(TwoEdges, edges->own, edges->other);
      if (axis.separation > pair_.margin) return apart(axis.separation);
      if (axis.separation > to_beat) {
        return edge_contact(pair_, views_, *edges, crossing_of(*edges, axis));
      }
    }

    const float lead = footings[1].axis.separation - footings[0].axis.separation;
    const int owner = static_cast<int>(lead > second_face_handicap * pair_.tolerance);
    if (footings[owner].axis.separation >= floor - pair_.tolerance) {
      return take(owner, footings[owner]);
    }
    // Only edges too near to parallel to give an axis can have hidden the best one.
    cache_ = Nothing;
    return settle_by_distance(pair_, opening.axis, {});
  }

  Manifold take(int owner, const Footing& footing) {
    cache_ = cache_of(FirstFace + owner, footing.axis.face);
    return face_contact(pair_, views_, owner, footing.axis, footing.vertex);
  }

  [[nodiscard]] EdgeCrossing crossing_of(EdgePair edges, const SeparatingAxis& axis) const {
    const PolytopeView& view = views_[0];
    return {axis, view.own.segment_of(edges.own),
            placed(view.other.segment_of(edges.other), view.other_axes, view.other_origin)};
  }

  const FlatPair& pair_;
  const PolytopeViews& views_;
  FeatureCache& cache_;
};

}  // namespace

Manifold collide_polytopes(const Convex& a, const Convex& b, const LocalPose& b_in_a, float margin,
                           FeatureCache& cache) {
  const auto collide_tables = [&](const Polytope& first, const Polytope& second) {
    const Mat3 turn = to_matrix(b_in_a.rotation);
    const PolytopeViews views = {
        {first, second, turn, b_in_a.position},
        {second, first, transposed(turn), -transposed_times(turn, b_in_a.position)}};
    const float tolerance = depth_tolerance(min(first.inner_radius, second.inner_radius),
                                            min(first.outer_radius, second.outer_radius));
    return Search({a, b, b_in_a, margin, tolerance}, views, cache).run();
  };
  if (a.kind == ShapeKind::Box) {
    return collide_tables(BoxTables(a.half_extents).polytope(), polytope_of(*b.hull));
  }
  if (b.kind == ShapeKind::Box) {
    return collide_tables(polytope_of(*a.hull), BoxTables(b.half_extents).polytope());
  }
  return collide_tables(polytope_of(*a.hull), polytope_of(*b.hull));
}

}  // namespace plumb::collision
