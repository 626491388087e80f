// Two hulls, or a hull and a box: the cached axis, then faces, then edges, then points.

#include "collision/face_clip.hpp"
#include "collision/polytope_axes.hpp"
#include "geometry/blocks.hpp"

namespace plumb {
namespace {

/// From the first shape and from the second.
using Views = PolytopeView[2];

/// What a `FeatureCache` holds, in two, fifteen and fifteen bits.
struct Feature {
  enum Kind : std::uint8_t { None, FirstFace, SecondFace, Edges };
  unsigned kind = None;
  unsigned index = 0;
  unsigned second_edge = 0;

  static Feature from(FeatureCache cache) {
    return {cache & 3U, (cache >> 2U) & 0x7FFFU, cache >> 17U};
  }
};

FeatureCache cache_of(unsigned kind, int index, int second_edge = 0) {
  return kind | (static_cast<unsigned>(index) << 2U) | (static_cast<unsigned>(second_edge) << 17U);
}

/// The first axis tried, and the witnesses that it gives: for each view, a point of the other
/// shape.
struct Opening {
  SeparatingAxis axis;
  Vec3 witnesses[2];
};

PLUMB_INLINE int deepest_vertex(const PolytopeView& view, const Vec3& normal) {
  return farthest_vertex(view.other.vertex_blocks, -transposed_times(view.other_axes, normal))
      .label();
}

PLUMB_INLINE Vec3 deepest_point(const PolytopeView& view, const Vec3& normal) {
  return view.from_other(view.other.vertices[deepest_vertex(view, normal)]);
}

Segment second_edge(const Views& views, int edge) {
  return placed(views[0].other.segment_of(edge), views[0].other_axes, views[0].other_origin);
}

Opening open_between_centroids(const Views& views) {
  const PolytopeView& view = views[0];
  const Vec3 offset = view.from_other(view.other.centroid) - view.own.centroid;
  const Vec3 normal = length_squared(offset) > 1e-30f ? normalized(offset) : Vec3{0, 1, 0};
  const Greatest own = farthest_vertex(view.own.vertex_blocks, normal);
  const Vec3 witness = deepest_point(view, normal);
  return {{normal, dot(normal, witness) - own.value()},
          {witness, views[1].from_other(view.own.vertices[own.label()])}};
}

/// The witnesses are left out if the axis is beyond the margin.
Opening open_with(const Views& views, Feature feature, float margin) {
  const int index = static_cast<int>(feature.index);
  Opening opening;
  if (feature.kind == Feature::Edges) {
    if (feature.index >= views[0].own.edges.size()) return opening;
    if (feature.second_edge >= views[1].own.edges.size()) return opening;
    const int other = static_cast<int>(feature.second_edge);
    opening.axis = axis_across(views[0], index, other);
    if (opening.axis.separation > margin) return opening;
    const PointPair nearest =
        nearest_points(views[0].own.segment_of(index), second_edge(views, other));
    opening.witnesses[0] = nearest.on_b;
    opening.witnesses[1] = views[1].from_other(nearest.on_a);
  } else if (feature.kind != Feature::None) {
    const unsigned owner = feature.kind - Feature::FirstFace;
    const PolytopeView& view = views[owner];
    if (feature.index >= view.own.faces.size()) return opening;
    const Vec3& normal = view.own.planes[index].normal;
    opening.axis = {owner == 0 ? normal : -(views[0].other_axes * normal),
                    face_separation(view, index)};
    if (opening.axis.separation > margin) return opening;
    opening.witnesses[owner] = deepest_point(view, normal);
    Vec3 sum;
    const auto corners = view.own.corners_of(index);
    for (const std::uint8_t corner : corners) sum += view.own.vertices[corner];
    opening.witnesses[1 - owner] =
        views[1 - owner].from_other(sum * (1 / static_cast<float>(corners.size())));
  }
  return opening;
}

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

Manifold clip_polytopes(const FlatPair& pair, const Views& views, int owner, int reference,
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

Manifold face_contact(const FlatPair& pair, const Views& views, int owner, FaceAxis face,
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

Manifold edge_contact(const FlatPair& pair, const Views& views, const EdgeAxis& edges) {
  const SeparatingAxis& axis = edges.axis;
  const Vec3 outwards[2] = {axis.normal, -(views[1].other_axes * axis.normal)};
  const int indices[2] = {edges.own_edge, edges.other_edge};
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
  return cross_edges(pair, axis, views[0].own.segment_of(edges.own_edge),
                     second_edge(views, edges.other_edge));
}

Manifold collide_views(const FlatPair& pair, const Views& views, FeatureCache& cache) {
  Opening opening = open_with(views, Feature::from(cache), pair.margin);
  if (opening.axis.separation == -FLT_MAX) opening = open_between_centroids(views);
  if (opening.axis.separation > pair.margin) return apart(opening.axis.separation);

  // The best axis is at least as good as the opening, if that overlaps, and else above zero.
  float floor = min(opening.axis.separation, 0.0f) - 2 * pair.tolerance;
  FaceAxis faces[2];
  int deepest[2] = {};
  Vec3 witnesses[2][2];
  for (int side = 0; side < 2; ++side) {
    const PolytopeView& view = views[side];
    faces[side] = best_face(view, opening.witnesses[side], floor);
    if (faces[side].separation > pair.margin) {
      cache = cache_of(Feature::FirstFace + side, faces[side].face);
      return apart(faces[side].separation);
    }
    floor = max(floor, faces[side].separation);
    deepest[side] = deepest_vertex(view, view.own.planes[faces[side].face].normal);
    witnesses[side][0] = opening.witnesses[side];
    witnesses[side][1] = view.from_other(view.other.vertices[deepest[side]]);
  }

  floor += pair.tolerance;
  EdgeList lists[2];
  list_edges(views[0].own, witnesses[0], floor, lists[0]);
  if (lists[0].count > 0) list_edges(views[1].own, witnesses[1], floor, lists[1]);
  const EdgeAxis edges = best_edge_pair(views[0], lists[0], lists[1], floor);
  if (edges.axis.separation > floor) {
    cache = cache_of(Feature::Edges, edges.own_edge, edges.other_edge);
    if (edges.axis.separation > pair.margin) return apart(edges.axis.separation);
    return edge_contact(pair, views, edges);
  }

  const int owner = static_cast<int>(faces[1].separation >
                                     faces[0].separation + second_face_handicap * pair.tolerance);
  if (faces[owner].separation < floor - 2 * pair.tolerance) {
    cache = 0;
    return settle_by_distance(pair, opening.axis, {});
  }
  cache = cache_of(Feature::FirstFace + owner, faces[owner].face);
  return face_contact(pair, views, owner, faces[owner], deepest[owner]);
}

}  // namespace

Manifold collide_polytopes(const Convex& a, const Convex& b, const Pose& b_in_a, float margin,
                           FeatureCache& cache) {
  const auto collide_tables = [&](const Polytope& first, const Polytope& second) {
    const Mat3 turn = to_matrix(b_in_a.rotation);
    const Views views = {
        {first, second, turn, b_in_a.position},
        {second, first, transposed(turn), -transposed_times(turn, b_in_a.position)}};
    const float tolerance = depth_tolerance(min(first.inner_radius, second.inner_radius),
                                            min(first.outer_radius, second.outer_radius));
    return collide_views({a, b, b_in_a, margin, tolerance}, views, cache);
  };
  if (a.kind == ShapeKind::Box) {
    return collide_tables(BoxTables(a.half_extents).polytope(), polytope_of(*b.hull));
  }
  if (b.kind == ShapeKind::Box) {
    return collide_tables(polytope_of(*a.hull), BoxTables(b.half_extents).polytope());
  }
  return collide_tables(polytope_of(*a.hull), polytope_of(*b.hull));
}

}  // namespace plumb
