#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "plumb/body.hpp"
#include "plumb/layers.hpp"
#include "plumb/math.hpp"
#include "plumb/result.hpp"

namespace plumb {

/// An upright capsule that walks. Units are metres, kilograms and seconds. The ends of the
/// ranges are in `limits.hpp`.
struct CharacterDesc {
  // <generated CharacterDesc>
  Position position{};       ///< Of the capsule's centre.
  float radius = 0.4f;       ///< Above 0.
  float half_height = 0.5f;  ///< It is 2 × (this + `radius`) tall. Above 0.
  float offset = 0.02f;      ///< The skin: the gap that it keeps to everything. From 0.
  Layer layer = Layer::Player;
  /// The layers that it meets. Add Pickup or Projectile to meet those.
  LayerMask mask =
      layer_mask(Layer::Level, Layer::Prop, Layer::Enemy, Layer::Player, Layer::Trigger);

  // The mover
  float max_slope_climb = 45;  ///< Degrees. What is steeper is not ground. From 0 to 90.
  /// Degrees. It slides down what is steeper than both this and `max_slope_climb`. From 0 to 90.
  float min_slope_slide = 50;
  float step_height = 0.35f;       ///< The highest step that it walks up. 0 is off. From 0.
  float step_width = 0.2f;         ///< The room that it needs on top of a step. From 0.
  bool step_over_dynamic = false;  ///< Whether it steps onto dynamic bodies, or pushes them.
  float snap_to_ground = 0.3f;     ///< The deepest drop that it follows on foot. 0 is off. From 0.
  bool push_bodies = true;         ///< Whether it pushes dynamic bodies.
  float mass = 80;  ///< kg. What it pushes and weighs with, and what an impulse meets. Above 0.
  float push_force = 1000;       ///< N. The most that it pushes any one body with. From 0.
  bool lock_z = false;           ///< For 2D: nothing but a teleport changes its z.
  bool report_contacts = false;  ///< Contact events with all bodies, not only dynamic ones.

  // The motor
  /// Whether input and gravity move it. If not, a step only lets platforms carry it and walls push
  /// it.
  bool motor = true;
  float max_speed = 6;      ///< m/s. From 0.
  float ground_accel = 60;  ///< m/s². While the stick is held. From 0.
  float ground_decel = 80;  ///< m/s². While the stick is let go. From 0.
  float air_accel = 18;     ///< m/s². From 0.
  float air_decel = 4;      ///< m/s². From 0.
  float jump_velocity = 7;  ///< m/s. From 0.
  float jump_cut = 0.45f;   ///< What a release leaves of the upward speed. 1 is off. From 0 to 1.
  float gravity_scale = 1;  ///< Of the y of the world's gravity. It may be negative.
  float terminal_velocity = 40;   ///< m/s. From 0.
  int coyote_ticks = 5;           ///< How long after leaving the ground it can still jump. From 0.
  int jump_buffer_ticks = 5;      ///< How long a press waits for the ground. From 0.
  int dash_ticks = 0;             ///< How long a dash lasts. 0 is off. From 0.
  float dash_speed = 18;          ///< m/s. From 0.
  int dash_cooldown_ticks = 30;   ///< Counted from the end of a dash. From 0.
  int dash_buffer_ticks = 5;      ///< How long a press waits for the cooldown. From 0.
  bool dash_invulnerable = true;  ///< Whether a dash sets the state's `invulnerable`.
  double user_data = 0;           ///< Yours: any finite number.
  BodyId id = BodyId::None;       ///< An unused id to take, so that a client can mirror a server.

  // </generated>

  friend bool operator==(const CharacterDesc&, const CharacterDesc&) = default;
};

/// The buttons are held state: the motor finds the presses.
struct CharacterInput {
  float move_x = 0;  ///< The stick, in world space. Its length is capped at 1.
  float move_z = 0;  ///< If either is not finite, it counts as 0.
  bool jump = false;
  bool dash = false;
  bool drop = false;  ///< Falls through the one-way platform underfoot.

  friend bool operator==(const CharacterInput&, const CharacterInput&) = default;
};

struct CharacterCommand {
  BodyId id = BodyId::None;
  CharacterInput input{};
};

/// What one tick did to a character.
struct CharacterReport {
  BodyId id = BodyId::None;
  bool grounded = false;
  bool landed = false;  ///< It is grounded, and was not before.
  bool jumped = false;
  bool dashed = false;  ///< A dash began.
  bool hit_ceiling = false;
  Vec3 ground_normal{0, 1, 0};  ///< Straight up while airborne.

  friend bool operator==(const CharacterReport&, const CharacterReport&) = default;
};

/// Something that a move ran into, or ended on.
struct CharacterHit {
  BodyId body = BodyId::None;
  std::uint32_t collider = 0;  ///< The part of a compound, or 0.
  std::uint32_t triangle = 0;  ///< Of a mesh or a height field, or 0.
  Position point{};            ///< On that body.
  Vec3 normal{};               ///< From that body to the character.

  friend bool operator==(const CharacterHit&, const CharacterHit&) = default;
};

struct CharacterMove {
  Vec3 moved{};
  bool grounded = false;
  Vec3 ground_normal{0, 1, 0};        ///< Straight up while airborne.
  BodyId ground_body = BodyId::None;  ///< None while airborne.
  bool hit_ceiling = false;
  /// In the order met. Valid until the world's next call that is not `const`.
  std::span<const CharacterHit> hits{};
};

/// All that a character's next tick depends on, beside its options, its input and the world.
struct CharacterState {
  static constexpr std::uint32_t jump_button = 1;
  static constexpr std::uint32_t dash_button = 2;

  // <generated CharacterState>
  Position position{};
  Vec3 velocity{};  ///< On the ground, horizontal and relative to it. In the air, in the world.
  bool grounded = false;
  int coyote = 0;         ///< Ticks left, as are the other counts. From 0.
  int jump_buffer = 0;    ///< From 0.
  bool jumping = false;   ///< It rises from a jump that a release would still cut.
  int dash_ticks = 0;     ///< From 0.
  int dash_cooldown = 0;  ///< From 0.
  int dash_buffer = 0;    ///< From 0.
  float dash_x = 0;       ///< The direction of the last dash.
  float dash_z = 0;
  float facing_x = 0;  ///< Of unit length.
  float facing_z = -1;
  bool invulnerable = false;  ///< For the game to read. Physics ignores it.
  std::uint32_t buttons = 0;  ///< Those held on the last tick: 1 for jump, 2 for dash. From 0 to 3.
  Vec3 ground_normal{0, 1, 0};

  // These may be left as they are by a game that has no moving or one-way platforms.
  BodyId ground_body = BodyId::None;  ///< 0 for none.
  Position ground_position{};  ///< The pose of `ground_body` when it last carried the character.
  Quat ground_rotation{};
  Vec3 platform_velocity{};  ///< Of the ground underfoot, or of the one that it left.
  bool dropping = false;     ///< It has begun to fall through a one-way platform.

  // </generated>

  friend bool operator==(const CharacterState&, const CharacterState&) = default;
};

/// What is unset stays as it is.
struct CharacterSize {
  std::optional<float> half_height{};
  std::optional<float> radius{};
};

/// Whether `World::add_character` would take these options, and if not, why.
Status check_character(const CharacterDesc& desc);

}  // namespace plumb
