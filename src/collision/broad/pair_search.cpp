// Finding a step's new pairs. Colliders with new fat boxes search first, among the others that have
// one. Then those that roam search among all.

#include <algorithm>

#include "collision/broad/broad_phase.hpp"
#include "collision/broad/collider_bounds.hpp"
#include "state/pair_edits.hpp"

namespace plumb::collision {
namespace {

Travel forecast_for(const Tables& tables, Slot body, std::span<const Travel> travel) {
  return tables.bodies.status[body].awake ? travel[body] : Travel{};
}

/// What `may_collide` says of the bodies, whichever their parts.
bool bodies_may_collide(const Tables& tables, const Proxy& a, const Proxy& b) {
  const auto& info = tables.bodies.info;
  return (a.type == BodyType::Dynamic || b.type == BodyType::Dynamic) &&
         !tables.filters.bars(body_pair_key(info[a.body].id, info[b.body].id));
}

// A pair can outlast the overlap of its fat boxes while it sleeps.
void offer_pair(const Tables& tables, Slot collider, Slot other, Buffer<Candidate>& found) {
  if (may_collide(tables, collider, other) && find_pair(tables, collider, other) == no_slot) {
    found.push_back({collider, other});
  }
}

/// The colliders that one has pairs with. Their list is scattered over memory, so it is walked
/// once for a whole search, and only when first asked.
class Partners {
 public:
  Partners(const Tables& tables, Slot collider) : tables_(tables), collider_(collider) {}

  bool contains(Slot other) {
    if (tables_.colliders.pair_list[collider_].count > most) {
      return find_pair(tables_, collider_, other) != no_slot;
    }
    if (count_ == 0) {
      tables_.for_each_leading_pair(collider_, [&](Slot slot) {
        const Pair& pair = tables_.pairs.pair[slot];
        slots_[count_++] = pair.collider_a == collider_ ? pair.collider_b : pair.collider_a;
      });
    }
    return std::find(slots_, slots_ + count_, other) != slots_ + count_;
  }

 private:
  static constexpr std::uint32_t most = 128;

