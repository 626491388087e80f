#include "world/bodies/body_slots.hpp"

#include <utility>

namespace plumb {
namespace {

/// So many static bodies may as well have the records of those that move.
constexpr std::uint32_t small_level = 4096;

/// Only its colliders, its pairs and the triggers know such a body by its slot.
bool may_change_slot(const Tables& tables, Slot body) {
  const BodyInfo& info = tables.bodies.info[body];
  return info.id != BodyId::None && !info.owner.exists() && !tables.joints.holds(body);
}

/// For a static body.
void change_slot(Tables& tables, Slot from, Slot to) {
  Bodies& bodies = tables.bodies;
  tables.for_each_pair_of_body(from, [&](Slot pair) { tables.pairs.pair.edit(pair).body_a = to; });
  if (bodies.info[from].enabled) {
    tables.for_each_collider(
        from, [&](Slot collider) { tables.colliders.proxy.edit(collider).body = to; });
  }
  if (tables.triggers.changed.contains(from)) {
    tables.triggers.changed.erase(from);
    tables.triggers.changed.insert(to);
  }
  bodies.slot_by_id.assign(static_cast<std::uint32_t>(bodies.info[from].id), to);
  bodies.info.edit(to) = std::exchange(bodies.info.edit(from), {});
  bodies.motion.edit(to) = std::exchange(bodies.motion.edit(from), {});
  bodies.status.edit(to) = std::exchange(bodies.status.edit(from), {});
  bodies.pose.edit(to) = bodies.pose[from];
  bodies.recipe.set(to, bodies.recipe[from]);
  bodies.user_bits.set(to, bodies.user_bits[from]);
  bodies.mass.set(to, {});
}

Slot take_moving_slot(Tables& tables) {
  Bodies& bodies = tables.bodies;
  while (bodies.moving_slots.empty() && bodies.size() - bodies.moving_size() > small_level) {
    const Slot first = bodies.moving_size();
    bodies.grow_moving_to(first + page_records);
    for (Slot body = first + page_records; body-- > first;) {
      if (!may_change_slot(tables, body)) continue;
      change_slot(tables, body, bodies.static_slots.take(bodies));
      bodies.moving_slots.give_back(body);
    }
  }
  const bool grows = bodies.moving_slots.empty();
  const Slot body = bodies.moving_slots.take(bodies);
  if (grows) bodies.grow_moving_to(bodies.size());
  return body;
}

}  // namespace

Slot take_body_slot(Tables& tables, BodyType type) {
  Bodies& bodies = tables.bodies;
  return type == BodyType::Static ? bodies.static_slots.take(bodies) : take_moving_slot(tables);
}

void make_movable(Tables& tables, Slot body) {
  Bodies& bodies = tables.bodies;
  if (body < bodies.moving_size()) return;
  if (!may_change_slot(tables, body)) {
    return bodies.grow_moving_to((body / page_records + 1) * page_records);
  }
  // Making room may move this very body.
  const BodyId id = bodies.info[body].id;
  const Slot to = take_moving_slot(tables);
  const Slot from = bodies.find(id);
  change_slot(tables, from, to);
  bodies.static_slots.give_back(from);
}

}  // namespace plumb
