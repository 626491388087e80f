#include <initializer_list>

#include "collision/convex/lying_capsule.hpp"
#include "collision/convex/shape_pairs.hpp"
#include "geometry/axes.hpp"
#include "simd/quad.hpp"

namespace plumb::collision {
namespace {

template <class N>
PLUMB_INLINE Vector3<N> offset_from_box(const Vector3<N>& half, const Vector3<N>& point) {
  return point - min(max(point, -half), half);
}

/// The slope of the squared distance along the core rises, in straight pieces that bend where the
/// core crosses one of the box's six planes. So its zero lies on the line between two of those
/// places and the core's ends.
float place_nearest_box(const Vec3& half, const Segment& core) {
  const Float4 end = core.half_length;
  const Float4 axis = quad(core.axis);
  const Float4 inverse = Float4(1.0f) / select(abs(axis) > 1e-20f, axis, Float4(1e-20f));
  const Float4::Mask is_end = lane_numbers() > 2.0f;
  const auto crossings = [&](Float4 planes, Float4 last) PLUMB_INLINE_LAMBDA {
    return select(is_end, last, clamp((planes - quad(core.center)) * inverse, -end, end));
  };
  const auto slopes_at = [&](Float4 places) PLUMB_INLINE_LAMBDA {
    const Vec3x4 along = broadcast(core.axis);
    return dot(along, offset_from_box(broadcast(half), broadcast(core.center) + along * places));
  };

  const Float4 places[2] = {crossings(-quad(half), -end), crossings(quad(half), end)};
  Float4 low = -end;
  Float4 high = end;
  Float4 low_slope = -1e30f;
  Float4 high_slope = 1e30f;
  for (const Float4 place : places) {
    const Float4 slope = slopes_at(place);
    const Float4::Mask rising = slope > 0.0f;
    low = select(rising, low, max(low, place));
    low_slope = select(rising, low_slope, max(low_slope, slope));
    high = select(rising, min(high, place), high);
    high_slope = select(rising, min(high_slope, slope), high_slope);
  }
  const float from = max_lane(low);
  const float fall = -max_lane(low_slope);
  return from + (min_lane(high) - from) * (fall / (fall + min_lane(high_slope)));
}

/// For a core that reaches the box: the best of three faces and three edges.
Manifold deep_point(const Vec3& half, const Segment& core, float radius, float margin) {
  const Vec3 heights = abs(core.center) - half - abs(core.axis) * core.half_length;
  float height = max_component(heights);
  Vec3 normal = with_signs(unit_axis(greatest_axis(heights)), core.center);
  Vec3 on_core = core.end_towards(-normal);

  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 across = cross(unit_axis(axis), core.axis);
    if (length_squared(across) < parallel_sine_squared) continue;
    const Vec3 outwards = normalized(across) * with_sign(1, dot(across, core.center));
    const float edge_height = dot(outwards, core.center) - dot(abs(outwards), half);
    if (edge_height <= height) continue;
    height = edge_height;
    normal = outwards;
    on_core = nearest_points(box_edge_towards(half, axis, normal), core).on_b;
  }
  return single_point(normal, on_core - normal * radius, height - radius, margin);
}

Manifold deepest_point(const Vec3& half, const Segment& core, float radius, float margin) {
  const Vec3 on_core = core.at(place_nearest_box(half, core));
  const Vec3 offset = offset_from_box(half, on_core);
  const float distance = length(offset);
  if (distance <= least_core_distance(core, radius)) return deep_point(half, core, radius, margin);
  const Vec3 normal = offset * (1 / distance);
  return single_point(normal, on_core - normal * radius, distance - radius, margin);
}

bool lay_on_box_face(Manifold& manifold, const Vec3& half, const Segment& core, float radius,
                     float margin) {
  const int axis = greatest_axis(abs(manifold.normal));
  if (abs(component(manifold.normal, axis)) < flat_cosine) return false;
  Stretch over_face{-core.half_length, core.half_length};
  for (const int side : {axis + 1, axis + 2}) {
    const float center = component(core.center, side);
    const float slope = component(core.axis, side);
    over_face.keep_below(center - component(half, side), slope);
    over_face.keep_below(-center - component(half, side), -slope);
  }
  const Plane face{with_signs(unit_axis(axis), manifold.normal), component(half, axis)};
  return lay_on_face(manifold, core, radius, face, over_face, margin);
}

}  // namespace

Manifold collide_box_capsule(const Convex& a, const Convex& b, const LocalPose& b_in_a,
                             float margin) {
  const Vec3& half = a.half_extents;
  const Segment core = core_of(b, b_in_a);
  Manifold manifold = deepest_point(half, core, b.radius, margin);
  if (manifold.point_count == 0 || lay_on_box_face(manifold, half, core, b.radius, margin)) {
    return manifold;
  }
  if (max_component(abs(core.axis)) >= lying_cosine) {
    const Segment edge = box_edge_towards(half, greatest_axis(abs(core.axis)), manifold.normal);
    lay_along_rail(manifold, core, b.radius, edge, 0, margin);
  }
  return manifold;
}

}  // namespace plumb::collision
