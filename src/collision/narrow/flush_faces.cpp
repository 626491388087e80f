#include "collision/narrow/flush_faces.hpp"

#include <bit>

#include "collision/convex/extent.hpp"
#include "collision/convex/shape_pairs.hpp"
#include "collision/narrow/seams.hpp"
#include "geometry/axes.hpp"
#include "geometry/blocks.hpp"
#include "math/rotation.hpp"

namespace plumb::collision {
namespace {

bool has_faces(const ColliderShape& shape) {
  return is_flat(shape) || shape.kind == ShapeKind::RoundBox;
}

/// A contact in the frame of the piece, with its normal towards the rider.
struct RiderView {
  Convex rider;
  const ColliderShape& shape;
  LocalPose pose;
  Vec3 normal;
  Vec3 point;
  Vec3 advance;  ///< Of the rider, from where it is now to the pose of a foreseen contact.

  bool lies_on(const Plane& face) const {
    // Between flat shapes, a normal so near to a face's is that of the other's face.
    if (is_flat(shape) ? dot(face.normal, normal) > flat_cosine : are_parallel(face.normal, normal))
      return false;
    const float lowest = dot(face.normal, pose.position) - face.offset -
                         extent_along(rider, unrotate(pose.rotation, -face.normal));
    return lowest <= margin_of(shape) && lowest - dot(face.normal, advance) >= -slop_of(shape);
  }

  Vec3 present_middle() const { return transform(pose, middle_of(rider)) - advance; }

  /// Its middle is at least this high above a face that it lies on.
  float least_height() const { return shape.inner_radius - slop_of(shape); }

  bool lies_on_box(const Convex& box) const {
    const Vec3 middle = present_middle();
    const Vec3 half = box.half_extents + splat(box.radius);
    const Vec3 heights = min(abs(middle) - half - splat(least_height()),
                             abs(point) - box.half_extents + splat(tuning::speculative_margin));
    for (int axis = 0; axis < 3; ++axis) {
      if (component(heights, axis) >= 0 &&
          lies_on({with_signs(unit_axis(axis), middle), component(half, axis)})) {
        return true;
      }
    }
    return false;
  }

  bool lies_on_hull(const CookedHull& hull) const {
    const Vec3x4 middle = broadcast(present_middle());
    const Vec3x4 contact = broadcast(point);
    std::size_t first = 0;
    for (const PlaneBlock& block : hull.plane_blocks) {
      unsigned faces = bits((heights_above(block, middle) >= least_height()) &
                            (heights_above(block, contact) >= -slop_of(shape)));
      for (; faces != 0; faces &= faces - 1) {
        if (lies_on(hull.hull.planes[first + std::countr_zero(faces)])) return true;
      }
      first += 4;
    }
    return false;
  }

  bool lies_on_face_of(const Convex& piece) const {
    return piece.kind == ShapeKind::Hull ? lies_on_hull(*piece.hull) : lies_on_box(piece);
  }
};

}  // namespace

Riders riders_of(const PairFrame& frame, const Vec3& normal, const Vec3& point, bool a_may_ride) {
  Riders riders;
  const Vec3 advance = frame.advance_in_a();
  if (has_faces(frame.shape_a)) {
    riders.b = RiderView{frame.convex_b(), frame.shape_b, frame.b_in_a, normal, point, advance}
                   .lies_on_face_of(frame.convex_a());
  }
  if (has_faces(frame.shape_b) && a_may_ride) {
    const LocalPose a_in_b = relative_to(frame.b_in_a, {});
    riders.a = RiderView{frame.convex_a(),
                         frame.shape_a,
                         a_in_b,
                         -rotate(a_in_b.rotation, normal),
                         transform(a_in_b, point),
                         -rotate(a_in_b.rotation, advance)}
                   .lies_on_face_of(frame.convex_b());
  }
  return riders;
}

}  // namespace plumb::collision
