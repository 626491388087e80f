// Keeping each collider's leaf up to date.

#include "collision/broad/broad_phase.hpp"

#include <utility>

#include "state/pair_edits.hpp"

namespace plumb::collision {
namespace {

float fat_margin(const Tables& tables, Slot collider) {
  if (tables.colliders.proxy[collider].type == BodyType::Static) return 0;
  const float size = tables.colliders.shape[collider].inner_radius;
  return min(broad::max_fat_margin, broad::fat_margin_share_of_size * size);
}

Bounds fat_box(const Tables& tables, Slot collider, const Travel& travel) {
  const Bounds box = tables.colliders.bounds[collider].box();
  const bool alone = tables.colliders.pair_list[collider].count == 0;
  const float steps = (alone ? broad::most_steps_of_room : broad::steps_of_room) - 1;
  const Vec3 most =
      min(splat(broad::stretch_per_step * steps), (box.upper - box.lower) * broad::widths_of_room);
  return swept(path_of(box, tables.colliders.shape[collider], travel),
               clamp(travel.shift * steps, -most, most), fat_margin(tables, collider));
}

}  // namespace

Tree& BroadPhase::tree_for(const Proxy& proxy) {
  if (proxy.sensor) return sensor_tree_;
  if (proxy.upkeep == Upkeep::Roaming) return roaming_tree_;
  return proxy.type == BodyType::Static ? static_tree_ : moving_tree_;
}

void BroadPhase::add_body(Tables& tables, Slot body) {
  Colliders& colliders = tables.colliders;
  const BodyType type = tables.bodies.info[body].type;
  std::uint32_t solids = 0;
  tables.for_each_collider(body, [&](Slot collider) {
    const bool sensor = colliders.info[collider].sensor;
    colliders.proxy.edit(collider) = {.body = body, .type = type, .sensor = sensor};
    solids += sensor ? 0 : 1;
  });
  if (type != BodyType::Static && solids > Compounds::most_loose_parts) {
    compounds_.add(tables, body);
  }
  tables.for_each_tracked_collider(body, [&](Slot collider) {
    if (colliders.proxy[collider].upkeep != Upkeep::Part) plant(tables, collider, {});
  });
  if (type == BodyType::Static) static_tree_.drop_scratch();
  if (type == BodyType::Kinematic) ++kinematic_count_.edit();
}

void BroadPhase::finish_adding(const Tables& tables) {
  if (!std::exchange(gathering_, false)) return;
  static_tree_.rebuild_with(gathered_, [&](Slot one) { return tables.colliders.proxy[one].fat; });
  static_tree_.drop_scratch();
  gathered_ = {};
}

void BroadPhase::remove_body(Tables& tables, Slot body) {
  Colliders& colliders = tables.colliders;
  tables.for_each_tracked_collider(body, [&](Slot collider) {
    tables.for_each_leading_pair(collider, [&](Slot pair) { remove_pair(tables, pair); });
    if (colliders.proxy[collider].upkeep != Upkeep::Part) uproot(tables, collider);
  });
  if (const Slot envelope = tables.envelope_of(body); envelope != no_slot) {
    compounds_.remove(tables, envelope);
  }
  tables.for_each_collider(body, [&](Slot collider) { colliders.proxy.edit(collider) = {}; });
  if (tables.bodies.info[body].type == BodyType::Kinematic) --kinematic_count_.edit();
}

void BroadPhase::plant(Tables& tables, Slot collider, const Travel& travel) {
  Proxy& proxy = tables.colliders.proxy.edit(collider);
  proxy.upkeep = Upkeep::FatBox;
  proxy.fat = fat_box(tables, collider, travel);
  if (Tree& tree = tree_for(proxy); gathering_ && &tree == &static_tree_) {
    gathered_.push_back(collider);
  } else {
    tree.insert(collider, proxy.fat);
  }
  search_again(tables, collider);
}

void BroadPhase::uproot(const Tables& tables, Slot collider) {
  tree_for(tables.colliders.proxy[collider]).remove(collider);
  refitted_.erase(collider);
  roaming_.erase(collider);
}

void BroadPhase::start_roaming(Tables& tables, Slot collider) {
  uproot(tables, collider);
  Proxy& proxy = tables.colliders.proxy.edit(collider);
  proxy.upkeep = Upkeep::Roaming;
  proxy.fat = proxy.paired = {};
  roaming_tree_.insert(collider, tables.colliders.bounds[collider].box());
  roaming_.insert(collider);
}

void BroadPhase::search_again(Tables& tables, Slot collider) {
  Proxy& proxy = tables.colliders.proxy.edit(collider);
  proxy.paired = {};
  if (proxy.body != no_slot && !proxy.sensor && proxy.upkeep == Upkeep::FatBox) {
    refitted_.insert(collider);
  }
}

void BroadPhase::move(Tables& tables, Slot collider, const Bounds& fat) {
  Proxy& proxy = tables.colliders.proxy.edit(collider);
  proxy.fat = fat;
  tree_for(proxy).move(collider, fat);
  if (!proxy.sensor) refitted_.insert(collider);
}

float BroadPhase::pace_of(const Tables& tables, Slot collider, const Travel& travel) const {
  const Proxy& proxy = tables.colliders.proxy[collider];
  const Vec3 stride = abs(travel.shift) + splat(swing_of(tables.colliders.shape[collider], travel));
  if (proxy.is_envelope()) return max_component(stride) / compounds_.tree_of(proxy).margin;
  const BoxLanes box = BoxLanes::tight(tables.colliders.bounds[collider]);
  const Float4 width = shuffled<0, 1, 2, 2>(box.upper - box.lower);
  return max_lane((quad(stride) - broad::idle_stride) / width);
}

bool BroadPhase::may_settle(const Tables& tables, Slot collider, const Travel& travel) const {
  const bool compound = tables.colliders.proxy[collider].is_envelope();
  return pace_of(tables, collider, travel) <
         (compound ? broad::compound_settling_pace : broad::settling_pace);
}

void BroadPhase::refit(Tables& tables, Slot collider, const Travel& travel) {
  const Proxy& proxy = tables.colliders.proxy[collider];
  if (proxy.body == no_slot) return;
  const bool roams = proxy.upkeep == Upkeep::Roaming;
  if (!needs_refit(tables, collider, travel)) {
    if (roams) roaming_tree_.move(collider, tables.colliders.bounds[collider].box());
    return;
  }
  if (proxy.is_envelope()) compounds_.edit_tree(proxy).anchor = tables.bodies.pose[proxy.body];
  const float limit = proxy.is_envelope() ? broad::compound_roaming_pace : broad::roaming_pace;
  if (roams) {
    uproot(tables, collider);
    plant(tables, collider, travel);
  } else if (pace_of(tables, collider, travel) > limit && !proxy.sensor &&
             tables.bodies.status[proxy.body].awake) {
    start_roaming(tables, collider);
  } else {
    move(tables, collider, fat_box(tables, collider, travel));
  }
}

// What `refit` does in the usual case, as far as a thread may. Returns false in any other.
bool BroadPhase::try_shift(Tables& tables, Slot collider, const Travel& travel) {
  const Proxy& proxy = tables.colliders.proxy[collider];
  if (proxy.body == no_slot || proxy.upkeep != Upkeep::FatBox || proxy.sensor ||
      proxy.is_envelope() || !needs_refit(tables, collider, travel) ||
      pace_of(tables, collider, travel) > broad::roaming_pace) {
    return false;
  }
  const Bounds fat = fat_box(tables, collider, travel);
  if (!overlap(fat, proxy.fat)) return false;
  tables.colliders.proxy.edit(collider).fat = fat;
  moving_tree_.shift_leaf(collider, fat);
  return true;
}

void BroadPhase::refit_bodies(Tables& tables, Team& team, std::span<const Slot> bodies,
                              std::span<const Travel> travel) {
  // With this many, going over the whole tree costs less than climbing from each leaf.
  const bool many = bodies.size() > 32 && 8 * bodies.size() * team.size() > moving_tree_.size();
  const auto list = [&](Slot begin, Slot end, std::uint32_t /*worker*/, Buffer<Refit>& refits) {
    for (const Slot body : bodies.subspan(begin, end - begin)) {
      tables.for_each_tracked_collider(body, [&](Slot collider) {
        refits.push_back({body, collider, many && try_shift(tables, collider, travel[body])});
      });
    }
  };
  const std::span<const Refit> refits = refits_.collect(team, bodies.size(), 32, list);
  const auto shifts = static_cast<std::uint32_t>(std::ranges::count(refits, true, &Refit::shifted));
  if (shifts > 0) moving_tree_.follow_shifts(team, shifts);
  for (const auto [body, collider, shifted] : refits) {
    shifted ? refitted_.insert(collider) : refit(tables, collider, travel[body]);
  }
}

void BroadPhase::follow_roamers(const Tables& tables) {
  roaming_tree_.refit([&](Slot collider) { return tables.colliders.bounds[collider].box(); });
}

void BroadPhase::cover(Tables& tables, Slot collider, const Bounds& bounds) {
  const Proxy& proxy = tables.colliders.proxy[collider];
  if (proxy.upkeep == Upkeep::Part) return;
  const Bounds box = tables.colliders.bounds[collider].box();
  if (proxy.is_envelope()) {
    compounds_.edit_tree(proxy).path_room =
        max_component(max(box.lower - bounds.lower, bounds.upper - box.upper));
  }
  if (proxy.upkeep == Upkeep::Roaming) {
    roaming_tree_.move(collider, merged(box, bounds));
  } else if (!contains(proxy.fat, bounds)) {
    move(tables, collider, merged(proxy.fat, bounds));
  }
}

bool BroadPhase::is_sound() const {
  return static_tree_.is_sound() && moving_tree_.is_sound() && roaming_tree_.is_sound() &&
         sensor_tree_.is_sound() && compounds_.is_sound() &&
         roaming_.count() == roaming_tree_.size();
}

}  // namespace plumb::collision
