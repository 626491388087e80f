// Finds the bones of ragdolls, and follows their animation while they are off.

#include <algorithm>
#include <utility>

#include "scene/runner/state.hpp"

namespace plumb::scene {
namespace {

using Descendants = entt::dense_map<entt::entity, std::vector<entt::entity>>;

// The registry lists no children, so one pass over all that is named serves every new ragdoll.
void find_named(const RunnerState& state, Descendants& found) {
  const entt::registry& registry = *state.registry;
  const std::size_t longest_chain = registry.storage<entt::entity>()->size();
  for (const entt::entity named : registry.view<Name>()) {
    entt::entity above = state.hierarchy.parent_of(named);
    for (std::size_t count = 0; registry.valid(above) && count < longest_chain; ++count) {
      if (const auto list = found.find(above); list != found.end()) list->second.push_back(named);
      above = state.hierarchy.parent_of(above);
      if (above == named) break;
    }
  }
}

Status measure(RunnerState& state, entt::entity entity, std::vector<entt::entity>& named) {
  Tracks& tracks = state.sim.tracks;
  const TrackId root = track(state, entity);
  tracks.link(root).is_kept = true;
  if (!tracks.has_root(root)) return rootless_error();
  put_in_order(named);
  if (state.is_started) {
    std::ranges::stable_sort(named, {}, [&](entt::entity bone) {
      return std::string_view(state.registry->get<Name>(bone).text);
    });
  }
  for (const entt::entity each : named) find_write(state, track(state, each));

  const std::vector<TrackId> ids = tracks.subtree(root);
  const Frame base = at_origin(tracks.frame_of(root));
  std::vector<Bone> bones;
  for (const TrackId id : std::span(ids).subspan(1)) {
    const auto above = std::ranges::find(ids, tracks.link(id).parent) - ids.begin();
    const std::uint32_t parent = static_cast<std::uint32_t>(above) - 1;
    const auto* name = state.registry->try_get<Name>(tracks[id].entity);
    bones.push_back({name != nullptr ? std::string_view(name->text) : "", parent,
                     (parent != no_index ? bones[parent].frame : base) * tracks[id].local});
  }
  Result<std::vector<Limb>> limbs = fit_limbs(state.registry->get<Ragdoll>(entity), bones);
  if (limbs) {
    Rig& rig = state.sim.rigs[entity];
    rig = {.limbs = limbs.value(), .root = {tracks.frame_of(root).pose}, .is_stale = false};
    for (const Limb& limb : rig.limbs) {
      const TrackId id = ids[limb.bone + 1];
      tracks.link(id).is_kept = true;
      rig.bones.push_back(tracks[id].entity);
      rig.motions.push_back({bones[limb.bone].frame.pose});
    }
  }
  // Fingers and the like need not be watched.
  for (const TrackId id : ids) prune(tracks, id);
  return limbs ? Status() : limbs.error();
}

void advance(Motion& motion, const Pose& pose, float dt) {
  const Quat turn = pose.rotation * conjugate(motion.pose.rotation);
  const Vec3 part = vector_part(turn) * (turn.w < 0 ? -1.0f : 1.0f);
  const float rate = dt > 0 ? 1 / dt : 0;
  const float angle = 2 * angle_of(length(part), abs(turn.w));
  motion = {pose, (pose.position - motion.pose.position) * rate,
            direction_of(part) * (angle * rate)};
}

void sample(RunnerState& state, entt::entity entity, Rig& rig, float dt) {
  const Tracks& tracks = state.sim.tracks;
  const TrackId root = tracks.find(entity);
  const Frame frame = tracks.frame_of(root);
  Age now{.idle = -state.sim.frame_dt};
  if (state.is_in_tick) now.tick = state.sim.ticks;
  Motion moved = rig.root;
  advance(moved, frame.pose, dt);
  if (frame.pose.position != rig.root.pose.position) {
    rig.root.velocity = moved.velocity;
    rig.velocity_age = now;
  }
  if (frame.pose.rotation != rig.root.pose.rotation) {
    rig.root.spin = moved.spin;
    rig.spin_age = now;
  }
  rig.root.pose = frame.pose;
  state.poses.clear();
  for (const entt::entity bone : rig.bones) {
    state.poses.push_back(tracks.frame_below(root, at_origin(frame), tracks.find(bone)).pose);
  }
  if (std::ranges::equal(state.poses, rig.motions, {}, {}, &Motion::pose)) return;
  for (std::size_t index = 0; index < rig.motions.size(); ++index) {
    advance(rig.motions[index], state.poses[index], dt);
  }
  rig.limbs_age = now;
}

}  // namespace

void take_ragdoll_changes(RunnerState& state) {
  std::vector<entt::entity> changed = std::exchange(state.changes.ragdolls.entities, {});
  put_in_order(changed);
  Descendants named;
  for (const entt::entity entity : changed) {
    if (!state.registry->all_of<Ragdoll>(entity)) {
      end_ragdoll(state, entity);
      state.sim.rigs.erase(entity);
      continue;
    }
    Rig& rig = state.sim.rigs[entity];
    rig.is_stale = true;
    if (rig.bodies.empty()) named.try_emplace(entity);
  }
  if (!named.empty()) find_named(state, named);
  for (auto&& [entity, list] : named) {
    const Status measured = measure(state, entity, list);
    if (!measured) report_once(state, entity, measured.error(), state.sim.rigs[entity].error);
  }
}

Status refit(RunnerState& state, entt::entity entity) {
  const Tracks& tracks = state.sim.tracks;
  const Rig& rig = state.sim.rigs[entity];
  const TrackId root = tracks.find(entity);
  const auto is_below = [&](entt::entity bone) {
    TrackId id = tracks.find(bone);
    while (id != no_index && id != root) id = tracks.link(id).parent;
    return id != no_index;
  };
  if (!rig.is_stale && std::ranges::all_of(rig.bones, is_below)) return {};
  Descendants named;
  named.try_emplace(entity);
  find_named(state, named);
  return measure(state, entity, named[entity]);
}

void sample_bones(RunnerState& state, float dt) {
  for (auto&& [entity, rig] : state.sim.rigs) {
    if (!rig.is_stale && rig.bodies.empty()) sample(state, entity, rig, dt);
  }
}

void sample_bones(RunnerState& state, entt::entity entity, float dt) {
  sample(state, entity, state.sim.rigs[entity], dt);
}

void age_bones(RunnerState& state, float dt) {
  // An animation on the fixed clock may skip frames, but not for longer than a tick.
  const float patience = 0.999f / static_cast<float>(state.settings.fixed_rate);
  const auto is_over = [&](Age& age) {
    if (age.tick) return *age.tick != state.sim.ticks;
    if (!state.is_in_tick) age.idle += dt;
    return age.idle >= patience;
  };
  for (auto&& [entity, rig] : state.sim.rigs) {
    if (is_over(rig.velocity_age)) rig.root.velocity = {};
    if (is_over(rig.spin_age)) rig.root.spin = {};
    if (!is_over(rig.limbs_age)) continue;
    for (Motion& motion : rig.motions) motion = {motion.pose};
  }
}

}  // namespace plumb::scene
