// The searches that the broad phase makes for the sweep, triggers, characters and calls.

#include <algorithm>

#include "base/sort.hpp"
#include "collision/broad/broad_phase.hpp"
#include "collision/broad/collider_bounds.hpp"

namespace plumb::collision {
namespace {

bool includes(Among among, Among kind) { return (among | kind) == among; }

}  // namespace

void BroadPhase::find_leaves(Among among, const Bounds& bounds, Buffer<Slot>& leaves) const {
  if (includes(among, Among::Level)) static_tree_.find_overlaps(bounds, leaves);
  if (includes(among, Among::Sensors)) sensor_tree_.find_overlaps(bounds, leaves);
  if (includes(among, Among::Movers)) {
    moving_tree_.find_overlaps(bounds, leaves);
    roaming_tree_.find_overlaps(bounds, leaves);
  }
}

void BroadPhase::find(const Tables& tables, Among among, const Bounds& bounds,
                      Buffer<Slot>& found) const {
  const std::size_t first = found.size();
  find_leaves(among, bounds, found);
  if (compounds_.empty()) return;
  for (std::size_t index = found.size(); index-- > first;) {
    const Slot leaf = found[index];
    const Proxy& proxy = tables.colliders.proxy[leaf];
    if (!proxy.is_envelope()) continue;
    found[index] = found[found.size() - 1];
    found.pop_back();
    compounds_.find_parts(compounds_.travelling(tables, leaf, {}),
                          {bounds, {}, compounds_.tree_of(proxy).path_room}, found);
  }
}

void BroadPhase::list_colliders_near(const StepPaths& paths, Slot body, Among among,
                                     Buffer<Slot>& colliders) const {
  const Tables& tables = paths.tables;
  const auto list = [&](Slot collider) { colliders.push_back(collider); };
  colliders.clear();
  const Slot envelope = tables.envelope_of(body);
  if (envelope == no_slot) return tables.for_each_collider(body, list);

  // The leaves near the envelope come first in the list, and make way at the end.
  const Bounds end = tables.colliders.bounds[envelope].box();
  const Bounds path = paths.starts.empty() ? end : paths.box_of(envelope);
  find_leaves(among, path, colliders);
  const std::size_t leaves = colliders.size();
  const Subject compound = compounds_.travelling(tables, envelope, {});
  for (std::size_t index = 0; index < leaves; ++index) {
    const Slot leaf = colliders[index];
    const Proxy& proxy = tables.colliders.proxy[leaf];
    if (proxy.body == body) continue;
    const Bounds box = merged(proxy.fat, tables.colliders.bounds[leaf].box());
    // No part's path reaches farther beyond its box than the envelope's does.
    const Bounds reached{box.lower - (path.upper - end.upper),
                         box.upper - (path.lower - end.lower)};
    compounds_.find_parts(compound, loosened({reached}), colliders);
    if (colliders.size() - leaves > tables.bodies.info[body].collider_count) {
      colliders.clear();
      return tables.for_each_collider(body, list);
    }
  }
  tables.for_each_tracked_collider(body, [&](Slot collider) {
    if (collider != envelope) list(collider);
  });
  const std::span<Slot> parts = std::span(colliders).subspan(leaves);
  sort_items(parts);
  const auto count = static_cast<std::size_t>(std::ranges::unique(parts).begin() - parts.begin());
  for (std::size_t index = 0; index < count; ++index) colliders[index] = parts[index];
  colliders.resize(count);
}

std::span<const Candidate> BroadPhase::find_sleepers(const Tables& tables, Slot body) {
  const auto sleeps = [&](Slot leaf) {
    const Proxy& proxy = tables.colliders.proxy[leaf];
    return proxy.type == BodyType::Dynamic && !tables.bodies.status[proxy.body].awake;
  };
  const auto offer = [&](Slot own, Slot other) {
    if (overlap(tight_box(tables, own), tight_box(tables, other))) {
      candidates_.push_back({own, other});
    }
  };
  candidates_.clear();
  tables.for_each_tracked_collider(body, [&](Slot leaf) {
    const Proxy& proxy = tables.colliders.proxy[leaf];
    if (proxy.body == no_slot || proxy.sensor || proxy.upkeep == Upkeep::Part) return;
    slots_.clear();
    for (Tree* tree : {&moving_tree_, &roaming_tree_}) {
      tree->find_wanted(tables.colliders.bounds[leaf].box(), *tables.bodies.sleep_count + 1, sleeps,
                        slots_);
    }
    for (const Slot other : slots_) {
      if (tables.colliders.proxy[other].body == body) continue;
      compounds_.for_each_crossing(compounds_.travelling(tables, leaf, {}),
                                   compounds_.travelling(tables, other, {}), offer);
    }
  });
  return candidates_;
}

}  // namespace plumb::collision
