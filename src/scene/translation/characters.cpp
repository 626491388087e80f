// What a `Character` means beside the other components of its entity.

#include <optional>
#include <string>
#include <variant>

#include "scene/translation/bake.hpp"
#include "scene/translation/translation.hpp"

namespace plumb::scene {
namespace {

CharacterDesc options_of(const Character& source) {
  const CharacterDesc usual;
  return {.radius = source.radius.value_or(usual.radius),
          .half_height = source.half_height.value_or(usual.half_height),
          .offset = source.offset,
          .layer = source.layer.value_or(usual.layer),
          .mask = source.mask.value_or(usual.mask),
          .max_slope_climb = source.max_slope_climb,
          .min_slope_slide = source.min_slope_slide,
          .step_height = source.step_height,
          .step_width = source.step_width,
          .step_over_dynamic = source.step_over_dynamic,
          .snap_to_ground = source.snap_to_ground,
          .push_bodies = source.push_bodies,
          .mass = source.mass,
          .push_force = source.push_force,
          .lock_z = source.lock_z,
          .report_contacts = source.report_contacts,
          .motor = source.motor,
          .max_speed = source.max_speed,
          .ground_accel = source.ground_accel,
          .ground_decel = source.ground_decel,
          .air_accel = source.air_accel,
          .air_decel = source.air_decel,
          .jump_velocity = source.jump_velocity,
          .jump_cut = source.jump_cut,
          .gravity_scale = source.gravity_scale,
          .terminal_velocity = source.terminal_velocity,
          .coyote_ticks = source.coyote_ticks,
          .jump_buffer_ticks = source.jump_buffer_ticks,
          .dash_ticks = source.dash_ticks,
          .dash_speed = source.dash_speed,
          .dash_cooldown_ticks = source.dash_cooldown_ticks,
          .dash_buffer_ticks = source.dash_buffer_ticks,
          .dash_invulnerable = source.dash_invulnerable,
          .user_data = source.user_data,
          .id = source.id};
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
  if (shape.sensor.value_or(false) || shape.one_way.value_or(false) || shape.density ||
      shape.friction || shape.restitution || shape.friction_rule || shape.restitution_rule ||
      shape.rolling_resistance || shape.surface_velocity) {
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
  CharacterDesc& character = plan.character.emplace(options_of(source));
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
