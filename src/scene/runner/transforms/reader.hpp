#pragma once

// From the game's writes to transforms to calls on the world.
//
// A game may write a transform with no signal. So each track keeps what the registry last held, and
// any difference from that is a write. What it does depends on the body:
//
// - A dynamic body or a character is teleported at once.
// - A kinematic body is steered: it gets a target, so that it has a velocity and pushes things.
// - A fixed body is re-posed before the next step, once, however often it was written.
//
// A write reaches all below it. One that changes a scale, or a compound's layout, rebuilds a body.

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "scene/runner/bodies.hpp"

namespace plumb::scene::runner {

// By bits, or a NaN would count as a new write on every frame.
template <class Value>
bool is_same(const Value& a, const Value& b) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
  return std::memcmp(&a, &b, sizeof(Value)) == 0;
}

// It ends in padding.
inline bool is_same(const Transform& a, const Transform& b) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
  return std::memcmp(&a, &b, offsetof(Transform, scale) + sizeof(a.scale)) == 0;
}

struct ReaderServices {
  const entt::registry* registry;
  Hierarchy* hierarchy;
  PhysicsWorld* world;
  const Lifecycle* lifecycle;
  ErrorQueue* errors;
  ChangeLog* changes;
  Tracks* tracks;
  TransformWriter* writer;
};

class TransformReader : ReaderServices {
 public:
  explicit TransformReader(const ReaderServices& services) : ReaderServices(services) {}

  /// The game's code has run, or is about to.
  void expect_writes() { is_scan_due_ = true; }
  /// Notes whether the game has written the transform. It does nothing for `no_index`.
  void find_write(TrackId id) {
    if (id == no_index) return;
    Track& track = tracks->at(id);
    track.place = hierarchy->place_of(track.entity);
    if (const Transform* now = hierarchy->read(track.entity)) {
      if (!is_same(*now, track.shown)) take_write(id, *now);
    } else if (!is_simulated(track.role) && registry->valid(track.entity) &&
               !is_same(Transform{}, track.shown)) {
      take_write(id, {});
    }
  }

  /// The same for all that are watched, if writes are expected.
  void find_writes() {
    if (!std::exchange(is_scan_due_, false)) return;
    const std::vector<TrackId>& watched = tracks->watched();
    if (trusts_signals_) {
      for (const entt::entity entity : changes->transforms.entities) {
        const TrackId id = tracks->find(entity);
        if (id != no_index) signalled_.push_back(tracks->details(id).watch_place);
      }
      // In the order in which a scan would meet them.
      std::ranges::sort(signalled_);
      for (const std::uint32_t place : signalled_) {
        if (place != no_index) find_write(watched[place]);
      }
      return signalled_.clear();
    }
    const std::span<const Track> all = tracks->all();
    TransformPages pages = hierarchy->pages();
    // A root of ours can get a parent only by a new component, which is signalled.
    const bool checks_roots = !hierarchy->has_own_components();
    for (const TrackId id : watched) {
      const Track& track = all[id];
      const Transform* now = pages.find(track.entity, track.place);
      if (now == nullptr || !is_same(*now, track.shown)) {
        find_write(id);
        pages = hierarchy->pages();
      }
      if ((checks_roots || track.parent_entity != entt::null) &&
          hierarchy->parent_of(track.entity) != track.parent_entity) {
        changes->places.entities.push_back(track.entity);
      }
    }
  }

  void note_new_parent(TrackId id) {
    tracks->details(id).is_written = tracks->details(id).is_shifted = true;
    tracks->at(id).end_blend();
    written_.push_back(tracks->at(id).entity);
  }

  /// Teleports, steers or queues for re-posing the bodies that those writes moved.
  void apply_writes() {
    for (const entt::entity entity : written_) {
      const TrackId id = tracks->find(entity);
      if (id == no_index || !tracks->details(id).is_written) continue;
      const TrackId top = tracks->highest_written(id);
      visits_.push_back({top, tracks->frame_of(tracks->parent_of(top))});
      while (!visits_.empty()) {
        const Visit visit = visits_.back();
        visits_.pop_back();
        apply_write(visit);
      }
    }
    written_.clear();
  }

  void repose_fixed() {
    for (const entt::entity entity : reposed_) {
      const TrackId id = tracks->find(entity);
      if (id == no_index) continue;
      tracks->details(id).is_reposed = false;
      if (tracks->at(id).role == Role::Fixed) teleport(id, tracks->frame_of(id).pose);
    }
    reposed_.clear();
  }

  /// Before and after a step, of which the frame has `steps_left`, this one included.
  // A write between ticks is shared among the frame's steps, or the first would take it all.
  void aim_steered(int steps_left) {
    std::erase_if(steered_, [&](entt::entity entity) {
      const TrackId id = tracks->find(entity);
      if (id == no_index || !tracks->at(id).is_steered) return true;
      Details& details = tracks->details(id);
      Pose target = details.pose = tracks->frame_of(id).pose;
      if (steps_left > 1 && !details.is_due) {
        if (const Result<BodyState> now = world->body_state(tracks->at(id).body)) {
          const float share = 1 / static_cast<float>(steps_left);
          target = {mix(now->position, target.position, share),
                    mix(now->rotation, target.rotation, share)};
        }
      }
      report_refusal(id, world->set_kinematic_target(tracks->at(id).body, target));
      return false;
    });
  }

