#pragma once

// Shapes that move and turn at a steady rate over a step, and when they first meet.

#include <optional>

#include "state/tables.hpp"

namespace plumb::collision {

/// What a body does in a step.
struct Travel {
  Vec3 shift;  ///< Of its centre of mass.
  Vec3 turn;   ///< An axis times an angle.
};

/// How far a turn may take any point of a collider.
PLUMB_INLINE float swing_of(const ColliderShape& shape, const Travel& travel) {
  return travel.turn == Vec3{} ? 0 : min(length(travel.turn), 2.0f) * shape.core_reach;
}

/// All that a collider's box covers as it travels from `box`.
template <class Box>
PLUMB_INLINE Box path_of(const Box& box, const ColliderShape& shape, const Travel& travel) {
  return swept(box, travel.shift, swing_of(shape, travel));
}

struct MovingShape {
  /// `start` is the body's centre of mass, from any origin near by, and its rotation.
  MovingShape(const Tables& tables, Slot collider, const LocalPose& start_pose,
              const Travel& motion);

  LocalPose body_at(float fraction) const;
  LocalPose pose_at(float fraction) const;
  /// How far it reaches along a unit direction at the end of the step.
  float final_extent(const Vec3& direction) const;

  /// What lies at least `depth` inside, which is at most the inner radius.
  MovingShape eroded(float depth) const;
  /// The one point that lies deepest inside.
  MovingShape middle() const;

  const ColliderShape* shape;
  Convex convex;
  const CookedMesh* mesh;  ///< If set, `convex` means nothing.
  float scale = 1;         ///< Of a hull, about its centroid.
  float reach;             ///< From the body's centre to the farthest point.
  float core_reach;        ///< The same for the core, or more.
  LocalPose start;
  Travel travel;
};

/// Between the surfaces of two convex shapes; 0 or less if they overlap.
float distance_at(const MovingShape& a, const MovingShape& b, float fraction);

struct Impact {
  float fraction = 0;   ///< 0 if they start within the gap.
  Vec3 normal;          ///< From a to b in the world. Zero if their cores overlap at the start.
  bool certain = true;  ///< If not, the search gave up: they are apart until then, and may stay so.
};

/// The first moment at which two convex shapes are about `gap` apart, which must be above 0.
std::optional<Impact> first_impact(const MovingShape& a, const MovingShape& b, float gap);

/// Picks the triangles of a mesh that a convex shape may come within a gap of.
class TriangleFilter {
 public:
  TriangleFilter(const MovingShape& a, const MovingShape& b, float gap);

  Bounds box() const { return padded({min(from_, to_), max(from_, to_)}, radius_); }
  bool passes(const Triangle& triangle) const;

 private:
  // In the mesh's frame, the shape stays within the radius of this segment.
  Vec3 from_;
  Vec3 to_;
  float radius_;
};

/// Calls `visit` with `a` if it is convex, and else with each triangle that `b` may come near.
template <class Visit>
void for_each_piece(const MovingShape& a, const MovingShape& b, float gap, const Visit& visit) {
  if (a.mesh == nullptr) return visit(a);
  const TriangleFilter filter(a, b, gap);
  MovingShape piece = a;
  a.mesh->for_each_triangle_near(filter.box(), [&](std::uint32_t index) {
    const Triangle triangle = a.mesh->triangle(index);
    if (!filter.passes(triangle)) return;
    piece.convex = convex_of(triangle);
    visit(piece);
  });
}

}  // namespace plumb::collision
