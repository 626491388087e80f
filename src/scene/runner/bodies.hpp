#pragma once

// Brings bodies into line with their components.
//
// A dirty body is described again, and compared with the recipe that it was made from. If they are
// equal, it is not touched. Otherwise it is changed in place, which keeps its contacts and joints.
// Only if the backend cannot do that is it made anew, with the same id and velocities.

#include <algorithm>
#include <ranges>

#include "backend/features.hpp"
#include "scene/runner/collider_hash.hpp"
#include "scene/runner/errors.hpp"
#include "scene/runner/kinds/kind.hpp"

namespace plumb::scene::runner {

/// What a body was made from.
struct Recipe {
  BodyDesc body{};
  std::uint64_t colliders = 0;  ///< A hash.
  std::size_t collider_count = 1;
  Mat3 stretch{};
  std::vector<entt::entity> sources{};  ///< For each collider. Empty if all are the owner's.
  ComponentKind* maker = nullptr;       ///< Null for a rigid body.
  std::unique_ptr<BodyPlan> plan{};     ///< Kept for the maker.
};

// Without what has a call of its own.
inline BodyDesc options_of(BodyDesc body) {
  body.type = {};
  body.pose = {};
  body.linear_velocity = body.angular_velocity = {};
  body.enabled = true;
  return body;
}

// A refusal is no error yet: making the body anew may work, or will say why not.
inline bool change_in_place(PhysicsWorld& world, BodyId body, const Recipe& old, const Recipe& now,
                            const Draft& draft) {
  if (old.maker != now.maker) return false;
  if (now.maker != nullptr) return now.maker->change_body(*old.plan, draft);
  const BodyDesc& was = old.body;
  const BodyDesc& is = now.body;
  if (was.id != is.id) return false;
  // A new mass may suit only the new shapes, or the new shapes only the new mass.
  const bool has_options = options_of(was) == options_of(is) || world.set_body_options(body, is);
  return (old.colliders == now.colliders || world.set_colliders(body, draft.plan.colliders)) &&
         (was.type == is.type ||
          (world.set_body_type(body, is.type) && world.set_pose(body, is.pose))) &&
         (has_options || world.set_body_options(body, is)) &&
         (was.enabled == is.enabled || world.set_enabled(body, is.enabled)) &&
         (was.linear_velocity == is.linear_velocity ||
          world.set_linear_velocity(body, is.linear_velocity)) &&
         (was.angular_velocity == is.angular_velocity ||
          world.set_angular_velocity(body, is.angular_velocity));
}

struct BodyServices {
  const entt::registry* registry;
  const RunnerSettings* settings;
  PhysicsWorld* world;
  ErrorQueue* errors;
  Tracks* tracks;
  std::span<ComponentKind* const> kinds;
};

class Bodies : BodyServices {
 public:
  explicit Bodies(const BodyServices& services) : BodyServices(services) {}

  /// Makes, changes or removes the bodies of these tracks, and then what the kinds hang on them.
  void rebuild(std::span<const TrackId> dirty) {
    for (const TrackId id : dirty) {
      if (!tracks->details(id).is_physical || node_of(id) != no_index) continue;
      errors->report_once(tracks->at(id).entity, rootless_error(), tracks->details(id).error);
    }
    for (ComponentKind* kind : kinds) kind->before_rebuild();
    const Translation translation(nodes_, settings->two_d);

    // First what goes, since it may free an id that a new body names.
    for (const TrackId id : dirty) {
      Details& details = tracks->details(id);
      const bool is_placed = details.is_physical && details.node != no_index;
      if (!is_ours(id) || (is_placed && translation.is_owner(details.node))) continue;
      drop(id);
      if (is_placed) tracks->at(id).role = Role::Member;
      if (is_placed || !details.is_physical) details.error = 0;
    }
    Draft draft;
    for (const std::uint32_t owner : translation.owners()) {
      draft.id = node_tracks_[owner];
      if (!is_ours(draft.id)) continue;
      draft.node = &nodes_[owner];
      draft.frame = &translation.world_frame(owner);
      draft.fault = translation.describe(owner, draft.plan);
      build(draft);
    }
    for (ComponentKind* kind : kinds) kind->after_rebuild(dirty, translation, node_tracks_);
    for (const TrackId id : std::exchange(node_tracks_, {})) tracks->details(id).node = no_index;
    nodes_ = std::vector<Node>();
    for (const TrackId id : dirty) tracks->details(id).is_dirty = false;
    for (const TrackId id : dirty) tracks->details(id).is_remade = false;
    for (const TrackId id : dirty) tracks->prune(id);
  }

