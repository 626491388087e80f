#pragma once

// Hands a skeleton from animation to physics, and back.
//
// While a ragdoll is off it has no bodies. Its bones are only sampled as the game animates them, so
// that each limb can start with its bone's velocity. While it is on, each limb's body has its
// bone's pose, and is written back as any other body is.

#include <algorithm>
#include <limits>

#include "plumb/limits.hpp"
#include "scene/runner/kinds/limbs.hpp"
#include "scene/runner/tracking/tracker.hpp"

namespace plumb::scene::runner {

class Ragdolls final : public ComponentKind {
 public:
  using ComponentKind::ComponentKind;

  /// The hips first. Empty while it is off.
  std::span<const BodyId> limbs_of(entt::entity entity) const {
    const auto found = skeletons_.find(entity);
    return found != skeletons_.end() ? found->second.bodies : std::span<const BodyId>{};
  }

  /// Measures the skeleton again if it has changed, and finds the writes to its bones. Take those
  /// in before `switch_on`.
  Status refit(entt::entity entity) {
    if (!skeletons_.contains(entity)) return misuse("it has no ragdoll. Give it one.");
    const TrackId root = tracks->find(entity);
    const auto is_below = [&](entt::entity bone) {
      TrackId id = tracks->find(bone);
      while (id != no_index && id != root) id = tracks->parent_of(id);
      return id != no_index;
    };
    if (skeletons_[entity].is_stale || !std::ranges::all_of(skeletons_[entity].bones, is_below)) {
      Descendants named;
      named.try_emplace(entity);
      find_named(named);
      if (Status measured = measure(entity, named[entity]); !measured) return measured;
    }
    for (const TrackId id : tracks->subtree(tracks->find(entity))) reader->find_write(id);
    return {};
  }

  Status switch_on(entt::entity entity) {
    Skeleton& skeleton = skeletons_[entity];
    const TrackId root = tracks->find(entity);
    sample(entity, skeleton,
           *lifecycle == Lifecycle::InTick ? clock->tick_dt() : clock->frame_dt());
    if (Status added = add_limbs(root, skeleton); !added) {
      for (const BodyId body : skeleton.bodies) static_cast<void>(world->remove_body(body));
      skeleton.bodies.clear();
      return added;
    }
    tracks->details(root).is_suspended = true;
    for (std::size_t index = 0; index < skeleton.bodies.size(); ++index) {
      TrackId id = tracks->find(skeleton.bones[index]);
      tracks->bind(id, skeleton.bodies[index], Role::Limb);
      tracks->details(id).owner = entity;
      tracks->details(id).pose = poses_[index];
      for (; id != root; id = tracks->parent_of(id)) tracks->details(id).is_driven = true;
    }
    // What the entity wears and holds follows its limbs, and must not shove them.
    for (const TrackId id : tracks->subtree(root)) {
      if (id == root || tracks->at(id).role != Role::Fixed) continue;
      for (const BodyId body : skeleton.bodies) {
        static_cast<void>(world->set_pair_ignored(body, tracks->at(id).body, true));
      }
    }
    return {};
  }

  Status strike(entt::entity entity, const RagdollBlow& blow) {
    if (blow.impulse == Vec3{}) return {};
    const Skeleton& skeleton = skeletons_[entity];
    float whole = 0;
    float least = std::numeric_limits<float>::max();
    BodyId nearest = skeleton.bodies.front();
    // The game may have destroyed a bone, and with it a limb.
    const auto is_gone = [&](std::size_t index) {
      return tracks->find(skeleton.bodies[index]) == no_index;
    };
    for (std::size_t index = 0; index < skeleton.limbs.size(); ++index) {
      if (is_gone(index)) continue;
      whole += skeleton.limbs[index].mass;
      const Frame frame = tracks->frame_of(tracks->find(skeleton.bones[index]));
      const Position center =
          (frame.pose * as_local(capsule_of(skeleton.limbs[index], scale_of(frame)).pose)).position;
      const float distance = length(center - blow.point.value_or(center));
      if (distance < least) nearest = skeleton.bodies[index];
      least = std::min(least, distance);
    }
    if (blow.point) return world->apply_impulse(nearest, blow.impulse, blow.point);
    for (std::size_t index = 0; index < skeleton.limbs.size(); ++index) {
      if (is_gone(index)) continue;
      const Vec3 share = blow.impulse * (skeleton.limbs[index].mass / whole);
      if (Status hit = world->apply_impulse(skeleton.bodies[index], share, {}); !hit) return hit;
    }
    return {};
  }

