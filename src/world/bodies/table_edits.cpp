#include "world/bodies/table_edits.hpp"

#include <algorithm>
#include <utility>

#include "collision/broad/collider_bounds.hpp"
#include "dynamics/kinematics.hpp"
#include "state/pair_edits.hpp"
#include "world/bodies/body_slots.hpp"
#include "world/bodies/part_runs.hpp"
#include "world/events/trigger_report.hpp"

namespace plumb {
namespace {

void free_collider(Tables& tables, BodyType type, Slot collider) {
  Colliders& colliders = tables.colliders;
  if (const Slot asset = colliders.shape[collider].asset; asset != no_slot) {
    tables.assets.release(asset);
  }
  colliders.info.edit(collider) = {};
  colliders.pool_for(type).give_back(collider);
}

void fill_slot(State& state, Slot body, const BodyPlan& plan) {
  Tables& tables = state.tables;
  Bodies& bodies = tables.bodies;
  const BodyType type = plan.info.type;
  bodies.info.edit(body) = plan.info;
  bodies.info.edit(body).first_collider = no_slot;
  bodies.info.edit(body).collider_count = 0;
  bodies.recipe.set(body, plan.recipe);
  bodies.mass.set(body, type == BodyType::Static ? BodyMass{} : plan.mass);
  bodies.motion.edit(body) = {.velocity = plan.velocity, .angular_velocity = plan.angular_velocity};
  dynamics::place_body(bodies, body, plan.pose);
  bodies.user_bits.set(body, plan.user_bits);

  Slot previous = no_slot;
  for (const BodyPlan::Part& part : plan.parts) {
    previous = link_collider(tables, body, previous, part);
  }
  if (plan.parts.empty() || !plan.runs.empty()) {
    make_part_list(tables, body, plan.next_part, plan.runs);
  }
  if (plan.info.enabled) state.broad_phase.add_body(tables, body);
  note_for_triggers(state, body);
}

/// Leaves the id, and the colours of its joints.
void empty_slot(State& state, Slot body) {
  Tables& tables = state.tables;
  Bodies& bodies = tables.bodies;
  const BodyInfo& info = bodies.info[body];
  if (tables.triggers.overlaps.has_partners(info.id)) tables.triggers.departed.push_back(info.id);
  tables.triggers.changed.erase(body);
  if (info.enabled) state.broad_phase.remove_body(tables, body);
  tables.for_each_collider(body,
                           [&](Slot collider) { free_collider(tables, info.type, collider); });
  drop_part_list(tables, body);
  bodies.awake_set_for(info.type).erase(body);
  bodies.motion.edit(body) = {};
  bodies.status.edit(body) = {};
  bodies.load.set(body, {});
}

/// The level or a deck may have any number of pairs, so a search for those of two bodies takes the
/// other. A compound's parts are guessed to have many.
Slot with_fewer_pairs(const Tables& tables, Slot body, Slot other) {
  const auto work = [&](Slot one) {
    const BodyInfo& info = tables.bodies.info[one];
    if (info.collider_count == 0) return 0U;
    return tables.colliders.pair_list[info.first_collider].count + 16U * info.collider_count;
  };
  return work(body) <= work(other) ? body : other;
}

BodyPairKey key_of(const Bodies& bodies, Slot body, Slot other) {
  return body_pair_key(bodies.info[body].id, bodies.info[other].id);
}

}  // namespace

Slot link_collider(Tables& tables, Slot body, Slot before, const BodyPlan::Part& part) {
  Colliders& colliders = tables.colliders;
  BodyInfo& info = tables.bodies.info.edit(body);
  const Slot collider = colliders.pool_for(info.type).take(colliders);
  colliders.info.edit(collider) = part.info;
  colliders.user_bits.set(collider, part.user_bits);
  ColliderShape& shape = colliders.shape.edit(collider);
  shape = part.shape;
  shape.asset = part.asset ? tables.assets.acquire(part.asset) : no_slot;
  shape.next = std::exchange(
      before == no_slot ? info.first_collider : colliders.shape.edit(before).next, collider);
  ++info.collider_count;
  collision::update_bounds(tables, collider, tables.bodies.pose[body]);
  return collider;
}

void unlink_collider(Tables& tables, Slot body, Slot before, Slot collider) {
  BodyInfo& info = tables.bodies.info.edit(body);
  const Slot next = tables.colliders.shape[collider].next;
  (before == no_slot ? info.first_collider : tables.colliders.shape.edit(before).next) = next;
  --info.collider_count;
  free_collider(tables, info.type, collider);
}

Slot insert_body(State& state, const BodyPlan& plan) {
  Bodies& bodies = state.tables.bodies;
  const auto id = static_cast<std::uint32_t>(plan.info.id);
  Globals& globals = state.tables.globals.edit();
  globals.next_body_id = std::max(globals.next_body_id, std::uint64_t{id} + 1);
  const Slot body = take_body_slot(state.tables, plan.info.type);
  bodies.slot_by_id.insert(id, body);
  fill_slot(state, body, plan);
  return body;
}

void erase_body(State& state, Slot body) {
  Bodies& bodies = state.tables.bodies;
  Filters& filters = state.tables.filters;
  const BodyInfo info = bodies.info[body];
  filters.ignored.for_each_partner(info.id, [&](BodyId other) {
    filters.unbar(body_pair_key(info.id, other));
    filters.ignored.erase(body_pair_key(info.id, other));
  });

  empty_slot(state, body);
  bodies.slot_by_id.erase(static_cast<std::uint32_t>(info.id));
  bodies.info.edit(body) = {};
  bodies.used_colors.edit(body) = 0;
  bodies.carrier.set(body, BodyId::None);
  bodies.pool_for(info.type).give_back(body);
}

void replace_body(State& state, Slot body, const BodyPlan& plan) {
  empty_slot(state, body);
  fill_slot(state, body, plan);
}

void teleport_body(State& state, Slot body, const Pose& pose) {
  Tables& tables = state.tables;
  dynamics::place_body(tables.bodies, body, pose);
  tables.for_each_tracked_collider(body, [&](Slot collider) {
    collision::update_bounds(tables, collider, tables.bodies.pose[body]);
    state.broad_phase.refit(tables, collider, {});
  });
  tables.for_each_pair_of_body(body, [&](Slot pair) {
    if (tables.pairs.pair[pair].live) tables.pairs.manifold.edit(pair).tolerance = 0;
  });
  note_for_triggers(state, body);
}

void filter_collider_again(State& state, Slot collider) {
  Tables& tables = state.tables;
  tables.for_each_leading_pair(collider, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    if (!may_collide(tables, pair.collider_a, pair.collider_b)) remove_pair(tables, slot);
  });
  state.broad_phase.search_again(tables, collider);
}

void filter_again(State& state, Slot body) {
  state.tables.for_each_tracked_collider(
      body, [&](Slot collider) { filter_collider_again(state, collider); });
  note_for_triggers(state, body);
}

void bar_pair(State& state, Slot body, Slot other) {
  state.tables.filters.bar(key_of(state.tables.bodies, body, other));
  filter_again(state, with_fewer_pairs(state.tables, body, other));
}

void unbar_pair(State& state, Slot body, Slot other) {
  state.tables.filters.unbar(key_of(state.tables.bodies, body, other));
  filter_again(state, with_fewer_pairs(state.tables, body, other));
}

}  // namespace plumb
