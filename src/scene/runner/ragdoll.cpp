// Switches ragdolls on and off. A limb's body has its bone's pose, so it is written back as any
// other body is.

#include <algorithm>
#include <limits>
#include <utility>

#include "plumb/limits.hpp"
#include "scene/runner/limbs.hpp"
#include "scene/runner/state.hpp"
#include "world/validation.hpp"

namespace plumb::scene {
namespace {

// 1/s. It stands in for the friction of joints and flesh, and lets the limbs come to rest.
constexpr float limb_damping = 1.5f;

// A body knows its velocity better than samples of its transform do.
Motion motion_of(const RunnerState& state, TrackId root, const Rig& rig) {
  const Track& track = state.sim.tracks[root];
  if (!is_simulated(track.role)) return rig.root;
  const Result<BodyState> body = state.world->body_state(track.body);
  if (!body) return rig.root;
  const bool is_character = track.role == Role::Character;
  return {rig.root.pose, body->linear_velocity,
          is_character ? rig.root.spin : body->angular_velocity};
}

BodyDesc limb_body(const Limb& limb, const Pose& pose, const Vec3& center, const Motion& root,
                   const Motion& own) {
  const Quat& axes = root.pose.rotation;
  const Vec3 own_spin = rotate(axes, own.spin);
  const Vec3 velocity = root.velocity + cross(root.spin, center - root.pose.position) +
                        rotate(axes, own.velocity) + cross(own_spin, center - pose.position);
  return {.pose = pose,
          .linear_velocity = limited(velocity, limits::max_speed / 2),
          .angular_velocity = limited(root.spin + own_spin, limits::max_spin / 2),
          .mass = limb.mass,
          .angular_damping = limb_damping};
}

/// The limbs of one ragdoll as they are being made.
class Assembly {
 public:
  Assembly(RunnerState& state, entt::entity entity)
      : state_(&state), rig_(&state.sim.rigs[entity]), root_(state.sim.tracks.find(entity)) {}

  Status build() {
    const Motion root = motion_of(*state_, root_, *rig_);
    for (std::size_t index = 0; index < rig_->limbs.size(); ++index) {
      if (Status added = add_limb(index, root); !added) return added;
      if (Status joined = join_limb(index); !joined) return joined;
    }
    const Track& track = state_->sim.tracks[root_];
    return has_own_body(track.role) ? state_->world->set_enabled(track.body, false) : Status();
  }

  void take_back() {
    for (const BodyId body : bodies_) static_cast<void>(state_->world->remove_body(body));
  }

  void bind() {
    Tracks& tracks = state_->sim.tracks;
    tracks.link(root_).is_limp = true;
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
      TrackId id = tracks.find(rig_->bones[index]);
      tracks.bind(id, bodies_[index], Role::Limb);
      tracks.link(id).owner = tracks[root_].entity;
      tracks.link(id).pose = poses_[index];
      for (; id != root_; id = tracks.link(id).parent) tracks.link(id).is_driven = true;
    }
    rig_->bodies = bodies_;
    // What the entity wears and holds follows its limbs, and must not shove them.
    for (const TrackId id : tracks.subtree(root_)) {
      if (id == root_ || tracks[id].role != Role::Fixed) continue;
      for (const BodyId body : bodies_) {
        static_cast<void>(state_->world->set_pair_ignored(body, tracks[id].body, true));
      }
    }
  }

 private:
  Status add_limb(std::size_t index, const Motion& root) {
    const Tracks& tracks = state_->sim.tracks;
    const TrackId id = tracks.find(rig_->bones[index]);
    if (tracks[id].role != Role::None || tracks.link(id).is_physical) {
      return misuse(
          "a bone of its ragdoll has a body or a collider. Move that to a child of the bone.");
    }
    const Limb& limb = rig_->limbs[index];
    const Frame frame = tracks.frame_of(id);
    ColliderDesc capsule = capsule_of(limb, scale_of(frame));
    const Pose placed = frame.pose * capsule.pose;
    BodyDesc desc = limb_body(limb, frame.pose, placed.position, root, rig_->motions[index]);
    if (state_->settings.two_d) {
      desc.lock_translation = {.z = true};
      desc.lock_rotation = {.x = true, .y = true};
    }
    const Result<BodyId> body = state_->world->add_body(desc, {&capsule, 1});
    if (!body) return body.error();
    capsule.pose = placed;
    bodies_.push_back(body.value());
    poses_.push_back(frame.pose);
    capsules_.push_back(capsule);
    return {};
  }

  Status join_limb(std::size_t index) {
    const Limb& limb = rig_->limbs[index];
    for (std::size_t other = 0; other < index; ++other) {
      if (other == limb.parent) {
        JointDesc joint = joint_of(limb, poses_[other], poses_[index]);
        joint.a = bodies_[other];
        joint.b = bodies_[index];
        if (const Result<JointId> added = state_->world->add_joint(joint); !added)
          return added.error();
      } else if (are_close(capsules_[other], capsules_[index])) {
        // Or they would fly apart.
        Status ignored = state_->world->set_pair_ignored(bodies_[other], bodies_[index], true);
        if (!ignored) return ignored;
      }
    }
    return {};
  }

