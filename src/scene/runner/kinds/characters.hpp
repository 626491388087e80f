#pragma once

// Characters: their bodies, inputs and reports, and what they carry.
//
// An entity is a character if it has a `Character`, or once a script has called `move_and_slide` on
// it. The second sort has no motor, and its capsule is fitted to its colliders or its `Bounds`.

#include <algorithm>
#include <limits>
#include <variant>

#include "backend/features.hpp"
#include "scene/runner/tracking/tracker.hpp"
#include "world/shapes/geometry.hpp"

namespace plumb::scene::runner {

// What a converted entity counts as, so that it owns a body wherever it is.
inline constexpr RigidBody mover{.type = BodyType::Kinematic};

/// The AABB of the shapes that it visits, each at `pose`.
struct ShapeBounds {
  LocalPose pose{};
  Vec3 low = splat(std::numeric_limits<float>::max());
  Vec3 high = -low;

  bool empty() const { return low.x > high.x; }
  void box(const Vec3& center, const Vec3& half, float rounding = 0) {
    const Vec3 reach = abs(to_matrix(pose.rotation)) * half + splat(rounding);
    low = min(low, center - reach);
    high = max(high, center + reach);
  }
  void points(const std::vector<Vec3>& all) {
    for (const Vec3& point : all) box(transform(pose, point), {});
  }

  void operator()(const Box& shape) { box(pose.position, shape.half_extents); }
  void operator()(const RoundBox& shape) { box(pose.position, shape.half_extents); }
  void operator()(const Sphere& shape) { box(pose.position, {}, shape.radius); }
  void operator()(const Capsule& shape) {
    box(pose.position, {0, shape.half_height}, shape.radius);
  }
  void operator()(const Cylinder& shape) {
    box(pose.position, {shape.radius, shape.half_height, shape.radius});
  }
  void operator()(const Cone& shape) { (*this)(Cylinder{shape.half_height, shape.radius}); }
  void operator()(const CookedShape& shape) {
    AssetCook cook(nullptr);
    const Result<std::vector<ShapedPart>> parts = parts_of(shape, MeshUse::Hull, cook);
    if (!parts) return;
    const LocalPose whole = pose;
    for (const auto& [options, geometry] : parts.value()) {
      pose = whole * LocalPose{options.position, unit_rotation(options.rotation)};
      if (geometry.asset)
        points(geometry.asset->hulls[0].hull.vertices);
      else
        box(pose.position, geometry.half_extents, geometry.radius);
    }
  }
  void operator()(const ConvexHull& shape) { points(shape.points); }
  void operator()(const TriangleMesh& shape) { points(shape.vertices); }
  void operator()(const HeightField& shape) {
    for (const float height : shape.heights) {
      box(transform(pose, {0, height * shape.size.y, 0}), {shape.size.x / 2, 0, shape.size.z / 2});
    }
  }
};

// Only what the author set: the defaults are a character's.
inline void adopt_layers(const entt::registry& registry, entt::entity entity,
                         CharacterDesc& character) {
  if (const auto* body = registry.try_get<RigidBody>(entity)) {
    character.layer = body->layer.value_or(character.layer);
    if (body->mask != all_layers) character.mask = body->mask;
    character.mass = body->mass.value_or(character.mass);
    character.user_data = body->user_data;
    character.id = body->id;
  }
  const auto* collider = registry.try_get<Collider>(entity);
  if (collider == nullptr || collider->shapes.empty()) return;
  character.layer = collider->shapes.front().layer.value_or(character.layer);
  character.mask = collider->shapes.front().mask.value_or(character.mask);
}

// Turns the draft of a body, which may have no colliders, into that of a character with no motor.
inline void fit_capsule(const entt::registry& registry, entt::entity entity, bool two_d,
                        Draft& draft) {
  const Frame& frame = *draft.frame;
  BodyPlan& plan = draft.plan;
  // An upright entity is measured along its own axes, so that the way it faces changes nothing.
  const Quat& rotation = frame.pose.rotation;
  const bool is_upright = rotate(rotation, Vec3{0, 1, 0}).y > 0.99f;
  const LocalPose axes{{}, is_upright ? Quat{} : rotation};
  // Of the solid colliders, or if there are none, of all.
  const bool has_solid = !std::ranges::all_of(plan.colliders, &ColliderDesc::sensor);
  ShapeBounds extent;
  for (const ColliderDesc& collider : plan.colliders) {
    extent.pose = axes * as_local(collider.pose);
    if (!collider.sensor || !has_solid) std::visit(extent, collider.shape);
  }
  if (const auto* bounds = registry.try_get<Bounds>(entity); bounds && extent.empty()) {
    extent.pose = axes * LocalPose{frame.stretch * bounds->center, {}};
    extent(Box{abs(frame.stretch) * bounds->half_extents});
  }

  constexpr float least_size = 0.001f;
  CharacterDesc character{.lock_z = two_d, .report_contacts = true, .motor = false};
  Vec3& center = draft.center;
  if (!extent.empty()) {
    const Vec3 half = (extent.high - extent.low) * 0.5f;
    center = (extent.high + extent.low) * 0.5f;
    if (is_upright) center = rotate(rotation, center);
    const float width = two_d ? half.x : std::max(half.x, half.z);
    character.radius = std::max(std::min(width, half.y - least_size), least_size);
    character.half_height = std::max(half.y - character.radius, least_size);
  }
  const auto* capsule =
      plan.colliders.size() == 1 ? std::get_if<Capsule>(&plan.colliders.front().shape) : nullptr;
  if (capsule != nullptr) {
    character.radius = capsule->radius;
    character.half_height = capsule->half_height;
  }
  adopt_layers(registry, entity, character);
  character.position = frame.pose.position + center;
  plan.character = character;
  plan.body = {.type = BodyType::Kinematic, .pose = {character.position, {}}, .id = character.id};
  plan.colliders.clear();
  draft.fault.reset();
}

class Characters final : public ComponentKind {
 public:
  using ComponentKind::ComponentKind;

