#include "state/pair_edits.hpp"

#include <algorithm>
#include <utility>

namespace plumb {
namespace {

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
  return colliders.info[collider].body_id < colliders.info[other].body_id;
}

float rolling_radius(const ColliderShape& shape) {
  return shape.kind == ShapeKind::Cylinder ? shape.half_extents.x : shape.inner_radius;
}

Slot take_slot(Tables& tables, Slot a, Slot b) {
  const Colliders& colliders = tables.colliders;
  Pairs& pairs = tables.pairs;
  const Slot slot = pairs.slots.take(pairs);
  Pair& pair = pairs.pair.edit(slot);
  pair = {
      .collider_a = a,
      .collider_b = b,
      .body_a = colliders.proxy[a].body,
      .body_b = colliders.proxy[b].body,
      .type_a = colliders.proxy[a].type,
      .on_mesh = colliders.shape[a].kind == ShapeKind::Mesh,
  };
  pairs.links.edit(slot) = {};
  pairs.response.edit(slot) = {};
  blend_materials(tables, slot);
  if (tables.bodies.status[pair.body_a].awake || tables.bodies.status[pair.body_b].awake) {
    pairs.active.insert(slot);
  }
  return slot;
}

bool rides_on(const Bodies& bodies, const Proxy& rider, const Proxy& other) {
  return rider.type == BodyType::Kinematic &&
         bodies.carrier[rider.body] == bodies.info[other.body].id;
}

/// Counts a body's contact of this colour in or out.
void count_color(Bodies& bodies, Slot body, std::uint8_t color, bool held) {
  if (color == color::dynamic_overflow || color == color::fixed_overflow) {
    OverflowCounts& counts = bodies.overflows.edit(body);
    std::uint32_t& count = color == color::fixed_overflow ? counts.fixed : counts.dynamic;
    count = held ? count + 1 : count - 1;
    held = count > 0;
  }
  std::uint32_t& used = bodies.used_colors.edit(body);
  used = held ? used | 1U << color : used & ~(1U << color);
}

}  // namespace

bool may_meet(const Tables& tables, Slot collider, Slot other) {
  const ColliderInfo& a = tables.colliders.info[collider];
  const ColliderInfo& b = tables.colliders.info[other];
  const auto group_of = [&](Slot one) {
    return tables.bodies.recipe[tables.colliders.proxy[one].body].group;
  };
  return a.body_id != b.body_id && a.enabled && b.enabled &&
         layers_collide(a.layer, a.mask, b.layer, b.mask) &&
         (group_of(collider) == 0 || group_of(collider) != group_of(other)) &&
         !tables.filters.bars(body_pair_key(a.body_id, b.body_id));
}

bool may_collide(const Tables& tables, Slot collider, Slot other) {
  const Proxy& a = tables.colliders.proxy[collider];
  const Proxy& b = tables.colliders.proxy[other];
  if (a.type != BodyType::Dynamic && b.type != BodyType::Dynamic) return false;
  if (a.sensor || b.sensor || a.body == no_slot || b.body == no_slot) return false;
  if (rides_on(tables.bodies, a, b) || rides_on(tables.bodies, b, a)) return false;
  return may_meet(tables, collider, other);
}

Slot find_pair(const Tables& tables, Slot collider, Slot other) {
  const PagedTable<PairList>& lists = tables.colliders.pair_list;
  if (lists[other].count < lists[collider].count) std::swap(collider, other);
  Slot found = no_slot;
  tables.for_each_leading_pair(collider, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    if (pair.collider_a == other || pair.collider_b == other) found = slot;
  });
  return found;
}

float combined(float a, CombineRule rule_a, float b, CombineRule rule_b) {
  switch (std::max(rule_a, rule_b)) {
    case CombineRule::Min: return min(a, b);
    case CombineRule::Multiply: return a * b;
    case CombineRule::Max: return max(a, b);
    case CombineRule::Average: break;
  }
  return 0.5f * (a + b);
}