  void switch_off(entt::entity entity) {
    if (limbs_of(entity).empty()) return;
    Skeleton& skeleton = skeletons_[entity];
    const TrackId root = tracks->find(entity);
    const TrackId hips = tracks->find(skeleton.bodies.front());
    if (root != no_index && hips != no_index) put_at_hips(root, hips);
    for (const BodyId body : std::exchange(skeleton.bodies, {})) {
      TrackId id = tracks->find(body);
      if (id != no_index) bodies->drop(id);
      for (; id != no_index && id != root; id = tracks->parent_of(id)) {
        tracks->details(id).is_driven = false;
      }
    }
    if (root == no_index) return;
    // No limb leads up to the bones that were above a destroyed one.
    for (std::vector<TrackId> open{root}; !open.empty();) {
      const TrackId above = open.back();
      open.pop_back();
      tracks->for_each_child(above, [&](TrackId child) {
        if (tracks->at(child).role == Role::Limb) return;
        tracks->details(child).is_driven = false;
        if (!tracks->details(child).is_suspended) open.push_back(child);
      });
    }
    Details& details = tracks->details(root);
    details.is_suspended = false;
    if (has_own_body(tracks->at(root).role) && (!details.recipe || details.recipe->body.enabled)) {
      static_cast<void>(world->set_enabled(tracks->at(root).body, true));
    }
    // A sample over no time: the fall is no part of the next animation's velocity.
    sample(entity, skeleton, 0);
  }

  void listen(bool on) override { listen_to<Ragdoll>(*registry, changes, on); }
  void suspect_all() override {
    for (const entt::entity entity : registry->view<Ragdoll>()) {
      if (!skeletons_.contains(entity)) changes.entities.push_back(entity);
    }
    for (const auto& [entity, skeleton] : skeletons_) {
      if (!registry->all_of<Ragdoll>(entity)) changes.entities.push_back(entity);
    }
  }

  /// To measure a skeleton again would take its present pose for its rest pose.
  bool follows_editions() const override { return false; }
  void take_changes() override {
    std::vector<entt::entity> changed = std::exchange(changes.entities, {});
    reader->apply_writes();
    put_in_order(changed);
    Descendants named;
    for (const entt::entity entity : changed) {
      if (registry->all_of<Ragdoll>(entity)) {
        skeletons_[entity].is_stale = true;
        if (limbs_of(entity).empty()) named.try_emplace(entity);
      } else {
        switch_off(entity);
        skeletons_.erase(entity);
      }
    }
    if (!named.empty()) find_named(named);
    for (auto&& [entity, list] : named) {
      const Status measured = measure(entity, list);
      if (!measured) errors->report_once(entity, measured.error(), skeletons_[entity].error);
    }
  }

  void after_writes(float dt) override {
    for (auto&& [entity, skeleton] : skeletons_) {
      if (!skeleton.is_stale && skeleton.bodies.empty()) sample(entity, skeleton, dt);
    }
  }

  // Bones that the game no longer moves come to rest.
  void after_time(float dt) override {
    // An animation on the fixed clock may skip frames, but not for longer than a tick.
    const float patience = 0.999f / static_cast<float>(settings->fixed_rate);
    const auto is_over = [&](Age& age) {
      if (age.tick) return *age.tick != clock->ticks();
      if (*lifecycle != Lifecycle::InTick) age.idle += dt;
      return age.idle >= patience;
    };
    for (auto&& [entity, skeleton] : skeletons_) {
      if (is_over(skeleton.velocity_age)) skeleton.root.velocity = {};
      if (is_over(skeleton.spin_age)) skeleton.root.spin = {};
      if (!is_over(skeleton.limbs_age)) continue;
      for (Motion& motion : skeleton.motions) motion = {motion.pose};
    }
  }

 private:
  /// A pose that is sampled as the game changes it, and how fast it last did.
  struct Motion {
    Pose pose{};
    Vec3 velocity{};
    Vec3 spin{};

