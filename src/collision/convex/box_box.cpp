// Two boxes, by the fifteen separating axes of Gottschalk, Lin and Manocha.

#include "collision/convex/face_clip.hpp"
#include "collision/convex/flat_contact.hpp"
#include "geometry/axes.hpp"
#include "simd/quad.hpp"

namespace plumb::collision {
namespace {

/// One box, and the other as seen from it.
struct BoxView {
  Vec3 half;
  Vec3 other_half;
  Mat3 other_axes;
  Vec3 other_center;

  /// Along each of its own axes.
  [[nodiscard]] PLUMB_INLINE Vec3 separations() const {
    return abs(other_center) - half - abs(other_axes) * other_half;
  }
};

PLUMB_INLINE const Vec3& column(const Mat3& m, int axis) {
  static constexpr Vec3 Mat3::* members[] = {&Mat3::x, &Mat3::y, &Mat3::z, &Mat3::x, &Mat3::y};
  return m.*members[axis];
}

/// Labelled 4i + j for this box's axis i and the other's j.
PLUMB_INLINE Greatest best_edge_pair(const BoxView& view) {
  const Mat3 by_rows = transposed(view.other_axes);
  const Float4 rows[3] = {quad(by_rows.x), quad(by_rows.y), quad(by_rows.z)};
  const auto next = [](Float4 a) PLUMB_INLINE_LAMBDA { return shuffled<1, 2, 0, 0>(a); };
  const auto previous = [](Float4 a) PLUMB_INLINE_LAMBDA { return shuffled<2, 0, 1, 1>(a); };
  const Float4 other_half = quad(view.other_half);

  Greatest best;
  const auto try_axis = [&](int i, int u, int v) PLUMB_INLINE_LAMBDA {
    const Float4 distance =
        abs(rows[u] * component(view.other_center, v) - rows[v] * component(view.other_center, u));
    const Float4 own =
        abs(rows[v]) * component(view.half, u) + abs(rows[u]) * component(view.half, v);
    // This reach relies on the axes being at right angles, so it is padded by their rounding.
    const Float4 row = abs(rows[i]) + 5e-7f;
    const Float4 other = next(other_half) * previous(row) + previous(other_half) * next(row);
    const Float4 sine_squared = rows[u] * rows[u] + rows[v] * rows[v];
    const Float4 least = parallel_sine_squared;
    const Float4 separation = (distance - own - other) / sqrt(max(sine_squared, least));
    best.offer(select(sine_squared > least, separation, Float4(-FLT_MAX)),
               lane_numbers() + static_cast<float>(4 * i));
  };
  try_axis(0, 1, 2);
  try_axis(1, 2, 0);
  try_axis(2, 0, 1);
  return best;
}

PLUMB_INLINE void store_closed(Float4 corners, float* to) {
  corners.store(to);
  corners.store(to + 4);
}

/// The reference face is along `axis`, with the sign of `side`.
PLUMB_INLINE void outline_faces(const BoxView& view, int axis, float side, FacePair& faces) {
  // Mirroring x with z keeps the face's frame right-handed.
  const float sign = with_sign(1, side);
  const auto in_face = [&](const Vec3& a) PLUMB_INLINE_LAMBDA {
    return Vec3{component(a, axis + 1) * sign, component(a, axis + 2), component(a, axis) * sign};
  };
  const float height = component(view.half, axis);
  faces.axes = {unit_axis(axis + 1) * sign, unit_axis(axis + 2), unit_axis(axis) * sign};
  faces.origin = faces.axes.z * height;

  const Float4 first_signs = quad(1, -1, -1, 1);
  const Float4 second_signs = quad(1, 1, -1, -1);
  faces.reference.count = 4;
  store_closed(first_signs * component(view.half, axis + 1), faces.reference.x);
  store_closed(second_signs * component(view.half, axis + 2), faces.reference.y);

  const Mat3& axes = view.other_axes;
  const Vec3 rises{component(axes.x, axis), component(axes.y, axis), component(axes.z, axis)};
  const int facing = greatest_axis(abs(rises));
  const float flip = -with_sign(1, component(rises, facing) * sign);
  const Vec3 normal = in_face(column(axes, facing)) * flip;
  const Vec3 center =
      in_face(view.other_center) - Vec3{0, 0, height} + normal * component(view.other_half, facing);
  const auto half_side = [&](int along) PLUMB_INLINE_LAMBDA {
    return in_face(column(axes, along)) * component(view.other_half, along);
  };
  const Vec3x4 corners = broadcast(center) + broadcast(half_side(facing + 1) * flip) * first_signs +
                         broadcast(half_side(facing + 2)) * second_signs;
  faces.incident.count = 4;
  store_closed(corners.x, faces.incident.x);
  store_closed(corners.y, faces.incident.y);
  store_closed(corners.z, faces.incident.z);
  faces.incident_plane = {normal, dot(normal, center)};
}

/// `views[owner]` has the reference face.
Manifold clip_boxes(const FlatPair& pair, const BoxView (&views)[2], int owner, int axis,
                    float side) {
  FacePair faces;
  outline_faces(views[owner], axis, side, faces);
  faces.reference_is_first = owner == 0;
  if (owner == 1) faces.move_by(views[0].other_axes, views[0].other_center);
  return clip_faces(faces, pair.margin, pair.tolerance);
}

Manifold edge_contact(const FlatPair& pair, const BoxView (&views)[2], const Greatest& edges) {
  const BoxView& view = views[0];
  const int i = edges.label() / 4;
  const int j = edges.label() % 4;
  const Vec3 across = normalized(cross(unit_axis(i), column(view.other_axes, j)));
  const Vec3 normal = across * with_sign(1, dot(across, view.other_center));
  const Vec3 outwards[2] = {normal, -transposed_times(view.other_axes, normal)};
  const SeparatingAxis axis{normal, dot(normal, view.other_center) -
                                        dot(abs(outwards[0]), view.half) -
                                        dot(abs(outwards[1]), view.other_half)};

  const float flatness[2] = {max_component(abs(outwards[0])), max_component(abs(outwards[1]))};
  if (max(flatness[0], flatness[1]) >= flat_cosine) {
    const int owner = static_cast<int>(flatness[1] > flatness[0]);
    const int face = greatest_axis(abs(outwards[owner]));
    const Manifold clipped = clip_boxes(pair, views, owner, face, component(outwards[owner], face));
    if (reaches(clipped, axis.separation, pair.tolerance)) return clipped;
  }
  const Segment other_edge = box_edge_towards(view.other_half, j, outwards[1]);
  return point_at_crossing(pair, {axis, box_edge_towards(view.half, i, normal),
                                  placed(other_edge, view.other_axes, view.other_center)});
}

}  // namespace

Manifold collide_boxes(const Convex& a, const Convex& b, const LocalPose& b_in_a, float margin) {
  const Mat3 turn = to_matrix(b_in_a.rotation);
  const BoxView views[2] = {
      {a.half_extents, b.half_extents, turn, b_in_a.position},
      {b.half_extents, a.half_extents, transposed(turn), -transposed_times(turn, b_in_a.position)}};
  const Vec3 separations[2] = {views[0].separations(), views[1].separations()};
  const float faces[2] = {max_component(separations[0]), max_component(separations[1])};
  const Greatest edges = best_edge_pair(views[0]);
  const float best_face = max(faces[0], faces[1]);
  const float best = max(best_face, edges.value());
  if (best > margin) return apart(best);

  const float tolerance =
      depth_tolerance(min_component(min(a.half_extents, b.half_extents)),
                      sqrt(min(length_squared(a.half_extents), length_squared(b.half_extents))));
  const FlatPair pair{a, b, b_in_a, margin, tolerance};
  if (best > best_face + tolerance) return edge_contact(pair, views, edges);

  const int owner = static_cast<int>(faces[1] > faces[0] + second_face_handicap * tolerance);
  const int axis = greatest_axis(separations[owner]);
  const Manifold clipped =
      clip_boxes(pair, views, owner, axis, component(views[owner].other_center, axis));
  if (reaches(clipped, best, tolerance)) return clipped;
  return settle_by_distance(pair, {clipped.normal, faces[owner]}, clipped);
}

}  // namespace plumb::collision