void blend_materials(Tables& tables, Slot slot) {
  Pair& pair = tables.pairs.pair.edit(slot);
  const Material& usual_a = tables.colliders.info[pair.collider_a].material;
  const Asset* surface = tables.varied_surface(pair.collider_a);
  const Material a = surface != nullptr
                         ? changed(usual_a, surface->materials[tables.material_index(pair)])
                         : usual_a;
  const Material& b = tables.colliders.info[pair.collider_b].material;
  const ColliderShape& shape_a = tables.colliders.shape[pair.collider_a];
  const ColliderShape& shape_b = tables.colliders.shape[pair.collider_b];
  const BodyInfo& body_a = tables.bodies.info[pair.body_a];
  const BodyInfo& body_b = tables.bodies.info[pair.body_b];

  PairResponse& response = tables.pairs.response.edit(slot);
  response.friction = combined(a.friction, a.friction_rule, b.friction, b.friction_rule);
  response.restitution =
      combined(a.restitution, a.restitution_rule, b.restitution, b.restitution_rule);
  response.radius_a = shape_a.radius;
  response.radius_b = shape_b.radius;
  pair.bounces = response.restitution > 0;
  pair.one_way = body_a.one_way || body_b.one_way;
  // A penetration between such bodies would throw the light one aside.
  const auto [light, heavy] =
      std::minmax(tables.bodies.mass[pair.body_a].mass, tables.bodies.mass[pair.body_b].mass);
  const bool uneven = pair.type_a == BodyType::Dynamic && heavy > tuning::easy_impact_ratio * light;
  pair.always_cast = uneven || pair.bounces || pair.one_way || pair.type_a == BodyType::Kinematic ||
                     body_a.ccd || body_b.ccd;

  PairTraits traits{.surface_velocity_a = a.surface_velocity,
                    .surface_velocity_b = b.surface_velocity};
  if (const float resistance = max(a.rolling_resistance, b.rolling_resistance); resistance > 0) {
    const float radius_a = pair.type_a == BodyType::Dynamic ? rolling_radius(shape_a) : FLT_MAX;
    traits.rolling_arm = flushed(resistance * min(radius_a, rolling_radius(shape_b)));
  }
  const bool had_traits = pair.has_traits;
  const bool has_rim = shape_b.kind == ShapeKind::Cylinder ||
                       (shape_a.kind == ShapeKind::Cylinder && pair.type_a == BodyType::Dynamic);
  pair.has_traits = traits.conveys() || traits.rolling_arm > 0 || has_rim;
  if (surface != nullptr) {
    // These count also while the pair has no triangle, so they go by all that it could meet.
    pair.always_cast |= surface->may_bounce || usual_a.restitution > 0 || b.restitution > 0;
    pair.has_traits |= surface->may_have_traits || has_traits(usual_a) || has_traits(b);
  }
  if (had_traits && pair.has_traits)
    traits.rolling_torque = tables.pairs.traits[slot].rolling_torque;
  if (!had_traits && !pair.has_traits) return;
  tables.pairs.traits.grow_to(tables.pairs.size());
  tables.pairs.traits.edit(slot) = traits;
}

Slot add_pair(Tables& tables, Slot collider, Slot other) {
  assert(tables.colliders.bounds[collider].is_kept() && tables.colliders.bounds[other].is_kept());
  const bool in_order = is_side_a(tables.colliders, collider, other);
  const Slot a = in_order ? collider : other;
  const Slot b = in_order ? other : collider;
  const Slot slot = take_slot(tables, a, b);
  link(tables, a, 2 * slot);
  link(tables, b, 2 * slot + 1);
  tables.pairs.leading.insert(slot);
  if (tables.pairs.pair[slot].type_a != BodyType::Dynamic) {
    ++tables.colliders.pair_list.edit(b).fixed_count;
  }
  return slot;
}

Slot add_patch(Tables& tables, Slot leader) {
  Pairs& pairs = tables.pairs;
  Slot last = leader;
  while (pairs.links[last].next_patch != no_slot) last = pairs.links[last].next_patch;
  const Slot slot = take_slot(tables, pairs.pair[last].collider_a, pairs.pair[last].collider_b);
  pairs.pair.edit(slot).patch = static_cast<std::uint8_t>(pairs.pair[last].patch + 1);
  pairs.links.edit(last).next_patch = slot;
  return slot;
}

void remove_pair(Tables& tables, Slot slot) {
  Pairs& pairs = tables.pairs;
  forget_contact(tables, slot);
  const Pair& pair = pairs.pair[slot];
  unlink(tables, pair.collider_a, 2 * slot);
  unlink(tables, pair.collider_b, 2 * slot + 1);
  pairs.leading.erase(slot);
  if (pair.type_a != BodyType::Dynamic) {
    --tables.colliders.pair_list.edit(pair.collider_b).fixed_count;
  }
  tables.for_each_patch(slot, [&](Slot patch) {
    if (pairs.pair[patch].has_traits) pairs.traits.edit(patch) = {};
    pairs.pair.edit(patch) = {};
    pairs.active.erase(patch);
    pairs.slots.give_back(patch);
  });
}

void hold_color(Tables& tables, Slot slot, std::uint8_t color) {
  Pair& pair = tables.pairs.pair.edit(slot);
  assert(!tables.pairs.with_points.contains(slot));
  pair.color = color;
  if (pair.type_a == BodyType::Dynamic) count_color(tables.bodies, pair.body_a, color, true);
  count_color(tables.bodies, pair.body_b, color, true);
  tables.pairs.with_points.insert(slot);
}

void release_contact(Tables& tables, Slot slot) {
  Pair& pair = tables.pairs.pair.edit(slot);
  assert(tables.pairs.with_points.contains(slot));
  if (pair.type_a == BodyType::Dynamic) count_color(tables.bodies, pair.body_a, pair.color, false);
  count_color(tables.bodies, pair.body_b, pair.color, false);
  tables.pairs.with_points.erase(slot);
  if (pair.touching) tables.pairs.unreported_ends.push_back(tables.body_key_of(pair));
  clear_points(pair);
}

void clear_points(Pair& pair) {
  pair.touching = false;
  pair.point_count = 0;
  pair.effort = 0;
  pair.color = 0;
  if (pair.on_mesh) pair.feature_cache = 0;
  if (pair.patch > 0) pair.live = false;
}

void forget_contact(Tables& tables, Slot slot) {
  tables.for_each_patch(slot, [&](Slot patch) {
    if (tables.pairs.pair[patch].point_count > 0) release_contact(tables, patch);
  });
  Pair& pair = tables.pairs.pair.edit(slot);
  pair.live = false;
  pair.feature_cache = 0;
}

}  // namespace plumb
