// From the game's writes to transforms to calls on the world.

#include <cstring>
#include <utility>

#include "scene/runner/state.hpp"

namespace plumb::scene {
namespace {

using Visit = RunnerState::Visit;

// By bits, or a NaN would count as a new write on every frame.
template <class Value>
bool is_same(const Value& a, const Value& b) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
  return std::memcmp(&a, &b, sizeof(Value)) == 0;
}

// Takes only the parts that were written, since the others may be blended.
void take_write(RunnerState& state, TrackId id, const Transform now) {
  Track& track = state.sim.tracks[id];
  Link& link = state.sim.tracks.link(id);
  const Transform before = std::exchange(track.shown, now);
  if (link.is_driven) return show(state, id, pose_of(track.local));

  const bool is_blended = track.role == Role::Kinematic && state.is_in_tick;
  if (is_blended) begin_move(state, id);
  if (!is_same(now.position, before.position)) {
    track.local.position = now.position;
    if (!is_blended) track.previous.position = now.position;
    link.is_shifted = true;
  }
  if (!is_same(now.rotation, before.rotation)) {
    track.local.rotation = now.rotation;
    if (!is_blended) track.previous.rotation = now.rotation;
  }
  track.local.scale = now.scale;
  if (!std::exchange(link.is_written, true)) state.written.push_back(track.entity);
}

void report_refusal(RunnerState& state, TrackId id, const Status& status) {
  // The game may have removed the body.
  if (status || status.error().code == ErrorCode::UnknownId) return;
  report_once(state, state.sim.tracks[id].entity, status.error(), state.sim.tracks.link(id).error);
}

void teleport(RunnerState& state, TrackId id, const Pose& pose) {
  Link& link = state.sim.tracks.link(id);
  const Track& track = state.sim.tracks[id];
  link.pose = track.role == Role::Character ? Pose{pose.position + link.center, {}} : pose;
  report_refusal(state, id, state.world->set_pose(track.body, link.pose));
}

void steer(RunnerState& state, TrackId id) {
  Track& track = state.sim.tracks[id];
  state.sim.tracks.link(id).is_due = state.is_in_tick;
  if (!std::exchange(track.is_steered, true)) state.sim.steered.push_back(track.entity);
}

void move_body(RunnerState& state, const Visit& visit, const Frame& frame) {
  const TrackId id = visit.id;
  const Track& track = state.sim.tracks[id];
  Link& link = state.sim.tracks.link(id);
  if (!state.is_started) return teleport(state, id, frame.pose);
  if (track.role == Role::Kinematic) return steer(state, id);
  if (track.role == Role::Fixed) {
    if (!std::exchange(link.is_reposed, true)) state.sim.reposed.push_back(track.entity);
    return;
  }
  // A character's rotation is the game's own, and a teleport would take it off the ground.
  const bool is_moved = track.role == Role::Character ? link.is_shifted : link.is_written;
  if (is_moved || (visit.is_displaced && !visit.is_carried)) return teleport(state, id, frame.pose);
  if (visit.is_carried) place(state, id, visit.parent, link.pose);
}

bool is_stretched(const Link& link, const Frame& frame) {
  if (link.recipe == nullptr) return false;
  const Mat3& baked = link.recipe->stretch;
  return baked.x != frame.stretch.x || baked.y != frame.stretch.y || baked.z != frame.stretch.z;
}

void visit_written(RunnerState& state, const Visit& visit) {
  Tracks& tracks = state.sim.tracks;
  const Track& track = tracks[visit.id];
  Link& link = tracks.link(visit.id);
  Frame frame = visit.parent * track.local;
  const bool is_bent = visit.is_bent || link.is_written;
  if (has_own_body(track.role)) {
    const bool is_sound = !problem_with(frame);
    if (is_sound) move_body(state, visit, frame);
    if (!is_sound || is_stretched(link, frame)) mark_dirty(state, visit.id);
    if (visit.is_carried) frame = visit.parent * track.local;
  } else if (track.role == Role::Member ? is_bent : link.error != 0) {
    mark_dirty(state, visit.id);
  }
  const bool is_carried = track.is_steered || (visit.is_carried && !link.is_written);
  tracks.for_each_child(visit.id, [&](TrackId child) {
    state.visits.push_back({child, frame, true, is_bent && !link.has_rigid_body, is_carried});
  });
  link.is_written = link.is_shifted = false;
}

template <class Act>
void for_each_steered(RunnerState& state, const Act& act) {
  Tracks& tracks = state.sim.tracks;
  std::erase_if(state.sim.steered, [&](entt::entity entity) {
    const TrackId id = tracks.find(entity);
    if (id != no_index && tracks[id].is_steered) act(id);
    return id == no_index || !tracks[id].is_steered;
  });
}

}  // namespace

