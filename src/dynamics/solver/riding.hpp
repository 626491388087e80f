#pragma once

#include <utility>

#include "dynamics/solver/solver_data.hpp"
#include "state/tables.hpp"

namespace plumb::dynamics {

/// Says how a contact's points move within the step, for `ContactRenew`.
inline void choose_riding(const Tables& tables, Constraint& constraint, float dt) {
  const Pair& pair = tables.pairs.pair[constraint.pair];
  const ColliderShape& a = tables.colliders.shape[pair.collider_a];
  const ColliderShape& b = tables.colliders.shape[pair.collider_b];
  const bool both_move = pair.type_a == BodyType::Dynamic;
  // Between balls only the normal could move. A mechanism keeps its own copy of the levers that it
  // stands on.
  if (both_move ? a.kind == ShapeKind::Sphere && b.kind == ShapeKind::Sphere
                : tables.joints.holds(pair.body_b))
    return;
  // A foreseen manifold is of the moment of the hit. From afar, the present poses say nothing of
  // it.
  if (pair.foreseen) {
    const Vec3 velocity =
        tables.bodies.motion[pair.body_b].velocity - tables.bodies.motion[pair.body_a].velocity;
    if (length(velocity) * dt > a.inner_radius + b.inner_radius + min(a.core_reach, b.core_reach))
      return;
  }
  // The rounder shape owns the points, since a force beside its core would spin it. Of two alike,
  // the smaller more often has the corner, and the larger the face.
  const auto rank = [](const ColliderShape& shape) {
    const bool is_round = shape.radius > 0 || shape.kind == ShapeKind::Cylinder;
    return std::pair{shape.kind == ShapeKind::Sphere ? 0 : is_round ? 1 : 2, shape.core_reach};
  };
  constraint.rides_on_a = both_move && rank(a) < rank(b);
  const bool on_cylinder = (constraint.rides_on_a ? a : b).kind == ShapeKind::Cylinder;
  // Faces that lie on each other turn only about the normal, and their overlap stays where it is.
  constraint.riding = pair.point_count > 2 || pair.foreseen ? Riding::Slides
                      : on_cylinder                         ? Riding::OnCylinder
                                                            : Riding::Turns;
}

}  // namespace plumb::dynamics
