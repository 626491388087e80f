#pragma once

#include <cstdint>
#include <optional>

#include "plumb/layers.hpp"
#include "plumb/math.hpp"
#include "plumb/shapes.hpp"

namespace plumb {

/// Bodies count from 1 in creation order, and an id comes again only after a restore.
enum class BodyId : std::uint32_t { None = 0 };

enum class BodyType : std::uint8_t {
  Dynamic,    ///< Moved by gravity, forces and contacts.
  Kinematic,  ///< Moved by its velocity or target alone. It pushes, and nothing pushes it.
  Static,     ///< The level. It costs nothing until something comes near.
  Fixed = Static,
};

/// Axes of the world along or about which a dynamic body cannot move.
struct AxisLocks {
  bool x = false;
  bool y = false;
  bool z = false;

  friend bool operator==(const AxisLocks&, const AxisLocks&) = default;
};

/// Units are metres, kilograms, seconds and radians. Ranges are in `limits.hpp`.
struct BodyDesc {
  BodyType type = BodyType::Dynamic;
  Shape shape{};
  Vec3 position{};
  Quat rotation{};
  Vec3 linear_velocity{};  ///< Of the centre of mass.
  Vec3 angular_velocity{};
  std::optional<float> mass{};  ///< Wins over `density`, which then only distributes it.
  float density = 1;            ///< kg/m³, above 0.
  float friction = 0.5f;        ///< From 0.
  float restitution = 0;        ///< From 0 to 1.
  CombineRule friction_rule = CombineRule::Average;
  CombineRule restitution_rule = CombineRule::Average;
  float linear_damping = 0;   ///< 1/s: speed decays as e^(−damping × time).
  float angular_damping = 0;  ///< 1/s.
  float gravity_scale = 1;
  Layer layer = Layer::Prop;
  LayerMask mask = all_layers;
  bool ccd = false;  ///< Never pass through moving bodies. None pass through static ones.
  bool lock_rotations = false;  ///< Short for locking all three axes of rotation.
  AxisLocks lock_translation{};
  AxisLocks lock_rotation{};
  bool can_sleep = true;
  std::optional<Vec3> center_of_mass{};  ///< In the body's frame.
  std::optional<Vec3> inertia{};  ///< kg·m², about the body's axes through its centre of mass.
  double user_data = 0;           ///< Yours. Finite.
  BodyId id = BodyId::None;       ///< An unused id to take, so that a client can mirror a server.
  bool sensor = false;            ///< A trigger: it reports what overlaps it, and blocks nothing.
  bool one_way = false;           ///< Solid only to what comes from the body's own +y.
  bool enabled = true;            ///< See `World::set_enabled`.
  /// From 0. The torque against rolling is at most this × the radius × the normal force. A pair
  /// takes the greater of its two.
  float rolling_resistance = 0;
  Vec3 surface_velocity{};  ///< In the body's frame. Friction drags things along, as on a belt.
};

/// What `World::set_material` changes. What is unset stays as it is.
struct MaterialChange {
  std::optional<float> density{};  ///< A `mass` that the body was given still wins.
  std::optional<float> friction{};
  std::optional<float> restitution{};
  std::optional<CombineRule> friction_rule{};
  std::optional<CombineRule> restitution_rule{};
  std::optional<float> rolling_resistance{};
  std::optional<Vec3> surface_velocity{};
};

struct TriggerOptions {
  Quat rotation{};
  Layer layer = Layer::Trigger;
  LayerMask mask = all_layers;
  double user_data = 0;
};

struct StaticBoxOptions {
  Quat rotation{};
  float friction = 0.5f;
  float restitution = 0;
  Layer layer = Layer::Level;
  LayerMask mask = all_layers;
  double user_data = 0;
};

/// What a server sends to correct a body on a client.
struct BodyState {
  Vec3 position{};
  Quat rotation{};
  Vec3 linear_velocity{};
  Vec3 angular_velocity{};
  bool sleeping = false;

  friend bool operator==(const BodyState&, const BodyState&) = default;
};

struct KnockbackOptions {
  float lift = 0;        ///< m/s upwards.
  bool by_mass = false;  ///< Divide the strength and the lift by the body's mass.
};

/// A point at which a body touches another.
struct BodyContact {
  BodyId other = BodyId::None;
  std::uint32_t collider = 0;  ///< The part of this body's compound, or 0.
  std::uint32_t other_collider = 0;
  Vec3 point{};
  Vec3 normal{};         ///< From this body to the other.
  float separation = 0;  ///< Negative where they overlap.
  float impulse = 0;     ///< N·s along the normal, over the last step that solved it.
};

}  // namespace plumb