    Motion towards(const Pose& next, float dt) const {
      const Quat turn = next.rotation * conjugate(pose.rotation);
      const Vec3 part = vector_part(turn) * (turn.w < 0 ? -1.0f : 1.0f);
      const float rate = dt > 0 ? 1 / dt : 0;
      const float angle = 2 * angle_of(length(part), abs(turn.w));
      return {next, (next.position - pose.position) * rate, direction_of(part) * (angle * rate)};
    }
  };
  /// When a `Motion` last changed. A change in a tick ages by ticks, or the frame rate would show.
  struct Age {
    std::optional<std::uint64_t> tick{};
    float idle = 0;  ///< Seconds.
  };
  struct Skeleton {
    std::vector<Limb> limbs{};
    std::vector<entt::entity> bones{};  ///< One for each limb, as are the next two.
    std::vector<Motion> motions{};      ///< As seen from the entity.
    std::vector<BodyId> bodies{};       ///< Empty while it is off.
    Motion root{};
    Age limbs_age{};
    Age velocity_age{};  ///< The root's two are apart: a step may move it, and the game turn it.
    Age spin_age{};
    bool is_stale = true;  ///< The limbs are not those of the component.
    std::size_t error = 0;
  };
  using Descendants = entt::dense_map<entt::entity, std::vector<entt::entity>>;

  // The registry lists no children, so one pass over all that is named serves every new ragdoll.
  void find_named(Descendants& found) const {
    const auto parent_of = access_for(settings->traits).parent;
    const std::size_t longest_chain = registry->storage<entt::entity>().size();
    for (const entt::entity named : std::as_const(*registry).view<Name>()) {
      entt::entity above = parent_of(*registry, named);
      for (std::size_t count = 0; registry->valid(above) && count < longest_chain; ++count) {
        if (const auto list = found.find(above); list != found.end()) list->second.push_back(named);
        above = parent_of(*registry, above);
        if (above == named) break;
      }
    }
  }

  Status measure(entt::entity entity, std::vector<entt::entity>& named) {
    const TrackId root = tracker->track(entity);
    tracks->details(root).is_kept = true;
    if (!tracks->has_root(root)) return rootless_error();
    const auto name_of = [&](entt::entity bone) {
      const auto* name = registry->try_get<Name>(bone);
      return name != nullptr ? std::string_view(name->text) : "";
    };
    put_in_order(named);
    if (has_started(*lifecycle)) std::ranges::stable_sort(named, {}, name_of);
    for (const entt::entity each : named) reader->find_write(tracker->track(each));

    const std::vector<TrackId> ids = tracks->subtree(root);
    const Frame base = at_origin(tracks->frame_of(root));
    std::vector<Bone> bones;
    for (const TrackId id : std::span(ids).subspan(1)) {
      const auto above = std::ranges::find(ids, tracks->parent_of(id)) - ids.begin();
      const std::uint32_t parent = static_cast<std::uint32_t>(above) - 1;
      bones.push_back({name_of(tracks->at(id).entity), parent,
                       (parent != no_index ? bones[parent].frame : base) * tracks->at(id).local});
    }
    Result<std::vector<Limb>> limbs = fit_limbs(registry->get<Ragdoll>(entity), bones);
    if (limbs) {
      Skeleton& skeleton = skeletons_[entity];
      skeleton = {.limbs = limbs.value(), .root = {tracks->frame_of(root).pose}, .is_stale = false};
      for (const Limb& limb : skeleton.limbs) {
        const TrackId id = ids[limb.bone + 1];
        tracks->details(id).is_kept = true;
        skeleton.bones.push_back(tracks->at(id).entity);
        skeleton.motions.push_back({bones[limb.bone].frame.pose});
      }
    }
    // Fingers and the like need not be watched.
    for (const TrackId id : ids) tracks->prune(id);
    return limbs ? Status() : limbs.error();
  }

  // Notes how the bones have moved, as if within `dt`.
  void sample(entt::entity entity, Skeleton& skeleton, float dt) {
    const TrackId root = tracks->find(entity);
    const Frame frame = tracks->frame_of(root);
    Age now{.idle = -clock->frame_dt()};
    if (*lifecycle == Lifecycle::InTick) now.tick = clock->ticks();
    const Motion moved = skeleton.root.towards(frame.pose, dt);
    if (frame.pose.position != skeleton.root.pose.position) {
      skeleton.root.velocity = moved.velocity;
      skeleton.velocity_age = now;
    }
    if (frame.pose.rotation != skeleton.root.pose.rotation) {
      skeleton.root.spin = moved.spin;
      skeleton.spin_age = now;
    }
    skeleton.root.pose = frame.pose;
    poses_.clear();
    for (const entt::entity bone : skeleton.bones) {
      poses_.push_back(tracks->frame_below(root, at_origin(frame), tracks->find(bone)).pose);
    }
    if (std::ranges::equal(poses_, skeleton.motions, {}, {}, &Motion::pose)) return;
    for (std::size_t index = 0; index < poses_.size(); ++index) {
      skeleton.motions[index] = skeleton.motions[index].towards(poses_[index], dt);
    }
    skeleton.limbs_age = now;
  }