  /// Asks that the entity be a character from the next rebuild. Returns whether one is needed.
  Result<bool> convert(entt::entity entity) {
    const TrackId id = tracker->track(entity);
    Details& details = tracks->details(id);
    if (tracks->at(id).role == Role::Character) return false;
    if (details.is_adopted || details.is_driven) {
      return misuse("its body does not come from its components, so it cannot become a character.");
    }
    return std::exchange(details.stand_in, &mover) == nullptr;
  }

  Result<CharacterMove> move_and_slide(entt::entity entity, const Vec3& displacement) {
    const TrackId id = tracks->find(entity);
    if (tracks->at(id).role != Role::Character) return misuse("it is in error, so it cannot move.");
    Result<CharacterMove> moved = world->move_and_slide(tracks->at(id).body, displacement);
    if (!moved) return moved;
    const Result<BodyState> now = world->body_state(tracks->at(id).body);
    if (!now) return now.error();
    // Re-posing what it carries is a call on the world, which ends the life of the hits.
    hits_.assign(moved->hits.begin(), moved->hits.end());
    moved->hits = hits_;
    writer->follow_body(id, {now->position, now->rotation});
    return moved;
  }

  Status set_input(entt::entity entity, const CharacterInput& input) {
    const TrackId id = tracks->find(entity);
    if (id == no_index || tracks->at(id).role != Role::Character) {
      return misuse("only a character takes input. Give it one.");
    }
    const BodyId body = tracks->at(id).body;
    auto place = std::ranges::lower_bound(inputs_, body, {}, &CharacterCommand::id);
    if (place == inputs_.end() || place->id != body) place = inputs_.insert(place, {body});
    place->input = input;
    return {};
  }

