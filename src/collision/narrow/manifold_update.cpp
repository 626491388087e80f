#include "collision/narrow/manifold_update.hpp"

#include <algorithm>

#include "state/tuning.hpp"

namespace plumb::collision {
namespace {

// Dynamic bodies this deep in each other start each step from no force: in a tangle, contacts push
// against each other, and their forces would pile up.
bool is_buried(const Manifold& found, const PairFrame& frame) {
  return -least_separation(found) > min(frame.shape_a.inner_radius, frame.shape_b.inner_radius);
}

void carry_over(Pairs& pairs, Slot slot, int old_count, const PairManifold& renewed, int count) {
  PairResponse& response = pairs.response.edit(slot);
  float forces[4] = {};
  carry_forces(pairs.manifold[slot], response.normal_forces, old_count, renewed, count, forces);
  std::ranges::copy(forces, response.normal_forces);
  if (old_count == 0 || count == 1) response.twist_torque = 0;
  if (old_count > 0) return;
  response.friction_force = {};
  if (pairs.pair[slot].has_traits) pairs.traits.edit(slot).rolling_torque = {};
}

}  // namespace

void renew_manifold(Tables& tables, Slot slot, const Approach& approach) {
  Pair& pair = tables.pairs.pair.edit(slot);
  PairFrame frame(tables, pair, approach);
  const auto find_points = [&] {
    return collide(tables.convex(frame.shape_a), tables.convex(frame.shape_b), frame.b_in_a,
                   tuning::speculative_margin, pair.feature_cache);
  };
  Manifold found = find_points();
  float tolerance = reuse_tolerance(found, frame.shape_a, frame.shape_b);
  pair.foreseen = approach.most > 0 && found.point_count == 0 &&
                  found.clearance < approach.most + tuning::slop && frame.advance_to_impact();
  if (pair.foreseen) {
    found = find_points();
    tolerance = 0;
  }
  if (found.point_count > 0 && !frame.is_solid(found, pair.point_count > 0 ? HUGE_VALF : 0)) {
    found.point_count = 0;
    tolerance = 0;
  }

  PairManifold manifold = frame.manifold_of(found);
  if (found.point_count > 0) {
    const bool buried = pair.type_a == BodyType::Dynamic && is_buried(found, frame);
    if (buried) tolerance = 0;
    const Vec3& old_normal = tables.pairs.manifold[slot].normal;
    const bool warm = !buried && dot(manifold.normal, old_normal) > tuning::warm_start_alignment;
    carry_over(tables.pairs, slot, warm ? pair.point_count : 0, manifold, found.point_count);
  }
  manifold.tolerance = tolerance;
  tables.pairs.manifold.edit(slot) = manifold;
  pair.point_count = static_cast<std::uint8_t>(found.point_count);
  pair.live = true;
}

}  // namespace plumb::collision