  // A body knows its velocity better than samples of its transform do.
  Motion motion_of(TrackId root, const Motion& sampled) const {
    const Track& track = tracks->at(root);
    if (!is_simulated(track.role)) return sampled;
    const Result<BodyState> body = world->body_state(track.body);
    if (!body) return sampled;
    return {sampled.pose, body->linear_velocity,
            track.role == Role::Character ? sampled.spin : body->angular_velocity};
  }

  // Leaves the limbs' poses in the world in `poses_`.
  Status add_limbs(TrackId root, Skeleton& skeleton) {
    // 1/s. It stands in for the friction of joints and flesh, and lets the limbs come to rest.
    constexpr float damping = 1.5f;
    const Motion whole = motion_of(root, skeleton.root);
    std::vector<ColliderDesc> capsules;  // In the world.
    for (std::size_t index = 0; index < skeleton.limbs.size(); ++index) {
      const TrackId id = tracks->find(skeleton.bones[index]);
      if (tracks->at(id).role != Role::None || tracks->details(id).is_physical) {
        return misuse(
            "a bone of its ragdoll has a body or a collider. Move that to a child of the bone.");
      }
      const Frame frame = tracks->frame_of(id);
      ColliderDesc& capsule =
          capsules.emplace_back(capsule_of(skeleton.limbs[index], scale_of(frame)));
      const Pose placed = frame.pose * as_local(capsule.pose);
      const Motion& own = skeleton.motions[index];
      const Vec3 own_spin = rotate(whole.pose.rotation, own.spin);
      const Vec3 velocity = whole.velocity +
                            cross(whole.spin, placed.position - whole.pose.position) +
                            rotate(whole.pose.rotation, own.velocity) +
                            cross(own_spin, placed.position - frame.pose.position);
      const Result<BodyId> body =
          world->add_body({.pose = frame.pose,
                           .linear_velocity = limited(velocity, limits::max_speed / 2),
                           .angular_velocity = limited(whole.spin + own_spin, limits::max_spin / 2),
                           .mass = skeleton.limbs[index].mass,
                           .angular_damping = damping,
                           .lock_translation = {.z = settings->two_d},
                           .lock_rotation = {.x = settings->two_d, .y = settings->two_d}},
                          {&capsule, 1});
      if (!body) return body.error();
      skeleton.bodies.push_back(body.value());
      poses_[index] = frame.pose;
      capsule.pose = placed;
      if (Status joined = join_limb(skeleton, capsules); !joined) return joined;
    }
    const Track& track = tracks->at(root);
    return has_own_body(track.role) ? world->set_enabled(track.body, false) : Status();
  }

  // Joins the newest limb to its parent, and lets it pass through any other that it overlaps, or
  // they would fly apart.
  Status join_limb(const Skeleton& skeleton, std::span<const ColliderDesc> capsules) {
    const std::size_t index = capsules.size() - 1;
    for (std::size_t other = 0; other < index; ++other) {
      const auto [a, b] = std::pair{skeleton.bodies[other], skeleton.bodies[index]};
      if (other == skeleton.limbs[index].parent) {
        JointDesc joint = joint_of(skeleton.limbs[index], poses_[other], poses_[index]);
        joint.a = a;
        joint.b = b;
        if (const Result<JointId> added = world->add_joint(joint); !added) return added.error();
      } else if (are_close(capsules[other], capsules[index])) {
        if (Status ignored = world->set_pair_ignored(a, b, true); !ignored) return ignored;
      }
    }
    return {};
  }

  // The skeleton stays where it lies, for the game to blend from.
  void put_at_hips(TrackId root, TrackId hips) {
    const Position position = tracks->frame_of(hips).pose.position + tracks->details(root).center;
    writer->follow_body(root, {position, tracks->frame_of(root).pose.rotation});
    for (const TrackId id : tracks->subtree(root)) tracks->at(id).end_blend();
    const Track& track = tracks->at(root);
    if (!has_own_body(track.role)) return;
    static_cast<void>(world->set_pose(track.body, tracks->details(root).pose));
    static_cast<void>(world->set_linear_velocity(track.body, {}));
    if (track.role == Role::Character) return;
    static_cast<void>(world->set_angular_velocity(track.body, {}));
  }

  entt::dense_map<entt::entity, Skeleton> skeletons_;
  std::vector<Pose> poses_;  // One for each limb of the skeleton at hand.
};

}  // namespace plumb::scene::runner
