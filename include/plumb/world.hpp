#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "plumb/body.hpp"
#include "plumb/character.hpp"
#include "plumb/checkpoint.hpp"
#include "plumb/debug_lines.hpp"
#include "plumb/events.hpp"
#include "plumb/execution.hpp"
#include "plumb/joints.hpp"
#include "plumb/math.hpp"
#include "plumb/queries.hpp"
#include "plumb/result.hpp"
#include "plumb/snapshot.hpp"

namespace plumb {

struct WorldSettings {
  // <generated WorldSettings>
  int tick_rate = 60;          ///< Hz. From 1 to 240.
  Vec3 gravity{0, -9.81f, 0};  ///< m/s².
  bool sleep = true;           ///< Whether bodies at rest go to sleep.
  int substep_rate = 240;      ///< Hz. A higher rate buys stiffer stacks and chains. From 1.

  // </generated>

  // These change the speed of a step, never its result.
  int threads = 1;                    ///< The caller's included. At most one to a core is made.
  TaskSystem* tasks = nullptr;        ///< Used in place of `threads`. Must outlive the world.
  Simd simd = Simd::Auto;             ///< One that the CPU lacks is refused.
  StageObserver* observer = nullptr;  ///< Must outlive the world.
};

/// The bodies that the last step or restore moved, in no promised order, and where it left them.
struct MovedBodies {
  std::span<const BodyId> ids{};
  std::span<const Pose> poses{};
};

struct WorldCounts {
  std::uint32_t awake_bodies = 0;
  std::uint32_t contacts = 0;  ///< Pairs of colliders that the last step solved.
};

/// A simulation. The same calls give the same bits at any SIMD width and thread count.
///
/// A call that returns an error has changed nothing. Worlds share no state. One world takes one
/// call at a time, except that `const` calls may run together.
class World {
 public:
  /// 60 Hz, Earth's gravity, one thread.
  World();
  static Result<World> create(const WorldSettings& settings);

  /// A world that was moved from may only be assigned to or destroyed.
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  // Stepping

  /// Advances by `dt()`.
  StepResult step();
  /// Advances by `dt` seconds, from 0. A step of 0 moves nothing, and keeps forces and targets.
  Result<StepResult> step(float dt);
  /// The same, with input for characters, in any order. One that is not named gets neutral input,
  /// one named twice the later. Input for anything but a character is ignored.
  StepResult step(std::span<const CharacterCommand> inputs);
  Result<StepResult> step(float dt, std::span<const CharacterCommand> inputs);
  /// Valid until the next step or restore.
  MovedBodies moved_bodies() const;

  float dt() const;
  std::uint64_t tick() const;
  int tick_rate() const;
  Vec3 gravity() const;
  /// A change wakes every dynamic body.
  Status set_gravity(Vec3 gravity);
  /// The instruction set in use, never `Auto`.
  Simd simd() const;
  WorldCounts counts() const;

  // Rollback. A restore or a load brings back all that the hash covers: bodies made or removed
  // since, the id counter, the tick, gravity, pending forces and targets, and pending events.

  /// Costs what has changed since the last save or restore, however large the world.
  Checkpoint save();
  /// The same, into a checkpoint that is no longer needed. Once warm, it allocates nothing.
  void save(Checkpoint& reuse);
  /// Any number of times, in any order. A checkpoint of another world is refused.
  Status restore(const Checkpoint& checkpoint);

  /// Portable bytes, which are equal for equal worlds.
  std::vector<std::byte> snapshot(const SnapshotOptions& options = {}) const;
  /// Replaces the world's state with a snapshot's. Its checkpoints stay good.
  Result<LoadReport> load(std::span<const std::byte> bytes);

  /// Of everything that later steps depend on. Costs what has changed since it was last asked.
  std::uint64_t state_hash64() const;
  std::uint32_t state_hash() const;
  /// Of the bytes of `snapshot()`.
  std::uint32_t snapshot_hash() const;

  // Making and removing bodies

  Result<BodyId> add_body(const BodyDesc& desc);
  Result<BodyId> add_static_box(Vec3 half_extents, Position position,
                                const StaticBoxOptions& options = {});
  /// A static sensor.
  Result<BodyId> add_trigger(const Shape& shape, Position position,
                             const TriggerOptions& options = {});
  /// Removes its joints too, and wakes what it touched or held. The next step reports the end of
  /// its contacts and overlaps.
  Status remove_body(BodyId id);
  /// The same as one call for each, in order, except that one refusal refuses all.
  Result<std::vector<BodyId>> add_bodies(std::span<const BodyDesc> descs);
  Status remove_bodies(std::span<const BodyId> ids);

