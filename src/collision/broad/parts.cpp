// Following the parts of a body as they come, go and move, while the others keep their pairs.

#include "collision/broad/broad_phase.hpp"
#include "collision/broad/collider_bounds.hpp"
#include "state/pair_edits.hpp"

namespace plumb::collision {

void BroadPhase::group(Tables& tables, Slot body) {
  tables.for_each_collider(body, [&](Slot collider) {
    Proxy& proxy = tables.colliders.proxy.edit(collider);
    if (proxy.sensor) return;
    uproot(tables, collider);
    proxy.fat = proxy.paired = {};
  });
  plant(tables, compounds_.add(tables, body), {});
}

void BroadPhase::ungroup(Tables& tables, Slot envelope) {
  const Slot body = tables.colliders.proxy[envelope].body;
  uproot(tables, envelope);
  compounds_.remove(tables, envelope);
  tables.for_each_collider(body, [&](Slot collider) {
    Proxy& proxy = tables.colliders.proxy.edit(collider);
    proxy.envelope = no_slot;
    if (proxy.sensor) return;
    update_bounds(tables, collider, tables.bodies.pose[body]);
    plant(tables, collider, {});
  });
}

void BroadPhase::add_part(Tables& tables, Slot body, Slot envelope, Slot collider) {
  const bool sensor = tables.colliders.info[collider].sensor;
  tables.colliders.proxy.edit(collider) = {
      .body = body, .type = tables.bodies.info[body].type, .sensor = sensor};
  if (envelope != no_slot) compounds_.add_part(tables, envelope, collider);
  if (envelope == no_slot || sensor) plant(tables, collider, {});
}

void BroadPhase::remove_part(Tables& tables, Slot collider) {
  const Colliders& colliders = tables.colliders;
  // Half, so that a part which comes and goes does not make a tree each time.
  if (const Slot envelope = colliders.proxy[collider].envelope;
      envelope != no_slot && compounds_.tree_of(colliders.proxy[envelope]).root.leaves <=
                                 Compounds::most_loose_parts / 2) {
    ungroup(tables, envelope);
  }
  tables.for_each_leading_pair(collider, [&](Slot pair) { remove_pair(tables, pair); });
  if (colliders.proxy[collider].upkeep != Upkeep::Part) uproot(tables, collider);
  if (colliders.proxy[collider].envelope != no_slot) compounds_.remove_part(tables, collider);
  tables.colliders.proxy.edit(collider) = {};
}

void BroadPhase::move_part(Tables& tables, Slot collider) {
  const Proxy& proxy = tables.colliders.proxy[collider];
  if (tables.colliders.bounds[collider].is_kept()) {
    update_bounds(tables, collider, tables.bodies.pose[proxy.body]);
  }
  if (proxy.upkeep == Upkeep::Part) return compounds_.move_part(tables, collider);
  refit(tables, collider, {});
}

void BroadPhase::follow_parts(Tables& tables, Slot body) {
  const BodyInfo& info = tables.bodies.info[body];
  if (info.type == BodyType::Static) return;
  if (const Slot envelope = tables.envelope_of(body); envelope != no_slot) {
    uproot(tables, envelope);
    compounds_.fit(tables, envelope);
    return plant(tables, envelope, {});
  }
  std::uint32_t solids = 0;
  tables.for_each_collider(
      body, [&](Slot collider) { solids += tables.colliders.proxy[collider].sensor ? 0U : 1U; });
  if (solids > Compounds::most_loose_parts) group(tables, body);
}

}  // namespace plumb::collision
