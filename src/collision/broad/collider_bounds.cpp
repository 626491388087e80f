#include "collision/broad/collider_bounds.hpp"

#include "collision/broad/box_lanes.hpp"
#include "collision/narrow/tolerances.hpp"

namespace plumb::collision {
namespace {

/// From the body's centre of mass. The lanes here are the world's axes.
PLUMB_INLINE BoxLanes box_about_center(const Tables& tables, Slot collider, const Quat& rotation,
                                       bool with_margin = true) {
  const ColliderShape& shape = tables.colliders.shape[collider];
  const LocalPose pose = collider_pose(shape, {}, rotation);
  const Mat3 axes = to_matrix(pose.rotation);
  const Vector3<Float4> columns{quad(axes.x), quad(axes.y), quad(axes.z)};

  const Vec3& half = shape.half_extents;
  Float4 upper = dot(abs(columns), {half.x, half.y, half.z});
  Float4 lower = -upper;
  if (shape.kind == ShapeKind::Hull) {
    lower = FLT_MAX;
    upper = -FLT_MAX;
    for (const Vec3& vertex : tables.convex(shape).hull->hull.vertices) {
      const Float4 turned = dot(columns, {vertex.x, vertex.y, vertex.z});
      lower = min(lower, turned);
      upper = max(upper, turned);
    }
  } else if (shape.kind == ShapeKind::Cylinder) {
    upper = abs(columns.y) * half.y + sqrt(columns.x * columns.x + columns.z * columns.z) * half.x;
    lower = -upper;
  } else if (shape.kind == ShapeKind::Mesh) {
    const Bounds& box = tables.assets[shape.asset].mesh.bounds;
    const Vector3<Float4> low = scaled(columns, broadcast(box.lower));
    const Vector3<Float4> high = scaled(columns, broadcast(box.upper));
    lower = dot(min(low, high), splat(Float4(1.0f)));
    upper = dot(max(low, high), splat(Float4(1.0f)));
  }

  const Float4 position = quad(pose.position);
  const Float4 padding = shape.radius + (with_margin ? 0.5f * margin_of(shape) : 0);
  return {position + (lower - padding), position + (upper + padding)};
}

PLUMB_INLINE void store_box(const BoxLanes& box, ColliderBounds& bounds) {
  box.lower.store(reinterpret_cast<float*>(&bounds.lower));
  box.upper.store(reinterpret_cast<float*>(&bounds.upper));
}

}  // namespace

void update_bounds(Tables& tables, Slot collider, const BodyPose& body) {
  const BoxLanes box = box_about_center(tables, collider, body.rotation);
  const BoxOrigin from(body.center);
  store_box({quad(from.coarse) + (quad(from.below) + box.lower),
             quad(from.coarse) + (quad(from.above) + box.upper)},
            tables.colliders.bounds.edit(collider));
}

Bounds bounds_about_center(const Tables& tables, Slot collider, const Quat& rotation) {
  ColliderBounds bounds;
  store_box(box_about_center(tables, collider, rotation), bounds);
  return bounds.box();
}

Bounds shape_about_center(const Tables& tables, Slot collider, const Quat& rotation) {
  ColliderBounds bounds;
  store_box(box_about_center(tables, collider, rotation, false), bounds);
  return bounds.box();
}

Bounds bounds_at(const Tables& tables, Slot collider, const BodyPose& body) {
  return in_world(bounds_about_center(tables, collider, body.rotation), body.center);
}

Bounds bounds_from(const Position& origin, const Tables& tables, Slot collider) {
  const BodyPose& body = tables.bodies.pose[tables.colliders.proxy[collider].body];
  const BoxLanes box = box_about_center(tables, collider, body.rotation);
  const Float4 center = quad(body.center - origin);
  ColliderBounds bounds;
  store_box({center + box.lower, center + box.upper}, bounds);
  return bounds.box();
}

}  // namespace plumb::collision
