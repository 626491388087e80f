#pragma once

// The runner's own copy of the part of the hierarchy that physics cares about. The simulation reads
// transforms from here alone, which is how a blended pose in the registry never reaches it.

#include <cstdint>
#include <entt/container/dense_map.hpp>
#include <memory>
#include <span>
#include <vector>

#include "scene/translation/translation.hpp"

namespace plumb::scene {

/// A place in `Tracks`.
using TrackId = std::uint32_t;

enum class Role : std::uint8_t { None, Member, Fixed, Kinematic, Dynamic, Character, Limb };

/// Whether the simulation, and not the hierarchy, says where it is.
inline bool is_simulated(Role role) { return role > Role::Fixed; }
inline bool has_own_body(Role role) { return role >= Role::Fixed; }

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
  bool is_listed = false;   ///< In `Simulation::moving`.
  Transform local{};        ///< The truth.
  Transform shown{};        ///< What the registry held when last read or written.
  Pose previous{};          ///< `local` as the last tick began.
};

/// What a body was made from, to tell which parts of it a change touches.
struct Recipe {
  BodyDesc body{};
  std::uint64_t colliders = 0;  ///< A hash.
  std::size_t collider_count = 1;
  std::unique_ptr<CharacterDesc> character{};
  std::unique_ptr<SoftBodyDesc> soft_body{};
  Mat3 stretch{};
  std::vector<entt::entity> sources{};  ///< For each collider. Empty if all are the owner's.
};

/// The rest of what is known of an entity.
struct Link {
  TrackId parent = no_index;
  TrackId first_child = no_index;
  TrackId next_sibling = no_index;
  TrackId previous_sibling = no_index;
  std::uint64_t rank = 0;  ///< Bodies, and the colliders of a compound, are made in this order.
  std::uint32_t watch_place = no_index;
  entt::entity owner = entt::null;  ///< Of the body that a member joined, or of a limb's ragdoll.
  std::uint32_t collider = 0;       ///< Its first, in that body.
  BodyId passes = BodyId::None;     ///< The character that it follows, and so must not block.
  Pose pose{};                      ///< In the world. Not kept up for a root with no children.
  Vec3 center{};                    ///< From the entity to its character's centre.
  std::shared_ptr<const Recipe> recipe{};
  std::size_t error = 0;  ///< A hash of the one that it is in, so as to report it only once.

  bool is_static = false;
  bool has_rigid_body = false;
  bool is_physical = false;  ///< It has a component that makes or joins a body.
  bool is_rootless = false;
  bool is_kept = false;      ///< A bone, or the end of a joint.
  bool is_adopted = false;   ///< The game made its body.
  bool is_released = false;  ///< The game took its body.
  bool is_promoted = false;
  bool is_driven = false;  ///< Part of a ragdoll that is on: writes to it are undone.
  bool is_limp = false;    ///< Its ragdoll is on.
  bool is_reposed = false;
  bool is_due = false;  ///< Its target is for the next step, not for the end of a frame.

  // Each lasts for one pass.
  bool is_written = false;
  bool is_shifted = false;  ///< The write changed its position.
  bool is_dirty = false;
  bool is_remade = false;
  std::uint32_t node = no_index;
};

class Tracks {
 public:
  Track& operator[](TrackId id) { return tracks_[id]; }
  const Track& operator[](TrackId id) const { return tracks_[id]; }
  /// Good until one is added.
  std::span<Track> all() { return tracks_; }
  Link& link(TrackId id) { return links_[id]; }
  const Link& link(TrackId id) const { return links_[id]; }
  /// Free places count too. Their entity is null.
  TrackId size() const { return static_cast<TrackId>(tracks_.size()); }

  /// These two give `no_index` if there is none.
  TrackId find(entt::entity entity) const;
  TrackId find(BodyId body) const;
  /// Its own or the one that it joined, or `BodyId::None`.
  BodyId body_of(entt::entity entity) const;

  TrackId add(entt::entity entity, const Transform& transform);
  /// It must have no body. Its children become roots.
  void remove(TrackId id);
  /// Returns false, and leaves it a root, if that would close a loop.
  bool set_parent(TrackId id, TrackId parent);
  void set_watched(TrackId id, bool is_watched);
  const std::vector<TrackId>& watched() const { return watched_; }

  void bind(TrackId id, BodyId body, Role role);
  void unbind(TrackId id);

  /// In the world. That of `no_index` is the world's own.
  Frame frame_of(TrackId id) const { return frame_below(no_index, {}, id); }
  /// The same, given the frame of an ancestor.
  Frame frame_below(TrackId ancestor, Frame frame, TrackId id) const;
  bool has_root(TrackId id) const;
  /// Itself and all below it, each after its parent.
  std::vector<TrackId> subtree(TrackId id) const;

  template <class Visit>
  void for_each_child(TrackId id, const Visit& visit) const {
    for (TrackId child = links_[id].first_child; child != no_index;
         child = links_[child].next_sibling) {
      visit(child);
    }
  }

 private:
  void detach(TrackId id);

  std::vector<Track> tracks_;
  std::vector<Link> links_;
  std::vector<TrackId> free_;
  std::vector<TrackId> watched_;
  entt::dense_map<entt::entity, TrackId> by_entity_;
  entt::dense_map<BodyId, TrackId> by_body_;
  mutable std::vector<TrackId> chain_;
};

}  // namespace plumb::scene
