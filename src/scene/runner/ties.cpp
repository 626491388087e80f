// Keeps joints and ignored pairs in step with their components and their bodies.

#include <algorithm>
#include <utility>

#include "scene/runner/state.hpp"
#include "scene/translation/joiner.hpp"

namespace plumb::scene {
namespace {

using Ties = entt::dense_map<entt::entity, Tie>;

void undo(RunnerState& state, entt::entity entity, Tie& tie) {
  if (!tie.made) return;
  Status status;
  if (tie.joint != JointId::None) {
    status = state.world->remove_joint(tie.joint);
    state.sim.entity_of_joint.erase(tie.joint);
  } else {
    const BodyPairKey key = body_pair_key(tie.made->a, tie.made->b);
    if (--state.sim.ignore_counts[key] == 0) state.sim.ignore_counts.erase(key);
    status = stop_ignoring(state, tie.made->a, tie.made->b);
  }
  if (!status && status.error().code == ErrorCode::Unsupported) {
    report_once(state, entity, status.error(), tie.error);
  }
  tie.made.reset();
  tie.joint = JointId::None;
  tie.is_broken = false;
}

template <class Component>
void take_change(RunnerState& state, entt::entity entity, Ties& ties) {
  const auto* component = state.registry->try_get<Component>(entity);
  if (component == nullptr) {
    if (ties.contains(entity)) undo(state, entity, ties[entity]);
    ties.erase(entity);
    return;
  }
  Tie& tie = ties[entity];
  if (tie.rank == 0) tie.rank = ++state.sim.ranks;
  tie.ends = {component->a, component->b};
  tie.is_stale = true;
}

std::vector<entt::entity> stale_in(const Ties& ties) {
  std::vector<entt::entity> stale;
  for (const auto& [entity, tie] : ties) {
    if (tie.is_stale) stale.push_back(entity);
  }
  std::ranges::sort(stale, {}, [&](entt::entity entity) { return ties.at(entity).rank; });
  return stale;
}

Ends nodes_of(RunnerState& state, const Tie& tie, NodeList& nodes) {
  Ends ends{no_index, no_index};
  for (std::size_t side = 0; side < ends.size(); ++side) {
    if (!state.registry->valid(tie.ends[side])) continue;
    const TrackId id = track(state, tie.ends[side]);
    state.sim.tracks.link(id).is_kept = true;
    ends[side] = nodes.node_of(id);
  }
  return ends;
}

// A body that is made anew has lost its ties, though it has the same id.
bool is_intact(const Tracks& tracks, const JointDesc& made) {
  return std::ranges::all_of(std::array{made.a, made.b}, [&](BodyId body) {
    const TrackId id = tracks.find(body);
    return id != no_index && !tracks.link(id).is_remade;
  });
}

Status rebuild_joint(RunnerState& state, entt::entity entity, Tie& tie, const Joiner& joiner,
                     const Ends& ends) {
  const Joint& joint = state.registry->get<Joint>(entity);
  Result<JointDesc> described = joiner.describe(joint, ends);
  if (!described) return described.error();
  JointDesc& desc = described.value();
  if (tie.made && tie.made->a == desc.a && tie.made->b == desc.b) {
    // `at` meant the poses that the bodies had when they were joined.
    if (joint.at && joint.at == tie.at) {
      desc.frame_a = tie.made->frame_a;
      desc.frame_b = tie.made->frame_b;
    }
    if (desc == *tie.made && is_intact(state.sim.tracks, desc)) return {};
    // What has broken stays so, until the author changes more than where it is.
    JointDesc moved = *tie.made;
    moved.frame_a = desc.frame_a;
    moved.frame_b = desc.frame_b;
    if (tie.is_broken && desc == moved) return {};
  }
  JointDesc renewed = desc;
  if (renewed.id == JointId::None) renewed.id = tie.joint;
  undo(state, entity, tie);
  Result<JointId> added = state.world->add_joint(renewed);
  if (!added && renewed.id != desc.id) added = state.world->add_joint(desc);
  if (!added) return added.error();
  tie.made = desc;
  tie.joint = added.value();
  tie.at = joint.at;
  state.sim.entity_of_joint.insert_or_assign(tie.joint, entity);
  return {};
}

Status rebuild_pair(RunnerState& state, entt::entity entity, Tie& tie, const Joiner& joiner,
                    const Ends& ends) {
  const auto bodies = joiner.bodies_of(ends);
  if (!bodies) return bodies.error();
  const JointDesc pair{.a = bodies.value()[0], .b = bodies.value()[1]};
  if (tie.made == pair && is_intact(state.sim.tracks, pair)) return {};
  undo(state, entity, tie);
  Status ignored = state.world->set_pair_ignored(pair.a, pair.b, true);
  if (!ignored) return ignored;
  tie.made = pair;
  ++state.sim.ignore_counts[body_pair_key(pair.a, pair.b)];
  return {};
}

}  // namespace

void take_tie_changes(RunnerState& state) {
  std::vector<entt::entity> changed = std::exchange(state.changes.ties.entities, {});
  put_in_turn(state, changed);
  for (const entt::entity entity : changed) {
    take_change<Joint>(state, entity, state.sim.joints);
    take_change<IgnoredPair>(state, entity, state.sim.ignored_pairs);
  }
}

Status stop_ignoring(RunnerState& state, BodyId a, BodyId b) {
  const Tracks& tracks = state.sim.tracks;
  const auto carries = [&](BodyId character, BodyId body) {
    const TrackId id = tracks.find(body);
    return id != no_index && tracks.link(id).passes == character;
  };
  if (state.sim.ignore_counts.contains(body_pair_key(a, b)) || carries(a, b) || carries(b, a)) {
    return {};
  }
  return state.world->set_pair_ignored(a, b, false);
}

void list_stale_ties(RunnerState& state, NodeList& nodes) {
  const Tracks& tracks = state.sim.tracks;
  for (Ties* ties : {&state.sim.joints, &state.sim.ignored_pairs}) {
    for (auto&& [entity, tie] : *ties) {
      for (const entt::entity end : tie.ends) {
        const TrackId id = tracks.find(end);
        tie.is_stale |= id != no_index ? tracks.link(id).is_dirty : tie.made.has_value();
      }
      if (tie.is_stale) nodes_of(state, tie, nodes);
    }
  }
}

void rebuild_ties(RunnerState& state, NodeList& nodes, const Translation& translation) {
  std::vector<BodyId> bodies;
  bodies.reserve(nodes.tracks.size());
  for (const TrackId id : nodes.tracks) bodies.push_back(state.sim.tracks[id].body);
  const Joiner joiner(translation, bodies, *state.world);

  const auto rebuild_each = [&](Ties& ties, const std::vector<entt::entity>& stale, auto rebuild) {
    for (const entt::entity entity : stale) {
      Tie& tie = ties[entity];
      tie.is_stale = false;
      const Status status = rebuild(state, entity, tie, joiner, nodes_of(state, tie, nodes));
      if (status) {
        tie.error = 0;
        continue;
      }
      // To go with one of its entities is what a tie should do.
      const bool is_orphan =
          tie.made && !(state.registry->valid(tie.ends[0]) && state.registry->valid(tie.ends[1]));
      undo(state, entity, tie);
      if (is_orphan) {
        tie.ends = {entt::null, entt::null};
      } else {
        report_once(state, entity, status.error(), tie.error);
      }
    }
  };
  // First those that name an id, so that no other joint is given it.
  std::vector<entt::entity> joints = stale_in(state.sim.joints);
  std::ranges::stable_partition(joints, [&](entt::entity entity) {
    return state.registry->get<Joint>(entity).id != JointId::None;
  });
  rebuild_each(state.sim.joints, joints, rebuild_joint);
  rebuild_each(state.sim.ignored_pairs, stale_in(state.sim.ignored_pairs), rebuild_pair);
}

}  // namespace plumb::scene
