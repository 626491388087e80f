#pragma once

// From the world's poses to transforms: the write-back, and interpolation.
//
// A step's poses go to the tracks. With the fixed clock a frame ends between two ticks, so the
// registry is left with a blend of the last two poses, for drawing. The game's code must see the
// true poses, but writing them costs a pass over all that moves. So while the registry holds a
// blend, a step changes only the tracks, and the truth is written only if a hook is about to look.

#include "geometry/precise.hpp"
#include "scene/hierarchy.hpp"
#include "scene/runner/clock.hpp"
#include "scene/runner/tracking/tracks.hpp"

namespace plumb::scene::runner {

/// The entities whose transforms have been written since the last `take`, once each.
class WriteList {
 public:
  PLUMB_INLINE void add(entt::entity entity) {
    const std::uint32_t index = index_of(entity);
    if (listed_.size() <= index) listed_.resize(index + 1);
    const std::uint64_t listing = round_ | entt::to_integral(entity);
    if (std::exchange(listed_[index], listing) != listing) open_.push_back(entity);
  }
  std::span<const entt::entity> take() {
    taken_.swap(open_);
    open_.clear();
    round_ += next_round;
    return taken_;
  }

 private:
  static constexpr std::uint64_t next_round = std::uint64_t{1} << 32U;
  std::vector<entt::entity> open_;
  std::vector<entt::entity> taken_;
  std::vector<std::uint64_t> listed_;  // By index: the entity, and above it its last round.
  std::uint64_t round_ = next_round;
};

PLUMB_INLINE Position mix(const Position& from, const Position& to, float share) {
  return position_at(precise(from) + (precise(to) - precise(from)) * share);
}

// Along the chord, which is near enough to the arc within one tick.
PLUMB_INLINE Quat mix(const Quat& a, const Quat& b, float share) {
  if (a == b) return b;
  const float keep = dot(vector_part(a), vector_part(b)) + a.w * b.w < 0 ? share - 1 : 1 - share;
  return normalized(Quat{a.x * keep + b.x * share, a.y * keep + b.y * share,
                         a.z * keep + b.z * share, a.w * keep + b.w * share});
}

struct WriterServices {
  Hierarchy* hierarchy;
  PhysicsWorld* world;
  const Lifecycle* lifecycle;
  const Clock* clock;
  WriteList* writes;  ///< May be null.
  Tracks* tracks;
};

class TransformWriter : WriterServices {
 public:
  explicit TransformWriter(const WriterServices& services) : WriterServices(services) {}

  /// Takes the poses of the bodies that the last step moved.
  void write_back() {
    const MovedBodies moved = world->moved_bodies();
    const std::span<Track> all = tracks->all();
    TransformPages pages = hierarchy->pages();
    hints_.resize(moved.ids.size(), no_index);
    for (std::size_t index = 0; index < moved.ids.size(); ++index) {
      // Bodies mostly come in the order of the last step.
      TrackId& id = hints_[index];
      if (id >= all.size() || all[id].body != moved.ids[index] || all[id].role == Role::Member) {
        id = tracks->find(moved.ids[index]);
      }
      if (id == no_index || all[id].is_steered) continue;
      Track& track = all[id];
      const Pose& pose = moved.poses[index];
      if (track.parent_entity == entt::null && !track.has_children &&
          track.role != Role::Character) {
        begin_move(id, track);
        DefaultTraits::write(track.local, pose);
        if (!shows_blend_) write(pages, track, pose.position, pose.rotation);
      } else {
        tracks->details(id).pose = pose;
        tracks->details(id).is_written = true;
        nested_.push_back(id);
      }
    }
    // Here `is_written` marks the bodies that the step moved. Ancestors go first.
    TrackId parent = no_index;
    Frame frame;
    for (const TrackId id : nested_) {
      if (!tracks->details(id).is_written) continue;
      const TrackId top = tracks->highest_written(id);
      // Siblings mostly come together.
      if (tracks->parent_of(top) != parent)
        frame = tracks->frame_of(parent = tracks->parent_of(top));
      settle(top, frame);
    }
    nested_.clear();
  }

  /// The body has been moved outside a step. Writes it, and what is below it, at once.
  void follow_body(TrackId id, const Pose& pose) {
    tracks->details(id).pose = pose;
    settle(id, tracks->frame_of(tracks->parent_of(id)));
  }

  /// Sets `local` from its body's pose in the world, and writes it.
  void place(TrackId id, const Frame& parent, const Pose& pose) {
    Track& track = tracks->at(id);
    const Details& details = tracks->details(id);
    const bool is_upright = track.role == Role::Character;
    Pose local = is_upright ? Pose{pose.position - details.center, {}} : pose;
    if (details.parent != no_index) local = pose_within(parent, local);
    if (is_upright) local.rotation = track.local.rotation;
    if (local == pose_of(track.local)) return;
    if (*lifecycle == Lifecycle::InTick) {
      begin_move(id, track);
    } else {
      // A move between ticks shows at once, on top of what is left of the last tick's.
      track.previous.position =
          position_at(precise(local.position) +
                      (precise(track.previous.position) - precise(track.local.position)));
      if (local.rotation != track.local.rotation) track.previous.rotation = local.rotation;
    }
    DefaultTraits::write(track.local, local);
    if (*lifecycle != Lifecycle::InTick || !shows_blend_) show(id);
  }

