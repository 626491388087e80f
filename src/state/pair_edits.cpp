#include "state/pair_edits.hpp"

#include <algorithm>
#include <utility>

namespace plumb {
namespace {

float combined(float a, CombineRule rule_a, float b, CombineRule rule_b) {
  switch (std::max(rule_a, rule_b)) {
    case CombineRule::Min: return min(a, b);
    case CombineRule::Multiply: return a * b;
    case CombineRule::Max: return max(a, b);
    case CombineRule::Average: break;
  }
  return 0.5f * (a + b);
}

void link(Tables& tables, Slot collider, Slot new_link) {
  PagedTable<PairLinks>& links = tables.pairs.links;
  PairList& list = tables.colliders.pair_list.edit(collider);
  links.edit(new_link / 2).next[new_link % 2] = list.first_link;
  links.edit(new_link / 2).previous[new_link % 2] = no_slot;
  if (list.first_link != no_slot) {
    links.edit(list.first_link / 2).previous[list.first_link % 2] = new_link;
  }
  list.first_link = new_link;
  ++list.count;
}

void unlink(Tables& tables, Slot collider, Slot old_link) {
  PagedTable<PairLinks>& links = tables.pairs.links;
  PairList& list = tables.colliders.pair_list.edit(collider);
  const Slot next = links[old_link / 2].next[old_link % 2];
  const Slot previous = links[old_link / 2].previous[old_link % 2];
  if (next != no_slot) links.edit(next / 2).previous[next % 2] = previous;
  if (previous != no_slot) {
    links.edit(previous / 2).next[previous % 2] = next;
  } else {
    list.first_link = next;
  }
  --list.count;
}

bool is_side_a(const Colliders& colliders, Slot collider, Slot other) {
  if (colliders.proxy[collider].type != BodyType::Dynamic) return true;
  if (colliders.proxy[other].type != BodyType::Dynamic) return false;
  return colliders.info[collider].key() < colliders.info[other].key();
}

}  // namespace

bool may_collide(const Tables& tables, Slot collider, Slot other) {
  const Proxy& a = tables.colliders.proxy[collider];
  const Proxy& b = tables.colliders.proxy[other];
  if (a.body == b.body) return false;
  if (a.type != BodyType::Dynamic && b.type != BodyType::Dynamic) return false;
  const ColliderInfo& info_a = tables.colliders.info[collider];
  const ColliderInfo& info_b = tables.colliders.info[other];
  return layers_collide(info_a.layer, info_a.mask, info_b.layer, info_b.mask) &&
         !tables.filters.bars(body_pair_key(info_a.body_id, info_b.body_id));
}

Slot find_pair(const Tables& tables, Slot collider, Slot other) {
  const PagedTable<PairList>& lists = tables.colliders.pair_list;
  if (lists[other].count < lists[collider].count) std::swap(collider, other);
  Slot found = no_slot;
  tables.for_each_linked_pair(collider, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    if (pair.collider_a == other || pair.collider_b == other) found = slot;
  });
  return found;
}

Slot add_pair(Tables& tables, Slot collider, Slot other) {
  const Colliders& colliders = tables.colliders;
  const Bodies& bodies = tables.bodies;
  Pairs& pairs = tables.pairs;
  const bool in_order = is_side_a(colliders, collider, other);
  const Slot a = in_order ? collider : other;
  const Slot b = in_order ? other : collider;
  const ColliderInfo& info_a = colliders.info[a];
  const ColliderInfo& info_b = colliders.info[b];

  const Slot slot = pairs.slots.take(pairs);
  PairResponse& response = pairs.response.edit(slot);
  response = {
      .friction =
          combined(info_a.friction, info_a.friction_rule, info_b.friction, info_b.friction_rule),
      .restitution = combined(info_a.restitution, info_a.restitution_rule, info_b.restitution,
                              info_b.restitution_rule),
      .radius_a = colliders.shape[a].radius,
      .radius_b = colliders.shape[b].radius,
  };

  Pair& pair = pairs.pair.edit(slot);
  pair = {
      .collider_a = a,
      .collider_b = b,
      .body_a = colliders.proxy[a].body,
      .body_b = colliders.proxy[b].body,
      .type_a = colliders.proxy[a].type,
      .bounces = response.restitution > 0,
  };
  pair.looks_ahead = pair.bounces || pair.type_a == BodyType::Kinematic ||
                     bodies.info[pair.body_a].ccd || bodies.info[pair.body_b].ccd;

  link(tables, a, 2 * slot);
  link(tables, b, 2 * slot + 1);
  if (bodies.status[pair.body_a].awake || bodies.status[pair.body_b].awake) {
    pairs.active.insert(slot);
  }
  return slot;
}

void remove_pair(Tables& tables, Slot slot) {
  forget_contact(tables, slot);
  Pair& pair = tables.pairs.pair.edit(slot);
  unlink(tables, pair.collider_a, 2 * slot);
  unlink(tables, pair.collider_b, 2 * slot + 1);
  pair = {};
  tables.pairs.active.erase(slot);
  tables.pairs.slots.give_back(slot);
}

void hold_color(Tables& tables, Slot slot, std::uint8_t color) {
  Pair& pair = tables.pairs.pair.edit(slot);
  pair.color = color;
  if (pair.type_a == BodyType::Dynamic) tables.bodies.used_colors.edit(pair.body_a) |= 1U << color;
  tables.bodies.used_colors.edit(pair.body_b) |= 1U << color;
  tables.pairs.with_points.insert(slot);
}

void release_contact(Tables& tables, Slot slot) {
  Pair& pair = tables.pairs.pair.edit(slot);
  const std::uint32_t others = ~(1U << pair.color);
  if (pair.type_a == BodyType::Dynamic) tables.bodies.used_colors.edit(pair.body_a) &= others;
  tables.bodies.used_colors.edit(pair.body_b) &= others;
  tables.pairs.with_points.erase(slot);
  if (pair.touching) tables.pairs.unreported_ends.push_back(tables.body_key_of(pair));
  pair.touching = false;
  pair.point_count = 0;
  pair.color = 0;
}

void forget_contact(Tables& tables, Slot slot) {
  if (tables.pairs.pair[slot].point_count > 0) release_contact(tables, slot);
  Pair& pair = tables.pairs.pair.edit(slot);
  pair.live = false;
  pair.feature_cache = 0;
}

}  // namespace plumb
