#include "world/events/trigger_report.hpp"

#include <algorithm>
#include <utility>

#include "base/sort.hpp"
#include "collision/broad/collider_bounds.hpp"
#include "collision/continuous/mesh_pieces.hpp"
#include "state/pair_edits.hpp"

namespace plumb {
namespace {

bool has_triggers(const State& state) {
  return state.broad_phase.has_sensors() || !state.tables.triggers.overlaps.empty();
}

/// Where the collider is now, measured from `origin`.
collision::MovingShape standing(const Tables& tables, Slot collider, const Position& origin) {
  const BodyPose& body = tables.bodies.pose[tables.colliders.proxy[collider].body];
  return {tables, collider, {{body.center - origin, body.rotation}, {}}};
}

/// `b` is convex.
bool overlap_now(const Tables& tables, Slot a, Slot b, float gap) {
  const Position& origin = tables.bodies.pose[tables.colliders.proxy[b].body].center;
  const collision::MovingShape whole = standing(tables, a, origin);
  const collision::MovingShape visitor = standing(tables, b, origin);
  const bool found =
      collision::any_piece(whole, visitor, gap, [&](const collision::MovingShape& piece) {
        return collision::distance_at(piece, visitor, 0) <= gap;
      });
  if (found || whole.mesh == nullptr || !tables.colliders.info[a].sensor) return found;
  const CookedHull* hull = visitor.solid.convex.hull;
  const Vec3 inside = hull != nullptr ? hull->hull.centroid : Vec3{};
  return encloses(*whole.mesh,
                  transform(relative_to(whole.pose_at(0), visitor.pose_at(0)), inside));
}

// It must go in a little, or one that ends a step just outside would seem to have been and gone.
bool overlap_on_the_way(const collision::StepPaths& paths, Slot a, Slot b) {
  const Position origin = paths.start_of(paths.tables.colliders.proxy[b].body).position;
  const collision::MovingShape whole = paths.moving(a, origin);
  const collision::MovingShape outer = paths.moving(b, origin);
  const float depth = min(0.2f * tuning::slop, 0.5f * outer.shape->inner_radius);
  const collision::MovingShape visitor = outer.eroded(depth);
  return collision::any_piece(whole, visitor, depth, [&](const collision::MovingShape& piece) {
    const std::optional<collision::Impact> impact =
        collision::first_impact(piece, visitor, 0.25f * depth);
    return impact && impact->certain;
  });
}

}  // namespace

void note_for_triggers(State& state, Slot body) {
  if (has_triggers(state)) state.tables.triggers.changed.insert(body);
}

void TriggerReport::look_around(const State& state, const collision::StepPaths& paths,
                                Slot collider, Search& search) {
  const Tables& tables = state.tables;
  const Colliders& colliders = tables.colliders;
  const Proxy& proxy = colliders.proxy[collider];
  if (proxy.body == no_slot) return;
  const bool timeless = paths.starts.empty();
  const auto path_of = [&](Slot which) {
    return timeless ? collision::tight_box(tables, which) : paths.box_of(which);
  };
  const Bounds path = path_of(collider);
  search.neighbours.clear();
  using collision::Among;
  const Among solids = proxy.type == BodyType::Static ? Among::Movers : Among::Solids;
  state.broad_phase.find(tables, proxy.sensor ? Among::Sensors | solids : Among::Sensors, path,
                         search.neighbours);

  const auto is_mesh = [&](Slot which) { return colliders.shape[which].kind == ShapeKind::Mesh; };
  const auto rank = [&](Slot which) {
    return std::pair(!is_mesh(which), colliders.info[which].key());
  };
  for (const Slot other : search.neighbours) {
    const Proxy& other_proxy = colliders.proxy[other];
    if (proxy.type == BodyType::Static && other_proxy.type == BodyType::Static) continue;
    if (!may_meet(tables, collider, other) || !overlap(path, path_of(other))) continue;
    // Whichever of the two is looking, the test must be the very same.
    Slot a = collider;
    Slot b = other;
    if (rank(b) < rank(a)) std::swap(a, b);
    if (is_mesh(b)) continue;

    const BodyPairKey key = body_pair_key(colliders.info[a].body_id, colliders.info[b].body_id);
    const bool in_order = colliders.info[a].body_id < colliders.info[b].body_id;
    const std::uint16_t part_a = colliders.info[in_order ? a : b].part;
    const std::uint16_t part_b = colliders.info[in_order ? b : a].part;
    const bool reported = tables.triggers.overlaps.contains(key);
    const bool moved = !timeless && (tables.bodies.status[proxy.body].moves() ||
                                     tables.bodies.status[other_proxy.body].moves());
    // As with contacts, it ends only beyond the slop, so that it does not flicker.
    if (overlap(collision::tight_box(tables, a), collision::tight_box(tables, b)) &&
        overlap_now(tables, a, b, reported ? tuning::slop : 0)) {
      search.found.push_back({key, false, part_a, part_b});
    } else if (!reported && moved && overlap_on_the_way(paths, a, b)) {
      search.found.push_back({key, true, part_a, part_b});
    }
  }
}

void TriggerReport::find_exits(const Tables& tables) {
  left_.clear();
  const auto check = [&](BodyId id) {
    tables.triggers.overlaps.for_each_partner(id, [&](BodyId other) {
      const BodyPairKey key = body_pair_key(id, other);
      const Sighting* first = std::ranges::lower_bound(sightings_, key, {}, &Sighting::bodies);
      if (first == sightings_.end() || first->bodies != key || first->passed) left_.push_back(key);
    });
  };
  for (const Slot body : bodies_) check(tables.bodies.info[body].id);
  for (const BodyId id : tables.triggers.departed) check(id);
  sort_items(left_);
  left_.resize(static_cast<std::size_t>(std::unique(left_.begin(), left_.end()) - left_.begin()));
}

void TriggerReport::report(State& state, Team& team, const collision::StepPaths& paths,
                           std::span<const Slot> moved, EventReport& events) {
  Tables& tables = state.tables;
  Triggers& triggers = tables.triggers;
  if (!has_triggers(state)) return;
  triggers.changed.list(bodies_);
  for (const Slot body : moved) {
    if (!triggers.changed.contains(body)) bodies_.push_back(body);
    // A solid that has moved finds the sensors itself, so none needs to find it along its path.
    tables.for_each_tracked_collider(body, [&](Slot collider) {
      if (tables.colliders.proxy[collider].sensor) {
        state.broad_phase.cover(tables, collider, paths.box_of(collider));
      }
    });
  }

  team.equip(searches_);
  team.for_each(bodies_.size(), 64, [&](Slot begin, Slot end, std::uint32_t worker) {
    for (Slot index = begin; index < end; ++index) {
      Search& search = searches_[worker];
      state.broad_phase.list_colliders_near(paths, bodies_[index], collision::Among::Sensors,
                                            search.colliders);
      for (const Slot collider : search.colliders) look_around(state, paths, collider, search);
    }
  });
  sightings_.clear();
  for (Search& search : searches_) {
    while (!search.found.empty()) sightings_.push_back(search.found.pop_back());
  }
  sort_items(sightings_);
  // Any worker may find them all next time.
  for (Search& search : searches_) {
    search.found.reserve(sightings_.size() + 64);
    search.colliders.reserve(64);
    search.neighbours.reserve(64);
  }

  const auto raise = [&](EventType type, BodyPairKey key) {
    events.add({type, first_body(key), second_body(key)});
  };
  entered_.clear();
  BodyPairKey previous = 0;
  for (const auto& [key, passed, part_a, part_b] : sightings_) {
    if (std::exchange(previous, key) == key || triggers.overlaps.contains(key)) continue;
    events.add({.type = EventType::TriggerEnter,
                .a = first_body(key),
                .b = second_body(key),
                .collider_a = part_a,
                .collider_b = part_b});
    if (passed) {
      raise(EventType::TriggerExit, key);
    } else {
      entered_.push_back(key);
    }
  }
  find_exits(tables);
  for (const BodyPairKey key : left_) raise(EventType::TriggerExit, key);

  triggers.overlaps.change(entered_, left_);
  for (const Slot body : bodies_) triggers.changed.erase(body);
  triggers.departed.clear();
}

}  // namespace plumb
