#pragma once

// Where pieces lie flush, a body that slides over one finds contacts with the edges and buried
// sides of the next, and would trip on them. Such a contact is a ghost, and is dropped, if the
// rider's contact with another piece already keeps it off that edge or side.
//
// Among pieces that are not dynamic, every renewed contact is judged. Where one is dynamic, only
// those are that `flush_faces.hpp` suspects, and only until they bear a load.

#include "state/tables.hpp"

namespace plumb::collision {

/// Whether two unit normals are those of one surface.
PLUMB_INLINE bool are_parallel(const Vec3& normal, const Vec3& other) {
  return length_squared(normal - other) < tuning::seam_angle * tuning::seam_angle;
}

/// One for each worker. It holds only scratch, and writes to no table.
class alignas(cache_line) SeamFilter {
 public:
  SeamFilter();

  /// Appends the ghosts among a dynamic collider's contacts with what is not dynamic.
  void find_fixed_ghosts(const Tables& tables, Slot rider, Buffer<Slot>& ghosts);

  /// Whether a pair's contact is a ghost to `rider`, which is one of its colliders.
  bool is_ghost(const Tables& tables, Slot slot, Slot rider);

 private:
  /// One of the rider's contacts.
  struct Contact {
    ColliderKey key_a;
    ColliderKey key_b;
    Slot pair;
    Slot piece;   ///< Its other collider.
    Plane plane;  ///< The solver keeps the rider above this.
    float rise;   ///< Of the feature that it touches, above the other planes: the least.
    bool may_drop;
    bool dropped;
  };

  template <class Wanted>
  void gather(const Tables& tables, Slot rider, const Wanted& wanted);
  void mark_ghosts(const Tables& tables);
  void choose_leaders();
  bool may_join(const Tables& tables, Slot piece, Slot other) const;
  LocalPose pose_of(const Tables& tables, Slot piece) const;
  Vec3 point_on_piece(const Tables& tables, Slot slot, Slot piece, int index) const;
  float least_rise(const Tables& tables, const Contact& contact) const;
  bool is_buried(const Tables& tables, const Contact& contact) const;

  Position origin_;  ///< Everything is measured from here.
  float slop_ = 0;
  Buffer<Contact> contacts_;
  Buffer<std::uint32_t> leaders_;  ///< Indices of contacts.
  Buffer<Slot> neighbours_;        ///< The pieces of the rider's live pairs.
};

}  // namespace plumb::collision
