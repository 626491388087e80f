#pragma once

// What an author sets on the entities of an `entt::registry`.
//
// A `Collider` with a `RigidBody` and no `Static` is a body of the `RigidBody`'s type. A
// `Collider` with neither joins the body of its nearest ancestor that has a `RigidBody`. Any other
// `Collider` is a fixed body. A `Character` is a body that no `Collider` joins.
//
// A running runner sees any write to a `Transform` or a `Parent`. Change the others with the
// registry's `patch` or `replace`.

#include <entt/entity/entity.hpp>
#include <optional>
#include <string>
#include <vector>

#include "plumb/backend/descriptors.hpp"
#include "plumb/backend/soft_body.hpp"

namespace plumb::scene {

/// Relative to the parent: scale, then rotation, then position. Without one, an entity is where
/// its parent is.
struct Transform {
  Vec3 position{};
  Quat rotation{};
  Vec3 scale{1, 1, 1};  ///< A negative factor mirrors.

  friend bool operator==(const Transform&, const Transform&) = default;
};

struct Parent {
  entt::entity entity = entt::null;
};

/// What messages call the entity. UTF-8.
struct Name {
  std::string text{};
};

/// A scene file's `data`, which physics ignores.
struct Data {
  std::string json{};  ///< Strict JSON, with no comments or white space.
};

/// Scenery: the entity's body is fixed, whatever its `RigidBody` says. Unless it has a script, its
/// transform is not watched: after a write, call `PhysicsRunner::moved`, or write with `patch`.
struct Static {};

/// The fields mean what those of `plumb::BodyDesc` do. Velocities and locks are in world space.
/// Those from `density` to `mask`, and from `sensor` to `surface_velocity`, are defaults for the
/// body's shapes.
struct RigidBody {
  BodyType type = BodyType::Dynamic;
  Vec3 linear_velocity{};
  Vec3 angular_velocity{};
  std::optional<float> mass{};
  float density = 1;
  float friction = 0.5f;
  float restitution = 0;
  CombineRule friction_rule = CombineRule::Average;
  CombineRule restitution_rule = CombineRule::Average;
  /// If unset, `Trigger` for a sensor, `Level` for a fixed body and `Prop` for any other.
  std::optional<Layer> layer{};
  LayerMask mask = all_layers;
  float linear_damping = 0;
  float angular_damping = 0;
  float gravity_scale = 1;
  bool ccd = false;
  bool lock_rotations = false;
  AxisLocks lock_translation{};
  AxisLocks lock_rotation{};
  bool can_sleep = true;
  std::optional<Vec3> center_of_mass{};  ///< In the entity's frame, so scaled with its shapes.
  std::optional<Vec3> inertia{};         ///< Not scaled.
  double user_data = 0;
  BodyId id = BodyId::None;
  bool sensor = false;
  bool one_way = false;
  float rolling_resistance = 0;
  Vec3 surface_velocity{};  ///< Along the entity's axes. Mirrored, but not scaled.
  bool enabled = true;

