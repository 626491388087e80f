#pragma once

#include <span>

#include "collision/convex/collide.hpp"
#include "collision/mesh/facet.hpp"

namespace plumb::collision {

/// How a triangle pushes a body.
struct Push {
  Vec3 normal;
  std::uint32_t triangle = 0;
  /// If the normal is the triangle's own: the height of the body's lowest point above its plane.
  /// An edge or a corner has no plane to be above.
  float lowest = no_plane;
  float width = 0;  ///< Of the triangle, if the normal is its own.
  float bend = 0;   ///< The radius of a cylinder, if an edge touches its side.

  static constexpr float no_plane = -FLT_MAX;
};

PLUMB_INLINE Push face_push(const Facet& facet, float lowest = Push::no_plane) {
  return {facet.normal, facet.index, lowest, facet.width};
}

/// Collects the points of triangles that push nearly the same way, any number of them. They are
/// points of the body's core, so that those of a ball are all one, whichever triangle they are of.
class Patch {
 public:
  struct Point {
    Vec3 on_core;
    float separation;
    std::uint32_t triangle;
  };

  void start(const Push& push);
  void add(const Push& push, const Vec3& on_core, float separation, const MeshTolerances& within);
  void absorb(const Patch& other, const MeshTolerances& within);

  /// Leaves at most four: the deepest, and those that the body would settle on with it. Four are
  /// ordered as two diagonals.
  void reduce(const MeshTolerances& within);

  /// That of the deepest point, though a broad face has a head start on a sliver or an edge.
  [[nodiscard]] const Push& push() const { return push_; }
  /// `push()` if that has a plane, and else that of a face in the patch, if there is one.
  [[nodiscard]] const Push& face() const { return push_.lowest == Push::no_plane ? face_ : push_; }
  [[nodiscard]] float deepest() const { return deepest_; }
  [[nodiscard]] std::span<const Point> points() const {
    return {points_, static_cast<std::size_t>(count_)};
  }

 private:
  static constexpr int capacity = 24;

  Push push_;
  Push face_;
  float lead_;  ///< What another push must be deeper than, to take over.
  float deepest_;
  int count_;
  Point points_[capacity];

  int choose(const MeshTolerances& within, int (&chosen)[max_manifold_points]) const;
};

}  // namespace plumb::collision