  /// In a rebuild, its place in the `Translation`. `no_index` if its ancestors lead to no root.
  std::uint32_t node_of(TrackId id) {
    chain_.clear();
    for (; id != no_index && tracks->details(id).node == no_index; id = tracks->parent_of(id)) {
      if (tracks->details(id).is_rootless) return no_index;
      chain_.push_back(id);
    }
    std::uint32_t node = id != no_index ? tracks->details(id).node : no_index;
    for (const TrackId each : std::views::reverse(chain_)) {
      Details& details = tracks->details(each);
      const auto [rigid_body, collider, character, soft_body] =
          registry->try_get<RigidBody, Collider, Character, SoftBody>(tracks->at(each).entity);
      nodes_.push_back({.parent = node,
                        .transform = tracks->at(each).local,
                        .rigid_body = rigid_body != nullptr ? rigid_body : details.stand_in,
                        .collider = collider,
                        .character = character,
                        .soft_body = soft_body,
                        .is_static = details.is_static,
                        .is_promoted = rigid_body == nullptr && details.stand_in != nullptr});
      details.node = node = static_cast<std::uint32_t>(node_tracks_.size());
      node_tracks_.push_back(each);
    }
    return node;
  }

  /// Removes its own body, if it has one, from the world. All kinds but `heir` forget it.
  void drop(TrackId id, const ComponentKind* heir = nullptr) {
    if (const Track& track = tracks->at(id); has_own_body(track.role)) {
      const Status removed = world->remove_body(track.body);
      // The game may have removed it already.
      if (!removed && removed.error().code != ErrorCode::UnknownId) {
        errors->report(track.entity, removed.error());
      }
      // A body that no step has seen, or that nothing could touch, has no contacts to end.
      if (could_move_) departed_.insert_or_assign(track.body, subject_of(track.body));
      for (ComponentKind* kind : kinds) {
        if (kind != heir) kind->forget_body(track.body);
      }
    }
    tracks->unbind(id);
  }

  /// Lets two bodies collide again, unless a kind still keeps them from it.
  Status stop_ignoring(BodyId a, BodyId b) {
    const auto objects = [&](const ComponentKind* kind) { return kind->ignores(a, b); };
    return std::ranges::any_of(kinds, objects) ? Status() : world->set_pair_ignored(a, b, false);
  }

  /// The entity that hooks and hits name for the body: for a limb, the ragdoll's.
  entt::entity subject_of(BodyId body) const {
    const TrackId id = tracks->find(body);
    if (id == no_index) return find_or(departed_, body, entt::entity{entt::null});
    return tracks->at(id).role == Role::Limb ? tracks->details(id).owner : tracks->at(id).entity;
  }

  /// The step after the last thing that could move has gone reports the ends of its contacts.
  bool need_step() const { return could_move_ || !world->is_all_static(); }
  /// Call once the step's events have their subjects.
  void after_step() {
    could_move_ = !world->is_all_static();
    if (!departed_.empty()) departed_.clear();
  }

 private:
  // Whether its components decide what body it has.
  bool is_ours(TrackId id) const {
    const Details& details = tracks->details(id);
    return details.is_dirty && !details.is_adopted && !details.is_released &&
           tracks->at(id).role != Role::Limb;
  }

  void build(Draft& draft) {
    Details& details = tracks->details(draft.id);
    draft.role = role_of(draft.plan.body.type);
    draft.center = {};
    draft.collider_count = draft.plan.colliders.size();
    const auto maker = std::ranges::find_if(kinds, [&](auto* kind) { return kind->claim(draft); });
    if (!draft.fault) {
      const Status made = make(draft, maker != kinds.end() ? *maker : nullptr);
      if (!made) draft.fault = Fault{{details.node}, made.error()};
    }
    if (draft.fault) {
      drop(draft.id);
      const entt::entity culprit = tracks->at(node_tracks_[draft.fault->origin.node]).entity;
      return errors->report_once(culprit, draft.fault->error, details.error);
    }
    details.error = 0;
    for (std::uint32_t index = 0; index < draft.plan.origins.size(); ++index) {
      const Origin& origin = draft.plan.origins[index];
      if (origin.node == details.node || origin.shape != 0) continue;
      const TrackId member = node_tracks_[origin.node];
      tracks->at(member).body = tracks->at(draft.id).body;
      tracks->details(member).owner = tracks->at(draft.id).entity;
      tracks->details(member).collider = index < draft.collider_count ? index : 0;
    }
  }

