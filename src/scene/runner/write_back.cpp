// From the world's poses to transforms. While the registry holds blended poses, a step changes only
// the tracks, and the truth is written only if a hook is about to look.

#include <utility>

#include "scene/runner/state.hpp"

namespace plumb::scene {
namespace {

using Visit = RunnerState::Visit;

// The loops over all bodies pass a pose in its two parts. A `Pose` on the stack is written by parts
// and read whole, which stalls the processor and doubles their cost.

PLUMB_INLINE void list_move(Simulation& sim, TrackId id, Track& track) {
  if (!track.is_listed || track.moved_at != sim.tick_stamp()) {
    track.previous.position = track.local.position;
    track.previous.rotation = track.local.rotation;
  }
  track.moved_at = sim.tick_stamp();
  if (!track.is_listed) sim.moving.push_back(id);
  track.is_listed = true;
}

void list_write(RunnerState& state, entt::entity entity) {
  const std::uint32_t index = index_of(entity);
  if (state.listed.size() <= index) state.listed.resize(index + 1);
  const std::pair listing{entity, state.write_stamp};
  if (std::exchange(state.listed[index], listing) != listing) state.writes.push_back(entity);
}

PLUMB_INLINE void write(RunnerState& state, TransformPages& pages, Track& track,
                        const Vec3& position, const Quat& rotation) {
  if (Transform* own = pages.find(track.entity, track.place)) {
    own->position = {position.x, position.y, position.z};
    own->rotation = rotation;
    track.shown.position = {position.x, position.y, position.z};
    track.shown.rotation = rotation;
  } else {
    state.hierarchy.write(track.entity, {position, rotation}, track.shown);
    pages = state.hierarchy.pages();
  }
  if (state.settings.list_writes) list_write(state, track.entity);
}

PLUMB_INLINE Vec3 mix(const Vec3& from, const Vec3& to, float share) {
  return from + (to - from) * share;
}

// Along the chord, which is near enough to the arc within one tick.
PLUMB_INLINE Quat mix(const Quat& a, const Quat& b, float share) {
  if (a == b) return b;
  const float keep = dot(vector_part(a), vector_part(b)) + a.w * b.w < 0 ? share - 1 : 1 - share;
  return normalized(Quat{a.x * keep + b.x * share, a.y * keep + b.y * share,
                         a.z * keep + b.z * share, a.w * keep + b.w * share});
}

// Below a body that has moved, another that stays where it is has moved in its parent's frame, and
// a fixed collider that is not scenery comes along.
void settle(RunnerState& state, TrackId top) {
  Tracks& tracks = state.sim.tracks;
  state.visits.push_back({top, tracks.frame_of(tracks.link(top).parent)});
  while (!state.visits.empty()) {
    const Visit visit = state.visits.back();
    state.visits.pop_back();
    const Track& track = tracks[visit.id];
    Link& link = tracks.link(visit.id);
    const bool follows = track.role == Role::Fixed && !link.is_written && !link.is_static;
    const bool is_on_its_way = track.is_steered || link.is_reposed;
    if (visit.id == top || (has_own_body(track.role) && !follows && !is_on_its_way)) {
      place(state, visit.id, visit.parent, link.pose);
    }
    link.is_written = false;
    if (!follows && !track.has_children) continue;
    const Frame frame = visit.parent * track.local;
    if (follows) {
      link.pose = frame.pose;
      // It fails only for a body that the game removed, or one carried off the edge of the world.
      static_cast<void>(state.world->set_pose(track.body, frame.pose));
    }
    tracks.for_each_child(visit.id, [&](TrackId child) { state.visits.push_back({child, frame}); });
  }
}

// Here `is_written` marks the bodies that the step moved.
void settle_nested(RunnerState& state) {
  Tracks& tracks = state.sim.tracks;
  for (TrackId top : state.nested) {
    if (!tracks.link(top).is_written) continue;
    for (TrackId above = top; above != no_index; above = tracks.link(above).parent) {
      if (tracks.link(above).is_written) top = above;
    }
    settle(state, top);
  }
  state.nested.clear();
}

}  // namespace

void write_back(RunnerState& state) {
  Simulation& sim = state.sim;
  Tracks& tracks = sim.tracks;
  const MovedBodies moved = state.world->moved_bodies();
  TransformPages pages = state.hierarchy.pages();
  state.hints.resize(moved.ids.size(), no_index);
  for (std::size_t index = 0; index < moved.ids.size(); ++index) {
    // Bodies mostly come in the order of the last step.
    TrackId& id = state.hints[index];
    if (id >= tracks.size() || tracks[id].body != moved.ids[index] ||
        tracks[id].role == Role::Member) {
      id = tracks.find(moved.ids[index]);
    }
    if (id == no_index || tracks[id].is_steered) continue;
    Track& track = tracks[id];
    if (track.parent_entity == entt::null && !track.has_children && track.role != Role::Character) {
      list_move(sim, id, track);
      const Pose& pose = moved.poses[index];
      DefaultTraits::write(track.local, pose);
      if (state.is_shown) write(state, pages, track, pose.position, pose.rotation);
    } else {
      tracks.link(id).pose = moved.poses[index];
      tracks.link(id).is_written = true;
      state.nested.push_back(id);
    }
  }
  settle_nested(state);
}

void follow_body(RunnerState& state, TrackId id, const Pose& pose) {
  state.sim.tracks.link(id).pose = pose;
  state.sim.tracks.link(id).is_written = true;
  settle(state, id);
}

void place(RunnerState& state, TrackId id, const Frame& parent, const Pose& pose) {
  Track& track = state.sim.tracks[id];
  const Link& link = state.sim.tracks.link(id);
  Pose local = track.role == Role::Character ? Pose{pose.position - link.center, {}} : pose;
  if (link.parent != no_index) local = pose_within(parent, local);
  if (track.role == Role::Character) local.rotation = track.local.rotation;
  if (local == pose_of(track.local)) return;
  if (state.is_in_tick) {
    list_move(state.sim, id, track);
  } else {
    // A move between ticks shows at once, on top of what is left of the last tick's.
    track.previous.position += local.position - track.local.position;
    if (local.rotation != track.local.rotation) track.previous.rotation = local.rotation;
  }
  DefaultTraits::write(track.local, local);
  show(state, id, local);
}

void begin_move(RunnerState& state, TrackId id) { list_move(state.sim, id, state.sim.tracks[id]); }

void show(RunnerState& state, TrackId id, const Pose& pose) {
  TransformPages pages = state.hierarchy.pages();
  write(state, pages, state.sim.tracks[id], pose.position, pose.rotation);
}

void show_all(RunnerState& state, float alpha) {
  const bool is_blend = alpha < 1;
  if (state.is_shown && !is_blend) return;
  Simulation& sim = state.sim;
  const std::uint32_t stamp = sim.tick_stamp();
  const std::span<Track> tracks = sim.tracks.all();
  const std::span<TrackId> moving = sim.moving;
  TransformPages pages = state.hierarchy.pages();
  std::size_t kept = 0;
  for (const TrackId id : moving) {
    Track& track = tracks[id];
    const bool is_moving = track.moved_at == stamp && track.entity != entt::null;
    if (is_moving) {
      moving[kept++] = id;
    } else {
      track.is_listed = false;
      if (track.entity == entt::null) continue;
    }
    if (is_blend && is_moving) {
      write(state, pages, track, mix(track.previous.position, track.local.position, alpha),
            mix(track.previous.rotation, track.local.rotation, alpha));
    } else {
      write(state, pages, track, track.local.position, track.local.rotation);
    }
  }
  sim.moving.resize(kept);
  state.is_shown = !is_blend || kept == 0;
}

Pose blend(const Pose& from, const Pose& to, float share) {
  return {mix(from.position, to.position, share), mix(from.rotation, to.rotation, share)};
}

}  // namespace plumb::scene
