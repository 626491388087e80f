#pragma once

#include <span>

#include "collision/convex/collide.hpp"
#include "collision/mesh/facet.hpp"
#include "collision/mesh/mesh_contact.hpp"
#include "collision/mesh/surroundings.hpp"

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

/// The cosine of 2°. Pushes this near to each other share a patch.
inline constexpr float patch_cosine = 0.9994f;

/// Sorts the points of one body on one mesh into patches.
class PatchSet {
 public:
  /// `radius` is what the body has around its core.
  PatchSet(const Surroundings& surroundings, const MeshTolerances& within, float radius)
      : surroundings_(surroundings), within_(within), radius_(radius) {
    patches_[capacity].start({});
  }

  [[nodiscard]] const MeshTolerances& within() const { return within_; }
  [[nodiscard]] float radius() const { return radius_; }
  [[nodiscard]] const Surroundings& surroundings() const { return surroundings_; }

  void add(const Push& push, const Vec3& on_core, float separation);

  /// For a triangle whose own contact is hidden. What hides it should give a deeper one, and the
  /// point counts only if nothing does, as when a body is sunk in triangles smaller than its depth.
  void add_in_reserve(const Push& push, const Vec3& on_core, float separation);

  /// The body is at a ridge, where points can come and go with the least move.
  void note_ridge() { on_ridge_ = true; }

  /// `center` is the body's, from the origin of its shape.
  void finish(const Vec3& center, MeshContact& contact);

 private:
  static constexpr int capacity = 2 * max_mesh_patches;

  const Surroundings& surroundings_;
  MeshTolerances within_;
  float radius_;
  bool on_ridge_ = false;
  int count_ = 0;
  Unset<Patch, capacity + 1> patches_;  ///< The reserve is last.

  Patch* patch_along(const Vec3& normal, float least_cosine);
  Patch* patch_for(const Push& push);
  void remove(int index);
  void remove_least_needed();
  void call_up_reserve();
  [[nodiscard]] bool rolls_over(const Push& push) const;
  [[nodiscard]] bool covers(const Patch& patch, const Push& push, const Patch::Point& point) const;
  [[nodiscard]] bool is_covered(const Patch& patch) const;
  void remove_covered();
};

// Each of these searches the mesh around one kind of body, and adds its points to `patches`.

void touch_sphere(Surroundings& surroundings, PatchSet& patches);
void touch_capsule(const Convex& shape, const Mat3& axes, Surroundings& surroundings,
                   PatchSet& patches);
/// A box or a hull, whose centre is its centroid.
void touch_polytope(const Convex& shape, const Mat3& axes, Surroundings& surroundings,
                    PatchSet& patches);
/// A cylinder or a round box.
void touch_curved(const Convex& shape, const Quat& rotation, Surroundings& surroundings,
                  PatchSet& patches);

}  // namespace plumb::collision
