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
  // <generated BodyType>
  Dynamic,    ///< Moved by gravity, forces and contacts.
  Kinematic,  ///< Moved by its velocity or target alone. It pushes, and nothing pushes it.
  Static,     ///< The level. It costs nothing until something comes near.
  Fixed = Static,
  // </generated>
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
  // <generated BodyDesc>
  BodyType type = BodyType::Dynamic;
  Shape shape = NoShape{};
  Position position{};
  Quat rotation{};
  Vec3 linear_velocity{};   ///< m/s. Of the centre of mass.
  Vec3 angular_velocity{};  ///< rad/s.
  /// kg. It wins over `density`, which then only distributes it. Above 0.
  std::optional<float> mass{};
  float density = 1;      ///< kg/m³. Above 0.
  float friction = 0.5f;  ///< From 0.
  float restitution = 0;  ///< The share of its speed that a bounce keeps. From 0 to 1.
  CombineRule friction_rule = CombineRule::Average;  ///< How two shapes' friction makes the pair's.
  /// How two shapes' restitution makes the pair's.
  CombineRule restitution_rule = CombineRule::Average;
  float linear_damping = 0;   ///< 1/s. Speed decays as e^(−damping × time). From 0.
  float angular_damping = 0;  ///< 1/s. From 0.
  float gravity_scale = 1;
  Layer layer = Layer::Prop;
  LayerMask mask = all_layers;  ///< The layers that it meets.
  bool ccd = false;  ///< Take more care against tunnelling into dynamic bodies. Few bodies need it.
  bool lock_rotations = false;  ///< Short for locking all three axes of rotation.
  AxisLocks lock_translation{};
  AxisLocks lock_rotation{};
  bool can_sleep = true;
  std::optional<Vec3> center_of_mass{};  ///< In the body's frame.
  /// kg·m². About the body's axes through its centre of mass. Above 0.
  std::optional<Vec3> inertia{};
  double user_data = 0;      ///< Yours: any finite number.
  BodyId id = BodyId::None;  ///< An unused id to take, so that a client can mirror a server.
  bool sensor = false;       ///< A trigger: it reports what overlaps it, and blocks nothing.
  bool one_way = false;      ///< Solid only to what comes from the body's own +y.
  bool enabled = true;  ///< A disabled body does not move, and nothing meets it. See `set_enabled`.
  /// The torque against rolling is at most this × the radius × the normal force. A pair takes the
  /// greater of its two. From 0.
  float rolling_resistance = 0;
  /// m/s. In the body's frame. Friction drags things along, as on a conveyor.
  Vec3 surface_velocity{};
  std::uint32_t group = 0;  ///< Bodies that share a group other than 0 never meet. From 0.

  // </generated>
};

/// The options of a body that change in place.
struct BodySettings {
  // <generated BodySettings>
  /// kg. It wins over `density`, which then only distributes it. Above 0.
  std::optional<float> mass{};
  float linear_damping = 0;   ///< 1/s. Speed decays as e^(−damping × time). From 0.
  float angular_damping = 0;  ///< 1/s. From 0.
  float gravity_scale = 1;
  bool ccd = false;  ///< Take more care against tunnelling into dynamic bodies. Few bodies need it.
  AxisLocks lock_translation{};
  AxisLocks lock_rotation{};
  bool can_sleep = true;
  std::optional<Vec3> center_of_mass{};  ///< In the body's frame.
  /// kg·m². About the body's axes through its centre of mass. Above 0.
  std::optional<Vec3> inertia{};
  double user_data = 0;     ///< Yours: any finite number.
  bool one_way = false;     ///< Solid only to what comes from the body's own +y.
  std::uint32_t group = 0;  ///< Bodies that share a group other than 0 never meet. From 0.

  // </generated>

  friend bool operator==(const BodySettings&, const BodySettings&) = default;
};

/// For `World::set_collider`. What is unset stays as it is.
struct ColliderChange {
  // <generated ColliderChange>
  std::optional<PartShape> shape{};
  std::optional<Vec3> position{};  ///< In the body's frame.
  std::optional<Quat> rotation{};
  std::optional<float> density{};      ///< kg/m³. Above 0.
  std::optional<float> friction{};     ///< From 0.
  std::optional<float> restitution{};  ///< The share of its speed that a bounce keeps. From 0 to 1.
  std::optional<CombineRule> friction_rule{};     ///< How two shapes' friction makes the pair's.
  std::optional<CombineRule> restitution_rule{};  ///< How two shapes' restitution makes the pair's.
  std::optional<Layer> layer{};
  std::optional<LayerMask> mask{};  ///< The layers that it meets.
  std::optional<bool> sensor{};     ///< A trigger: it reports what overlaps it, and blocks nothing.
  /// The torque against rolling is at most this × the radius × the normal force. A pair takes the
  /// greater of its two. From 0.
  std::optional<float> rolling_resistance{};
  /// m/s. In the body's frame. Friction drags things along, as on a conveyor.
  std::optional<Vec3> surface_velocity{};
  /// Nothing meets or finds a disabled part, and it weighs nothing.
  std::optional<bool> enabled{};
  std::optional<double> user_data{};  ///< Yours: any finite number. It does not come from the body.

  // </generated>
};

/// Along the world's axes.
struct BodyBounds {
  Position min{};
  Position max{};
};

struct PushOptions {
  /// If false, a sleeping body ignores the push, and one that is awake may fall asleep under it.
  bool wake = true;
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
  // <generated BodyState>
  Position position{};
  Quat rotation{};
  Vec3 linear_velocity{};
  Vec3 angular_velocity{};
  bool sleeping = false;
  // </generated>

  friend bool operator==(const BodyState&, const BodyState&) = default;
};

struct KnockbackOptions {
  float lift = 0;        ///< m/s upwards.
  bool by_mass = false;  ///< Divide the strength and the lift by the body's mass.
};

/// A point at which a body touches another.
struct BodyContact {
  BodyId other = BodyId::None;
  std::uint32_t collider = 0;  ///< The number of this body's part.
  std::uint32_t other_collider = 0;
  Position point{};
  Vec3 normal{};         ///< From this body to the other.
  float separation = 0;  ///< Negative where they overlap.
  float impulse = 0;     ///< N·s along the normal, over the last step that solved it.
};

}  // namespace plumb
