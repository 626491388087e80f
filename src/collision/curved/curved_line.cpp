// Two shapes that meet along a line: a cylinder's side, a capsule, or an edge, sharp or rounded.

#include "collision/convex/lying_capsule.hpp"
#include "collision/curved/curved_contact.hpp"

namespace plumb::collision {
namespace {

/// Across a line, how far its ends may swing apart, as a share of the two surfaces' radii. Beyond
/// that they would be held up by thin air.
constexpr float greatest_swing = 0.1f;

/// Of the surface, across the line.
float curve_radius_of(const Convex& shape) {
  return shape.kind == ShapeKind::Cylinder ? shape.half_extents.x : shape.radius;
}

/// The most level line of the core at its farthest point. It has no length if there is none.
Segment line_towards(const Convex& shape, const Vec3& direction) {
  const SupportFeature feature(shape, direction);
  const int count = feature.count();
  if (shape.kind == ShapeKind::Cylinder && count > 2) return {};
  int top = 0;
  for (int i = 1; i < count; ++i) top = dot(feature[i] - feature[top], direction) > 0 ? i : top;
  const auto side_to = [&](int corner) {
    const Vec3 along = feature[corner % count] - feature[top];
    return Segment{feature[top] + along * 0.5f, along * inverse_or_zero(length(along)),
                   0.5f * length(along)};
  };
  const Segment next = side_to(top + 1);
  const Segment previous = side_to(top + count - 1);
  return dot(next.axis - previous.axis, direction) > 0 ? next : previous;
}

}  // namespace

Manifold lay_on_line(const ShapeView& view, const Vec3& normal, float margin, float tolerance) {
  const Segment own = line_towards(view.own, normal);
  const Segment other = placed(line_towards(view.other, -transposed_times(view.other_axes, normal)),
                               view.other_axes, view.other_origin);
  if (abs(dot(own.axis, other.axis)) < lying_cosine || abs(dot(own.axis, normal)) > lying_sine) {
    return {};
  }
  // Places count along this, from the middle of the shorter line.
  const Vec3 along = normalized(own.axis - normal * dot(own.axis, normal));
  const Vec3& origin = own.half_length < other.half_length ? own.centre : other.centre;
  Stretch shared{-FLT_MAX, FLT_MAX};
  for (const Segment& line : {own, other}) {
    shared.low = max(shared.low, dot(line.end_towards(-along) - origin, along));
    shared.high = min(shared.high, dot(line.end_towards(along) - origin, along));
  }
  if (shared.high - shared.low <= tolerance) return {};

  const float curve = curve_radius_of(view.own) + curve_radius_of(view.other);
  const float own_share = curve_radius_of(view.own) * inverse_or_zero(curve);
  Manifold manifold;
  manifold.normal = normal;
  for (const float place : {shared.low, shared.high}) {
    const auto point_of = [&](const Segment& line) {
      return line.at((place - dot(line.centre - origin, along)) / dot(line.axis, along));
    };
    const Vec3 link = point_of(other) - point_of(own);
    const Vec3 swing = link - normal * dot(link, normal);
    const float separation = dot(link, normal) - (view.own.radius + view.other.radius);
    if (length(swing) > greatest_swing * curve + tolerance || separation > margin) return {};
    manifold.points[manifold.point_count] = {
        point_of(own) + swing * own_share + normal * (view.own.radius + 0.5f * separation),
        separation};
    ++manifold.point_count;
  }
  return manifold;
}

}  // namespace plumb::collision
