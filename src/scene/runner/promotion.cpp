// The character that `move_and_slide` makes of an entity that was none.

#include <algorithm>
#include <limits>
#include <variant>

#include "scene/runner/state.hpp"

namespace plumb::scene {
namespace {

constexpr float least_size = 0.001f;
constexpr float unbounded = std::numeric_limits<float>::max();

struct Extent {
  Vec3 low{unbounded, unbounded, unbounded};
  Vec3 high{-unbounded, -unbounded, -unbounded};

  bool empty() const { return low.x > high.x; }
  void add(const Vec3& center, const Vec3& half = {}) {
    low = min(low, center - half);
    high = max(high, center + half);
  }
};

// Adds a shape at a pose to an extent.
struct Measure {
  Extent* extent;
  Pose pose;

  void box(const Vec3& half, float rounding = 0) const {
    extent->add(pose.position, abs(to_matrix(pose.rotation)) * half + splat(rounding));
  }
  void points(const std::vector<Vec3>& all) const {
    for (const Vec3& point : all) extent->add(transform(pose, point));
  }

  void operator()(const Box& shape) const { box(shape.half_extents); }
  void operator()(const RoundBox& shape) const { box(shape.half_extents); }
  void operator()(const Sphere& shape) const { box({}, shape.radius); }
  void operator()(const Capsule& shape) const { box({0, shape.half_height, 0}, shape.radius); }
  void operator()(const Cylinder& shape) const {
    box({shape.radius, shape.half_height, shape.radius});
  }
  void operator()(const ConvexHull& shape) const { points(shape.points); }
  void operator()(const TriangleMesh& shape) const { points(shape.vertices); }
  void operator()(const HeightField& shape) const {
    for (const float height : shape.heights) {
      const Vec3 level = transform(pose, {0, height * shape.size.y, 0});
      Measure{extent, {level, pose.rotation}}.box({shape.size.x / 2, 0, shape.size.z / 2});
    }
  }
};

// Of the solid colliders, or if there are none, of all.
Extent extent_of(std::span<const ColliderDesc> colliders, const Pose& axes) {
  const bool has_solid = !std::ranges::all_of(colliders, &ColliderDesc::sensor);
  Extent extent;
  for (const ColliderDesc& collider : colliders) {
    if (collider.sensor && has_solid) continue;
    std::visit(Measure{&extent, axes * collider.pose}, collider.shape);
  }
  return extent;
}

// Only what the author set: the defaults are a character's.
void adopt_layers(const entt::registry& registry, entt::entity entity, CharacterDesc& character) {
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

}  // namespace

Vec3 promote(const RunnerState& state, entt::entity entity, const Frame& frame, BodyPlan& plan) {
  // An upright entity is measured along its own axes, so that the way it faces changes nothing.
  const Quat& rotation = frame.pose.rotation;
  const bool is_upright = rotate(rotation, Vec3{0, 1, 0}).y > 0.99f;
  const Pose axes{{}, is_upright ? Quat{} : rotation};
  Extent extent = extent_of(plan.colliders, axes);
  if (const auto* bounds = state.registry->try_get<Bounds>(entity); bounds && extent.empty()) {
    Measure{&extent, axes * Pose{frame.stretch * bounds->center, {}}}.box(abs(frame.stretch) *
                                                                          bounds->half_extents);
  }

  CharacterDesc character{.lock_z = state.settings.two_d, .report_contacts = true, .motor = false};
  Vec3 center{};
  if (!extent.empty()) {
    const Vec3 half = (extent.high - extent.low) * 0.5f;
    center = (extent.high + extent.low) * 0.5f;
    if (is_upright) center = rotate(rotation, center);
    const float width = state.settings.two_d ? half.x : std::max(half.x, half.z);
    character.radius = std::max(std::min(width, half.y - least_size), least_size);
    character.half_height = std::max(half.y - character.radius, least_size);
  }
  const auto* capsule =
      plan.colliders.size() == 1 ? std::get_if<Capsule>(&plan.colliders.front().shape) : nullptr;
  if (capsule != nullptr) {
    character.radius = capsule->radius;
    character.half_height = capsule->half_height;
  }
  adopt_layers(*state.registry, entity, character);
  character.position = frame.pose.position + center;
  plan.character = character;
  plan.body = {.type = BodyType::Kinematic, .pose = {character.position, {}}, .id = character.id};
  plan.colliders.clear();
  return center;
}

}  // namespace plumb::scene
