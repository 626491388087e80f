#include "world/bodies/waking.hpp"

#include <algorithm>
#include "collision/continuous/mesh_pieces.hpp"

#include "collision/broad/collider_bounds.hpp"
#include "dynamics/sleep.hpp"
#include "state/pair_edits.hpp"
#include "world/parts.hpp"

namespace plumb {
namespace {

/// The second is convex.
bool are_within_margin(const Tables& tables, Slot collider, Slot sleeper) {
  const auto pose_of = [&](Slot one) {
    return tables.bodies.pose[tables.colliders.proxy[one].body];
  };
  const LocalPose start{pose_of(collider).center - pose_of(sleeper).center,
                        pose_of(collider).rotation};
  const collision::MovingShape whole(tables, collider, {start, {}});
  const collision::MovingShape other(tables, sleeper, {{{}, pose_of(sleeper).rotation}, {}});
  return collision::any_piece(
      whole, other, tuning::speculative_margin, [&](const collision::MovingShape& piece) {
        return collision::distance_at(piece, other, 0) <= tuning::speculative_margin;
      });
}

void wake_other_side(WorldParts& world, Slot body, Slot slot) {
  const Pair& pair = world.state.tables.pairs.pair[slot];
  if (pair.point_count == 0) return;
  if (pair.body_b != body) {
    wake_island(world, pair.body_b);
  } else if (pair.type_a == BodyType::Dynamic) {
    wake_island(world, pair.body_a);
  }
}

// The shapes decide, since a sleeper may never have had its contacts found. What is awake will find
// the change in its next step.
void wake_if_near(WorldParts& world, Slot collider, Slot other) {
  const Tables& tables = world.state.tables;
  const Slot sleeper = tables.colliders.proxy[other].body;
  const bool woken =
      tables.bodies.status[sleeper].awake && tables.bodies.motion[sleeper].rest_time == 0;
  if (!woken && may_collide(tables, collider, other) &&
      are_within_margin(tables, collider, other)) {
    wake_island(world, sleeper);
  }
}

}  // namespace

void wake_island(WorldParts& world, Slot body) {
  dynamics::wake_body(world.state.tables, body, world.waking.flood);
}

void wake_contacts(WorldParts& world, Slot body) {
  world.state.tables.for_each_pair_of_body(body,
                                           [&](Slot pair) { wake_other_side(world, body, pair); });
}

void wake_neighbours(WorldParts& world, Slot body) {
  wake_contacts(world, body);
  for (const auto& [collider, other] :
       world.state.broad_phase.find_sleepers(world.state.tables, body)) {
    wake_if_near(world, collider, other);
  }
}

void wake_around_collider(WorldParts& world, Slot collider) {
  const Tables& tables = world.state.tables;
  const Slot body = tables.colliders.proxy[collider].body;
  if (body == no_slot) return;
  tables.for_each_linked_pair(collider, [&](Slot pair) { wake_other_side(world, body, pair); });
  const Bounds box = collision::tight_box(tables, collider);
  Buffer<Slot>& found = world.waking.neighbours;
  found.clear();
  world.state.broad_phase.find(tables, collision::Among::Movers, box, found);
  // Who sleeps is settled before any wakes, since the order of the list follows from history.
  const auto is_beside_the_point = [&](Slot other) {
    const Proxy& proxy = tables.colliders.proxy[other];
    return proxy.type != BodyType::Dynamic || tables.bodies.status[proxy.body].awake ||
           !overlap(box, collision::tight_box(tables, other));
  };
  const Slot* const end = std::remove_if(found.begin(), found.end(), is_beside_the_point);
  for (const Slot other : std::span<const Slot>(found.begin(), end))
    wake_if_near(world, collider, other);
}

}  // namespace plumb