void find_write(RunnerState& state, TrackId id) {
  Track& track = state.sim.tracks[id];
  track.place = state.hierarchy.place_of(track.entity);
  if (const Transform* now = state.hierarchy.read(track.entity)) {
    if (!is_same(*now, track.shown)) take_write(state, id, *now);
  } else if (!is_simulated(track.role) && state.registry->valid(track.entity) &&
             !is_same(Transform{}, track.shown)) {
    take_write(state, id, {});
  }
}

void find_writes(RunnerState& state) {
  if (!std::exchange(state.needs_scan, false)) return;
  const std::span<const Track> tracks = state.sim.tracks.all();
  TransformPages pages = state.hierarchy.pages();
  // A root of ours can get a parent only by a new component, which is signalled.
  const bool checks_roots = !state.hierarchy.has_own_components();
  for (const TrackId id : state.sim.tracks.watched()) {
    const Track& track = tracks[id];
    const Transform* now = pages.find(track.entity, track.place);
    if (now == nullptr || !is_same(*now, track.shown)) {
      find_write(state, id);
      pages = state.hierarchy.pages();
    }
    if ((checks_roots || track.parent_entity != entt::null) &&
        state.hierarchy.parent_of(track.entity) != track.parent_entity) {
      state.changes.places.entities.push_back(track.entity);
    }
  }
}

void apply_writes(RunnerState& state) {
  Tracks& tracks = state.sim.tracks;
  for (const entt::entity entity : state.written) {
    TrackId top = tracks.find(entity);
    if (top == no_index || !tracks.link(top).is_written) continue;
    for (TrackId above = top; above != no_index; above = tracks.link(above).parent) {
      if (tracks.link(above).is_written) top = above;
    }
    state.visits.push_back({top, tracks.frame_of(tracks.link(top).parent)});
    while (!state.visits.empty()) {
      const Visit visit = state.visits.back();
      state.visits.pop_back();
      visit_written(state, visit);
    }
  }
  state.written.clear();
}

void repose_fixed(RunnerState& state) {
  Tracks& tracks = state.sim.tracks;
  for (const entt::entity entity : state.sim.reposed) {
    const TrackId id = tracks.find(entity);
    if (id == no_index) continue;
    tracks.link(id).is_reposed = false;
    if (tracks[id].role == Role::Fixed) teleport(state, id, tracks.frame_of(id).pose);
  }
  state.sim.reposed.clear();
}

void aim_steered(RunnerState& state, int steps_left) {
  Tracks& tracks = state.sim.tracks;
  for_each_steered(state, [&](TrackId id) {
    Link& link = tracks.link(id);
    link.pose = tracks.frame_of(id).pose;
    Pose target = link.pose;
    if (steps_left > 1 && !link.is_due) {
      if (const Result<BodyState> now = state.world->body_state(tracks[id].body)) {
        target = blend({now->position, now->rotation}, target, 1 / static_cast<float>(steps_left));
      }
    }
    report_refusal(state, id, state.world->set_kinematic_target(tracks[id].body, target));
  });
}

void release_steered(RunnerState& state, int steps_left) {
  Tracks& tracks = state.sim.tracks;
  for_each_steered(state, [&](TrackId id) {
    tracks[id].is_steered = steps_left > 1 && !tracks.link(id).is_due;
  });
}

}  // namespace plumb::scene
