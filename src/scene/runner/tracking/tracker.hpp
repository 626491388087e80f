#pragma once

// Keeps the tracks in step with the registry, and finds the bodies that a change bears on.
//
// A signal only names an entity. Its track is then read afresh, so it does not matter what changed
// or how often. Hierarchies may be broken for a while, by a loop or a destroyed parent: such tracks
// are rootless, have no body, and are tried again after every later change.

#include <algorithm>
#include <entt/container/dense_set.hpp>

#include "scene/runner/bodies.hpp"
#include "scene/runner/hooks.hpp"
#include "scene/runner/transforms/reader.hpp"

namespace plumb::scene::runner {

inline bool is_physical(const entt::registry& registry, entt::entity entity) {
  return registry.any_of<RigidBody, Collider, Character, SoftBody>(entity);
}

struct TrackerServices {
  entt::registry* registry;
  Hierarchy* hierarchy;
  const Lifecycle* lifecycle;
  const Hooks* hooks;
  ChangeLog* changes;
  Tracks* tracks;
  TransformReader* reader;
  Bodies* bodies;
};

class Tracker : TrackerServices {
 public:
  explicit Tracker(const TrackerServices& services) : TrackerServices(services) {}

  /// Connects to the registry's signals, or disconnects.
  void listen(bool on) {
    hierarchy->access().listen_to_transforms(*registry, changes->transforms, on);
    hierarchy->access().listen_to_parents(*registry, changes->places, on);
    listen_to<RigidBody, Collider, Character, SoftBody, Static, Bounds>(*registry, changes->bodies,
                                                                        on);
    auto destroyed = registry->on_destroy<entt::entity>();
    destroyed.disconnect(&changes->places);
    if (on) destroyed.connect<&ChangeList::note>(changes->places);
  }

  /// Lists as changed every entity that has a track or needs one, and no other.
  void suspect_all() {
    changes->transforms = changes->bodies = changes->places = {};
    list_all_with<RigidBody, Collider, Character, SoftBody>(*registry, changes->places);
    for (const Track& track : tracks->all()) {
      if (track.entity != entt::null) changes->places.entities.push_back(track.entity);
    }
  }

  void take_changes() {
    std::vector<entt::entity> changed = std::exchange(changes->bodies.entities, {});
    for (const entt::entity entity : changed) {
      const TrackId id = tracks->find(entity);
      if (id != no_index) tracks->details(id).is_released = false;
    }
    const std::vector<entt::entity> placed = std::exchange(changes->places.entities, {});
    changed.insert(changed.end(), placed.begin(), placed.end());
    put_in_turn(changed);
    for (const entt::entity entity : changed) refresh(entity);

    changed = std::exchange(rootless_, {});
    put_in_order(changed);
    for (const entt::entity entity : changed) {
      const TrackId id = tracks->find(entity);
      if (id != no_index && tracks->details(id).is_rootless) refresh(entity);
    }
  }

  /// Adds it and its ancestors, if they are new. The entity is valid.
  TrackId track(entt::entity entity) {
    if (const TrackId known = tracks->find(entity); known != no_index) return known;
    const TrackId id = add(entity);
    attach(id);
    return id;
  }

  /// By rank: the dirty tracks, all below them, and the compounds that those leave or join.
  std::vector<TrackId> take_dirty() {
    std::vector<TrackId> dirty;
    while (tracks->has_dirty()) {
      for (const entt::entity entity : tracks->take_dirty()) {
        const TrackId id = tracks->find(entity);
        if (id == no_index) continue;
        dirty.push_back(id);
        tracks->for_each_child(id, [&](TrackId child) { tracks->mark_dirty(child); });
        mark_compound(id);
        tracks->mark_dirty(body_to_join(id));
      }
    }
    std::ranges::sort(dirty, {}, [&](TrackId id) { return tracks->details(id).rank; });
    return dirty;
  }

  /// Leaves each entity once: by index before the start, and from then on in the order of the
  /// changes, since an index may be one that any other entity left free.
  void put_in_turn(std::vector<entt::entity>& entities) const {
    if (!has_started(*lifecycle)) return put_in_order(entities);
    entt::dense_set<entt::entity> seen;
    for (const entt::entity entity : entities) seen.insert(entity);
    entities.assign(seen.begin(), seen.end());
  }

 private:
  TrackId add(entt::entity entity) {
    const Transform* transform = hierarchy->read(entity);
    const TrackId id = tracks->add(entity, transform != nullptr ? *transform : Transform{});
    read_components(id);
    return id;
  }

  void read_components(TrackId id) {
    const entt::entity entity = tracks->at(id).entity;
    Details& details = tracks->details(id);
    details.is_static = registry->all_of<Static>(entity) && details.stand_in == nullptr;
    details.has_rigid_body = registry->all_of<RigidBody>(entity);
    details.is_physical = details.stand_in != nullptr || is_physical(*registry, entity);
    tracks->set_watched(id, !details.is_static || hooks->has(entity));
  }

  // Puts it below its parent, and so on up through the ancestors that are new.
  void attach(TrackId id) {
    for (bool is_new = true; is_new;) {
      const entt::entity parent = hierarchy->parent_of(tracks->at(id).entity);
      tracks->at(id).parent_entity = parent;
      const bool is_valid = registry->valid(parent);
      TrackId above = is_valid ? tracks->find(parent) : no_index;
      is_new = is_valid && above == no_index;
      if (is_new) above = add(parent);
      const bool is_rootless =
          !tracks->set_parent(id, above) || (parent != entt::null && !is_valid);
      tracks->details(id).is_rootless = is_rootless;
      if (is_rootless) rootless_.push_back(tracks->at(id).entity);
      id = above;
    }
  }

  void refresh(entt::entity entity) {
    const TrackId id = tracks->find(entity);
    if (id == no_index) {
      if (is_physical(*registry, entity)) tracks->mark_dirty(track(entity));
      return;
    }
    tracks->mark_dirty(id);
    if (!registry->valid(entity)) return forget(id);
    read_components(id);
    reader->find_write(id);
    const TrackId former = tracks->parent_of(id);
    attach(id);
    if (tracks->parent_of(id) == former) return;
    reader->note_new_parent(id);
    tracks->prune(former);
  }

  void forget(TrackId id) {
    mark_compound(id);
    tracks->for_each_child(id, [&](TrackId child) {
      tracks->details(child).is_rootless = true;
      rootless_.push_back(tracks->at(child).entity);
      tracks->mark_dirty(child);
    });
    bodies->drop(id);
    const TrackId parent = tracks->parent_of(id);
    tracks->remove(id);
    tracks->prune(parent);
  }

  void mark_compound(TrackId id) {
    if (tracks->at(id).role != Role::Member) return;
    tracks->mark_dirty(tracks->find(tracks->details(id).owner));
  }

  // The rigid body that the track's collider would join.
  TrackId body_to_join(TrackId id) const {
    const Details& details = tracks->details(id);
    if (!details.is_physical || details.has_rigid_body || details.is_static) return no_index;
    if (registry->any_of<Character, SoftBody>(tracks->at(id).entity)) return no_index;
    do {
      id = tracks->parent_of(id);
    } while (id != no_index && !tracks->details(id).has_rigid_body);
    return id;
  }

  std::vector<entt::entity> rootless_;
};

}  // namespace plumb::scene::runner
