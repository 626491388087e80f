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
  Position position{};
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

/// The options of a `plumb::BodyDesc`. Those that a `ColliderShape` has too are the defaults of the
/// body's shapes.
struct RigidBody {
  // <generated RigidBody>
  BodyType type = BodyType::Dynamic;
  Vec3 linear_velocity{};   ///< m/s. Of the centre of mass, in world space.
  Vec3 angular_velocity{};  ///< rad/s. In world space.
  /// kg. It wins over `density`, which then only distributes it. Above 0.
  std::optional<float> mass{};
  float density = 1;      ///< kg/m³. Above 0.
  float friction = 0.5f;  ///< From 0.
  float restitution = 0;  ///< The share of its speed that a bounce keeps. From 0 to 1.
  CombineRule friction_rule = CombineRule::Average;  ///< How two shapes' friction makes the pair's.
  /// How two shapes' restitution makes the pair's.
  CombineRule restitution_rule = CombineRule::Average;
  /// If unset, `Trigger` for a sensor, `Level` for a fixed body and `Prop` for any other.
  std::optional<Layer> layer{};
  LayerMask mask = all_layers;  ///< The layers that it meets.
  float linear_damping = 0;     ///< 1/s. Speed decays as e^(−damping × time). From 0.
  float angular_damping = 0;    ///< 1/s. From 0.
  float gravity_scale = 1;
  bool ccd = false;  ///< Take more care against tunnelling into dynamic bodies. Few bodies need it.
  bool lock_rotations = false;   ///< Short for locking all three axes of rotation.
  AxisLocks lock_translation{};  ///< Along the world's axes.
  AxisLocks lock_rotation{};     ///< About the world's axes.
  bool can_sleep = true;
  std::optional<Vec3> center_of_mass{};  ///< In the entity's frame, so scaled with its shapes.
  std::optional<Vec3> inertia{};         ///< kg·m². About the body's axes. Not scaled. Above 0.
  double user_data = 0;                  ///< Yours: any finite number.
  BodyId id = BodyId::None;              ///< An id for the body that no other has.
  bool sensor = false;   ///< A trigger: it reports what overlaps it, and blocks nothing.
  bool one_way = false;  ///< Solid only from the body's +y. A body's solid shapes must agree on it.
  /// The torque against rolling is at most this × the radius × the normal force. A pair takes the
  /// greater of its two. From 0.
  float rolling_resistance = 0;
  Vec3 surface_velocity{};  ///< m/s. A conveyor, along the entity's axes. Mirrored, but not scaled.
  bool enabled = true;      ///< A disabled body does not move, and nothing meets it.
  std::uint32_t group = 0;  ///< Bodies that share a group other than 0 never meet. From 0.

  // </generated>

  friend bool operator==(const RigidBody&, const RigidBody&) = default;
};

/// Placed in its entity's frame, and scaled with it. What is unset comes from the `RigidBody`.
struct ColliderShape {
  // <generated ColliderShape>
  ShapeDesc shape{};
  Vec3 position{};
  Quat rotation{};
  std::optional<float> density{};      ///< kg/m³. Above 0.
  std::optional<float> friction{};     ///< From 0.
  std::optional<float> restitution{};  ///< The share of its speed that a bounce keeps. From 0 to 1.
  std::optional<CombineRule> friction_rule{};     ///< How two shapes' friction makes the pair's.
  std::optional<CombineRule> restitution_rule{};  ///< How two shapes' restitution makes the pair's.
  std::optional<Layer> layer{};
  std::optional<LayerMask> mask{};  ///< The layers that it meets.
  std::optional<bool> sensor{};     ///< A trigger: it reports what overlaps it, and blocks nothing.
  /// Solid only from the body's +y. A body's solid shapes must agree on it.
  std::optional<bool> one_way{};
  /// The torque against rolling is at most this × the radius × the normal force. A pair takes the
  /// greater of its two. From 0.
  std::optional<float> rolling_resistance{};
  /// m/s. A conveyor, along the entity's axes. Mirrored, but not scaled.
  std::optional<Vec3> surface_velocity{};
  bool enabled = true;   ///< Nothing meets or finds a disabled part, and it weighs nothing.
  double user_data = 0;  ///< Yours: any finite number. It does not come from the body.

  // </generated>
};

struct Collider {
  std::vector<ColliderShape> shapes{};
};