  std::span<const CharacterCommand> inputs() const { return inputs_; }
  std::optional<CharacterReport> report_of(entt::entity entity) const {
    const BodyId body = tracks->body_of(entity);
    const auto found = std::ranges::lower_bound(reports_, body, {}, &CharacterReport::id);
    if (found == reports_.end() || found->id != body) return std::nullopt;
    return *found;
  }

  bool claim(Draft& draft) const override {
    const Node& node = *draft.node;
    const Details& details = tracks->details(draft.id);
    if (details.stand_in == &mover && node.character == nullptr) {
      // A character needs no collider, which is the only fault that leaves none and blames no
      // shape.
      const bool is_bare = draft.fault && draft.plan.colliders.empty() &&
                           draft.fault->origin.node == details.node && node.collider == nullptr &&
                           node.soft_body == nullptr && !problem_with(*draft.frame);
      if (draft.fault && !is_bare) return false;
      fit_capsule(*registry, tracks->at(draft.id).entity, settings->two_d, draft);
    }
    if (!draft.plan.character) return false;
    draft.role = Role::Character;
    draft.collider_count = 1;
    return true;
  }

  Result<BodyId> add_body(const BodyPlan& plan) override {
    CharacterDesc character = *plan.character;
    character.id = plan.body.id;
    if (const Status known = check_features(*world, character); !known) return known.error();
    return world->add_character(character);
  }

  bool change_body(const BodyPlan& old, const Draft& now) override {
    CharacterDesc moved = *old.character;
    moved.position = now.plan.character->position;
    if (moved == *now.plan.character) return true;
    if (moved.id != now.plan.character->id || !check_features(*world, *now.plan.character)) {
      return false;
    }
    // A new size would keep the foot in place, but the entity has not moved.
    tracks->details(now.id).center = now.center;
    const BodyId body = tracks->at(now.id).body;
    return world->set_character_options(body, *now.plan.character) &&
           world->set_pose(body, now.plan.body.pose);
  }

  // A character passes through what it carries, or it would stand on it and set off its own
  // sensors.
  void after_rebuild(std::span<const TrackId> dirty, const Translation& /*translation*/,
                     std::span<const TrackId> /*nodes*/) override {
    for (const TrackId id : dirty) {
      const Track& track = tracks->at(id);
      if (!has_own_body(track.role)) continue;
      Details& details = tracks->details(id);
      TrackId above = track.role == Role::Fixed && !details.is_static ? details.parent : no_index;
      while (above != no_index &&
             (!is_simulated(tracks->at(above).role) || tracks->at(above).role == Role::Limb)) {
        above = tracks->parent_of(above);
      }
      const bool is_carried = above != no_index && tracks->at(above).role == Role::Character;
      const BodyId carrier = is_carried ? tracks->at(above).body : BodyId::None;
      const BodyId former = std::exchange(details.carrier, carrier);
      if (former != BodyId::None && former != carrier) {
        static_cast<void>(bodies->stop_ignoring(former, track.body));
      }
      if (!is_carried) continue;
      const Status ignored = world->set_pair_ignored(carrier, track.body, true);
      if (!ignored) errors->report_once(track.entity, ignored.error(), details.error);
    }
  }

  void forget_body(BodyId body) override {
    std::erase_if(inputs_, [&](const CharacterCommand& input) { return input.id == body; });
  }

  bool ignores(BodyId a, BodyId b) const override {
    const auto carries = [&](BodyId character, TrackId id) {
      return id != no_index && tracks->details(id).carrier == character;
    };
    return carries(a, tracks->find(b)) || carries(b, tracks->find(a));
  }

  void after_step(const StepResult& result, std::span<EntityEvent> /*events*/) override {
    reports_.assign(result.characters.begin(), result.characters.end());
  }

 private:
  std::vector<CharacterCommand> inputs_;  // By id, as are the reports.
  std::vector<CharacterReport> reports_;
  std::vector<CharacterHit> hits_;
};

}  // namespace plumb::scene::runner
