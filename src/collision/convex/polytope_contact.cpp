#include "collision/convex/polytope_contact.hpp"

#include "collision/convex/face_clip.hpp"
#include "simd/quad.hpp"

namespace plumb::collision {
namespace {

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

}  // namespace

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

}  // namespace plumb::collision
