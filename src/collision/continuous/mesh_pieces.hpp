#pragma once

// Picks the few triangles of a mesh that a convex shape may meet on its way.
//
// A time of impact costs a hundred times as much as a comparison, and a long or tilted shape has
// thousands of triangles in its AABB. So each must first pass cheaper tests, and so must the
// branches of the mesh's tree:
// 1. The AABB of all that the shape covers.
// 2. A second box, turned like the shape or along its path.
// 3. The triangle's plane, and the line from the shape's centre to it.

#include <span>

#include "collision/continuous/moving_shape.hpp"
#include "geometry/mesh_tree.hpp"

namespace plumb::collision {

/// Holds all that comes within a margin of a shape, in the frame of a mesh.
class PathEnvelope {
 public:
  static constexpr std::size_t max_poses = 6;

  /// The shape goes straight from each pose to another. The first is its start.
  PathEnvelope(const Eroded& solid, std::span<const LocalPose> poses, float margin);
  /// Of `b`, as the mesh `a` sees it.
  static PathEnvelope of(const MovingShape& a, const MovingShape& b, float margin);

  bool may_meet(const Triangle& triangle) const;

  /// Whether `test(triangle)` holds for one that it may meet. It stops at the first, and begins
  /// near the shape's start, in an order that follows from the mesh and the poses.
  template <class Test>
  bool any_triangle(const CookedMesh& mesh, const Test& test) const {
    return search(mesh, &test, [](const void* context, const Triangle& triangle) -> bool {
      return (*static_cast<const Test*>(context))(triangle);
    });
  }

 private:
  struct Frame {
    Vec3 center;
    Mat3 axes;
  };

  bool search(const CookedMesh& mesh, const void* context,
              bool (*test)(const void* context, const Triangle& triangle)) const;
  unsigned meets(const BoxBlock& boxes, Float4& distances_squared) const;
  /// Whether it stays short of the plane at `height`. Both may be scaled alike.
  bool stays_below(const Vec3& direction, float height) const;

  Eroded solid_;
  // Everything below is measured from here, which is the shape's centre at its start.
  Vec3 origin_;
  Frame frames_[max_poses];
  std::size_t frame_count_;
  float radius_;  ///< The shape's, and the margin.
  float fine_;    ///< A branch that is smaller than this hides in a corner of the boxes.
  Bounds box_;
  Mat3 turned_axes_;
  Bounds turned_box_;
};

/// Whether `test(piece)` holds: for `a` if it is convex, and else for a triangle that `b` may come
/// within `gap` of. It stops at the first.
template <class Test>
bool any_piece(const MovingShape& a, const MovingShape& b, float gap, const Test& test) {
  if (a.mesh == nullptr) return test(a);
  MovingShape piece = a;
  return PathEnvelope::of(a, b, 2 * gap).any_triangle(*a.mesh, [&](const Triangle& triangle) {
    piece.solid.convex = convex_of(triangle);
    piece.core_reach = 0;
    for (const Vec3& corner : triangle.corners) {
      piece.core_reach = max(length(transform(a.shape->pose, corner)), piece.core_reach);
    }
    return test(piece);
  });
}

}  // namespace plumb::collision
