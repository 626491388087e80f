#pragma once

// The runner's own copy of the part of the hierarchy that physics cares about: one track for each
// such entity. The simulation reads transforms from here alone, which is how an interpolated pose
// in the registry never reaches it.

#include <entt/container/dense_map.hpp>
#include <memory>
#include <ranges>
#include <utility>

#include "scene/translation/translation.hpp"

namespace plumb::scene::runner {

/// A place in `Tracks`.
using TrackId = std::uint32_t;

/// What it has for a body. A member's collider is part of an ancestor's body.
enum class Role : std::uint8_t { None, Member, Fixed, Kinematic, Dynamic, Character, Limb };

/// Whether the simulation, and not the hierarchy, says where it is.
inline bool is_simulated(Role role) { return role > Role::Fixed; }
inline bool has_own_body(Role role) { return role >= Role::Fixed; }
inline Role role_of(BodyType type) {
  if (type == BodyType::Fixed) return Role::Fixed;
  return type == BodyType::Kinematic ? Role::Kinematic : Role::Dynamic;
}

template <class Key, class Value>
Value find_or(const entt::dense_map<Key, Value>& map, Key key, Value fallback) {
  const auto found = map.find(key);
  return found != map.end() ? found->second : fallback;
}

inline Pose pose_of(const Transform& transform) { return {transform.position, transform.rotation}; }

/// What every frame touches of an entity.
struct Track {
  entt::entity entity = entt::null;
  entt::entity parent_entity = entt::null;
  BodyId body = BodyId::None;  ///< Its own, or the one that it joined.
  std::uint32_t moved_at = 0;  ///< The tick that `previous` is from.
  std::uint32_t place = 0;     ///< For `TransformPages::find`.
  Role role = Role::None;
  bool has_children = false;
  bool is_steered = false;  ///< A kinematic body on its way to its transform.
  bool is_moving = false;   ///< The writer has it on its list of those to interpolate.
  Transform local{};        ///< The truth.
  Transform shown{};        ///< What the registry held when last read or written.
  Pose previous{};          ///< `local` as the last tick began.

  void end_blend() { previous = pose_of(local); }
};

struct Recipe;

/// The rest of what is known of an entity, kept apart so that a frame's loops stay in the cache.
struct Details {
  TrackId parent = no_index;
  TrackId first_child = no_index;
  TrackId next_sibling = no_index;
  TrackId previous_sibling = no_index;
  std::uint64_t rank = 0;  ///< Bodies, and the colliders of a compound, are made in this order.
  std::uint32_t watch_place = no_index;
  entt::entity owner = entt::null;  ///< Of the body that a member joined, or of a limb's ragdoll.
  std::uint32_t collider = 0;       ///< Its first, in that body.
  BodyId carrier = BodyId::None;    ///< The body that it follows, and so must not block.
  Pose pose{};                      ///< In the world. Not kept up for a root with no children.
  Vec3 center{};                    ///< From the entity to its body.
  const RigidBody* stand_in = nullptr;  ///< Gives it a body, whatever its components say.
  std::shared_ptr<const Recipe> recipe{};
  std::size_t error = 0;  ///< For `ErrorQueue::report_once`.

  bool is_static = false;
  bool has_rigid_body = false;
  bool is_physical = false;   ///< It has a component that makes or joins a body.
  bool is_rootless = false;   ///< Its parent is destroyed, or is its descendant.
  bool is_kept = false;       ///< A bone, or the end of a joint.
  bool is_adopted = false;    ///< The game made its body.
  bool is_released = false;   ///< The game took its body.
  bool is_driven = false;     ///< The game's writes to it are undone.
  bool is_suspended = false;  ///< Its body is disabled, while a ragdoll acts for it.
  bool is_reposed = false;    ///< A fixed body that is yet to go to its transform.
  bool is_due = false;        ///< Its target is for the next step, not for the end of a frame.

  // Each lasts for one pass.
  bool is_written = false;
  bool is_shifted = false;  ///< The write changed its position.
  bool is_dirty = false;    ///< Its body must be compared with its components.
  bool is_remade = false;
  std::uint32_t node = no_index;
};

class Tracks {
 public:
  /// References are good until a track is added.
  Track& at(TrackId id) { return tracks_[id]; }
  const Track& at(TrackId id) const { return tracks_[id]; }
  Details& details(TrackId id) { return details_[id]; }
  const Details& details(TrackId id) const { return details_[id]; }
  /// Free places count too. Their entity is null.
  std::span<Track> all() { return tracks_; }
  TrackId size() const { return static_cast<TrackId>(tracks_.size()); }

  /// These two give `no_index` if there is none.
  TrackId find(entt::entity entity) const { return find_or(by_entity_, entity, no_index); }
  TrackId find(BodyId body) const { return find_or(by_body_, body, no_index); }
  /// Its own or the one that it joined, or `BodyId::None`.
  BodyId body_of(entt::entity entity) const {
    const TrackId id = find(entity);
    return id != no_index ? tracks_[id].body : BodyId::None;
  }

  TrackId parent_of(TrackId id) const { return details_[id].parent; }

  TrackId add(entt::entity entity, const Transform& transform) {
    if (free_.empty()) {
      free_.push_back(size());
      tracks_.emplace_back();
      details_.emplace_back();
    }
    const TrackId id = free_.back();
    free_.pop_back();
    tracks_[id].entity = entity;
    tracks_[id].local = tracks_[id].shown = transform;
    details_[id].rank = ++ranks_;
    by_entity_.emplace(entity, id);
    return id;
  }