  friend bool operator==(const RigidBody&, const RigidBody&) = default;
};

/// Placed in its entity's frame, and scaled with it. What is unset comes from the `RigidBody`.
struct ColliderShape {
  ShapeDesc shape{};
  Vec3 position{};
  Quat rotation{};
  std::optional<float> density{};
  std::optional<float> friction{};
  std::optional<float> restitution{};
  std::optional<CombineRule> friction_rule{};
  std::optional<CombineRule> restitution_rule{};
  std::optional<Layer> layer{};
  std::optional<LayerMask> mask{};
  std::optional<bool> sensor{};
  /// Solid only from the body's +y. A body's solid shapes must agree on it.
  std::optional<bool> one_way{};
  std::optional<float> rolling_resistance{};
  std::optional<Vec3> surface_velocity{};  ///< Along the entity's axes, not the shape's.
};

struct Collider {
  std::vector<ColliderShape> shapes{};
};

/// An upright capsule that walks, centred on the entity. The fields mean what those of
/// `plumb::CharacterDesc` do, and only the size is scaled. The entity's rotation is the game's:
/// physics never turns it. Fixed colliders below it follow it, and it passes through them.
///
/// The entity may have a `Collider` of one capsule, which then gives what is unset here, and a
/// `RigidBody` that says only that it is kinematic.
struct Character {
  std::optional<float> radius{};
  std::optional<float> half_height{};
  float offset = 0.02f;
  std::optional<Layer> layer{};
  std::optional<LayerMask> mask{};
  float max_slope_climb = 45;  ///< Degrees, as is the next.
  float min_slope_slide = 50;
  float step_height = 0.35f;
  float step_width = 0.2f;
  bool step_over_dynamic = false;
  float snap_to_ground = 0.3f;
  bool push_bodies = true;
  float mass = 80;
  float push_force = 1000;
  bool lock_z = false;  ///< A 2D scene locks it in any case.
  bool report_contacts = false;
  bool motor = true;
  float max_speed = 6;
  float ground_accel = 60;
  float ground_decel = 80;
  float air_accel = 18;
  float air_decel = 4;
  float jump_velocity = 7;
  float jump_cut = 0.45f;
  float gravity_scale = 1;
  float terminal_velocity = 40;
  int coyote_ticks = 5;
  int jump_buffer_ticks = 5;
  int dash_ticks = 0;
  float dash_speed = 18;
  int dash_cooldown_ticks = 30;
  int dash_buffer_ticks = 5;
  bool dash_invulnerable = true;
  double user_data = 0;
  BodyId id = BodyId::None;
};

/// The box around what is drawn, in the entity's frame. It sizes the character that
/// `move_and_slide` makes of an entity with no collider.
struct Bounds {
  Vec3 center{};
  Vec3 half_extents{};
};

/// One capsule of a ragdoll, from its bone to the next. It is jointed to the nearest bone above it
/// that has one. Limits count from the pose in which the runner first saw the skeleton.
struct RagdollBone {
  std::string bone{};                   ///< The `Name` of a descendant.
  std::optional<float> radius{};        ///< In metres, not scaled. If unset, from the length.
  JointKind joint = JointKind::Ball;    ///< `Ball`, `Hinge` or `Fixed`.
  std::optional<JointLimits> limits{};  ///< Of a hinge; of a ball, its twist.
  std::optional<float> cone_limit{};    ///< Of a ball.
  std::optional<Vec3> axis{};           ///< Of a hinge, in the bone's frame. If unset, x.
};

/// Lets `ScriptApi::ragdoll` hand the entity's skeleton, which is its descendants, to physics.
struct Ragdoll {
  float mass = 70;
  /// If empty, a humanoid is fitted from Mixamo or VRM bone names.
  std::vector<RagdollBone> bones{};
};

/// A sheet in the entity's XZ plane, centred on it. Point (row, column) has the number
/// row × `columns` + column, from the corner at −x, −z.
struct Cloth {
  float width = 1;             ///< Along x.
  float depth = 1;             ///< Along z.
  std::uint32_t columns = 16;  ///< Points along x, from 2.
  std::uint32_t rows = 16;     ///< Points along z, from 2.
};

/// A skin around gas.
struct SoftBall {
  float radius = 0.5f;
  std::uint32_t subdivisions = 3;   ///< From 1. It has 4 × 4^this + 2 points.
  std::optional<float> pressure{};  ///< Pa. If unset, enough to bear its weight on Earth.
};

/// A body that bends, on a backend that has them. The entity's position follows the mean of its
/// points. The entity can have no `RigidBody`, `Collider`, `Character` or `Static`.
struct SoftBody {
  std::variant<Cloth, SoftBall> shape{};  ///< Scaled with the entity.
  std::vector<std::uint32_t> pinned{};    ///< Points that stay where they start, in the world.
  SoftMaterial material{};
  Vec3 linear_velocity{};  ///< In world space.
  BodyId id = BodyId::None;
};

/// Joins the bodies of two entities, and may be on any entity. One with no body of its own stands
/// for its nearest ancestor's. The fields mean what those of `plumb::JointDesc` do.
struct Joint {
  JointKind kind = JointKind::Fixed;
  entt::entity a = entt::null;
  entt::entity b = entt::null;
  Vec3 anchor_a{};  ///< In the entity's frame, so scaled with its shapes.
  Vec3 anchor_b{};
  Vec3 axis{0, 1, 0};  ///< If `a` is mirrored, so is the motion about or along it.
  Quat frame_a{};      ///< In the entity's frame.
  Quat frame_b{};
  std::optional<Vec3> at{};  ///< In world space, as `axis` then is.
  bool collide = true;
  std::optional<JointLimits> limits{};  ///< Not scaled.
  std::optional<float> cone_limit{};
  std::optional<JointMotor> motor{};
  float friction = 0;
  std::optional<float> length{};  ///< Not scaled.
  float stiffness = 0;
  float damping = 0;
  std::optional<float> break_force{};
  std::optional<float> break_torque{};
  JointId id = JointId::None;
};

/// The bodies of these two entities pass through each other. It may be on any entity.
struct IgnoredPair {
  entt::entity a = entt::null;
  entt::entity b = entt::null;
};

}  // namespace plumb::scene
