#include "collision/curved/curved_contact.hpp"

#include "collision/convex/extent.hpp"
#include "collision/convex/face_clip.hpp"
#include "collision/convex/lying_capsule.hpp"
#include "geometry/axes.hpp"
#include "geometry/gjk.hpp"
#include "geometry/polytope.hpp"

namespace plumb::collision {
namespace {

/// A cap that overhangs a face by no more than this share of its radius still stands on a square.
constexpr float steady_overhang = 0.1f;

void offer_face(const ShapeView& view, const Plane& plane, SeparatingAxis& best) {
  const float height =
      height_above(plane, view.other_origin) -
      core_extent_along(view.other, -transposed_times(view.other_axes, plane.normal));
  if (height > best.separation) best = {plane.normal, height};
}

/// Inside a solid core, minus the distance to its surface.
float height_in(const Convex& shape, const Vec3& point) {
  const Vec3& half = shape.half_extents;
  if (shape.kind == ShapeKind::Cylinder) {
    return max(distance_from_axis(point) - half.x, abs(point.y) - half.y);
  }
  if (shape.kind != ShapeKind::Hull) return max_component(abs(point) - half);
  float height = -FLT_MAX;
  for (const Plane& plane : shape.hull->hull.planes) {
    height = max(height, height_above(plane, point));
  }
  return height;
}

/// How far inside the face's sides a point is, seen along its normal.
float room_on(const Convex& shape, const SupportFeature& face, const Vec3& point) {
  if (shape.kind == ShapeKind::Cylinder) return shape.half_extents.x - distance_from_axis(point);
  float room = FLT_MAX;
  Vec3 from = face[face.count() - 1];
  for (int i = 0; i < face.count(); ++i) {
    const Vec3 inwards = cross(face.plane().normal, face[i] - from);
    room = min(room, dot(inwards, point - from) * inverse_or_zero(length(inwards)));
    from = face[i];
  }
  return room;
}

/// A triangle has no inside. But if a line of the other shape passes through it, with this depth to
/// spare below, above and all round, no shorter move frees it.
bool is_pierced(const ShapeView& view, const Vec3& normal, const Vec3& below, float depth) {
  const SupportFeature face(view.own, normal);
  const Vec3 top = view.placed(core_support(view.other, transposed_times(view.other_axes, normal)));
  const float rise = dot(top - below, normal);
  if (height_above(face.plane(), below) > -depth || rise < 2 * depth) return false;
  const Vec3 above = below + (top - below) * ((depth - height_above(face.plane(), below)) / rise);
  return min(room_on(view.own, face, below), room_on(view.own, face, above)) >= depth;
}

/// `corner_at` gives points in the frame of the reference face.
template <class CornerAt>
void outline(int count, const CornerAt& corner_at, Outline& outline) {
  outline.count = count;
  for (int i = 0; i < count + 4; ++i) {
    const Vec3 corner = i < count ? corner_at(i) : Vec3{outline.x[0], outline.y[0], outline.z[0]};
    outline.x[i] = corner.x;
    outline.y[i] = corner.y;
    outline.z[i] = corner.z;
  }
}

Manifold clip_cores(const ShapeView& view, const SupportFeature& face,
                    const SupportFeature& incident, float margin, float tolerance) {
  const Plane& plane = face.plane();
  const Vec3 tangent = perpendicular(plane.normal);
  FacePair faces;
  faces.axes = {tangent, cross(plane.normal, tangent), plane.normal};
  faces.origin = plane.normal * plane.offset;
  faces.reference_is_first = true;
  if (view.own.kind == ShapeKind::Cylinder) faces.reference_radius = view.own.half_extents.x;

  const auto in_face = [&](const Vec3& point) {
    return transposed_times(faces.axes, point - faces.origin);
  };
  outline(face.count(), [&](int i) { return in_face(face[i]); }, faces.reference);
  outline(
      incident.count(), [&](int i) { return in_face(view.placed(incident[i])); }, faces.incident);
  const Vec3 normal = transposed_times(faces.axes, view.other_axes * incident.plane().normal);
  faces.incident_plane = {normal,
                          incident.plane().offset + dot(normal, in_face(view.other_origin))};
  return clip_faces(faces, margin, tolerance);
}

/// Clipping would choose four of a cap's eight corners by their heights, and so others each time.
/// Gives no points unless the cap, or nearly all of it, is over the face.
Manifold stand_cap(const ShapeView& view, const SupportFeature& face, const SupportFeature& cap,
                   float margin, float tolerance) {
  const Plane& plane = face.plane();
  const Vec3 center = view.placed(cap.plane().normal * cap.plane().offset);
  const float share = min(room_on(view.own, face, center) / view.other.half_extents.x, 1.0f);
  const auto spoke_to = [&](int corner) {
    return view.other_axes * Vec3{cap[corner].x, 0, cap[corner].z};
  };
  const Vec3 spokes[2] = {spoke_to(0), spoke_to(2)};
  const float depth_lost = (share - 1) * dot(spokes[0], plane.normal);
  Manifold manifold;
  if (share < 1 - steady_overhang || depth_lost > tolerance) return manifold;

  manifold.normal = plane.normal;
  const float middle = height_above(plane, center);
  for (int i = 0; i < 4; ++i) {
    const Vec3 spoke = spokes[i / 2] * (i % 2 == 0 ? share : -share);
    const float height = middle + dot(spoke, plane.normal);
    if (height > margin) continue;
    manifold.points[manifold.point_count] = point_from_b(plane.normal, center + spoke, height);
    ++manifold.point_count;
  }
  return manifold;
}

// Two shapes that meet along a line: a cylinder's side, a capsule, or an edge, sharp or rounded.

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

SeparatingAxis highest_face(const ShapeView& view) {
  const Convex& own = view.own;
  SeparatingAxis best;
  if (own.kind == ShapeKind::Hull) {
    for (const Plane& plane : own.hull->hull.planes) offer_face(view, plane, best);
  } else if (own.kind == ShapeKind::Triangle) {
    const Plane plane = SupportFeature(own, {0, 1, 0}).plane();
    if (plane.normal == Vec3{}) return best;
    offer_face(view, plane, best);
    offer_face(view, {-plane.normal, -plane.offset}, best);
  } else {
    for (int axis = 0; axis < 3; ++axis) {
      if (own.kind == ShapeKind::Cylinder && axis != 1) continue;
      offer_face(view, {unit_axis(axis), component(own.half_extents, axis)}, best);
      offer_face(view, {-unit_axis(axis), component(own.half_extents, axis)}, best);
    }
  }
  best.separation -= own.radius + view.other.radius;
  return best;
}

Manifold lay_on_face(const ShapeView& view, const SupportFeature& face, float margin,
                     float tolerance) {
  const Vec3& normal = face.plane().normal;
  const SupportFeature incident(view.other, -transposed_times(view.other_axes, normal));
  const float radii = view.own.radius + view.other.radius;
  Manifold manifold;
  if (view.other.kind == ShapeKind::Cylinder && incident.count() > 2) {
    manifold = stand_cap(view, face, incident, margin + radii, tolerance);
  }
  if (manifold.point_count == 0) {
    manifold = clip_cores(view, face, incident, margin + radii, tolerance);
  }
  for (int i = 0; i < manifold.point_count; ++i) {
    ManifoldPoint& point = manifold.points[i];
    point.position += normal * (0.5f * (view.own.radius - view.other.radius));
    point.separation = min(point.separation - radii, margin);
  }
  return manifold;
}

bool proves_axis(const ShapeView& view, const Manifold& manifold, float separation,
                 float tolerance) {
  if (!reaches(manifold, separation, tolerance)) return false;
  const float depth = -(separation + view.own.radius + view.other.radius) - 2 * tolerance;
  if (depth <= 0) return true;

  const auto is_deep = [&](const Vec3& point) {
    return view.own.kind == ShapeKind::Triangle ? is_pierced(view, manifold.normal, point, depth)
                                                : height_in(view.own, point) <= -depth;
  };
  // Where two shapes are flush, only the middle of the points is well inside.
  Vec3 middle;
  for (int i = 0; i < manifold.point_count; ++i) {
    const auto& [position, height] = manifold.points[i];
    const Vec3 on_core = position + manifold.normal * (0.5f * height + view.other.radius);
    if (is_deep(on_core)) return true;
    middle += on_core * (1 / static_cast<float>(manifold.point_count));
  }
  return is_deep(middle);
}

Manifold lay_on_line(const ShapeView& view, const Vec3& normal, float margin, float tolerance) {
  const Segment own = line_towards(view.own, normal);
  const Segment other = placed(line_towards(view.other, -transposed_times(view.other_axes, normal)),
                               view.other_axes, view.other_origin);
  if (abs(dot(own.axis, other.axis)) < lying_cosine || abs(dot(own.axis, normal)) > lying_sine) {
    return {};
  }
  // Places count along this, from the middle of the shorter line.
  const Vec3 along = normalized(own.axis - normal * dot(own.axis, normal));
  const Vec3& origin = own.half_length < other.half_length ? own.center : other.center;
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
      return line.at((place - dot(line.center - origin, along)) / dot(line.axis, along));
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
