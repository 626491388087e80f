#include "kinds/characters/mover/gaps.hpp"

#include <algorithm>
#include <bit>

#include "collision/curved/separation.hpp"
#include "geometry/segment.hpp"
#include "kinds/characters/tuning.hpp"

namespace plumb::characters {
namespace {

/// Cores nearer than this give no direction.
constexpr float least_distance = 1e-6f;

/// From the nearest points of two cores, of which the shape's has `radius` around it.
Gap gap_between(const Vec3& on_shape, const Vec3& offset, float radius,
                const UprightCapsule& capsule) {
  const float distance = length(offset);
  const Vec3 normal = distance > least_distance ? offset * (1 / distance) : straight_up;
  return {.normal = normal,
          .point = on_shape + normal * radius,
          .distance = distance - radius - capsule.radius,
          .buried = distance <= radius + least_distance};
}

PLUMB_INLINE float place_on(const Vec3& edge, const Vec3& point) {
  return clamp(dot(point, edge) / max(length_squared(edge), 1e-20f), 0.0f, 1.0f);
}

PLUMB_INLINE Vec3 nearest_on_edge(const Vec3& from, const Vec3& to, const Vec3& point) {
  return from + (to - from) * place_on(to - from, point - from);
}

/// From the edge to the axis, which runs through the origin.
PLUMB_INLINE PointPair nearest_to_axis(const Vec3& from, const Vec3& to, float half_height) {
  const auto on_axis = [&](float height) {
    return Vec3{0, clamp(height, -half_height, half_height), 0};
  };
  const float passing = from.y + (to.y - from.y) * place_on(horizontal_part(to - from), -from);
  const Vec3 on_edge = nearest_on_edge(from, to, on_axis(passing));
  return {on_edge, on_axis(on_edge.y)};
}

// Along the axis, half the slope of the squared distance rises in straight pieces, which join where
// the axis passes the plane of a face. The nearest point is where that slope is zero.
Vec3 nearest_to_box(const Segment& axis, const Vec3& half) {
  const auto slope_at = [&](float place) {
    const Vec3 point = axis.at(place);
    return dot(point - clamp(point, -half, half), axis.axis);
  };
  float low = -axis.half_length;
  float high = axis.half_length;
  float low_slope = slope_at(low);
  if (low_slope >= 0) return axis.at(low);
  float high_slope = slope_at(high);
  if (high_slope <= 0) return axis.at(high);
  for (const auto component : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    if (abs(axis.axis.*component) < least_distance) continue;
    for (const float face : {-(half.*component), half.*component}) {
      const float place = (face - axis.center.*component) / axis.axis.*component;
      if (place <= low || place >= high) continue;
      const float slope = slope_at(place);
      (slope < 0 ? low : high) = place;
      (slope < 0 ? low_slope : high_slope) = slope;
    }
  }
  return axis.at(low + (high - low) * (low_slope / (low_slope - high_slope)));
}

Gap gap_by_search(const Convex& shape, const LocalPose& pose, const UprightCapsule& capsule,
                  const Vec3& center) {
  const Convex core{ShapeKind::Capsule, {0, capsule.half_height, 0}, capsule.radius};
  const collision::Separation found =
      collision::find_separation(core, shape, {pose.position - center, pose.rotation});
  const Vec3 normal = unrotate(pose.rotation, -found.normal);
  const auto faces_it = [&](const Plane& face) {
    return dot(face.normal, normal) > tuning::face_cosine;
  };
  return {.normal = -found.normal,
          .point = center + found.on_b,
          .distance = found.distance,
          .on_face = shape.hull != nullptr ? std::ranges::any_of(shape.hull->hull.planes, faces_it)
                                           : abs(normal.y) > tuning::face_cosine,
          .buried = found.distance <= least_distance - capsule.radius};
}

}  // namespace

Gap gap_to(const Triangle& triangle, const Plane& plane, const UprightCapsule& capsule,
           const Vec3& center) {
  const Vec3 corners[4] = {triangle.corners[0] - center, triangle.corners[1] - center,
                           triangle.corners[2] - center, triangle.corners[0] - center};
  const float height = dot(plane.normal, center) - plane.offset;
  const Vec3 normal = height < 0 ? -plane.normal : plane.normal;
  const float clearance = abs(height) - abs(normal.y) * capsule.half_height;
  // The axis's end that is nearer to the plane, or its point in the plane.
  const float reach =
      clearance > 0 ? capsule.half_height : abs(height) / max(abs(normal.y), 1e-20f);
  const Vec3 nearest{0, normal.y > 0 ? -reach : reach, 0};

  unsigned outside = 0;
  for (unsigned edge = 0; edge < 3; ++edge) {
    const Vec3 side = cross(corners[edge + 1] - corners[edge], nearest - corners[edge]);
    outside |= unsigned{dot(side, plane.normal) < 0} << edge;
  }
  if (outside == 0) {
    const float distance = max(clearance, 0.0f);
    return {normal, center + (nearest - normal * distance), distance - capsule.radius, true,
            distance <= least_distance};
  }

  // Most triangles are floor. Only the lower end counts then, and only the edges that it is beyond.
  const float highest = max_component(Vec3{corners[0].y, corners[1].y, corners[2].y});
  const bool is_below = nearest.y == -capsule.half_height && highest <= nearest.y;
  PointPair best;
  float least = FLT_MAX;
  for (unsigned left = is_below ? outside : 7; left != 0; left &= left - 1) {
    const Vec3* ends = &corners[std::countr_zero(left)];
    const PointPair pair = is_below ? PointPair{nearest_on_edge(ends[0], ends[1], nearest), nearest}
                                    : nearest_to_axis(ends[0], ends[1], capsule.half_height);
    const float distance = length_squared(pair.on_b - pair.on_a);
    if (distance < least) best = pair;
    least = min(distance, least);
  }
  Gap gap = gap_between(center + best.on_a, best.on_b - best.on_a, 0, capsule);
  gap.on_face = dot(gap.normal, normal) > tuning::face_cosine;
  return gap;
}

Gap gap_to(const Convex& shape, const LocalPose& pose, const UprightCapsule& capsule,
           const Vec3& center) {
  if (shape.kind == ShapeKind::Hull || shape.kind == ShapeKind::Cylinder) {
    return gap_by_search(shape, pose, capsule, center);
  }
  const Mat3 axes = to_matrix(pose.rotation);
  const Vec3& half = shape.half_extents;
  const Segment axis{transposed_times(axes, center - pose.position),
                     {axes.x.y, axes.y.y, axes.z.y},
                     capsule.half_height};
  // A sphere's core and a capsule's are boxes too, with no width.
  const Vec3 on_axis = nearest_to_box(axis, half);
  const Vec3 on_core = clamp(on_axis, -half, half);
  const Vec3 offset = on_axis - on_core;
  const bool round = shape.kind == ShapeKind::Sphere || shape.kind == ShapeKind::Capsule;
  Gap gap = gap_between(pose.position + axes * on_core, axes * offset, shape.radius, capsule);
  if (gap.buried && !round) return gap_by_search(shape, pose, capsule, center);
  gap.on_face = !round && max_component(abs(offset)) > tuning::face_cosine * length(offset);
  return gap;
}

}  // namespace plumb::characters
