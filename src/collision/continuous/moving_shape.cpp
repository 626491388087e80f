// Conservative advancement, after Mirtich: no point can close the present distance faster than the
// shapes approach along its normal, plus what their turns add.

#include "collision/continuous/moving_shape.hpp"

#include "geometry/gjk.hpp"
#include "geometry/mesh_tree.hpp"
#include "math/rotation.hpp"

namespace plumb::collision {
namespace {

Vec3 support_of(const MovingShape& moving, const Vec3& direction) {
  const Vec3 point = core_support(moving.convex, direction);
  if (moving.scale == 1) return point;
  const Vec3& centroid = moving.convex.hull->hull.centroid;
  return centroid + (point - centroid) * moving.scale;
}

/// `guess`, and the normal of the result, are in the world's frame.
Nearest nearest_at(const MovingShape& a, const MovingShape& b, float fraction, const Vec3& guess) {
  const LocalPose frame = a.pose_at(fraction);
  const LocalPose b_in_a = relative_to(frame, b.pose_at(fraction));
  const Mat3 axes = to_matrix(b_in_a.rotation);
  Nearest nearest = find_nearest(
      [&](Vec3 direction) { return converted<double>(support_of(a, direction)); },
      [&](Vec3 direction) {
        return converted<double>(axes * support_of(b, transposed_times(axes, direction))) +
               converted<double>(b_in_a.position);
      },
      unrotate(frame.rotation, guess));
  nearest.normal = rotate(frame.rotation, nearest.normal);
  return nearest;
}

/// The most that turning can carry any point of the core along `normal`, over the whole step.
float swing_along(const MovingShape& moving, const Vec3& normal) {
  const Vec3& turn = moving.travel.turn;
  float angle = length(cross(turn, normal));
  const ShapeKind kind = moving.convex.kind;
  if (moving.shape->centered && (kind == ShapeKind::Capsule || kind == ShapeKind::Cylinder)) {
    // A wheel's spin about its own axis moves nothing.
    angle = min(angle, length(cross(turn, to_matrix(moving.start.rotation).y)));
  }
  return angle * moving.core_reach;
}

}  // namespace

MovingShape::MovingShape(const Tables& tables, Slot collider, const LocalPose& start_pose,
                         const Travel& motion)
    : shape(&tables.colliders.shape[collider]),
      convex(tables.convex(*shape)),
      mesh(tables.mesh(*shape)),
      reach(shape->core_reach + shape->radius),
      core_reach(shape->core_reach),
      start(start_pose),
      travel(motion) {}

LocalPose MovingShape::body_at(float fraction) const {
  return {start.position + travel.shift * fraction, turned(start.rotation, travel.turn, fraction)};
}

LocalPose MovingShape::pose_at(float fraction) const {
  const LocalPose body = body_at(fraction);
  return collider_pose(*shape, body.position, body.rotation);
}

float MovingShape::final_extent(const Vec3& direction) const {
  const LocalPose pose = pose_at(1);
  const Vec3 point = transform(pose, support_of(*this, unrotate(pose.rotation, direction)));
  return dot(direction, point) + convex.radius;
}

MovingShape MovingShape::eroded(float depth) const {
  MovingShape inner = *this;
  inner.reach = reach - depth;
  if (convex.kind == ShapeKind::Hull) inner.scale = max(1 - depth / shape->inner_radius, 0.0f);
  inner.convex.radius = max(convex.radius - depth, 0.0f);
  inner.convex.half_extents =
      max(convex.half_extents - splat(max(depth - convex.radius, 0.0f)), Vec3{});
  return inner;
}

MovingShape MovingShape::middle() const {
  MovingShape point = eroded(shape->inner_radius);
  point.convex.half_extents = {};
  point.core_reach = length(transform(shape->pose, support_of(point, {})));
  return point;
}

float distance_at(const MovingShape& a, const MovingShape& b, float fraction) {
  return nearest_at(a, b, fraction, b.start.position - a.start.position).distance -
         (a.convex.radius + b.convex.radius);
}

std::optional<Impact> first_impact(const MovingShape& a, const MovingShape& b, float gap) {
  constexpr int max_rounds = 64;
  const float target = a.convex.radius + b.convex.radius + gap;
  const Vec3 shift = b.travel.shift - a.travel.shift;

  Impact impact{0, b.start.position - a.start.position};
  for (int round = 0; round < max_rounds; ++round) {
    const Nearest nearest = nearest_at(a, b, impact.fraction, impact.normal);
    if (nearest.distance > 0 || round == 0) impact.normal = nearest.normal;
    const float excess = nearest.distance - target;
    if (excess <= 0.5f * gap) return impact;

    const float approach = swing_along(a, nearest.normal) + swing_along(b, nearest.normal) -
                           dot(shift, nearest.normal);
    if (excess > approach * (1 - impact.fraction)) return std::nullopt;
    const float next = min(impact.fraction + excess / approach, 1.0f);
    if (next == impact.fraction) return impact;
    impact.fraction = next;
  }
  impact.certain = false;
  return impact;
}

TriangleFilter::TriangleFilter(const MovingShape& a, const MovingShape& b, float gap)
    : from_(relative_to(a.pose_at(0), b.start).position),
      to_(relative_to(a.pose_at(1), b.body_at(1)).position) {
  // Seen from a mesh that turns, the path is bent: its sag is an eighth of its acceleration.
  const float angle = length(a.travel.turn);
  const float distance = length(b.travel.shift - a.travel.shift);
  const float arm = length(b.start.position - a.start.position) + distance;
  const float sag = 0.125f * angle * (angle * arm + 2 * distance);
  const float rounding = 1e-6f * max_component(max(abs(from_), abs(to_)));
  radius_ = b.reach + 2 * gap + sag + rounding;
}

bool TriangleFilter::passes(const Triangle& triangle) const {
  const auto& [p, q, r] = triangle.corners;
  if (!overlap(box(), bounds_of(triangle))) return false;
  const Vec3 normal = cross(q - p, r - p);
  const float before = dot(normal, from_ - p);
  const float after = dot(normal, to_ - p);
  const float clear = radius_ * length(normal);
  if (min(before, after) > clear || max(before, after) < -clear) return false;

  // A long slanting path has a large box, with most of its triangles far to one side.
  const Vec3 path = to_ - from_;
  const float size = sqrt(max(length_squared(q - p), length_squared(r - p)));
  return length(cross(p - from_, path)) <= (radius_ + size) * length(path);
}

}  // namespace plumb::collision
