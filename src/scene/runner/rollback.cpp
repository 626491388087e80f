#include <memory>
#include <utility>

#include "scene/runner/state.hpp"
#include "simd/float_mode.hpp"

namespace plumb::scene {

struct RunnerCheckpoint::Saved {
  std::weak_ptr<PhysicsWorld> owner;
  std::unique_ptr<SavedWorld> world;
  Simulation sim;
  std::uint64_t editions = 0;
};

namespace {

void restore_transform(RunnerState& state, TrackId id) {
  Track& track = state.sim.tracks[id];
  if (!state.registry->valid(track.entity)) return;
  const Transform* now = state.hierarchy.read(track.entity);
  track.shown = track.local;
  if ((now != nullptr ? *now : Transform{}) == track.local) return;
  show(state, id, pose_of(track.local));
  // A game's own component lets us write no scale, so another one there counts as a change.
  if (state.hierarchy.has_own_components()) {
    state.registry->get<Transform>(track.entity).scale = track.local.scale;
  }
  track.shown.scale = track.local.scale;
}

}  // namespace

Result<RunnerCheckpoint> PhysicsRunner::save() {
  RunnerState& state = *state_;
  if (state.is_busy) return inside_hook("save");
  if (state.is_started) {
    const Busy busy(state);
    catch_up(state);
  }
  if (!state.is_started) return not_started();
  Result<std::unique_ptr<SavedWorld>> world = state.world->save();
  if (!world) return world.error();
  auto saved = std::make_shared<RunnerCheckpoint::Saved>();
  saved->owner = state.world;
  saved->world = std::move(world).value();
  saved->sim = state.sim;
  saved->editions = state.editions;
  RunnerCheckpoint checkpoint;
  checkpoint.saved_ = std::move(saved);
  return checkpoint;
}

Status PhysicsRunner::restore(const RunnerCheckpoint& checkpoint) {
  RunnerState& state = *state_;
  if (state.is_busy) return inside_hook("restore");
  if (!state.is_started) return not_started();
  if (checkpoint.empty() || checkpoint.saved_->owner.lock() != state.world) {
    return misuse("the checkpoint is empty, is another runner's, or is from before a stop");
  }
  const RunnerCheckpoint::Saved& saved = *checkpoint.saved_;
  if (Status restored = state.world->restore(*saved.world); !restored) return restored;

  const FloatMode float_mode;
  const bool has_changed = state.changes.of_structure() || state.sim.edition != saved.sim.edition;
  state.sim = saved.sim;
  state.written.clear();
  state.dirty.clear();
  state.events.clear();
  for (TrackId id = 0; id < state.sim.tracks.size(); ++id) restore_transform(state, id);
  state.is_shown = true;
  if (has_changed) suspect_edited(state, saved.editions);
  return {};
}

}  // namespace plumb::scene