/// An upright capsule that walks, centred on the entity. Only its size is scaled. The entity's
/// rotation is the game's: physics never turns it. Fixed colliders below it follow it, and it
/// passes through them.
///
/// The entity may have a `Collider` of one capsule, which then gives what is unset here, and a
/// `RigidBody` that says only that it is kinematic.
struct Character {
  // <generated Character>
  std::optional<float> radius{};  ///< If neither it nor a capsule collider says, 0.4. Above 0.
  /// It is 2 × (this + `radius`) tall. If neither it nor a capsule collider says, 0.5. Above 0.
  std::optional<float> half_height{};
  float offset = 0.02f;          ///< The skin: the gap that it keeps to everything. From 0.
  std::optional<Layer> layer{};  ///< If neither it nor a capsule collider says, Player.
  /// The layers that it meets. Add Pickup or Projectile to meet those. If neither it nor a capsule
  /// collider says, Level, Prop, Enemy, Player, Trigger.
  std::optional<LayerMask> mask{};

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
  bool lock_z = false;           ///< It keeps its z, as it does anyway in a 2D scene.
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
  BodyId id = BodyId::None;       ///< An id for the body that no other has.

  // </generated>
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
  // <generated RagdollBone>
  std::string bone{};                   ///< The name of a descendant.
  std::optional<float> radius{};        ///< m. Not scaled. If unset, from the length. Above 0.
  JointKind joint = JointKind::Ball;    ///< A ball, a hinge or fixed.
  std::optional<JointLimits> limits{};  ///< rad. Of a hinge; of a ball, its twist.
  /// rad. Of a ball: the most angle between the two axes. From 0 to π.
  std::optional<float> cone_limit{};
  std::optional<Vec3> axis{};  ///< Of a hinge, in the bone's frame. If unset, x.

  // </generated>
};

/// Lets `ScriptApi::ragdoll` hand the entity's skeleton, which is its descendants, to physics.
struct Ragdoll {
  // <generated Ragdoll>
  float mass = 70;  ///< kg. Above 0.
  /// Without any, a humanoid is fitted from Mixamo or VRM bone names.
  std::vector<RagdollBone> bones{};
  // </generated>
};

/// A sheet in the entity's XZ plane, centred on it. Point (row, column) has the number
/// row × `columns` + column, from the corner at −x, −z.
struct Cloth {
  // <generated Cloth>
  float width = 1;             ///< Along x. Above 0.
  float depth = 1;             ///< Along z. Above 0.
  std::uint32_t columns = 16;  ///< Points along x. From 2 to 256.
  std::uint32_t rows = 16;     ///< Points along z. From 2 to 256.

  // </generated>
};

/// A skin around gas.
struct SoftBall {
  // <generated SoftBall>
  float radius = 0.5f;              ///< Above 0.
  std::uint32_t subdivisions = 3;   ///< It has 4 × 4^this + 2 points. From 1 to 6.
  std::optional<float> pressure{};  ///< Pa. If unset, enough to bear its weight on Earth. From 0.

  // </generated>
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
/// for its nearest ancestor's.
struct Joint {
  // <generated Joint>
  JointKind kind = JointKind::Fixed;
  entt::entity a = entt::null;
  entt::entity b = entt::null;
  Vec3 anchor_a{};  ///< In the frame of the entity `a`, so scaled with its shapes.
  Vec3 anchor_b{};  ///< In the frame of the entity `b`.
  /// In the two frames, or with `at` in world space. If `a` is mirrored, so is the motion about or
  /// along it.
  Vec3 axis{0, 1, 0};
  Quat frame_a{};  ///< A rotation in A's frame, which coincides with `frame_b` at rest.
  Quat frame_b{};
  /// A point in world space. The anchors and frames then follow from the present poses, and `axis`
  /// is in world space.
  std::optional<Position> at{};
  bool collide = true;  ///< Whether the two bodies still collide with each other.
  /// rad or m. Of a hinge or a slider; of a ball, its twist. Not scaled.
  std::optional<JointLimits> limits{};
  /// rad. Of a ball: the most angle between the two axes. From 0 to π.
  std::optional<float> cone_limit{};
  std::optional<JointMotor> motor{};
  float friction = 0;  ///< N·m or N. What a ball, a hinge or a slider resists motion with. From 0.
  /// m. A spring's rest length or a rope's greatest. If unset, the anchors' present distance. Not
  /// scaled. From 0.
  std::optional<float> length{};
  float stiffness = 0;  ///< N/m. Of a spring. From 0.
  float damping = 0;    ///< N·s/m. Of a spring. From 0.
  /// N. Beyond it the joint is removed, with an event. From 0.
  std::optional<float> break_force{};
  /// N·m. Beyond it the joint is removed, with an event. From 0.
  std::optional<float> break_torque{};
  JointId id = JointId::None;  ///< An id for the joint that no other has.

  // </generated>
};

/// The bodies of these two entities pass through each other. It may be on any entity.
struct IgnoredPair {
  entt::entity a = entt::null;
  entt::entity b = entt::null;
};

}  // namespace plumb::scene
