#pragma once

// Keeps joints and ignored pairs in step with their components and their bodies.
//
// Either is stale when its component changes or one of its ends is dirty. It is then described
// again, and replaced only if that differs from what was made, or a body was made anew: a joint
// that is left alone keeps its warm start and stays broken if it broke.

#include <algorithm>

#include "backend/features.hpp"
#include "scene/runner/tracking/tracker.hpp"
#include "scene/translation/joiner.hpp"
#include "state/body_pair.hpp"

namespace plumb::scene::runner {

class Joints final : public ComponentKind {
 public:
  using ComponentKind::ComponentKind;

  JointId joint_of(entt::entity entity) const {
    return joints_.contains(entity) ? joints_.at(entity).joint : JointId::None;
  }

  void listen(bool on) override { listen_to<Joint, IgnoredPair>(*registry, changes, on); }

  void suspect_all() override {
    list_all_with<Joint, IgnoredPair>(*registry, changes);
    for (const auto& [entity, pair] : pairs_) changes.entities.push_back(entity);
    for (const auto& [entity, joint] : joints_) changes.entities.push_back(entity);
  }

  void take_changes() override {
    std::vector<entt::entity> changed = std::exchange(changes.entities, {});
    tracker->put_in_turn(changed);
    for (const entt::entity entity : changed) {
      take_change<Joint>(entity, joints_);
      take_change<IgnoredPair>(entity, pairs_);
    }
  }

  void before_rebuild() override {
    for (Connections* all : {&joints_, &pairs_}) {
      for (auto&& [entity, each] : *all) {
        for (const entt::entity end : each.ends) {
          const TrackId id = tracks->find(end);
          each.is_stale |= id != no_index ? tracks->details(id).is_dirty : each.made.has_value();
        }
        if (each.is_stale) nodes_of(each);
      }
    }
  }

  void after_rebuild(std::span<const TrackId> /*dirty*/, const Translation& translation,
                     std::span<const TrackId> nodes) override {
    std::vector<BodyId> owned;
    owned.reserve(nodes.size());
    for (const TrackId id : nodes) owned.push_back(tracks->at(id).body);
    const Joiner joiner(translation, owned);
    // First those that name an id, so that no other joint is given it.
    std::vector<entt::entity> stale = stale_in(joints_);
    std::ranges::stable_partition(stale, [&](entt::entity entity) {
      return registry->get<Joint>(entity).id != JointId::None;
    });
    for (const entt::entity entity : stale) {
      conclude(entity, joints_[entity], rebuild_joint(entity, joints_[entity], joiner));
    }
    for (const entt::entity entity : stale_in(pairs_)) {
      conclude(entity, pairs_[entity], rebuild_pair(entity, pairs_[entity], joiner));
    }
  }

  bool ignores(BodyId a, BodyId b) const override {
    return ignore_counts_.contains(body_pair_key(a, b));
  }

  void after_step(const StepResult& /*result*/, std::span<EntityEvent> events) override {
    for (EntityEvent& each : events) {
      if (each.event.type != EventType::JointBreak || !holders_.contains(each.event.joint))
        continue;
      each.joint = holders_[each.event.joint];
      joints_[each.joint].is_broken = true;
    }
  }

 private:
  /// What a `Joint` or an `IgnoredPair` has made. The latter sets only the bodies of `made`.
  struct Connection {
    std::uint64_t rank = 0;
    std::array<entt::entity, 2> ends{entt::null, entt::null};
    std::optional<JointDesc> made{};
    JointId joint = JointId::None;
    std::optional<Position> at{};
    bool is_broken = false;
    bool is_stale = false;
    std::size_t error = 0;
  };
  using Connections = entt::dense_map<entt::entity, Connection>;

  template <class Component>
  void take_change(entt::entity entity, Connections& all) {
    const auto* component = registry->try_get<Component>(entity);
    if (component == nullptr) {
      if (all.contains(entity)) undo(entity, all[entity]);
      all.erase(entity);
      return;
    }
    Connection& each = all[entity];
    if (each.rank == 0) each.rank = ++ranks_;
    each.ends = {component->a, component->b};
    each.is_stale = true;
  }

  static std::vector<entt::entity> stale_in(const Connections& all) {
    std::vector<entt::entity> stale;
    for (const auto& [entity, each] : all) {
      if (each.is_stale) stale.push_back(entity);
    }
    std::ranges::sort(stale, {}, [&](entt::entity entity) { return all.at(entity).rank; });
    return stale;
  }

