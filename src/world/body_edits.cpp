#include "world/body_edits.hpp"

#include <algorithm>

#include "collision/collider_bounds.hpp"
#include "dynamics/kinematics.hpp"
#include "dynamics/sleep.hpp"
#include "state/pair_edits.hpp"

namespace plumb {

Slot insert_body(State& state, const BodyPlan& plan) {
  Tables& tables = state.tables;
  Bodies& bodies = tables.bodies;
  Colliders& colliders = tables.colliders;
  const BodyType type = plan.info.type;
  const auto id = static_cast<std::uint32_t>(plan.info.id);
  Globals& globals = tables.globals.edit();
  globals.next_body_id = std::max(globals.next_body_id, std::uint64_t{id} + 1);

  const Slot body = bodies.pool_for(type).take(bodies);
  bodies.slot_by_id.insert(id, body);
  bodies.info.edit(body) = plan.info;
  bodies.info.edit(body).collider_count = static_cast<std::uint16_t>(plan.parts.size());
  bodies.recipe.edit(body) = plan.recipe;
  bodies.mass.edit(body) = plan.mass;
  bodies.motion.edit(body) = {.velocity = plan.velocity, .angular_velocity = plan.angular_velocity};
  place_body(bodies, body, plan.pose);

  Slot previous = no_slot;
  for (const BodyPlan::Part& part : plan.parts) {
    const Slot collider = colliders.pool_for(type).take(colliders);
    colliders.info.edit(collider) = part.info;
    ColliderShape& shape = colliders.shape.edit(collider);
    shape = part.shape;
    shape.hull = part.hull ? tables.hulls.acquire(part.hull) : no_slot;
    shape.next = no_slot;
    if (previous == no_slot) {
      bodies.info.edit(body).first_collider = collider;
    } else {
      colliders.shape.edit(previous).next = collider;
    }
    previous = collider;
    update_bounds(tables, collider, bodies.pose[body]);
    state.broad_phase.add(tables, collider, body, type);
  }
  return body;
}

void erase_body(State& state, Slot body) {
  Tables& tables = state.tables;
  Bodies& bodies = tables.bodies;
  Colliders& colliders = tables.colliders;
  const BodyInfo info = bodies.info[body];
  tables.for_each_collider(body, [&](Slot collider) {
    state.broad_phase.remove(tables, collider);
    if (const Slot hull = colliders.shape[collider].hull; hull != no_slot) {
      tables.hulls.release(hull);
    }
    colliders.info.edit(collider) = {};
    colliders.pool_for(info.type).give_back(collider);
  });
  bodies.awake_set_for(info.type).erase(body);
  bodies.slot_by_id.erase(static_cast<std::uint32_t>(info.id));
  bodies.info.edit(body) = {};
  bodies.motion.edit(body) = {};
  bodies.status.edit(body) = {};
  bodies.load.edit(body) = {};
  bodies.used_colors.edit(body) = 0;
  bodies.pool_for(info.type).give_back(body);
}

void teleport_body(State& state, Slot body, const Pose& pose) {
  Tables& tables = state.tables;
  place_body(tables.bodies, body, pose);
  tables.for_each_collider(body, [&](Slot collider) {
    update_bounds(tables, collider, tables.bodies.pose[body]);
    state.broad_phase.refit(tables, collider, {});
  });
  tables.for_each_pair_of_body(body, [&](Slot pair) {
    if (tables.pairs.pair[pair].live) tables.pairs.manifold.edit(pair).tolerance = 0;
  });
}

void bar_pair(State& state, Slot body, Slot other) {
  Tables& tables = state.tables;
  tables.filters.bar(body_pair_key(tables.bodies.info[body].id, tables.bodies.info[other].id));
  // The level may have any number of pairs, so the search goes through the other's.
  if (tables.bodies.info[body].type != BodyType::Dynamic) std::swap(body, other);
  tables.for_each_pair_of_body(body, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    if (pair.body_a == other || pair.body_b == other) remove_pair(tables, slot);
  });
}

void unbar_pair(State& state, Slot body, Slot other) {
  Tables& tables = state.tables;
  tables.filters.unbar(body_pair_key(tables.bodies.info[body].id, tables.bodies.info[other].id));
  if (tables.bodies.info[body].type != BodyType::Dynamic) body = other;
  tables.for_each_collider(body,
                           [&](Slot collider) { state.broad_phase.search_again(tables, collider); });
}

void wake_contacts(Tables& tables, Scratch& scratch, Slot body) {
  tables.for_each_pair_of_body(body, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    if (pair.point_count == 0) return;
    if (pair.body_b != body) {
      wake_body(tables, pair.body_b, scratch.flood);
    } else if (pair.type_a == BodyType::Dynamic) {
      wake_body(tables, pair.body_a, scratch.flood);
    }
  });
}

// Tight boxes decide: a sleeper may never have had its contacts found, and fat boxes are derived.
void wake_neighbours(State& state, Scratch& scratch, Slot body) {
  Tables& tables = state.tables;
  wake_contacts(tables, scratch, body);
  tables.for_each_collider(body, [&](Slot collider) {
    const Bounds bounds = tables.colliders.bounds[collider].box();
    state.broad_phase.find_moving(bounds, scratch.neighbours);
    for (const Slot other : scratch.neighbours) {
      const Proxy& proxy = tables.colliders.proxy[other];
      if (proxy.type == BodyType::Dynamic && may_collide(tables, collider, other) &&
          overlap(bounds, tables.colliders.bounds[other].box())) {
        wake_body(tables, proxy.body, scratch.flood);
      }
    }
  });
}

}  // namespace plumb
