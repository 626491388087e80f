#pragma once

#include "state/tables.hpp"

namespace plumb {

/// The distance along the normal between the two bodies' own points of a contact, as they are now.
inline float present_separation(const Tables& tables, Slot slot, int index) {
  const Pair& pair = tables.pairs.pair[slot];
  const PairManifold& manifold = tables.pairs.manifold[slot];
  const PairResponse& response = tables.pairs.response[slot];
  const BodyPose& a = tables.bodies.pose[pair.body_a];
  const BodyPose& b = tables.bodies.pose[pair.body_b];
  const ContactPoint& point = manifold.points[index];
  const Vec3 core_a = manifold.offset + point.anchor - manifold.normal * response.radius_a;
  const Vec3 core_b = point.anchor + manifold.normal * response.radius_b;
  const Vec3 moved = ((b.center - a.center) - manifold.offset) +
                     rotation_shift(b.rotation * conjugate(manifold.rotation_b), core_b) -
                     rotation_shift(a.rotation * conjugate(manifold.rotation_a), core_a);
  return point.separation + dot(manifold.normal, moved);
}

}  // namespace plumb
