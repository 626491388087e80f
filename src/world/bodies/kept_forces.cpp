#include "world/bodies/kept_forces.hpp"

#include <tuple>

#include "base/sort.hpp"
#include "collision/broad/collider_bounds.hpp"
#include "collision/narrow/narrow_phase.hpp"
#include "dynamics/solver/coloring.hpp"
#include "state/pair_edits.hpp"

namespace plumb {
namespace {

/// From the centre of mass of side A or B.
Vec3 arm_of(const PairManifold& manifold, int point, bool of_b) {
  return of_b ? manifold.points[point].anchor : manifold.offset + manifold.points[point].anchor;
}

/// Gives the body its pairs with one collider, and appends those that have points.
void find_contacts(State& state, Slot body, Slot other, std::vector<Slot>& found) {
  Tables& tables = state.tables;
  const Bounds box = collision::tight_box(tables, other);
  tables.for_each_collider(body, [&](Slot collider) {
    if (!overlap(collision::tight_box(tables, collider), box)) return;
    if (!may_collide(tables, collider, other)) return;
    const Slot leader = state.broad_phase.add_pair(tables, collider, other);
    collision::renew_pair(tables, leader, {});
    // The step must look at it again, as only a step drops the ghosts at seams.
    tables.pairs.manifold.edit(leader).tolerance = 0;
    tables.for_each_patch(leader, [&](Slot patch) {
      if (tables.pairs.pair[patch].point_count > 0) found.push_back(patch);
    });
  });
}

}  // namespace

KeptForces::KeptForces(const Tables& tables, Slot body) : body_(body) {
  tables.for_each_pair_of_body(body, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    if (pair.point_count == 0 || !tables.pairs.response[slot].bears_load()) return;
    const bool other_is_b = pair.body_a == body;
    const Slot other = other_is_b ? pair.collider_b : pair.collider_a;
    contacts_.push_back({tables.colliders.info[other].key(), tables.key_of(pair), other,
                         pair.point_count, pair.effort, other_is_b, tables.pairs.manifold[slot],
                         tables.pairs.response[slot]});
  });
  sort_items(contacts_, [](const Contact& one) { return std::tie(one.other_key, one.key); });
}

void KeptForces::hand_over(Tables& tables, const Contact& old, std::span<const Slot> heirs) {
  Pairs& pairs = tables.pairs;
  for (int from = 0; from < old.point_count; ++from) {
    const Vec3 arm = arm_of(old.manifold, from, old.other_is_b);
    std::tuple<float, std::size_t, int, float> nearest{FLT_MAX, 0, 0, 0};
    for (std::size_t index = 0; index < heirs.size(); ++index) {
      const PairManifold& manifold = pairs.manifold[heirs[index]];
      // A change of type can swap the sides.
      const bool other_is_b = pairs.pair[heirs[index]].collider_b == old.other;
      const float sign = other_is_b == old.other_is_b ? 1 : -1;
      if (sign * dot(manifold.normal, old.manifold.normal) < tuning::warm_start_alignment) continue;
      for (int to = 0; to < pairs.pair[heirs[index]].point_count; ++to) {
        const float distance = length_squared(arm_of(manifold, to, other_is_b) - arm);
        nearest = std::min(nearest, {distance, index, to, sign});
      }
    }
    const auto [distance, index, to, sign] = nearest;
    if (sign == 0) return;
    PairResponse& response = pairs.response.edit(heirs[index]);
    response.normal_forces[to] += old.response.normal_forces[from];
    response.friction_force +=
        old.response.friction_force * (sign / static_cast<float>(old.point_count));
    Pair& heir = pairs.pair.edit(heirs[index]);
    heir.effort = std::max(old.effort, heir.effort);
  }
}

void KeptForces::hand_over(State& state) const {
  Tables& tables = state.tables;
  std::vector<Slot> found;
  std::size_t first = 0;
  Slot other = no_slot;
  for (const Contact& old : contacts_) {
    if (old.other != other) {
      other = old.other;
      first = found.size();
      find_contacts(state, body_, other, found);
    }
    hand_over(tables, old, std::span(found).subspan(first));
  }
  Buffer<dynamics::KeyedPair> keyed;
  dynamics::color_pairs(tables, found, keyed);
}

}  // namespace plumb
