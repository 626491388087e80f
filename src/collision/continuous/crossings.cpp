#include "collision/continuous/crossings.hpp"

#include <algorithm>
#include <tuple>

#include "base/sort.hpp"
#include "collision/broad/collider_bounds.hpp"
#include "state/pair_edits.hpp"

namespace plumb::collision {
namespace {

Bounds whole_path(const StepPaths& paths, Slot body) {
  Bounds path;
  paths.tables.for_each_tracked_collider(
      body, [&](Slot collider) { path = merged(path, paths.box_of(collider)); });
  return path;
}

/// The one that gives way is awake and dynamic. It has no joints if it can, and is the lighter.
Crossing crossing_of(const Tables& tables, Slot collider, Slot other) {
  const auto firmness = [&](Slot of) {
    const Slot body = tables.colliders.proxy[of].body;
    const BodyInfo& info = tables.bodies.info[body];
    return std::tuple(info.type != BodyType::Dynamic || !tables.bodies.status[body].awake,
                      tables.joints.holds(body), tables.bodies.mass[body].mass, info.id);
  };
  if (firmness(other) < firmness(collider)) std::swap(collider, other);
  return {tables.colliders.proxy[collider].body, collider, other};
}

/// Adds each collider of `body` that may have crossed `other`, whose path is `path`.
void compare(const StepPaths& paths, Slot body, Slot other, const Bounds& path,
             Buffer<Crossing>& found) {
  paths.tables.for_each_collider(body, [&](Slot collider) {
    if (!overlap(paths.box_of(collider), path) || !may_collide(paths.tables, collider, other))
      return;
    const Crossing crossing = crossing_of(paths.tables, collider, other);
    if (paths.may_cross(crossing.collider, crossing.other)) found.push_back(crossing);
  });
}

}  // namespace

void Crossings::look_around(const StepPaths& paths, const BroadPhase& broad_phase, Slot body,
                            Search& search) const {
  const Tables& tables = paths.tables;
  const Bounds path = whole_path(paths, body);
  search.neighbours.clear();
  tree_.find_overlaps(path, search.neighbours);
  const bool searches = std::ranges::binary_search(searchers_, body, {}, &Searcher::body);
  for (const Slot index : search.neighbours) {
    const Searcher& searcher = searchers_[index];
    if (searches && searcher.body >= body) continue;
    tables.for_each_collider(body, [&](Slot collider) {
      const Bounds own = paths.box_of(collider);
      if (overlap(own, searcher.path)) compare(paths, searcher.body, collider, own, search.found);
    });
  }
  if (!searches) return;

  search.neighbours.clear();
  broad_phase.find(tables, Among::Movers, path, search.neighbours);
  for (const Slot other : search.neighbours) {
    const Slot other_body = tables.colliders.proxy[other].body;
    if (tables.bodies.status[other_body].awake && paths.paces[other_body].fast) continue;
    compare(paths, body, other, tight_box(tables, other), search.found);
  }
}

void Crossings::add(const StepPaths& paths, const BroadPhase& broad_phase, Team& team,
                    std::span<const Slot> fast, std::span<const Slot> searchers) {
  // Some may have woken since these were found.
  for (Crossing& crossing : all_) {
    crossing = crossing_of(paths.tables, crossing.collider, crossing.other);
  }
  if (!searchers.empty()) {
    searchers_.clear();
    for (const Slot body : searchers) searchers_.push_back({body, whole_path(paths, body)});
    sort_items(searchers_, &Searcher::body);
    for (Slot index = 0; index < searchers_.size(); ++index) {
      tree_.insert(index, searchers_[index].path);
    }
    team.equip(searches_);
    team.for_each(fast.size(), 64, [&](Slot begin, Slot end, std::uint32_t worker) {
      for (const Slot body : fast.subspan(begin, end - begin)) {
        look_around(paths, broad_phase, body, searches_[worker]);
      }
    });
    for (Slot index = 0; index < searchers_.size(); ++index) tree_.remove(index);
    for (Search& search : searches_) {
      while (!search.found.empty()) all_.push_back(search.found.pop_back());
    }
    // Any worker may find them all next time.
    for (Search& search : searches_) {
      search.found.reserve(all_.size() + 64);
      search.neighbours.reserve(64);
    }
  }
  sort_items(all_);
  all_.resize(static_cast<std::size_t>(std::unique(all_.begin(), all_.end()) - all_.begin()));
}

std::span<const Crossing> Crossings::of(Slot body) const {
  const auto range = std::ranges::equal_range(all_, body, {}, &Crossing::body);
  return {range.begin(), range.end()};
}

}  // namespace plumb::collision
