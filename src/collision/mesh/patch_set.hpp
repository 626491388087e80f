#pragma once

#include "collision/mesh/mesh_contact.hpp"
#include "collision/mesh/patch.hpp"
#include "collision/mesh/surroundings.hpp"

namespace plumb::collision {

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

  /// `centre` is the body's, in the mesh's frame.
  void finish(const Vec3& centre, MeshContact& contact);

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

}  // namespace plumb::collision