  // Reading bodies

  bool has(BodyId id) const;
  std::uint32_t body_count() const;
  /// Ascending.
  std::vector<BodyId> body_ids() const;
  Result<BodyType> body_type(BodyId id) const;
  Result<double> user_data(BodyId id) const;
  Result<Position> position(BodyId id) const;
  Result<Quat> rotation(BodyId id) const;
  /// Of the centre of mass.
  Result<Vec3> velocity(BodyId id) const;
  Result<Vec3> angular_velocity(BodyId id) const;
  /// Of the point of the body that is now at this place in the world.
  Result<Vec3> velocity_at(BodyId id, Position point) const;
  /// In world space.
  Result<Position> center_of_mass(BodyId id) const;
  /// 0 unless the body is dynamic or a character.
  Result<float> mass(BodyId id) const;
  /// False for a static or disabled body, and for a character.
  Result<bool> is_sleeping(BodyId id) const;
  Result<bool> is_enabled(BodyId id) const;
  Result<BodyState> body_state(BodyId id) const;
  Result<BodySettings> body_options(BodyId id) const;
  /// What `set_shape` would make the same parts of. A mesh or a height field is a `CookedShape`.
  Result<Shape> shape(BodyId id) const;
  /// Around the parts that are enabled, or else at the body's origin.
  Result<BodyBounds> bounds(BodyId id) const;
  /// Sorted by the other body's id, then by collider.
  Result<std::vector<BodyContact>> contacts(BodyId id) const;

  // Changing bodies. Each call wakes the body, unless it changes nothing.

  /// Teleports a body of any type and wakes what it leaves or meets. Velocity is kept.
  Status set_position(BodyId id, Position position);
  Status set_rotation(BodyId id, Quat rotation);
  /// No effect on a static body, or along a locked axis.
  Status set_linear_velocity(BodyId id, Vec3 velocity);
  Status set_angular_velocity(BodyId id, Vec3 velocity);
  Status set_body_state(BodyId id, const BodyState& state);
  /// The kinematic body gets there over the next step, and then stands.
  Status set_kinematic_target(BodyId id, Position position, std::optional<Quat> rotation = {});
  /// Wakes the body and all that it touches.
  Status wake(BodyId id);
  /// Stops the body and puts it to sleep, until an awake body touches it.
  Status sleep(BodyId id);

  // Changing what a body is. Each call wakes the body and whatever it may now hold up or let fall.

  /// A body that becomes static stops. Between the other two, velocity is kept.
  Status set_body_type(BodyId id, BodyType type);
  /// Joints, contacts and their forces stay. Of a character, only `user_data` and `group` change.
  Status set_body_options(BodyId id, const BodySettings& options);
  /// The new parts are numbered from 0. What they leave unset comes from the body.
  Status set_shape(BodyId id, const Shape& shape);
  /// Edits the height field of a body that is not dynamic: the given part, or else its first. It
  /// wakes only the bodies at the cells that move. Other bodies of the same shape do not change.
  Status set_heights(BodyId id, const HeightPatch& patch,
                     std::optional<std::uint32_t> collider = {});
  /// For one part, or else for all of them and for those to come.
  Status set_material(BodyId id, const MaterialChange& change,
                      std::optional<std::uint32_t> collider = {});
  Status set_layers(BodyId id, Layer layer, LayerMask mask,
                    std::optional<std::uint32_t> collider = {});
  /// A disabled body keeps its id, pose, velocities and joints, and can be read and set. It does
  /// not move, ignores pushes, and nothing meets or finds it.
  Status set_enabled(BodyId id, bool enabled);
  /// Whether these two pass through each other, with no contact and no trigger event.
  Status set_pair_ignored(BodyId a, BodyId b, bool ignored);

  // A body's parts. Each keeps its number for life, and a change wakes only what the part meets,
  // and the body. When the centre of mass moves, the parts keep their velocities.

  /// What the part leaves unset comes from the body. Numbers count up.
  Result<std::uint32_t> add_collider(BodyId id, const CompoundPart& part);
  Status remove_collider(BodyId id, std::uint32_t collider);
  Status set_collider(BodyId id, std::uint32_t collider, const ColliderChange& change);
  /// With every field set.
  Result<CompoundPart> collider(BodyId id, std::uint32_t collider) const;
  /// Their numbers, ascending.
  Result<std::vector<std::uint32_t>> colliders(BodyId id) const;