  RunnerState* state_;
  Rig* rig_;
  TrackId root_;
  std::vector<BodyId> bodies_;
  std::vector<Pose> poses_;
  std::vector<ColliderDesc> capsules_;  // In the world.
};

Status strike(RunnerState& state, const Rig& rig, const RagdollBlow& blow) {
  if (blow.impulse == Vec3{}) return {};
  float whole = 0;
  float least = std::numeric_limits<float>::max();
  BodyId nearest = rig.bodies.front();
  // The game may have destroyed a bone, and with it a limb.
  const auto is_gone = [&](std::size_t index) {
    return state.sim.tracks.find(rig.bodies[index]) == no_index;
  };
  for (std::size_t index = 0; index < rig.limbs.size(); ++index) {
    if (is_gone(index)) continue;
    whole += rig.limbs[index].mass;
    const Frame frame = state.sim.tracks.frame_of(state.sim.tracks.find(rig.bones[index]));
    const Vec3 center =
        transform(frame.pose, capsule_of(rig.limbs[index], scale_of(frame)).pose.position);
    const float distance = length(center - blow.point.value_or(center));
    if (distance < least) nearest = rig.bodies[index];
    least = std::min(least, distance);
  }
  if (blow.point) return state.world->apply_impulse(nearest, blow.impulse, blow.point);
  for (std::size_t index = 0; index < rig.limbs.size(); ++index) {
    if (is_gone(index)) continue;
    const Vec3 share = blow.impulse * (rig.limbs[index].mass / whole);
    if (Status pushed = state.world->apply_impulse(rig.bodies[index], share, {}); !pushed)
      return pushed;
  }
  return {};
}

// The skeleton stays where it lies, for the game to blend from.
void put_at_hips(RunnerState& state, TrackId root, TrackId hips) {
  Tracks& tracks = state.sim.tracks;
  const Pose pose{tracks.frame_of(hips).pose.position, tracks.frame_of(root).pose.rotation};
  const Vec3 center = tracks.link(root).center;
  follow_body(state, root, {pose.position + center, pose.rotation});
  for (const TrackId id : tracks.subtree(root)) tracks[id].previous = pose_of(tracks[id].local);
  if (!has_own_body(tracks[root].role)) return;
  const BodyId body = tracks[root].body;
  static_cast<void>(state.world->set_pose(body, tracks.link(root).pose));
  static_cast<void>(state.world->set_linear_velocity(body, {}));
  if (tracks[root].role != Role::Character)
    static_cast<void>(state.world->set_angular_velocity(body, {}));
}

}  // namespace

Status start_ragdoll(RunnerState& state, entt::entity entity, const RagdollBlow& blow) {
  Check check;
  check.vector("impulse", blow.impulse, limits::max_force)
      .position("point", blow.point.value_or(Vec3{}));
  if (check.failed()) return check.error();
  if (!state.sim.rigs.contains(entity)) return misuse("it has no ragdoll. Give it one.");
  if (state.sim.rigs[entity].bodies.empty()) {
    if (Status fitted = refit(state, entity); !fitted) return fitted;
    Tracks& tracks = state.sim.tracks;
    for (const TrackId id : tracks.subtree(tracks.find(entity))) find_write(state, id);
    take_changes(state);
    const float tick_dt = 1 / static_cast<float>(state.settings.fixed_rate);
    sample_bones(state, entity, state.is_in_tick ? tick_dt : state.sim.frame_dt);

    Assembly assembly(state, entity);
    if (Status built = assembly.build(); !built) {
      assembly.take_back();
      return built;
    }
    assembly.bind();
  }
  return strike(state, state.sim.rigs[entity], blow);
}

void end_ragdoll(RunnerState& state, entt::entity entity) {
  const auto found = state.sim.rigs.find(entity);
  if (found == state.sim.rigs.end() || found->second.bodies.empty()) return;
  Rig& rig = found->second;
  Tracks& tracks = state.sim.tracks;
  const TrackId root = tracks.find(entity);
  const TrackId hips = tracks.find(rig.bodies.front());
  if (root != no_index && hips != no_index) put_at_hips(state, root, hips);
  for (const BodyId body : std::exchange(rig.bodies, {})) {
    TrackId id = tracks.find(body);
    if (id != no_index) drop_body(state, id);
    for (; id != no_index && id != root; id = tracks.link(id).parent)
      tracks.link(id).is_driven = false;
  }
  if (root == no_index) return;
  // No limb leads up to the bones that were above a destroyed one.
  for (std::vector<TrackId> open{root}; !open.empty();) {
    const TrackId above = open.back();
    open.pop_back();
    tracks.for_each_child(above, [&](TrackId child) {
      if (tracks[child].role == Role::Limb) return;
      tracks.link(child).is_driven = false;
      if (!tracks.link(child).is_limp) open.push_back(child);
    });
  }
  Link& link = tracks.link(root);
  link.is_limp = false;
  if (has_own_body(tracks[root].role) && (link.recipe == nullptr || link.recipe->body.enabled)) {
    static_cast<void>(state.world->set_enabled(tracks[root].body, true));
  }
  // A sample over no time: the fall is no part of the next animation's velocity.
  sample_bones(state, entity, 0);
}

}  // namespace plumb::scene
