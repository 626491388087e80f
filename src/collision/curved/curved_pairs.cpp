// Any pair with a round box, a cylinder or a triangle. Most such contacts lie on a face or on a
// cylinder's side. Those axes are cheap and exact, so they are tried first, and kept if their own
// points prove them the best. The general search is left with rims, edges and deep overlaps.

#include <optional>

#include "collision/curved/curved_contact.hpp"
#include "geometry/gjk.hpp"

namespace plumb::collision {
namespace {

bool is_cylinder(const Convex& shape) { return shape.kind == ShapeKind::Cylinder; }

/// A triangle leaves the tolerance to the other shape.
float inner_radius_of(const Convex& shape) {
  if (shape.kind == ShapeKind::Hull) return shape.hull->hull.inner_radius;
  if (shape.kind == ShapeKind::Triangle) return FLT_MAX;
  return min_component(shape.half_extents) + shape.radius;
}

/// Of a cylinder, the capsule that has the same side. Any other shape is itself.
Convex with_round_ends(const Convex& shape) {
  if (!is_cylinder(shape)) return shape;
  return {ShapeKind::Capsule, {0, shape.half_extents.y, 0}, shape.half_extents.x};
}

class CurvedPair {
 public:
  CurvedPair(const Convex& a, const Convex& b, const LocalPose& b_in_a, float margin)
      : CurvedPair(a, b, b_in_a, to_matrix(b_in_a.rotation), margin) {}

  [[nodiscard]] Manifold collide() const {
    if (const std::optional<Manifold> manifold = on_face()) return *manifold;
    if (const std::optional<Manifold> manifold = on_side()) return *manifold;
    const Separation axis = find_separation(a_, b_, b_in_a_, margin_);
    return axis.distance > margin_ ? apart(axis.distance) : along(axis);
  }

 private:
  CurvedPair(const Convex& a, const Convex& b, const LocalPose& b_in_a, const Mat3& turn,
             float margin)
      : a_(a),
        b_(b),
        b_in_a_(b_in_a),
        views_{{a, b, turn, b_in_a.position},
               {b, a, transposed(turn), -transposed_times(turn, b_in_a.position)}},
        margin_(margin) {
    const float outer_a = outer_radius_of(a);
    const float outer_b = outer_radius_of(b);
    const float outer = min(outer_a, outer_b);
    tolerance_ = depth_tolerance(min(min(inner_radius_of(a), inner_radius_of(b)), outer), outer) +
                 1e-7f * max_component(abs(b_in_a.position));
    broader_ = static_cast<int>((is_cylinder(b) ? b.half_extents.x : outer_b) >
                                (is_cylinder(a) ? a.half_extents.x : outer_a));
  }

  /// From the frame of `views_[from]` to that of the other, with the shapes' places exchanged.
  [[nodiscard]] Manifold exchanged(Manifold manifold, int from) const {
    const ShapeView& view = views_[1 - from];
    manifold.normal = -(view.other_axes * manifold.normal);
    for (int i = 0; i < manifold.point_count; ++i) {
      manifold.points[i].position = view.placed(manifold.points[i].position);
    }
    return manifold;
  }

  [[nodiscard]] std::optional<Manifold> on_face() const {
    const SeparatingAxis axes[2] = {highest_face(views_[0]), highest_face(views_[1])};
    const float best = max(axes[0].separation, axes[1].separation);
    if (best > margin_) return apart(best);

    const bool ties = axes[broader_].separation >= best - second_face_handicap * tolerance_;
    const int owner = ties ? broader_ : 1 - broader_;
    const ShapeView& view = views_[owner];
    const SupportFeature face(view.own, axes[owner].normal);
    if (dot(face.plane().normal, axes[owner].normal) < flat_cosine) return std::nullopt;
    const Manifold manifold = lay_on_face(view, face, margin_, tolerance_);
    if (!proves_axis(view, manifold, axes[owner].separation, tolerance_)) return std::nullopt;
    return owner == 0 ? manifold : exchanged(manifold, 1);
  }

  [[nodiscard]] std::optional<Manifold> on_side() const {
    if (!is_cylinder(a_) && !is_cylinder(b_)) return std::nullopt;
    const Convex a = with_round_ends(a_);
    const Convex b = with_round_ends(b_);
    const Nearest nearest = nearest_of_cores(a, b, b_in_a_, b_in_a_.position);
    const Vec3& normal = nearest.normal;
    const float distance = nearest.distance - (a.radius + b.radius);
    if (distance > margin_) return apart(distance);

    const float past_a = is_cylinder(a_) ? abs(normal.y) * a.radius : 0;
    const float past_b = is_cylinder(b_) ? abs(dot(normal, views_[0].other_axes.y)) * b.radius : 0;
    if (nearest.distance <= tolerance_ || past_a + past_b > tolerance_) return std::nullopt;
    const Manifold manifold = along({normal, distance, nearest.on_b - normal * b.radius});
    const bool proven = is_cylinder(a_)
                            ? proves_axis(views_[0], manifold, distance, tolerance_)
                            : proves_axis(views_[1], exchanged(manifold, 0), distance, tolerance_);
    return proven ? std::optional(manifold) : std::nullopt;
  }

  /// The points for an axis that is within the margin.
  [[nodiscard]] Manifold along(const Separation& axis) const {
    const Vec3 outwards[2] = {axis.normal, -(views_[1].other_axes * axis.normal)};
    for (const int owner : {broader_, 1 - broader_}) {
      const SupportFeature face(views_[owner].own, outwards[owner]);
      if (dot(face.plane().normal, outwards[owner]) < flat_cosine) continue;
      const Manifold manifold = lay_on_face(views_[owner], face, margin_, tolerance_);
      if (!reaches(manifold, axis.distance, tolerance_)) continue;
      return owner == 0 ? manifold : exchanged(manifold, 1);
    }

    const Manifold ends = lay_on_line(views_[0], axis.normal, margin_, tolerance_);
    if (reaches(ends, axis.distance, tolerance_)) return ends;
    return single_point(axis.normal, axis.on_b, axis.distance, margin_);
  }

  const Convex& a_;
  const Convex& b_;
  const LocalPose& b_in_a_;
  ShapeView views_[2];
  float margin_;
  float tolerance_ = 0;
  int broader_ = 0;  ///< Whose face is the reference when two are flush.
};

}  // namespace

Manifold collide_curved(const Convex& a, const Convex& b, const LocalPose& b_in_a, float margin) {
  return CurvedPair(a, b, b_in_a, margin).collide();
}

}  // namespace plumb::collision