  // Sixty-four bits of the caller's for a body, or for one of its parts: room for a pointer. They
  // start as 0, and are in checkpoints but in no hash or snapshot.

  Result<std::uint64_t> user_bits(BodyId id, std::optional<std::uint32_t> collider = {}) const;
  Status set_user_bits(BodyId id, std::uint64_t bits, std::optional<std::uint32_t> collider = {});

  // Pushing bodies. Points are in world space. Static and kinematic bodies ignore all of these,
  // except that an impulse or a knockback changes the velocity of a character.

  Status apply_impulse(BodyId id, Vec3 impulse, std::optional<Position> point = {},
                       PushOptions options = {});
  Status apply_angular_impulse(BodyId id, Vec3 impulse, PushOptions options = {});
  /// Lasts one step.
  Status apply_force(BodyId id, Vec3 force, std::optional<Position> point = {},
                     PushOptions options = {});
  /// Lasts one step.
  Status apply_torque(BodyId id, Vec3 torque, PushOptions options = {});
  /// Adds `strength` m/s along the horizontal direction from `from` to the body, or along −z if
  /// there is none.
  Status apply_knockback(BodyId id, Position from, float strength,
                         const KnockbackOptions& options = {});

  // Characters. Each is a kinematic body too, which the calls above read, teleport and remove.
  // For any other body these calls return an error.

  /// It starts airborne, facing −z.
  Result<BodyId> add_character(const CharacterDesc& desc);
  bool is_character(BodyId id) const;
  /// The mover: slides, steps, snaps and pushes, at once and without gravity.
  Result<CharacterMove> move_and_slide(BodyId id, Vec3 displacement);
  /// Lets its next moves pass down through the one-way platform that it stands on, if any.
  Status drop_through(BodyId id);
  /// Keeps the foot in place. Returns false, and changes nothing, if there is no room.
  Result<bool> resize_character(BodyId id, const CharacterSize& size);
  /// With its present position and its id.
  Result<CharacterDesc> character_options(BodyId id) const;
  /// All but `position` and `id`. A new size keeps the foot in place, with or without room.
  Status set_character_options(BodyId id, const CharacterDesc& options);
  Result<CharacterState> character_state(BodyId id) const;
  Status set_character_state(BodyId id, const CharacterState& state);
  /// One tick of one character against the world as it stands, to replay a predicted player. It
  /// pushes nothing, raises no event and leaves `tick` alone.
  Result<CharacterReport> step_character(BodyId id, const CharacterInput& input = {});

  // Joints. Each change wakes both bodies.

  Result<JointId> add_joint(const JointDesc& desc);
  /// Returns whether there was one: a joint that has broken, or gone with its body, is no error.
  bool remove_joint(JointId id);
  bool has_joint(JointId id) const;
  std::uint32_t joint_count() const;
  /// Ascending.
  std::vector<JointId> joint_ids() const;
  Result<JointState> joint_state(JointId id) const;
  /// With no motor, the joint runs free.
  Status set_joint_motor(JointId id, const std::optional<JointMotor>& motor);
  Status set_joint_limits(JointId id, const std::optional<JointLimits>& limits);

  // Queries. They see the present, with no step needed after a change, and change nothing.
  // A direction may have any length but zero, and `max_distance` runs from 0 to infinity.

  /// The nearest hit. From inside a solid its distance is 0.
  Result<std::optional<RayHit>> raycast(Position origin, Vec3 direction, float max_distance,
                                        const QueryOptions& options = {}) const;
  /// The nearest hit on each body, nearest first, ties by id.
  Result<std::vector<RayHit>> raycast_all(Position origin, Vec3 direction, float max_distance,
                                          const QueryOptions& options = {}) const;
  /// From an overlap, the distance is 0 and the normal leads out.
  Result<std::optional<ShapeHit>> shape_cast(const Shape& shape, Position from, Vec3 direction,
                                             float max_distance,
                                             const QueryOptions& options = {}) const;
  /// Ascending.
  Result<std::vector<BodyId>> overlap(const Shape& shape, Position position,
                                      const QueryOptions& options = {}) const;

  /// Replaces what `lines` holds with the world's outlines, for any renderer.
  void debug_lines(std::vector<DebugLine>& lines, const DebugOptions& options = {}) const;

 private:
  friend struct WorldInternals;
  struct Parts;

  explicit World(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace plumb
