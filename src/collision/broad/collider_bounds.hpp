#pragma once

#include "state/tables.hpp"

namespace plumb::collision {

/// Brings the collider's tight box up to date with its body's pose.
void update_bounds(Tables& tables, Slot collider, const BodyPose& body);

/// The box that it would have at this pose.
Bounds bounds_at(const Tables& tables, Slot collider, const BodyPose& body);
/// The same from the body's centre of mass.
Bounds bounds_about_center(const Tables& tables, Slot collider, const Quat& rotation);
/// The same with no margin.
Bounds shape_about_center(const Tables& tables, Slot collider, const Quat& rotation);

/// The tight box of any enabled collider, tracked or not.
inline Bounds tight_box(const Tables& tables, Slot collider) {
  const ColliderBounds& kept = tables.colliders.bounds[collider];
  if (kept.is_kept()) return kept.box();
  return bounds_at(tables, collider, tables.bodies.pose[tables.colliders.proxy[collider].body]);
}

/// The same box measured from a point near by, which is as precise anywhere in the world.
Bounds bounds_from(const Position& origin, const Tables& tables, Slot collider);

}  // namespace plumb::collision
