#include "world/bodies/waking.hpp"

#include "dynamics/sleep.hpp"
#include "state/pair_edits.hpp"
#include "world/parts.hpp"

namespace plumb {

void wake_island(WorldParts& world, Slot body) {
  dynamics::wake_body(world.state.tables, body, world.waking.flood);
}

void wake_contacts(WorldParts& world, Slot body) {
  const Tables& tables = world.state.tables;
  tables.for_each_pair_of_body(body, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    if (pair.point_count == 0) return;
    if (pair.body_b != body) {
      wake_island(world, pair.body_b);
    } else if (pair.type_a == BodyType::Dynamic) {
      wake_island(world, pair.body_a);
    }
  });
}

// Tight boxes decide: a sleeper may never have had its contacts found, and fat boxes are derived.
void wake_neighbours(WorldParts& world, Slot body) {
  const Tables& tables = world.state.tables;
  wake_contacts(world, body);
  tables.for_each_collider(body, [&](Slot collider) {
    const Bounds bounds = tables.colliders.bounds[collider].box();
    world.state.broad_phase.find_moving(bounds, world.waking.neighbours);
    for (const Slot other : world.waking.neighbours) {
      const Proxy& proxy = tables.colliders.proxy[other];
      if (proxy.type == BodyType::Dynamic && may_collide(tables, collider, other) &&
          overlap(bounds, tables.colliders.bounds[other].box())) {
        wake_island(world, proxy.body);
      }
    }
  });
}

}  // namespace plumb