  void release_steered(int steps_left) {
    std::erase_if(steered_, [&](entt::entity entity) {
      const TrackId id = tracks->find(entity);
      tracks->at(id).is_steered = steps_left > 1 && !tracks->details(id).is_due;
      return !tracks->at(id).is_steered;
    });
  }

 private:
  struct Visit {
    TrackId id = no_index;
    Frame parent{};
    bool is_displaced = false;  ///< An ancestor was written.
    bool is_bent = false;       ///< One below the nearest rigid body was.
    bool is_carried = false;    ///< It is below a kinematic body that is being steered.
  };

  // Takes only the parts that were written, since the others may be interpolated.
  void take_write(TrackId id, const Transform now) {
    Track& track = tracks->at(id);
    Details& details = tracks->details(id);
    const Transform before = std::exchange(track.shown, now);
    if (details.is_driven) return writer->show(id);

    const bool is_blended = track.role == Role::Kinematic && *lifecycle == Lifecycle::InTick;
    if (is_blended) writer->begin_move(id, track);
    if (!is_same(now.position, before.position)) {
      track.local.position = now.position;
      if (!is_blended) track.previous.position = now.position;
      details.is_shifted = true;
    }
    if (!is_same(now.rotation, before.rotation)) {
      track.local.rotation = now.rotation;
      if (!is_blended) track.previous.rotation = now.rotation;
    }
    track.local.scale = now.scale;
    if (!std::exchange(details.is_written, true)) written_.push_back(track.entity);
  }

  void apply_write(const Visit& visit) {
    const Track& track = tracks->at(visit.id);
    Details& details = tracks->details(visit.id);
    Frame frame = visit.parent * track.local;
    const bool is_bent = visit.is_bent || details.is_written;
    if (has_own_body(track.role)) {
      const bool is_sound = !problem_with(frame);
      if (is_sound) move_body(visit, frame.pose);
      const Mat3& baked = details.recipe ? details.recipe->stretch : frame.stretch;
      const bool fits =
          baked.x == frame.stretch.x && baked.y == frame.stretch.y && baked.z == frame.stretch.z;
      if (!is_sound || !fits) tracks->mark_dirty(visit.id);
      if (visit.is_carried) frame = visit.parent * track.local;
    } else if (track.role == Role::Member ? is_bent : details.error != 0) {
      tracks->mark_dirty(visit.id);
    }
    const bool is_carried = track.is_steered || (visit.is_carried && !details.is_written);
    tracks->for_each_child(visit.id, [&](TrackId child) {
      visits_.push_back({child, frame, true, is_bent && !details.has_rigid_body, is_carried});
    });
    details.is_written = details.is_shifted = false;
  }

  void move_body(const Visit& visit, const Pose& pose) {
    Track& track = tracks->at(visit.id);
    Details& details = tracks->details(visit.id);
    if (!has_started(*lifecycle)) return teleport(visit.id, pose);
    // A character's rotation is the game's own, and a teleport would take it off the ground.
    const bool is_moved = track.role == Role::Character ? details.is_shifted : details.is_written;
    if (track.role == Role::Kinematic) {
      details.is_due = *lifecycle == Lifecycle::InTick;
      if (!std::exchange(track.is_steered, true)) steered_.push_back(track.entity);
    } else if (track.role == Role::Fixed) {
      if (!std::exchange(details.is_reposed, true)) reposed_.push_back(track.entity);
    } else if (is_moved || (visit.is_displaced && !visit.is_carried)) {
      teleport(visit.id, pose);
    } else if (visit.is_carried) {
      writer->place(visit.id, visit.parent, details.pose);
    }
  }

  void teleport(TrackId id, const Pose& pose) {
    const Track& track = tracks->at(id);
    Details& details = tracks->details(id);
    details.pose = track.role == Role::Character ? Pose{pose.position + details.center, {}} : pose;
    report_refusal(id, world->set_pose(track.body, details.pose));
  }

  void report_refusal(TrackId id, const Status& status) {
    // The game may have removed the body.
    if (status || status.error().code == ErrorCode::UnknownId) return;
    errors->report_once(tracks->at(id).entity, status.error(), tracks->details(id).error);
  }

  bool is_scan_due_ = true;
  bool trusts_signals_ = registry->ctx().contains<SignalsEveryWrite>();
  std::vector<entt::entity> written_;
  std::vector<entt::entity> steered_;
  std::vector<entt::entity> reposed_;
  std::vector<TrackId> signalled_;
  std::vector<Visit> visits_;
};

}  // namespace plumb::scene::runner
