#pragma once

// Shapes that move and turn over a step, and when they first meet.

#include <optional>

#include "state/tables.hpp"

namespace plumb::collision {

/// What a body does in a step.
struct Travel {
  Vec3 shift;  ///< Of its centre of mass.
  Vec3 turn;   ///< An axis times an angle.
};

/// Where a path bends, as that of a ball does when it bounces. A straight path has it at its start.
struct Corner {
  Vec3 shift;
  float fraction = 0;  ///< Under 1.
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

/// A convex shape, or what lies some depth inside it.
struct Eroded {
  /// Of the core, in its own frame.
  Vec3 support(const Vec3& direction) const;
  /// How far the shape reaches along a unit direction.
  float extent(const LocalPose& pose, const Vec3& direction) const;

  Convex convex;
  /// Of a hull. Its vertices are its own at 0, its inner ones at 1, and its centroid at 2.
  float inset = 0;
};

/// A body's centre of mass, from any origin near by, and its rotation, all through a step. It turns
/// at a steady rate, and goes straight to its corner and on from there.
class Path {
 public:
  Path(const LocalPose& start, const Travel& travel, const Corner& corner = {});

  const LocalPose& start() const { return start_; }
  const Travel& travel() const { return travel_; }
  const Corner& corner() const { return corner_; }

  Vec3 shift_at(float fraction) const;
  LocalPose at(float fraction) const;
  /// The part up to `fraction`, taken in a whole step, with `shift` added to its end.
  Path until(float fraction, const Vec3& shift = {}) const;

 private:
  LocalPose start_;
  Travel travel_;
  Corner corner_;
  Quat end_rotation_;
};

struct MovingShape {
  MovingShape(const Tables& tables, Slot collider, const Path& body_path);

  LocalPose pose_at(float fraction) const;
  /// How far it reaches along a unit direction at the end of the step.
  float final_extent(const Vec3& direction) const { return solid.extent(pose_at(1), direction); }

  /// What lies at least `depth` inside, which is at most the inner radius.
  MovingShape eroded(float depth) const;
  /// The one point that lies deepest inside.
  MovingShape middle() const;

  const ColliderShape* shape;
  Eroded solid;
  const CookedMesh* mesh;  ///< If set, `solid` means nothing.
  float core_reach;        ///< From the body's centre to the farthest point of the core, or more.
  Path path;
};

/// Between the surfaces of two convex shapes; 0 or less if they overlap.
float distance_at(const MovingShape& a, const MovingShape& b, float fraction);

struct Impact {
  float fraction = 0;   ///< 0 if they start within the gap.
  Vec3 normal;          ///< From a to b in the world. Zero if their cores overlap at the start.
  bool certain = true;  ///< If not, the search gave up: they are apart until then, and may stay so.
};

/// The first moment, up to `limit`, at which two convex shapes are about `gap` apart. That must be
/// above 0.
std::optional<Impact> first_impact(const MovingShape& a, const MovingShape& b, float gap,
                                   float limit = 1);

}  // namespace plumb::collision
