#pragma once

// The lengths by which contacts are judged. They follow the sizes of the shapes, and not a unit of
// the world: one scene has dice and trucks. From a few centimetres up they are all constant.

#include "state/colliders.hpp"
#include "state/tuning.hpp"

namespace plumb::collision {

/// Lengths under this do not matter to a convex shape with this inner radius.
PLUMB_INLINE float slop_for(float inner_radius) {
  return min(tuning::slop, tuning::slop_share_of_size * inner_radius);
}

PLUMB_INLINE float slop_of(const ColliderShape& shape) {
  return shape.kind == ShapeKind::Mesh ? tuning::slop : slop_for(shape.inner_radius);
}

/// The speculative margin between two such shapes. Its tight AABB is padded by half of this.
PLUMB_INLINE float margin_of(const ColliderShape& shape) {
  if (shape.kind == ShapeKind::Mesh) return tuning::speculative_margin;
  return min(tuning::speculative_margin, tuning::margin_share_of_size * shape.inner_radius);
}

/// From the body's centre of mass to the shape's farthest point.
PLUMB_INLINE float reach_of(const ColliderShape& shape) { return shape.core_reach + shape.radius; }

struct PairTolerances {
  /// A manifold has the points that are this close. It goes by the smaller shape's length, since a
  /// card that lands on one corner needs the others.
  float margin;
  /// The shapes have no manifold until they are this close somewhere. It goes by their thickness,
  /// or each card of a deck would have one with every other.
  float range;
  float slop;
};

/// How thin a piece of the level is makes no difference to what lies on it.
PLUMB_INLINE PairTolerances tolerances_of(const ColliderShape& a, BodyType type_a,
                                          const ColliderShape& b) {
  const auto margin_for = [](const ColliderShape& shape) {
    return min(tuning::speculative_margin, tuning::margin_share_of_size * reach_of(shape));
  };
  if (type_a != BodyType::Dynamic) return {margin_for(b), margin_for(b), slop_for(b.inner_radius)};
  const float margin = min(margin_for(a), margin_for(b));
  return {margin, min(margin, 0.5f * (margin_of(a) + margin_of(b))),
          slop_for(min(a.inner_radius, b.inner_radius))};
}

}  // namespace plumb::collision
