#pragma once

// Derived data that a step reads must be what a load would make of the state. A difference may take
// many ticks to change a hash, so this looks for it directly.

#include <algorithm>
#include <string>
#include <vector>

#include "collision/broad/collider_bounds.hpp"
#include "world/parts.hpp"

namespace plumb::testing {

/// Names the first that it finds, or is empty.
inline std::string derived_fault(World& world) {
  const State& state = WorldInternals::of(world).state;
  const Tables& tables = state.tables;
  const Pairs& pairs = tables.pairs;
  std::vector<std::uint32_t> colors(tables.bodies.size());
  for (Slot slot = 0; slot < pairs.size(); ++slot) {
    const Pair& pair = pairs.pair[slot];
    if (pairs.with_points.contains(slot) != (pair.point_count > 0)) return "pairs with points";
    if (pair.point_count == 0) continue;
    if (pair.foreseen && !pairs.active.contains(slot)) return "a sleeping contact is foreseen";
    if (pair.type_a == BodyType::Dynamic) colors[pair.body_a] |= 1U << pair.color;
    colors[pair.body_b] |= 1U << pair.color;
  }
  if (!std::ranges::equal(colors, tables.bodies.used_colors)) return "a body's colours";
  for (Slot collider = 0; collider < tables.colliders.size(); ++collider) {
    const Slot body = tables.colliders.proxy[collider].body;
    if (body == no_slot) continue;
    if (collision::tight_box(tables, collider) !=
        collision::bounds_at(tables, collider, tables.bodies.pose[body])) {
      return "a tight box";
    }
  }
  return state.broad_phase.is_sound() ? "" : "a tree";
}

}  // namespace plumb::testing