  /// It must have no body. Its children become roots.
  void remove(TrackId id) {
    while (details_[id].first_child != no_index) detach(details_[id].first_child);
    detach(id);
    set_watched(id, false);
    by_entity_.erase(tracks_[id].entity);
    tracks_[id] = {.is_moving = tracks_[id].is_moving};
    details_[id] = {};
    free_.push_back(id);
  }

  /// Removes the tracks, from this one up, that nothing needs any more.
  void prune(TrackId id) {
    while (id != no_index && tracks_[id].entity != entt::null) {
      const Details& own = details_[id];
      if (own.is_physical || own.is_kept || own.is_dirty) return;
      if (tracks_[id].has_children || tracks_[id].role != Role::None) return;
      remove(std::exchange(id, own.parent));
    }
  }

  /// Returns false, and leaves it a root, if that would close a loop.
  bool set_parent(TrackId id, TrackId parent) {
    if (details_[id].parent == parent) return true;
    detach(id);
    if (parent == no_index) return true;
    if (parent == id) return false;
    if (tracks_[id].has_children) {
      for (TrackId above = parent; above != no_index; above = details_[above].parent) {
        if (above == id) return false;
      }
    }
    Details& own = details_[id];
    own.parent = parent;
    own.next_sibling = details_[parent].first_child;
    if (own.next_sibling != no_index) details_[own.next_sibling].previous_sibling = id;
    details_[parent].first_child = id;
    tracks_[parent].has_children = true;
    return true;
  }

  void set_watched(TrackId id, bool is_watched) {
    std::uint32_t& place = details_[id].watch_place;
    if (is_watched == (place != no_index)) return;
    if (is_watched) {
      place = static_cast<std::uint32_t>(watched_.size());
      watched_.push_back(id);
      return;
    }
    watched_[place] = watched_.back();
    details_[watched_.back()].watch_place = place;
    watched_.pop_back();
    place = no_index;
  }

  const std::vector<TrackId>& watched() const { return watched_; }
  /// It does nothing for `no_index`.
  void mark_dirty(TrackId id) {
    if (id == no_index || std::exchange(details_[id].is_dirty, true)) return;
    dirty_.push_back(tracks_[id].entity);
  }

  bool has_dirty() const { return !dirty_.empty(); }
  std::vector<entt::entity> take_dirty() { return std::exchange(dirty_, {}); }

  void bind(TrackId id, BodyId body, Role role) {
    tracks_[id].body = body;
    tracks_[id].role = role;
    by_body_.insert_or_assign(body, id);
  }

  void unbind(TrackId id) {
    Track& track = tracks_[id];
    if (has_own_body(track.role)) by_body_.erase(track.body);
    track.body = BodyId::None;
    track.role = Role::None;
    track.is_steered = false;
    Details& own = details_[id];
    own.owner = entt::null;
    own.collider = 0;
    own.carrier = BodyId::None;
    own.center = {};
    own.recipe.reset();
    own.is_adopted = false;
  }

  /// In the world. That of `no_index` is the world's own.
  Frame frame_of(TrackId id) const { return frame_below(no_index, {}, id); }
  /// The same, given the frame of an ancestor.
  Frame frame_below(TrackId ancestor, Frame frame, TrackId id) const {
    chain_.clear();
    for (; id != ancestor && id != no_index; id = details_[id].parent) chain_.push_back(id);
    for (const TrackId each : std::views::reverse(chain_)) frame = frame * tracks_[each].local;
    return frame;
  }

  bool has_root(TrackId id) const {
    while (details_[id].parent != no_index) id = details_[id].parent;
    return !details_[id].is_rootless;
  }

  /// Its highest ancestor with `is_written`, or else itself.
  TrackId highest_written(TrackId id) const {
    for (TrackId above = parent_of(id); above != no_index; above = parent_of(above)) {
      if (details_[above].is_written) id = above;
    }
    return id;
  }

  /// Itself and all below it, each after its parent.
  std::vector<TrackId> subtree(TrackId id) const {
    std::vector<TrackId> found{id};
    for (std::size_t next = 0; next < found.size(); ++next) {
      for_each_child(found[next], [&](TrackId child) { found.push_back(child); });
    }
    return found;
  }

  template <class Visit>
  void for_each_child(TrackId id, const Visit& visit) const {
    for (TrackId child = details_[id].first_child; child != no_index;
         child = details_[child].next_sibling) {
      visit(child);
    }
  }

 private:
  void detach(TrackId id) {
    Details& own = details_[id];
    if (own.parent == no_index) return;
    if (own.next_sibling != no_index) {
      details_[own.next_sibling].previous_sibling = own.previous_sibling;
    }
    if (own.previous_sibling != no_index) {
      details_[own.previous_sibling].next_sibling = own.next_sibling;
    } else {
      details_[own.parent].first_child = own.next_sibling;
      tracks_[own.parent].has_children = own.next_sibling != no_index;
    }
    own.parent = own.next_sibling = own.previous_sibling = no_index;
  }

  std::vector<Track> tracks_;
  std::vector<Details> details_;
  std::vector<TrackId> free_;
  std::vector<TrackId> watched_;
  std::vector<entt::entity> dirty_;
  std::uint64_t ranks_ = 0;
  entt::dense_map<entt::entity, TrackId> by_entity_;
  entt::dense_map<BodyId, TrackId> by_body_;
  mutable std::vector<TrackId> chain_;
};

}  // namespace plumb::scene::runner
