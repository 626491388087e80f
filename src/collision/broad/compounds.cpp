#include "collision/broad/compounds.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "collision/broad/collider_bounds.hpp"
#include "collision/broad/tuning.hpp"

namespace plumb::collision {
namespace {

void link_to_envelope(Colliders& colliders, Slot part) {
  const Slot envelope = colliders.proxy[part].envelope;
  colliders.pair_list.edit(part).next_tracked =
      std::exchange(colliders.pair_list.edit(envelope).next_tracked, part);
}

/// In the frame of the body's origin. It must hold for any later centre of mass too.
Bounds leaf_box(const Tables& tables, Slot part) {
  const Vec3& center = tables.bodies.mass[tables.colliders.proxy[part].body].local_center;
  const Bounds box = bounds_about_center(tables, part, {});
  const float rounding =
      0x1p-21f * (max_component(abs(center)) + tables.colliders.shape[part].core_reach);
  return padded({box.lower + center, box.upper + center}, rounding);
}

}  // namespace

Placement::Placement(const PartTree& tree, const ColliderShape& envelope, const BodyPose& pose,
                     float margin)
    : axes_(to_matrix(pose.rotation)),
      center_(tree.center),
      center_in_world_(pose.center - Position{}),
      // The rounding of these boxes, and of the tight ones that they must hold.
      padding_(margin + 0x1.4p-22f * max_component(abs(center_in_world_)) +
               0x1p-18f * (girth({Vec3{}, envelope.half_extents + abs(envelope.pose.position)}) +
                           max_component(abs(center_)))) {}

BoxBlock Placement::operator()(const BoxBlock& boxes) const {
  // Halved first, or an empty box would overflow.
  const Vec3x4 lower = load(boxes.lower) * Float4(0.5f);
  const Vec3x4 upper = load(boxes.upper) * Float4(0.5f);
  const Vec3x4 middle = broadcast(axes_) * ((lower + upper) - broadcast(center_));
  const Vec3x4 half = broadcast(abs(axes_)) * (upper - lower) + splat(Float4(padding_));
  BoxBlock placed;
  store(broadcast(center_in_world_) + (middle - half), placed.lower);
  store(broadcast(center_in_world_) + (middle + half), placed.upper);
  return placed;
}

Slot Compounds::add(Tables& tables, Slot body) {
  Colliders& colliders = tables.colliders;
  const Slot envelope = colliders.moving_slots.take(colliders);
  const Slot slot = free_trees_.empty() ? trees_.size() : free_trees_.pop_back();
  trees_.grow_to(slot + 1);
  trees_.edit(slot) = {.anchor = {}, .root = forest_.plant(), .center = {}};
  colliders.shape.edit(envelope) = {.kind = ShapeKind::Box, .inner_radius = FLT_MAX};
  colliders.proxy.edit(envelope) = {
      .body = body, .type = tables.bodies.info[body].type, .envelope = envelope, .part_tree = slot};
  tables.for_each_collider(body, [&](Slot part) { add_part(tables, envelope, part); });
  forest_.rebuild(trees_.edit(slot).root);
  fit(tables, envelope);
  return envelope;
}

void Compounds::add_part(Tables& tables, Slot envelope, Slot part) {
  Colliders& colliders = tables.colliders;
  Proxy& proxy = colliders.proxy.edit(part);
  proxy.envelope = envelope;
  link_to_envelope(colliders, part);
  if (proxy.sensor) return;
  proxy.upkeep = Upkeep::Part;
  forest_.insert(edit_tree(colliders.proxy[envelope]).root, part, leaf_box(tables, part));
  float& thinnest = colliders.shape.edit(envelope).inner_radius;
  thinnest = min(colliders.shape[part].inner_radius, thinnest);
}

void Compounds::remove_part(Tables& tables, Slot part) {
  Colliders& colliders = tables.colliders;
  const Proxy& proxy = colliders.proxy[part];
  if (!proxy.sensor) forest_.remove(edit_tree(colliders.proxy[proxy.envelope]).root, part);
  // All parts are tracked until the first search, and the walk below must not be through them all.
  review(tables, proxy.envelope);
  if (!colliders.bounds[part].is_kept()) return;
  Slot before = proxy.envelope;
  while (colliders.pair_list[before].next_tracked != part)
    before = colliders.pair_list[before].next_tracked;
  colliders.pair_list.edit(before).next_tracked =
      std::exchange(colliders.pair_list.edit(part).next_tracked, no_slot);
}

void Compounds::move_part(Tables& tables, Slot part) {
  const Proxy& envelope = tables.colliders.proxy[tables.colliders.proxy[part].envelope];
  forest_.move(edit_tree(envelope).root, part, leaf_box(tables, part));
}

void Compounds::fit(Tables& tables, Slot envelope) {
  const Proxy& proxy = tables.colliders.proxy[envelope];
  const BodyMass& mass = tables.bodies.mass[proxy.body];
  PartTree& tree = edit_tree(proxy);
  ColliderShape& shape = tables.colliders.shape.edit(envelope);
  if (Forest::is_spoilt(tree.root)) forest_.rebuild(tree.root);
  tree.anchor = tables.bodies.pose[proxy.body];
  tree.center = mass.local_center;
  tree.margin = clamp(broad::fat_margin_share_of_size * shape.inner_radius,
                      broad::min_compound_margin, broad::max_fat_margin);

  const Bounds all = forest_.bounds_of(tree.root.node);
  shape.core_reach = mass.reach;
  shape.pose.position = (all.lower + all.upper) * 0.5f - tree.center;
  shape.half_extents = (all.upper - all.lower) * 0.5f +
                       splat(0x1p-18f * (shape.core_reach + max_component(abs(tree.center))));
  update_bounds(tables, envelope, tree.anchor);
}

void Compounds::remove(Tables& tables, Slot envelope) {
  Colliders& colliders = tables.colliders;
  const Slot slot = colliders.proxy[envelope].part_tree;
  forest_.fell(trees_[slot].root.node);
  trees_.edit(slot) = {};
  free_trees_.push_back(slot);
  for (Slot tracked = envelope; tracked != no_slot;) {
    tracked = std::exchange(colliders.pair_list.edit(tracked).next_tracked, no_slot);
  }
  colliders.proxy.edit(envelope) = {};
  colliders.moving_slots.give_back(envelope);
}

bool Compounds::holds_anchor(const Tables& tables, Slot envelope, const Travel& travel) const {
  const Proxy& proxy = tables.colliders.proxy[envelope];
  const ColliderShape& shape = tables.colliders.shape[envelope];
  const PartTree& tree = tree_of(proxy);
  const BodyPose& pose = tables.bodies.pose[proxy.body];
  const float chord = 2 * length(vector_part(pose.rotation * conjugate(tree.anchor.rotation)));
  const Vec3 shift = abs(pose.center - tree.anchor.center) + abs(travel.shift);
  return max_component(shift) + chord * shape.core_reach + swing_of(shape, travel) <= tree.margin;
}

Bounds Compounds::fat_box_of(const Tables& tables, Slot collider) const {
  const Colliders& colliders = tables.colliders;
  const Proxy& proxy = colliders.proxy[collider];
  if (proxy.upkeep != Upkeep::Part || colliders.bounds[collider].is_kept()) return proxy.fat;
  const Proxy& envelope = colliders.proxy[proxy.envelope];
  if (envelope.upkeep == Upkeep::Roaming) return {};
  const PartTree& tree = tree_of(envelope);
  const Placement placement(tree, colliders.shape[proxy.envelope], tree.anchor, tree.margin);
  return padded(bounds_at(tables, collider, tree.anchor), placement.padding());
}

void Compounds::track(Tables& tables, Slot collider) const {
  Colliders& colliders = tables.colliders;
  if (colliders.bounds[collider].is_kept()) return;
  colliders.proxy.edit(collider).fat = fat_box_of(tables, collider);
  update_bounds(tables, collider, tables.bodies.pose[colliders.proxy[collider].body]);
  link_to_envelope(colliders, collider);
}

void Compounds::review(Tables& tables, Slot envelope) const {
  Colliders& colliders = tables.colliders;
  if (colliders.pair_list[envelope].next_tracked == no_slot) return;
  Slot next = std::exchange(colliders.pair_list.edit(envelope).next_tracked, no_slot);
  while (next != no_slot) {
    const Slot part = next;
    next = std::exchange(colliders.pair_list.edit(part).next_tracked, no_slot);
    if (colliders.proxy[part].sensor) {
      link_to_envelope(colliders, part);
      continue;
    }
    colliders.bounds.edit(part) = {};
    if (colliders.pair_list[part].count > 0) track(tables, part);
  }
}

Subject Compounds::at_rest(const Tables& tables, Slot leaf) const {
  const Proxy& proxy = tables.colliders.proxy[leaf];
  if (!proxy.is_envelope()) return {leaf | Forest::leaf_bit, {proxy.fat}};
  const PartTree& tree = tree_of(proxy);
  const Placement placement(tree, tables.colliders.shape[leaf], tree.anchor, tree.margin);
  return {tree.root.node, {proxy.fat}, placement};
}

Subject Compounds::travelling(const Tables& tables, Slot leaf, const Travel& travel) const {
  const Proxy& proxy = tables.colliders.proxy[leaf];
  const ColliderShape& shape = tables.colliders.shape[leaf];
  const BoxPath path = loosened(box_path(tables.colliders.bounds[leaf].box(), shape, travel));
  if (!proxy.is_envelope()) return {leaf | Forest::leaf_bit, path};
  const PartTree& tree = tree_of(proxy);
  return {tree.root.node, path, {tree, shape, tables.bodies.pose[proxy.body], 0}};
}

void Compounds::find_parts(const Subject& compound, const BoxPath& path,
                           Buffer<Slot>& parts) const {
  for_each_crossing(compound, {.path = loosened(path)},
                    [&](Slot part, Slot /*none*/) { parts.push_back(part); });
}

unsigned Compounds::open(const Branch& node, const Branch& other, Branch (&children)[4]) const {
  const Forest::Node& record = forest_.node(node.child);
  const BoxBlock boxes = node.subject->placement(record.boxes);
  const BoxPath& own = node.subject->path;
  const BoxPath& its = other.subject->path;
  const BoxPath relative{other.box, its.shift - own.shift, its.swing + own.swing};
  unsigned count = 0;
  for (unsigned hits = crossed_lanes(boxes, {}, relative); hits != 0; hits &= hits - 1) {
    const auto lane = static_cast<unsigned>(std::countr_zero(hits));
    children[count++] = {node.subject, record.children[lane], box_in_lane(boxes, lane)};
  }
  return count;
}

bool Compounds::is_sound() const {
  return std::ranges::all_of(trees_, [&](const PartTree& tree) {
    return tree.root.node == no_slot || forest_.is_sound(tree.root);
  });
}

}  // namespace plumb::collision
