#include "collision/broad/broad_phase.hpp"

#include "base/sort.hpp"
#include "state/pair_edits.hpp"

namespace plumb::collision {
namespace {

constexpr float fat_margin_share_of_size = 0.25f;
constexpr float steps_of_room = 4;
constexpr float stretch_per_step = 0.3f;  ///< The most, in m.

float fat_margin(const Tables& tables, Slot collider) {
  if (tables.colliders.proxy[collider].type == BodyType::Static) return 0;
  const float size = tables.colliders.shape[collider].inner_radius;
  return min(BroadPhase::max_fat_margin, fat_margin_share_of_size * size);
}

Bounds fat_box(const Tables& tables, Slot collider, const Travel& travel) {
  // One with nothing near it is unlikely to gain many pairs from more room.
  const bool alone = tables.colliders.pair_list[collider].count == 0;
  const Vec3 stretch = clamp(travel.shift, splat(-stretch_per_step), splat(stretch_per_step)) *
                       ((alone ? BroadPhase::most_steps_of_room : steps_of_room) - 1);
  const Bounds path =
      path_of(tables.colliders.bounds[collider].box(), tables.colliders.shape[collider], travel);
  return swept(path, stretch, fat_margin(tables, collider));
}

}  // namespace

Tree& BroadPhase::tree_for(const Proxy& proxy) {
  if (proxy.sensor) return sensor_tree_;
  return proxy.type == BodyType::Static ? static_tree_ : moving_tree_;
}

void BroadPhase::add(Tables& tables, Slot collider, Slot body, BodyType type) {
  Proxy& proxy = tables.colliders.proxy.edit(collider);
  proxy = {.body = body, .type = type, .sensor = tables.colliders.info[collider].sensor};
  proxy.fat = fat_box(tables, collider, {});
  tree_for(proxy).insert(collider, proxy.fat);
  search_again(tables, collider);
  if (type == BodyType::Kinematic) ++kinematic_count_.edit();
}

void BroadPhase::remove(Tables& tables, Slot collider) {
  if (tables.colliders.proxy[collider].body == no_slot) return;
  tables.for_each_leading_pair(collider, [&](Slot pair) { remove_pair(tables, pair); });
  tree_for(tables.colliders.proxy[collider]).remove(collider);
  refitted_.erase(collider);
  if (tables.colliders.proxy[collider].type == BodyType::Kinematic) --kinematic_count_.edit();
  tables.colliders.proxy.edit(collider) = {};
}

void BroadPhase::search_again(Tables& tables, Slot collider) {
  Proxy& proxy = tables.colliders.proxy.edit(collider);
  proxy.paired = {};
  if (proxy.body != no_slot && !proxy.sensor) refitted_.insert(collider);
}

void BroadPhase::move(Tables& tables, Slot collider, const Bounds& fat) {
  Proxy& proxy = tables.colliders.proxy.edit(collider);
  proxy.fat = fat;
  tree_for(proxy).move(collider, fat);
  if (!proxy.sensor) refitted_.insert(collider);
}

void BroadPhase::refit(Tables& tables, Slot collider, const Travel& travel) {
  if (tables.colliders.proxy[collider].body != no_slot && needs_refit(tables, collider, travel)) {
    move(tables, collider, fat_box(tables, collider, travel));
  }
}

void BroadPhase::cover(Tables& tables, Slot collider, const Bounds& bounds) {
  const Bounds& fat = tables.colliders.proxy[collider].fat;
  if (!contains(fat, bounds)) move(tables, collider, merged(fat, bounds));
}

void BroadPhase::find_pairs(Tables& tables, Team& team) {
  static_tree_.tidy();
  moving_tree_.tidy();
  sensor_tree_.tidy();
  refitted_.list(slots_);
  team.equip(searches_);
  team.for_each(slots_.size(), 16, [&](Slot begin, Slot end, std::uint32_t worker) {
    for (Slot index = begin; index < end; ++index) {
      search_around(tables, slots_[index], searches_[worker]);
    }
  });

  candidates_.clear();
  for (Search& search : searches_) {
    for (const Candidate& candidate : search.found) candidates_.push_back(candidate);
    search.found.clear();
  }
  // No result needs the order, but it keeps the layout of memory free of the threads' timing.
  if (team.size() > 1) sort_items(candidates_);
  for (const Candidate& candidate : candidates_) {
    add_pair(tables, candidate.collider, candidate.other);
  }

  for (const Slot collider : slots_) {
    Proxy& proxy = tables.colliders.proxy.edit(collider);
    proxy.paired = proxy.fat;
    refitted_.erase(collider);
  }
  // Any worker may find them all next time.
  for (Search& search : searches_) {
    search.found.reserve(candidates_.size());
    search.neighbours.reserve(64);
  }
}

void BroadPhase::search_around(const Tables& tables, Slot collider, Search& search) const {
  const Proxy& proxy = tables.colliders.proxy[collider];
  search.neighbours.clear();
  moving_tree_.find_overlaps(proxy.fat, search.neighbours);
  if (proxy.type == BodyType::Dynamic) static_tree_.find_overlaps(proxy.fat, search.neighbours);

  for (const Slot other : search.neighbours) {
    // Most neighbours are old ones, and this tells them without a table of pairs.
    if (overlap(proxy.paired, tables.colliders.proxy[other].paired)) continue;
    const bool other_finds_it = other <= collider && refitted_.contains(other);
    if (other_finds_it || !may_collide(tables, collider, other)) continue;
    // A pair can outlast the overlap of its fat boxes while it sleeps.
    if (find_pair(tables, collider, other) == no_slot) search.found.push_back({collider, other});
  }
}

void BroadPhase::find_moving(const Bounds& bounds, Buffer<Slot>& colliders) const {
  colliders.clear();
  moving_tree_.find_overlaps(bounds, colliders);
}

}  // namespace plumb::collision
