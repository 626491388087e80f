#include "world/image.hpp"

#include <algorithm>

#include "base/sort.hpp"
#include "dynamics/sleep.hpp"
#include "state/pair_edits.hpp"
#include "world/bodies/table_edits.hpp"

namespace plumb {
namespace {

BodyImage capture_body(const Tables& tables, Slot body) {
  const Bodies& bodies = tables.bodies;
  const BodyStatus& status = bodies.status[body];
  return {
      .plan = plan_of(tables, body),
      .status = status,
      .rest_time = bodies.motion[body].rest_time,
      .load = bodies.load[body],
      .target = status.steering == Steering::ToTarget ? bodies.target[body] : Pose{},
  };
}

ContactImage capture_contact(const Tables& tables, Slot slot) {
  const Pair& pair = tables.pairs.pair[slot];
  ContactImage image{tables.key_of(pair),
                     pair.touching,
                     pair.point_count,
                     pair.color,
                     pair.feature_cache,
                     tables.pairs.manifold[slot],
                     tables.pairs.response[slot],
                     pair.has_traits ? tables.pairs.traits[slot].rolling_torque : Vec3{},
                     pair.effort};
  if (pair.point_count == 0) {
    image.manifold.normal = {};
    std::ranges::fill(image.manifold.points, ContactPoint{});
    image.response = {};
    image.rolling_torque = {};
  }
  return image;
}

/// The patches of a mesh pair may come in any order.
Slot slot_for(Tables& tables, Slot collider_a, Slot collider_b, unsigned patch) {
  const bool on_mesh = tables.colliders.shape[collider_a].kind == ShapeKind::Mesh;
  Slot leader = on_mesh ? find_pair(tables, collider_a, collider_b) : no_slot;
  if (leader == no_slot) leader = add_pair(tables, collider_a, collider_b);
  Slot slot = leader;
  for (unsigned number = 0; number < patch; ++number) {
    const Slot next = tables.pairs.links[slot].next_patch;
    slot = next == no_slot ? add_patch(tables, leader) : next;
  }
  return slot;
}

void add_contact(Tables& tables, Slot collider_a, Slot collider_b, const ContactImage& image) {
  const Slot slot = slot_for(tables, collider_a, collider_b, patch_of(image.key));
  Pair& pair = tables.pairs.pair.edit(slot);
  pair.live = true;
  pair.touching = image.touching;
  pair.point_count = image.point_count;
  pair.feature_cache = image.feature_cache;
  pair.effort = image.effort;
  if (pair.on_mesh) blend_materials(tables, slot);
  if (image.point_count > 0) hold_color(tables, slot, image.color);

  PairManifold& manifold = tables.pairs.manifold.edit(slot);
  manifold = image.manifold;
  manifold.reach_b = tables.colliders.shape[collider_b].core_reach;

  PairResponse& response = tables.pairs.response.edit(slot);
  std::ranges::copy(image.response.normal_forces, response.normal_forces);
  response.friction_force = image.response.friction_force;
  response.twist_torque = image.response.twist_torque;
  std::ranges::copy(image.response.step_impulses, response.step_impulses);
  if (pair.has_traits) tables.pairs.traits.edit(slot).rolling_torque = image.rolling_torque;
}

}  // namespace

WorldImage capture_image(const State& state) {
  const Tables& tables = state.tables;
  const Pairs& pairs = tables.pairs;
  WorldImage image;
  image.globals = *tables.globals;
  // Slots are sorted, and not the images, which are far larger.
  std::vector<std::uint64_t> bodies;
  for (Slot body = 0; body < tables.bodies.size(); ++body) {
    const BodyId id = tables.bodies.info[body].id;
    if (id != BodyId::None) bodies.push_back((static_cast<std::uint64_t>(id) << 32U) | body);
  }
  sort_items(bodies);
  image.bodies.reserve(bodies.size());
  for (const std::uint64_t entry : bodies)
    image.bodies.push_back(capture_body(tables, static_cast<Slot>(entry)));

  std::vector<std::pair<PairKey, Slot>> live;
  for (Slot slot = 0; slot < pairs.size(); ++slot) {
    if (pairs.pair[slot].live) live.emplace_back(tables.key_of(pairs.pair[slot]), slot);
  }
  sort_items(live);
  image.contacts.reserve(live.size());
  for (const auto& [key, slot] : live) image.contacts.push_back(capture_contact(tables, slot));

  image.unreported_ends.assign(pairs.unreported_ends.begin(), pairs.unreported_ends.end());
  sort_items(image.unreported_ends);
  image.joints = capture_joints(tables.joints);
  image.ignored_pairs = tables.filters.ignored.keys();
  image.trigger_overlaps = tables.triggers.overlaps.keys();
  image.kinds = Kinds::capture(state.kinds);
  return image;
}

State build_state(const WorldImage& image) {
  State state;
  Tables& tables = state.tables;
  Bodies& bodies = tables.bodies;
  tables.filters.ignored.change(image.ignored_pairs, {});
  for (const BodyPairKey key : image.ignored_pairs) tables.filters.bar(key);
  tables.triggers.overlaps.change(image.trigger_overlaps, {});
  SlotMap collider_by_key;
  for (const BodyImage& source : image.bodies) {
    const Slot body = insert_body(state, source.plan);
    bodies.status.edit(body) = source.status;
    bodies.motion.edit(body).rest_time = source.rest_time;
    bodies.load.set(body, source.load);
    bodies.target.set(body, source.target);
    if (source.status.awake) dynamics::mark_awake(tables, body);
    tables.for_each_collider(body, [&](Slot collider) {
      collider_by_key.insert(tables.colliders.info[collider].key(), collider);
    });
  }
  for (const BodyPairKey key : image.trigger_overlaps) {
    for (const BodyId id : {first_body(key), second_body(key)}) {
      if (bodies.find(id) == no_slot) tables.triggers.departed.push_back(id);
    }
  }
  Kinds::build(state, image.kinds);
  build_joints(tables, image.joints);
  for (const ContactImage& contact : image.contacts) {
    add_contact(tables, collider_by_key.find(contact.key.first),
                collider_by_key.find(collider_b_of(contact.key)), contact);
  }
  for (const BodyPairKey key : image.unreported_ends) tables.pairs.unreported_ends.push_back(key);
  tables.globals.edit() = image.globals;
  return state;
}

}  // namespace plumb
