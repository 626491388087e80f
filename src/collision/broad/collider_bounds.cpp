#include "collision/broad/collider_bounds.hpp"

#include "simd/quad.hpp"
#include "state/tuning.hpp"

namespace plumb::collision {

// The lanes here are the world's axes.
void update_bounds(Tables& tables, Slot collider, const BodyPose& body) {
  const ColliderShape& shape = tables.colliders.shape[collider];
  const Pose pose = collider_pose(shape, body.center, body.rotation);
  const Mat3 axes = to_matrix(pose.rotation);
  const Vector3<Float4> columns{quad(axes.x), quad(axes.y), quad(axes.z)};

  const Vec3& half = shape.half_extents;
  Float4 upper = dot(abs(columns), {half.x, half.y, half.z});
  Float4 lower = -upper;
  if (shape.kind == ShapeKind::Hull) {
    lower = FLT_MAX;
    upper = -FLT_MAX;
    for (const Vec3& vertex : tables.assets[shape.asset].hull.hull.vertices) {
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
  const Float4 padding = shape.radius + 0.5f * tuning::speculative_margin;
  ColliderBounds& bounds = tables.colliders.bounds.edit(collider);
  (position + (lower - padding)).store(reinterpret_cast<float*>(&bounds.lower));
  (position + (upper + padding)).store(reinterpret_cast<float*>(&bounds.upper));
}

}  // namespace plumb::collision
