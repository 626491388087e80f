#include "collision/narrow/patch_update.hpp"

#include <algorithm>
#include <span>

#include "collision/mesh/mesh_contact.hpp"
#include "collision/narrow/deep_overlap.hpp"
#include "state/pair_edits.hpp"
#include "state/tuning.hpp"

namespace plumb::collision {
namespace {

/// A patch as it will be stored.
struct RenewedPatch {
  PairManifold manifold;
  int point_count = 0;
  float normal_forces[4] = {};
  Vec3 friction_force;
  float twist_torque = 0;
  Vec3 rolling_torque;
};

/// An old patch hands its forces to the new one that faces most nearly its way.
void hand_over(const Pairs& pairs, Slot slot, std::span<RenewedPatch> patches) {
  const PairManifold& old = pairs.manifold[slot];
  RenewedPatch* heir = nullptr;
  float best = tuning::warm_start_alignment;
  for (RenewedPatch& patch : patches) {
    const float alignment = dot(patch.manifold.normal, old.normal);
    if (alignment > best) heir = &patch;
    best = max(alignment, best);
  }
  if (heir == nullptr) return;
  const PairResponse& response = pairs.response[slot];
  carry_forces(old, response.normal_forces, pairs.pair[slot].point_count, heir->manifold,
               heir->point_count, heir->normal_forces);
  heir->friction_force += response.friction_force;
  if (heir->point_count > 1) heir->twist_torque += response.twist_torque;
  if (pairs.pair[slot].has_traits) heir->rolling_torque += pairs.traits[slot].rolling_torque;
}

void store(Pairs& pairs, Slot slot, const RenewedPatch& patch) {
  pairs.manifold.edit(slot) = patch.manifold;
  PairResponse& response = pairs.response.edit(slot);
  std::ranges::copy(patch.normal_forces, response.normal_forces);
  response.friction_force = patch.friction_force;
  response.twist_torque = patch.twist_torque;
  if (pairs.pair[slot].has_traits) pairs.traits.edit(slot).rolling_torque = patch.rolling_torque;
}

/// A body may be pressed deeper into the deck that it stands on, but not be lifted to another.
float held_depth(const Tables& tables, Slot leader) {
  const float size = tables.colliders.shape[tables.pairs.pair[leader].collider_b].inner_radius;
  float depth = 0;
  tables.for_each_patch(leader, [&](Slot patch) {
    for (int index = 0; index < tables.pairs.pair[patch].point_count; ++index) {
      const float separation = tables.pairs.manifold[patch].points[index].separation;
      depth = max(tuning::sweep_share_of_size * size - separation, depth);
    }
  });
  return depth;
}

/// The underside of a closed slab is no deck, though it may face up at a body that is inside.
bool is_inner_side(const PairFrame& frame, const CookedMesh& mesh, const Manifold& found) {
  const ManifoldPoint& point = found.points[0];
  return encloses(mesh, frame.b_in_a.position + point.position +
                            found.normal * (frame.within.slop - 0.5f * point.separation));
}

/// Returns whether it removed any.
bool remove_passable(const PairFrame& frame, const CookedMesh& mesh, float held_depth,
                     MeshContact& contact) {
  const int count = contact.patch_count;
  const MeshPatch* end =
      std::remove_if(contact.patches, contact.patches + count, [&](const MeshPatch& patch) {
        return !frame.is_solid(patch.manifold, held_depth) ||
               is_inner_side(frame, mesh, patch.manifold);
      });
  contact.patch_count = static_cast<int>(end - contact.patches);
  return contact.patch_count < count;
}

/// The shift that brings a body back that has been pressed through one of its patches.
std::optional<Vec3> way_back_through(const Tables& tables, Slot leader, const PairFrame& frame,
                                     const MeshContact& contact) {
  std::optional<Vec3> back;
  for (const MeshPatch& patch : std::span(contact.patches).first(contact.patch_count)) {
    tables.for_each_patch(leader, [&](Slot old) {
      if (!back) back = way_back(tables, old, frame, patch.manifold);
    });
  }
  return back;
}

}  // namespace

int renew_patches(Tables& tables, Slot slot, const Approach& approach) {
  Pairs& pairs = tables.pairs;
  const Pair& leader = pairs.pair[slot];
  int room = 0;
  bool touched = false;
  tables.for_each_patch(slot, [&](Slot patch) {
    ++room;
    touched = touched || pairs.pair[patch].touching;
  });

  PairFrame frame(tables, leader, approach);
  const CookedMesh& mesh = *tables.mesh(frame.shape_a);
  MeshContact contact;
  const auto find_patches = [&](float max_depth = FLT_MAX) {
    collide_mesh(mesh, frame.convex_b(), frame.b_in_a, frame.within.margin, contact, max_depth);
    frame.measure_from_b();
  };
  find_patches();
  const std::optional<Vec3> back = way_back_through(tables, slot, frame, contact);
  if (back) frame.shift_b(*back);
  const bool foreseen = approach.most > 0 && contact.patch_count == 0 && frame.advance_to_impact();
  if (back || foreseen) find_patches();
  const float held = leader.one_way ? held_depth(tables, slot) : 0;
  const bool passing = leader.one_way && remove_passable(frame, mesh, held, contact);
  if (passing && !foreseen) {
    // The deck that it is passing through has hidden the one under its feet.
    find_patches(held + frame.within.margin + approach.most);
    remove_passable(frame, mesh, held, contact);
  }
  if (contact.patch_count > room) return contact.patch_count - room;

  RenewedPatch renewed[max_mesh_patches];
  // However well the body lies on some triangles, others may be just beyond the margin.
  float tolerance = contact.complete ? frame.within.margin : 0.5f * frame.within.slop;
  for (int index = 0; index < contact.patch_count; ++index) {
    const Manifold& found = contact.patches[index].manifold;
    renewed[index].manifold = frame.manifold_of(found);
    renewed[index].point_count = found.point_count;
    tolerance = min(frame.reuse_tolerance(found), tolerance);
  }
  if (contact.patch_count == 0) renewed[0].manifold = frame.manifold_of({});
  renewed[0].manifold.tolerance = back || foreseen || passing ? 0 : tolerance;
  tables.for_each_patch(slot, [&](Slot patch) {
    if (pairs.pair[patch].point_count == 0) return;
    hand_over(pairs, patch, {renewed, static_cast<std::size_t>(contact.patch_count)});
  });

  tables.for_each_patch(slot, [&](Slot patch) {
    Pair& pair = pairs.pair.edit(patch);
    const bool used = pair.patch < contact.patch_count;
    pair.point_count = static_cast<std::uint8_t>(renewed[pair.patch].point_count);
    pair.live = used || pair.patch == 0;
    pair.foreseen = foreseen;
    pair.feature_cache = used ? contact.patches[pair.patch].triangle : 0;
    if (used && tables.varied_surface(pair.collider_a) != nullptr) blend_materials(tables, patch);
    if (pair.live) store(pairs, patch, renewed[pair.patch]);
    // Patches change places, and the touch must not end while any is within the slop.
    if (used && touched && !foreseen &&
        least_separation(contact.patches[pair.patch].manifold) <= frame.within.slop) {
      pair.touching = true;
    }
  });
  return 0;
}

}  // namespace plumb::collision
