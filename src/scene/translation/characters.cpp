// What a `Character` means beside the other components of its entity.

#include <optional>
#include <string>
#include <variant>

#include "scene/translation/bake.hpp"
#include "scene/translation/copies.hpp"
#include "scene/translation/translation.hpp"

namespace plumb::scene {
namespace {

bool has_more_than_layers(const ColliderShape& shape) {
  // <generated material>
  return shape.density || shape.friction || shape.restitution || shape.friction_rule ||
         shape.restitution_rule || shape.sensor.value_or(false) || shape.one_way.value_or(false) ||
         shape.rolling_resistance || shape.surface_velocity;
  // </generated>
}

// Returns false if the character has another value of its own.
template <class Value>
bool adopt(std::optional<Value>& own, const std::optional<Value>& offered) {
  if (!own) own = offered;
  return !offered || own == offered;
}

// Takes the size and layers of the entity's collider, or says why it cannot.
std::optional<std::string> adopt_capsule(const ColliderShape& shape, Character& character) {
  const auto* capsule = std::get_if<Capsule>(&shape.shape);
  if (capsule == nullptr) {
    return "a character's collider must be one capsule. Make it that, or remove the collider.";
  }
  if (shape.position != Vec3{} || shape.rotation != Quat{}) {
    return "a character's capsule is upright and centred on its entity. Remove its position and "
           "rotation, and place what is drawn in a child.";
  }
  if (has_more_than_layers(shape)) {
    return "a character's capsule is solid and has no material. Leave only its size, layer and "
           "mask. A sensor can go on a child.";
  }
  if (!adopt(character.radius, {capsule->radius}) ||
      !adopt(character.half_height, {capsule->half_height})) {
    return "the capsule and the character differ in size. Give the size in only one of them.";
  }
  if (!adopt(character.layer, shape.layer) || !adopt(character.mask, shape.mask)) {
    return "the capsule and the character differ in layer or mask. Give it in only one of them.";
  }
  return std::nullopt;
}

std::optional<std::string> conflict_in(const Node& node) {
  if (node.is_static) return "a character moves, so it cannot be static. Choose one.";
  if (node.rigid_body != nullptr && *node.rigid_body != RigidBody{.type = BodyType::Kinematic}) {
    return "a character is a kinematic body already, with a mass, layers and an id of its own. "
           "Remove the rigid body.";
  }
  if (node.collider != nullptr && node.collider->shapes.size() != 1) {
    return "a character's collider must be one capsule. Move any other shapes to a child.";
  }
  return std::nullopt;
}

}  // namespace

std::optional<Fault> Translation::describe_character(std::uint32_t owner, BodyPlan& plan) const {
  const Node& node = nodes_[owner];
  const Frame& frame = world_frame(owner);
  if (auto problem = problem_with(frame)) return fault_at({owner}, *problem);
  if (auto problem = conflict_in(node)) return fault_at({owner}, *problem);
  Character source = *node.character;
  if (node.collider != nullptr) {
    const auto problem = adopt_capsule(node.collider->shapes.front(), source);
    if (problem) return fault_at({owner, 0}, *problem);
  }
  CharacterDesc& character = plan.character.emplace();
  copy_fields(source, character);
  const Result<ShapeDesc> baked =
      bake(Capsule{character.half_height, character.radius}, frame.stretch);
  if (!baked) {
    return fault_at({owner},
                    "a character needs the same scale along every axis. Scale the entity and its "
                    "ancestors evenly, and give it a radius and a half height.");
  }
  character.half_height = std::get<Capsule>(baked.value()).half_height;
  character.radius = std::get<Capsule>(baked.value()).radius;
  character.position = frame.pose.position;
  character.lock_z = character.lock_z || two_d_;
  plan.body = {.type = BodyType::Kinematic, .pose = body_pose(owner), .id = character.id};
  return std::nullopt;
}

}  // namespace plumb::scene