  Ends nodes_of(const Connection& each) {
    Ends ends{no_index, no_index};
    for (std::size_t side = 0; side < ends.size(); ++side) {
      if (!registry->valid(each.ends[side])) continue;
      const TrackId id = tracker->track(each.ends[side]);
      tracks->details(id).is_kept = true;
      ends[side] = bodies->node_of(id);
    }
    return ends;
  }

  // A body that is made anew has lost its joints, though it has the same id.
  bool is_intact(const JointDesc& made) const {
    return std::ranges::all_of(std::array{made.a, made.b}, [&](BodyId body) {
      const TrackId id = tracks->find(body);
      return id != no_index && !tracks->details(id).is_remade;
    });
  }

  Status rebuild_joint(entt::entity entity, Connection& each, const Joiner& joiner) {
    const Joint& joint = registry->get<Joint>(entity);
    Result<JointDesc> described = joiner.describe(joint, nodes_of(each));
    if (!described) return described.error();
    JointDesc& desc = described.value();
    if (Status known = check_features(*world, desc); !known) return known;
    if (each.made && each.made->a == desc.a && each.made->b == desc.b) {
      // `at` meant the poses that the bodies had when they were joined.
      if (joint.at && joint.at == each.at) {
        desc.frame_a = each.made->frame_a;
        desc.frame_b = each.made->frame_b;
      }
      if (desc == *each.made && is_intact(desc)) return {};
      // What has broken stays so, until the author changes more than where it is.
      JointDesc moved = *each.made;
      moved.frame_a = desc.frame_a;
      moved.frame_b = desc.frame_b;
      if (each.is_broken && desc == moved) return {};
    }
    JointDesc renewed = desc;
    if (renewed.id == JointId::None) renewed.id = each.joint;
    undo(entity, each);
    Result<JointId> added = world->add_joint(renewed);
    if (!added && renewed.id != desc.id) added = world->add_joint(desc);
    if (!added) return added.error();
    each.made = desc;
    each.joint = added.value();
    each.at = joint.at;
    holders_.insert_or_assign(each.joint, entity);
    return {};
  }

  Status rebuild_pair(entt::entity entity, Connection& each, const Joiner& joiner) {
    const auto both = joiner.bodies_of(nodes_of(each));
    if (!both) return both.error();
    const JointDesc pair{.a = both.value()[0], .b = both.value()[1]};
    if (each.made == pair && is_intact(pair)) return {};
    undo(entity, each);
    if (Status ignored = world->set_pair_ignored(pair.a, pair.b, true); !ignored) return ignored;
    each.made = pair;
    ++ignore_counts_[body_pair_key(pair.a, pair.b)];
    return {};
  }

  void conclude(entt::entity entity, Connection& each, const Status& status) {
    each.is_stale = false;
    if (status) {
      each.error = 0;
      return;
    }
    // To go with one of its entities is what a joint should do, and no error.
    const bool is_orphan =
        each.made && !(registry->valid(each.ends[0]) && registry->valid(each.ends[1]));
    undo(entity, each);
    if (!is_orphan) return errors->report_once(entity, status.error(), each.error);
    each.ends = {entt::null, entt::null};
  }

  void undo(entt::entity entity, Connection& each) {
    if (!each.made) return;
    Status status;
    if (each.joint != JointId::None) {
      status = world->remove_joint(each.joint);
      holders_.erase(each.joint);
    } else {
      const BodyPairKey key = body_pair_key(each.made->a, each.made->b);
      if (--ignore_counts_[key] == 0) ignore_counts_.erase(key);
      status = bodies->stop_ignoring(each.made->a, each.made->b);
    }
    if (!status && status.error().code == ErrorCode::Unsupported) {
      errors->report_once(entity, status.error(), each.error);
    }
    each.made.reset();
    each.joint = JointId::None;
    each.is_broken = false;
  }

  Connections joints_;
  Connections pairs_;
  entt::dense_map<JointId, entt::entity> holders_;
  entt::dense_map<BodyPairKey, std::uint32_t> ignore_counts_;  // How many components name each.
  std::uint64_t ranks_ = 0;
};

}  // namespace plumb::scene::runner
