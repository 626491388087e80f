#pragma once

// State is flat tables of plain records that refer to each other by slot, so it can be copied page
// by page with no pointer to fix. A record is canonical or derived. Canonical ones are what a world
// is, and are hashed and stored. Derived ones can be rebuilt from them in any order, so nothing
// derived, a slot least of all, may decide a result: what needs an order is sorted by ids.

#include <cstdint>
#include <utility>

#include "math/position.hpp"
#include "state/assets.hpp"
#include "state/bodies.hpp"
#include "state/colliders.hpp"
#include "state/filters.hpp"
#include "state/joints.hpp"
#include "state/pairs.hpp"
#include "state/part_lists.hpp"
#include "state/triggers.hpp"

namespace plumb {

struct Globals {
  // <generated Globals>
  std::uint64_t tick = 0;
  std::uint64_t next_body_id = 1;
  int tick_rate = 60;
  Vec3 gravity{};
  std::uint32_t sleep = 1;
  int substep_rate = 240;
  // </generated>
};

/// Orders pairs alike in every world that holds the same bodies. A spare byte of B's key has the
/// number of the patch.
using PairKey = std::pair<ColliderKey, ColliderKey>;
inline constexpr unsigned patch_shift = 48;

inline unsigned patch_of(const PairKey& key) {
  return static_cast<std::uint8_t>(key.second >> patch_shift);
}
inline ColliderKey collider_b_of(const PairKey& key) {
  return key.second & ~(ColliderKey{0xFF} << patch_shift);
}

/// The world's records, and the walks along their links.
struct Tables {
  PagedCell<Globals> globals;
  Bodies bodies;
  Colliders colliders;
  PartLists parts;
  Pairs pairs;
  Joints joints;
  Filters filters;
  Triggers triggers;
  Assets assets;

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, globals, bodies, colliders, parts, pairs, joints, filters, triggers,
                 assets);
  }

  Convex convex(const ColliderShape& shape) const {
    const CookedHull* hull =
        shape.kind == ShapeKind::Hull ? &assets[shape.asset].hulls[shape.piece] : nullptr;
    return {shape.kind, shape.half_extents, shape.radius, hull};
  }

  /// Null if the shape is convex.
  const CookedMesh* mesh(const ColliderShape& shape) const {
    return shape.kind == ShapeKind::Mesh ? &assets[shape.asset].mesh : nullptr;
  }

  /// The place in its mesh's list of the material that a pair with points is on, or 0 if none.
  std::uint32_t material_index(const Pair& pair) const {
    const CookedMesh* surface = mesh(colliders.shape[pair.collider_a]);
    if (surface == nullptr) return 0;
    return surface->material(pair.feature_cache % surface->triangle_count());
  }

  /// Null unless the collider is a mesh with materials.
  const Asset* varied_surface(Slot collider) const {
    const ColliderShape& shape = colliders.shape[collider];
    const bool varied = shape.kind == ShapeKind::Mesh && !assets[shape.asset].materials.empty();
    return varied ? &assets[shape.asset] : nullptr;
  }

  /// `triangle` is the caller's number. It counts only for a mesh with materials.
  Material material_at(Slot collider, std::uint32_t triangle) const {
    const Material& usual = colliders.info[collider].material;
    const Asset* surface = varied_surface(collider);
    if (surface == nullptr) return usual;
    return changed(usual, surface->materials[surface->mesh.material_of_source(triangle)]);
  }

  PairKey key_of(const Pair& pair) const {
    return {colliders.info[pair.collider_a].key(),
            colliders.info[pair.collider_b].key() | (ColliderKey{pair.patch} << patch_shift)};
  }

  BodyPairKey body_key_of(const Pair& pair) const {
    return body_pair_key(bodies.info[pair.body_a].id, bodies.info[pair.body_b].id);
  }

  /// `visit` may remove the collider that it is given.
  template <class Visit>
  void for_each_collider(Slot body, const Visit& visit) const {
    for (Slot collider = bodies.info[body].first_collider; collider != no_slot;) {
      const Slot next = colliders.shape[collider].next;
      visit(collider);
      collider = next;
    }
  }

  /// `no_slot` unless the body is a compound with a tree of its own.
  Slot envelope_of(Slot body) const {
    const BodyInfo& info = bodies.info[body];
    return info.collider_count > 1 ? colliders.proxy[info.first_collider].envelope : no_slot;
  }

  /// The colliders whose tight boxes are kept up to date. Of a body with an envelope they are that,
  /// the sensors, and at least the parts that have pairs. Of any other they are all.
  template <class Visit>
  void for_each_tracked_collider(Slot body, const Visit& visit) const {
    const Slot envelope = envelope_of(body);
    const bool all = envelope == no_slot;
    for (Slot collider = all ? bodies.info[body].first_collider : envelope; collider != no_slot;
         collider = all ? colliders.shape[collider].next
                        : colliders.pair_list[collider].next_tracked) {
      visit(collider);
    }
  }

  /// A leading pair, and then those that follow it.
  template <class Visit>
  void for_each_patch(Slot leader, const Visit& visit) const {
    if (!pairs.pair[leader].on_mesh) return visit(leader);
    for (Slot slot = leader; slot != no_slot; slot = pairs.links[slot].next_patch) visit(slot);
  }

  /// In no order. `visit` may remove the pair that it is given.
  template <class Visit>
  void for_each_leading_pair(Slot collider, const Visit& visit) const {
    for (Slot link = colliders.pair_list[collider].first_link; link != no_slot;) {
      const Slot next = pairs.links[link / 2].next[link % 2];
      visit(link / 2);
      link = next;
    }
  }

  /// With every patch. `visit` may remove none.
  template <class Visit>
  void for_each_linked_pair(Slot collider, const Visit& visit) const {
    for_each_leading_pair(collider, [&](Slot leader) {
      for (Slot slot = leader; slot != no_slot; slot = pairs.links[slot].next_patch) visit(slot);
    });
  }

  /// The same for all colliders of a body.
  template <class Visit>
  void for_each_pair_of_body(Slot body, const Visit& visit) const {
    for_each_tracked_collider(body, [&](Slot collider) { for_each_linked_pair(collider, visit); });
  }
};

/// Where a collider is in the world.
PLUMB_INLINE Pose collider_pose(const ColliderShape& shape, const BodyPose& body) {
  const Pose center{body.center, body.rotation};
  return shape.centered ? center : center * shape.pose;
}

/// The same from any origin near by, if its body's centre of mass is at `center` from there.
PLUMB_INLINE LocalPose collider_pose(const ColliderShape& shape, const Vec3& center,
                                     const Quat& rotation) {
  const LocalPose body{center, rotation};
  return shape.centered ? body : body * shape.pose;
}

}  // namespace plumb