  const Tables& tables_;
  Slot collider_;
  std::uint32_t count_ = 0;
  Slot slots_[most];
};

}  // namespace

template <class Look>
void BroadPhase::search_all(Tables& tables, Team& team, const Look& look) {
  for (const Slot collider : compounds_.empty() ? std::span<Slot>() : slots_) {
    if (tables.colliders.proxy[collider].is_envelope()) compounds_.review(tables, collider);
  }
  team.equip(neighbours_);
  found_.collect(team, slots_.size(), 8,
                 [&](Slot begin, Slot end, std::uint32_t worker, Buffer<Candidate>& found) {
                   for (Slot index = begin; index < end; ++index) {
                     look(slots_[index], {neighbours_[worker].colliders, found});
                   }
                 });
  neighbours_[0].colliders.reserve(64);
  even_out(neighbours_, [](Neighbours& own) -> auto& { return own.colliders; });
}

void BroadPhase::find_pairs(Tables& tables, Team& team, std::span<const Travel> travel) {
  const PagedTable<Proxy>& proxies = tables.colliders.proxy;
  roaming_.list(slots_);
  for (const Slot collider : slots_) {
    if (!tables.bodies.status[proxies[collider].body].awake) refit(tables, collider, {});
  }
  static_tree_.tidy();
  static_tree_.drop_scratch();
  sensor_tree_.tidy();

  refitted_.list(slots_);
  search_all(tables, team, [&](Slot collider, Search search) {
    search_fat_box(tables, collider, travel, search);
  });
  for (const Slot collider : slots_) {
    Proxy& proxy = tables.colliders.proxy.edit(collider);
    if (!proxy.is_envelope()) proxy.paired = proxy.fat;
    refitted_.erase(collider);
  }
  for (const auto [collider, other] : found_.items()) {
    if (other == no_slot) start_roaming(tables, collider);
  }
  add_found_pairs(tables, team, false);

  if (roaming_tree_.size() == 0) return;
  roaming_tree_.tidy();
  drifts_.resize(roaming_tree_.forest().node_count());
  trace(tables, Tree::root, travel);
  roaming_.list(slots_);
  search_all(tables, team,
             [&](Slot collider, Search search) { search_path(tables, collider, travel, search); });
  add_found_pairs(tables, team, true);
}

BroadPhase::Drift BroadPhase::trace(const Tables& tables, Slot child,
                                    std::span<const Travel> travel) {
  if (!Forest::is_node(child)) {
    const Slot collider = child & ~Forest::leaf_bit;
    const Travel& own = travel[tables.colliders.proxy[collider].body];
    return {{own.shift, own.shift}, swing_of(tables.colliders.shape[collider], own)};
  }
  const Forest::Node& node = roaming_tree_.forest().node(child);
  Drifts& drifts = drifts_[child] = {};
  Drift all;
  for (unsigned lane = 0; lane < 4; ++lane) {
    if (node.children[lane] == no_slot) continue;
    const Drift below = trace(tables, node.children[lane], travel);
    set_lane(drifts.shifts, lane, below.shifts);
    drifts.swings[lane] = below.swing;
    all = {merged(all.shifts, below.shifts), max(all.swing, below.swing)};
  }
  return all;
}

Slot BroadPhase::add_pair(Tables& tables, Slot collider, Slot other) const {
  if (!compounds_.empty()) {
    compounds_.track(tables, collider);
    compounds_.track(tables, other);
  }
  return plumb::add_pair(tables, collider, other);
}

void BroadPhase::add_found_pairs(Tables& tables, Team& team, bool with_roamers) {
  if (team.size() > 1) {
    Pairs& pairs = tables.pairs;
    const std::uint32_t pages = pairs.slots.pages_for(found_.items().size());
    visit_tables([&](PagedBytes& table) { table.make_room(team, pages); }, pairs.pair,
                 pairs.manifold, pairs.response, pairs.traits, pairs.links);
  }
  for (const auto [collider, other] : found_.items()) {
    if (other == no_slot) continue;
    if (with_roamers || !roaming_.contains(other)) add_pair(tables, collider, other);
  }
}

void BroadPhase::search_fat_box(const Tables& tables, Slot collider, std::span<const Travel> travel,
                                Search search) const {
  const Proxy& proxy = tables.colliders.proxy[collider];
  search.neighbours.clear();
  moving_tree_.find_overlaps(proxy.fat, search.neighbours);
  if (proxy.type == BodyType::Dynamic) static_tree_.find_overlaps(proxy.fat, search.neighbours);
  if (search.neighbours.size() > broad::crowd && !proxy.is_envelope() &&
      pace_of(tables, collider, forecast_for(tables, proxy.body, travel)) > broad::crowded_pace) {
    return search.found.push_back({collider, no_slot});
  }

  Partners partners(tables, collider);
  for (const Slot other : search.neighbours) {
    const Proxy& its = tables.colliders.proxy[other];
    // Most neighbours are old ones, and this tells them without a table of pairs.
    if (overlap(proxy.paired, its.paired)) continue;
    const bool other_finds_it = other <= collider && refitted_.contains(other);
    if (other_finds_it) continue;
    if (!proxy.is_envelope() && !its.is_envelope()) {
      if (may_collide(tables, collider, other) && !partners.contains(other))
        search.found.push_back({collider, other});
    } else if (bodies_may_collide(tables, proxy, its)) {
      compounds_.for_each_crossing(
          compounds_.at_rest(tables, collider), compounds_.at_rest(tables, other),
          [&](Slot a, Slot b) {
            if (overlap(compounds_.fat_box_of(tables, a), compounds_.fat_box_of(tables, b))) {
              offer_pair(tables, a, b, search.found);
            }
          });
    }
  }
}

void BroadPhase::search_path(const Tables& tables, Slot collider, std::span<const Travel> travel,
                             Search search) const {
  const Proxy& proxy = tables.colliders.proxy[collider];
  const Subject subject = compounds_.travelling(tables, collider, travel[proxy.body]);
  search.neighbours.clear();
  roaming_tree_.find_crossings(subject.path, drifts_, search.neighbours);
  moving_tree_.find_crossings(subject.path, {}, search.neighbours);
  if (proxy.type == BodyType::Dynamic) {
    static_tree_.find_crossings(subject.path, {}, search.neighbours);
  }

  Partners partners(tables, collider);
  for (const Slot other : search.neighbours) {
    const Proxy& its = tables.colliders.proxy[other];
    const bool other_finds_it = other <= collider && its.upkeep == Upkeep::Roaming;
    if (other_finds_it || its.body == proxy.body) continue;
    const Travel its_travel = forecast_for(tables, its.body, travel);
    const auto cross_paths = [&](Slot a, Slot b) {
      const auto& shapes = tables.colliders.shape;
      return paths_cross(box_path(tight_box(tables, a), shapes[a], travel[proxy.body]),
                         box_path(tight_box(tables, b), shapes[b], its_travel));
    };
    if (!proxy.is_envelope() && !its.is_envelope()) {
      if (!partners.contains(other) && cross_paths(collider, other) &&
          may_collide(tables, collider, other)) {
        search.found.push_back({collider, other});
      }
    } else if (bodies_may_collide(tables, proxy, its)) {
      compounds_.for_each_crossing(subject, compounds_.travelling(tables, other, its_travel),
                                   [&](Slot a, Slot b) {
                                     if (cross_paths(a, b)) offer_pair(tables, a, b, search.found);
                                   });
    }
  }
}

}  // namespace plumb::collision
