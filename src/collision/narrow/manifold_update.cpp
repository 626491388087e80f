#include "collision/narrow/manifold_update.hpp"

#include <algorithm>

#include "collision/convex/shape_pairs.hpp"
#include "collision/narrow/deep_overlap.hpp"
#include "collision/narrow/tangent_plane.hpp"
#include "state/tuning.hpp"

namespace plumb::collision {
namespace {

bool is_deep(const Manifold& found, const PairFrame& frame) {
  return -least_separation(found) > min(frame.shape_a.inner_radius, frame.shape_b.inner_radius);
}

/// A way out that is open, if the shortest is not.
std::optional<Vec3> detour_of(const Tables& tables, Slot slot, const PairFrame& frame,
                              const Manifold& found) {
  if (const std::optional<Vec3> back = way_back(tables, slot, frame, found)) return back;
  const Pair& pair = tables.pairs.pair[slot];
  if (pair.one_way || !is_deep(found, frame)) return std::nullopt;
  return way_out_past_locks(tables, pair, frame, found);
}

bool has_neighbours(const Tables& tables, Slot body) {
  return tables.bodies.info[body].collider_count > 1 || tables.joints.holds(body);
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

Riders renew_manifold(Tables& tables, Slot slot, const Approach& approach) {
  Pair& pair = tables.pairs.pair.edit(slot);
  PairFrame frame(tables, pair, approach);
  const auto find_points = [&] {
    return collide(frame.convex_a(), frame.convex_b(), frame.b_in_a, frame.within.margin,
                   pair.feature_cache);
  };
  Manifold found = find_points();
  if (const float gap = least_separation(found);
      found.point_count > 0 && gap > frame.within.range) {
    found = apart(gap);
  }
  const bool deep = is_deep(found, frame);
  const std::optional<Vec3> detour = least_separation(found) < -frame.within.slop
                                         ? detour_of(tables, slot, frame, found)
                                         : std::nullopt;
  if (detour) frame.shift_b(*detour);
  pair.foreseen = approach.most > 0 && found.point_count == 0 &&
                  found.clearance < approach.most + frame.within.slop && frame.advance_to_impact();
  if (const PairFrame::Aim aim = frame.aim_bounce(found); aim != PairFrame::Aim::Needless) {
    pair.foreseen = aim == PairFrame::Aim::Hits;
    found = apart(0);
  }
  if (detour || pair.foreseen) found = find_points();
  // Dynamic bodies that are deep in each other start each step from no force: in a tangle, contacts
  // push against each other, and their forces would pile up.
  const bool buried = deep && frame.a_is_dynamic();
  bool lasts = !detour && !pair.foreseen && !buried;

  const Vec3 first_point = found.points[0].position;
  if (found.point_count > 0) {
    lay_on_tangent_plane(frame, found);
    if (!frame.is_solid(found, pair.point_count > 0 ? HUGE_VALF : 0)) {
      found.point_count = 0;
      lasts = false;
    }
  }

  PairManifold manifold = frame.manifold_of(found);
  manifold.tolerance = lasts ? frame.reuse_tolerance(found) : 0;
  bool is_judged = false;
  if (found.point_count > 0) {
    const Vec3& old_normal = tables.pairs.manifold[slot].normal;
    const bool warm = !buried && dot(manifold.normal, old_normal) > tuning::warm_start_alignment;
    // A round shape's normal turns little by little into a ghost's. A flat one's jumps.
    is_judged = warm && pair.point_count > 0 && is_flat(frame.shape_a) && is_flat(frame.shape_b);
    carry_over(tables.pairs, slot, warm ? pair.point_count : 0, manifold, found.point_count);
  }
  tables.pairs.manifold.edit(slot) = manifold;
  pair.point_count = static_cast<std::uint8_t>(found.point_count);
  pair.live = true;
  if (found.point_count == 0 || is_judged || tables.pairs.response[slot].bears_load()) return {};
  return riders_of(frame, found.normal, first_point,
                   frame.a_is_dynamic() || has_neighbours(tables, pair.body_b));
}

}  // namespace plumb::collision