  /// Call before `local` changes in a tick, so that it is interpolated.
  PLUMB_INLINE void begin_move(TrackId id, Track& track) {
    const auto tick = static_cast<std::uint32_t>(clock->ticks());
    if (!track.is_moving || track.moved_at != tick) {
      track.previous.position = track.local.position;
      track.previous.rotation = track.local.rotation;
    }
    track.moved_at = tick;
    if (!std::exchange(track.is_moving, true)) moving_.push_back(id);
  }

  /// Writes `local`.
  void show(TrackId id) {
    TransformPages pages = hierarchy->pages();
    Track& track = tracks->at(id);
    write(pages, track, track.local.position, track.local.rotation);
  }

  /// Writes the poses at `alpha` of the way through the last tick. No write may be left to find.
  void show_all(float alpha) {
    const bool is_blend = alpha < 1;
    if (!shows_blend_ && !is_blend) return;
    const auto tick = static_cast<std::uint32_t>(clock->ticks());
    const std::span<Track> all = tracks->all();
    const std::span<TrackId> moving = moving_;
    TransformPages pages = hierarchy->pages();
    std::size_t kept = 0;
    for (const TrackId id : moving) {
      Track& track = all[id];
      track.is_moving = track.moved_at == tick && track.entity != entt::null;
      if (track.is_moving) moving[kept++] = id;
      if (is_blend && track.is_moving) {
        write(pages, track, mix(track.previous.position, track.local.position, alpha),
              mix(track.previous.rotation, track.local.rotation, alpha));
      } else if (track.entity != entt::null) {
        write(pages, track, track.local.position, track.local.rotation);
      }
    }
    moving_.resize(kept);
    shows_blend_ = is_blend && kept > 0;
  }

  bool shows_blend() const { return shows_blend_; }
  /// After a restore: undoes all that the registry holds beside the tracks.
  void overwrite_registry(entt::registry& registry) {
    shows_blend_ = false;
    for (TrackId id = 0; id < tracks->size(); ++id) {
      Track& track = tracks->at(id);
      if (!registry.valid(track.entity)) continue;
      const Transform* now = hierarchy->read(track.entity);
      track.shown = track.local;
      if ((now != nullptr ? *now : Transform{}) == track.local) continue;
      show(id);
      // A game's own component lets us write no scale, so another one there counts as a change.
      if (hierarchy->has_own_components()) {
        registry.get<Transform>(track.entity).scale = track.local.scale;
      }
      track.shown.scale = track.local.scale;
    }
  }

 private:
  // The loops over all bodies pass a pose in its two parts. A `Pose` on the stack is written by
  // parts and read whole, which stalls the processor and doubles their cost.
  PLUMB_INLINE void write(TransformPages& pages, Track& track, const Position& position,
                          const Quat& rotation) {
    if (Transform* own = pages.find(track.entity, track.place)) {
      own->position = {position.x, position.y, position.z};
      own->rotation = rotation;
      track.shown.position = {position.x, position.y, position.z};
      track.shown.rotation = rotation;
    } else {
      hierarchy->write(track.entity, {position, rotation}, track.shown);
      track.place = hierarchy->place_of(track.entity);
      pages = hierarchy->pages();
    }
    if (writes != nullptr) writes->add(track.entity);
  }

  // Below a body that has moved, another that stays where it is has moved in its parent's frame,
  // and a fixed collider that is not scenery comes along.
  void settle(TrackId top, const Frame& above) {
    const auto visit_children = [&](TrackId id, const Frame& frame) {
      tracks->for_each_child(id, [&](TrackId child) { visits_.emplace_back(child, frame); });
    };
    place(top, above, tracks->details(top).pose);
    tracks->details(top).is_written = false;
    if (tracks->at(top).has_children) visit_children(top, above * tracks->at(top).local);
    while (!visits_.empty()) {
      const auto [id, parent] = visits_.back();
      visits_.pop_back();
      const Track& track = tracks->at(id);
      Details& details = tracks->details(id);
      const bool follows = track.role == Role::Fixed && !details.is_written && !details.is_static;
      const bool is_on_its_way = track.is_steered || details.is_reposed;
      if (has_own_body(track.role) && !follows && !is_on_its_way) place(id, parent, details.pose);
      details.is_written = false;
      if (!follows && !track.has_children) continue;
      const Frame frame = parent * track.local;
      if (follows) {
        details.pose = frame.pose;
        // It fails only for a body that the game removed, or one carried off the edge of the world.
        static_cast<void>(world->set_pose(track.body, frame.pose));
      }
      visit_children(id, frame);
    }
  }

  bool shows_blend_ = false;
  std::vector<TrackId> moving_;  // Those whose `local` the registry may not hold.
  std::vector<TrackId> hints_;   // The track of each of the last step's moved bodies.
  std::vector<TrackId> nested_;
  std::vector<std::pair<TrackId, Frame>> visits_;  // Each with its parent's frame.
};

}  // namespace plumb::scene::runner
