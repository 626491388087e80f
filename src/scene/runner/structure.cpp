// Keeps the tracks in step with the registry, and finds the bodies that a change bears on.

#include <algorithm>
#include <functional>
#include <utility>

#include "scene/runner/state.hpp"

namespace plumb::scene {
namespace {

bool is_physical(const entt::registry& registry, entt::entity entity) {
  return registry.any_of<RigidBody, Collider, Character, SoftBody>(entity);
}

void read_components(RunnerState& state, TrackId id) {
  const entt::entity entity = state.sim.tracks[id].entity;
  Link& link = state.sim.tracks.link(id);
  link.is_static = state.registry->all_of<Static>(entity) && !link.is_promoted;
  link.has_rigid_body = state.registry->all_of<RigidBody>(entity);
  link.is_physical = link.is_promoted || is_physical(*state.registry, entity);
  state.sim.tracks.set_watched(id, !link.is_static || state.hooks.has(entity));
}

TrackId add_track(RunnerState& state, entt::entity entity) {
  const Transform* transform = state.hierarchy.read(entity);
  const TrackId id = state.sim.tracks.add(entity, transform != nullptr ? *transform : Transform{});
  state.sim.tracks.link(id).rank = ++state.sim.ranks;
  read_components(state, id);
  return id;
}

// Puts it below its parent, and so on up through the ancestors that are new.
void attach(RunnerState& state, TrackId id) {
  Tracks& tracks = state.sim.tracks;
  for (bool is_new = true; is_new;) {
    const entt::entity parent = state.hierarchy.parent_of(tracks[id].entity);
    tracks[id].parent_entity = parent;
    const bool is_valid = state.registry->valid(parent);
    TrackId above = is_valid ? tracks.find(parent) : no_index;
    is_new = is_valid && above == no_index;
    if (is_new) above = add_track(state, parent);
    const bool is_rootless = !tracks.set_parent(id, above) || (parent != entt::null && !is_valid);
    tracks.link(id).is_rootless = is_rootless;
    if (is_rootless) state.sim.rootless.push_back(tracks[id].entity);
    id = above;
  }
}

void mark_entity(RunnerState& state, entt::entity entity) {
  if (const TrackId id = state.sim.tracks.find(entity); id != no_index) mark_dirty(state, id);
}

void forget(RunnerState& state, TrackId id) {
  Tracks& tracks = state.sim.tracks;
  if (tracks[id].role == Role::Member) mark_entity(state, tracks.link(id).owner);
  tracks.for_each_child(id, [&](TrackId child) {
    tracks.link(child).is_rootless = true;
    state.sim.rootless.push_back(tracks[child].entity);
    mark_dirty(state, child);
  });
  drop_body(state, id);
  // So that the ties that named it are looked at, and its parent if it is no longer needed.
  state.dirty.push_back(tracks[id].entity);
  const TrackId parent = tracks.link(id).parent;
  tracks.remove(id);
  prune(tracks, parent);
}

void refresh(RunnerState& state, entt::entity entity) {
  Tracks& tracks = state.sim.tracks;
  TrackId id = tracks.find(entity);
  if (!state.registry->valid(entity)) {
    if (id != no_index) forget(state, id);
    return;
  }
  if (id == no_index) {
    if (is_physical(*state.registry, entity)) mark_dirty(state, track(state, entity));
    return;
  }
  mark_dirty(state, id);
  read_components(state, id);
  find_write(state, id);
  const TrackId former = tracks.link(id).parent;
  attach(state, id);
  Link& link = tracks.link(id);
  if (link.parent == former) return;
  link.is_written = link.is_shifted = true;
  state.written.push_back(entity);
  tracks[id].previous = pose_of(tracks[id].local);
  prune(tracks, former);
}

void update_tracks(RunnerState& state) {
  std::vector<entt::entity> changed = std::exchange(state.changes.bodies.entities, {});
  for (const entt::entity entity : changed) {
    const TrackId id = state.sim.tracks.find(entity);
    if (id != no_index) state.sim.tracks.link(id).is_released = false;
  }
  const std::vector<entt::entity> placed = std::exchange(state.changes.places.entities, {});
  changed.insert(changed.end(), placed.begin(), placed.end());
  put_in_turn(state, changed);
  for (const entt::entity entity : changed) refresh(state, entity);

  // A change elsewhere may have opened their loop, or brought their parent back.
  changed = std::exchange(state.sim.rootless, {});
  put_in_order(changed);
  for (const entt::entity entity : changed) {
    const TrackId id = state.sim.tracks.find(entity);
    if (id != no_index && state.sim.tracks.link(id).is_rootless) refresh(state, entity);
  }
}

// The rigid body that the track's collider would join.
TrackId body_to_join(const RunnerState& state, TrackId id) {
  const Tracks& tracks = state.sim.tracks;
  const Link& link = tracks.link(id);
  if (!link.is_physical || link.has_rigid_body || link.is_static) return no_index;
  if (state.registry->any_of<Character, SoftBody>(tracks[id].entity)) return no_index;
  do {
    id = tracks.link(id).parent;
  } while (id != no_index && !tracks.link(id).has_rigid_body);
  return id;
}

// A change bears on all below it, and on the compounds that they leave or join.
std::vector<TrackId> spread_dirt(RunnerState& state) {
  Tracks& tracks = state.sim.tracks;
  for (std::size_t next = 0; next < state.dirty.size();) {
    const TrackId id = tracks.find(state.dirty[next++]);
    if (id == no_index) continue;
    tracks.for_each_child(id, [&](TrackId child) { mark_dirty(state, child); });
    if (tracks[id].role == Role::Member) mark_entity(state, tracks.link(id).owner);
    if (const TrackId owner = body_to_join(state, id); owner != no_index) mark_dirty(state, owner);
  }
  std::vector<TrackId> dirty;
  for (const entt::entity entity : state.dirty) {
    if (const TrackId id = tracks.find(entity); id != no_index) dirty.push_back(id);
  }
  state.dirty.clear();
  std::ranges::sort(dirty, {}, [&](TrackId id) { return tracks.link(id).rank; });
  dirty.erase(std::ranges::unique(dirty).begin(), dirty.end());
  return dirty;
}

std::uint64_t open_edition(RunnerState& state) {
  const Changes& changes = state.changes;
  ++state.editions;
  for (const ChangeList* list : {&changes.bodies, &changes.places, &changes.ties}) {
    for (const entt::entity entity : list->entities) {
      const std::size_t index = index_of(entity);
      if (state.edited.size() <= index) state.edited.resize(index + 1);
      state.edited[index] = state.editions;
    }
  }
  return state.editions;
}

template <class... Components>
void listen_to(entt::registry& registry, ChangeList& list, bool on) {
  (ChangeList::listen<Components>(registry, list, on), ...);
}

template <class... Components>
void note_all(const entt::registry& registry, ChangeList& list) {
  const auto add = [&](const auto& view) {
    list.entities.insert(list.entities.end(), view.begin(), view.end());
  };
  (add(registry.view<Components>()), ...);
}

}  // namespace

void listen(RunnerState& state, bool on) {
  entt::registry& registry = *state.registry;
  Changes& changes = state.changes;
  state.hierarchy.access().listen_to_transforms(registry, changes.transforms, on);
  state.hierarchy.access().listen_to_parents(registry, changes.places, on);
  listen_to<RigidBody, Collider, Character, SoftBody, Static, Bounds>(registry, changes.bodies, on);
  listen_to<Joint, IgnoredPair>(registry, changes.ties, on);
  listen_to<Ragdoll>(registry, changes.ragdolls, on);
  auto destroyed = registry.on_destroy<entt::entity>();
  destroyed.disconnect(&changes.places);
  if (on) destroyed.connect<&ChangeList::note>(changes.places);
}

void suspect_all(RunnerState& state) {
  Changes& changes = state.changes;
  Simulation& sim = state.sim;
  changes = {};
  note_all<RigidBody, Collider, Character, SoftBody>(*state.registry, changes.places);
  for (TrackId id = 0; id < sim.tracks.size(); ++id) {
    if (sim.tracks[id].entity != entt::null)
      changes.places.entities.push_back(sim.tracks[id].entity);
  }
  note_all<Joint, IgnoredPair>(*state.registry, changes.ties);
  for (const auto& [entity, tie] : sim.ignored_pairs) changes.ties.entities.push_back(entity);
  for (const auto& [entity, tie] : sim.joints) changes.ties.entities.push_back(entity);
  for (const entt::entity entity : state.registry->view<Ragdoll>()) {
    if (!sim.rigs.contains(entity)) changes.ragdolls.entities.push_back(entity);
  }
  for (const auto& [entity, rig] : sim.rigs) {
    if (!state.registry->all_of<Ragdoll>(entity)) changes.ragdolls.entities.push_back(entity);
  }
  for (ChangeList* list : {&changes.places, &changes.ties}) put_in_order(list->entities);
}

// To look at a body is to bake it again, and below an uneven scale its shape depends on its turn.
void suspect_edited(RunnerState& state, std::uint64_t editions) {
  open_edition(state);
  suspect_all(state);
  for (ChangeList* list : {&state.changes.places, &state.changes.ties}) {
    std::erase_if(list->entities, [&](entt::entity entity) {
      const std::size_t index = index_of(entity);
      return index >= state.edited.size() || state.edited[index] <= editions;
    });
  }
}

void put_in_turn(const RunnerState& state, std::vector<entt::entity>& entities) {
  if (!state.is_started) return put_in_order(entities);
  entt::dense_set<entt::entity> seen;
  for (const entt::entity entity : entities) seen.insert(entity);
  entities.assign(seen.begin(), seen.end());
}

void take_changes(RunnerState& state) {
  Tracks& tracks = state.sim.tracks;
  for (const entt::entity entity : std::exchange(state.changes.transforms.entities, {})) {
    if (const TrackId id = tracks.find(entity); id != no_index) find_write(state, id);
  }
  const bool has_ties = !state.changes.ties.entities.empty();
  if (state.changes.of_structure()) {
    state.sim.edition = open_edition(state);
    update_tracks(state);
    take_tie_changes(state);
    apply_writes(state);
    take_ragdoll_changes(state);
  }
  apply_writes(state);
  if (state.dirty.empty() && !has_ties) return;

  const std::vector<TrackId> dirty = spread_dirt(state);
  rebuild(state, dirty);
  for (const TrackId id : dirty) tracks.link(id).is_dirty = tracks.link(id).is_remade = false;
  for (const TrackId id : dirty) prune(tracks, id);
}

TrackId track(RunnerState& state, entt::entity entity) {
  TrackId id = state.sim.tracks.find(entity);
  if (id == no_index) {
    id = add_track(state, entity);
    attach(state, id);
  }
  return id;
}

void mark_dirty(RunnerState& state, TrackId id) {
  if (std::exchange(state.sim.tracks.link(id).is_dirty, true)) return;
  state.dirty.push_back(state.sim.tracks[id].entity);
}

void prune(Tracks& tracks, TrackId id) {
  while (id != no_index && tracks[id].entity != entt::null) {
    const Link& link = tracks.link(id);
    if (link.is_physical || link.is_kept || link.is_dirty || tracks[id].has_children) return;
    if (tracks[id].role != Role::None) return;
    tracks.remove(std::exchange(id, link.parent));
  }
}

void report_once(RunnerState& state, entt::entity entity, const Error& error, std::size_t& last) {
  const std::size_t hash = std::hash<std::string>{}(error.message) | 1U;
  if (std::exchange(last, hash) == hash) return;
  state.errors.push_back(blame(*state.registry, entity, error));
}

}  // namespace plumb::scene
