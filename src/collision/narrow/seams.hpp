#pragma once

// Where fixed colliders lie flush, a body that slides over one finds contacts with the edges and
// buried sides of the next, and would trip on them. Such a contact is dropped if the body's contact
// with another collider already keeps it off that edge or side.

#include "state/tables.hpp"

namespace plumb::collision {

/// One for each worker. It holds only scratch.
class alignas(cache_line) SeamFilter {
 public:
  SeamFilter();

  /// Takes the points from the ghost contacts of a dynamic collider, and appends those pairs to
  /// `dropped`. It writes to this collider's pairs alone.
  void drop_ghosts(Tables& tables, Slot collider, Buffer<Slot>& dropped);

 private:
  /// A contact with something that is not dynamic, measured from the body's centre of mass.
  struct Contact {
    ColliderKey key_a;
    ColliderKey key_b;
    Slot pair;
    Plane plane;  ///< The solver keeps the body above this.
    float rise;   ///< Of the feature that it touches, above the other planes: the least.
  };

  void gather(const Tables& tables, Slot collider);
  void choose_leaders();
  float least_rise(const Tables& tables, const Contact& contact) const;
  bool is_buried(const Tables& tables, const Contact& contact) const;

  Position center_;
  Buffer<Contact> contacts_;
  Buffer<std::uint32_t> leaders_;  ///< Indices of contacts.
  Buffer<Slot> neighbours_;        ///< The live pairs with what is not dynamic.
};

}  // namespace plumb::collision