  Status make(Draft& draft, ComponentKind* maker) {
    Track& track = tracks->at(draft.id);
    Details& details = tracks->details(draft.id);
    const BodyPlan& plan = draft.plan;
    if (Status known = check_features(*world, plan.body, plan.colliders); !known) return known;
    if (maker == nullptr && plan.colliders.empty() && !world->supports(Feature::Shapeless)) {
      return Error{ErrorCode::Unsupported, "this backend has no bodies without a shape"};
    }
    Recipe recipe{.body = plan.body,
                  .colliders = hash_of(plan.colliders),
                  .collider_count = draft.collider_count,
                  .stretch = draft.frame->stretch,
                  .maker = maker};
    const auto is_member = [&](const Origin& origin) { return origin.node != details.node; };
    if (maker != nullptr) {
      recipe.plan = std::make_unique<BodyPlan>(plan);
    } else if (std::ranges::any_of(plan.origins, is_member)) {
      for (const Origin& origin : plan.origins) {
        recipe.sources.push_back(tracks->at(node_tracks_[origin.node]).entity);
      }
    }
    if (!details.recipe || !change_in_place(*world, track.body, *details.recipe, recipe, draft)) {
      if (Status made = make_anew(draft, maker); !made) return made;
    }
    tracks->bind(draft.id, track.body, draft.role);
    track.is_steered = track.is_steered && track.role == Role::Kinematic;
    details.recipe = std::make_shared<Recipe>(std::move(recipe));
    details.pose = plan.body.pose;
    if (details.is_suspended) static_cast<void>(world->set_enabled(track.body, false));
    return {};
  }

  Status make_anew(Draft& draft, ComponentKind* maker) {
    Track& track = tracks->at(draft.id);
    BodyPlan& plan = draft.plan;
    const BodyId former = has_own_body(track.role) ? track.body : BodyId::None;
    keep_velocities(draft.id, plan.body);
    drop(draft.id, maker);
    const auto add = [&](BodyId id) {
      plan.body.id = id;
      return maker != nullptr ? maker->add_body(plan) : world->add_body(plan.body, plan.colliders);
    };
    const bool keeps_id = plan.body.id == BodyId::None && former != BodyId::None;
    Result<BodyId> body = add(keeps_id ? former : plan.body.id);
    if (!body && keeps_id) body = add(BodyId::None);
    if (maker != nullptr && (!body || body.value() != former)) maker->forget_body(former);
    if (!body) return body.error();
    track.body = body.value();
    tracks->details(draft.id).center = draft.center;
    tracks->details(draft.id).is_remade = true;
    return {};
  }

  // The velocities that the author has not changed stay what the simulation has made them.
  void keep_velocities(TrackId id, BodyDesc& body) {
    const Track& track = tracks->at(id);
    const Recipe* old = tracks->details(id).recipe.get();
    const bool has_velocity = track.role == Role::Dynamic || track.role == Role::Kinematic;
    if (old == nullptr || !has_velocity || track.is_steered) return;
    if (track.role == Role::Kinematic && body.type == BodyType::Kinematic) {
      // This ends a velocity that only took it to its last target. The new body would keep it.
      static_cast<void>(world->set_pose(track.body, body.pose));
    }
    const Result<BodyState> now = world->body_state(track.body);
    if (!now) return;
    const BodyDesc& was = old->body;
    if (body.linear_velocity == was.linear_velocity) body.linear_velocity = now->linear_velocity;
    if (body.angular_velocity == was.angular_velocity)
      body.angular_velocity = now->angular_velocity;
  }

  std::vector<Node> nodes_;
  std::vector<TrackId> node_tracks_;
  std::vector<TrackId> chain_;
  bool could_move_ = false;  // At the last step.
  // Bodies that are gone, until the next step has reported the ends of their contacts.
  entt::dense_map<BodyId, entt::entity> departed_;
};

}  // namespace plumb::scene::runner
