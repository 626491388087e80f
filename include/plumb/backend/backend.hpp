#pragma once

// The seam between a scene and the engine that simulates it. Functions that later releases add
// here will have defaults, so a backend written today keeps compiling.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plumb/backend/descriptors.hpp"
#include "plumb/backend/soft_body.hpp"
#include "plumb/events.hpp"
#include "plumb/result.hpp"
#include "plumb/world.hpp"

namespace plumb::scene {

/// Fields of the descriptors that a backend may never have heard of: each that a release adds is
/// one. The runner refuses whatever uses one, unless the backend says that it reads it.
enum class Feature : std::uint8_t {
  // <generated Feature>
  Sensor,
  RollingResistance,
  SurfaceVelocity,
  DisabledCollider,
  ColliderUserData,
  OneWay,
  Disabled,
  Group,
  // </generated>
  Rollback,   ///< Not a field: `save` and `restore` work.
  Shapeless,  ///< Not a field: a body may have no colliders.
};

struct Push {
  enum class Kind : std::uint8_t { Impulse, AngularImpulse, Force, Torque };

  Kind kind = Kind::Impulse;
  Vec3 amount{};
  std::optional<Position> point{};  ///< Of an impulse or a force.
};

/// A past state of one `PhysicsWorld`, which alone knows what is in it. It may outlive that world.
class SavedWorld {
 public:
  virtual ~SavedWorld() = default;
};

/// One engine's simulation. Each call keeps the contract of its namesake in `plumb::World`. What
/// the engine cannot do is an `Unsupported` error, never silence.
class PhysicsWorld {
 public:
  virtual ~PhysicsWorld() = default;

  /// There is a collider, unless it has `Feature::Shapeless`. Events number them in this order.
  virtual Result<BodyId> add_body(const BodyDesc& body,
                                  std::span<const ColliderDesc> colliders) = 0;
  /// Teleports a body of any type. A kinematic one loses its target, and the velocity that the last
  /// gave it.
  virtual Status set_pose(BodyId id, const Pose& pose) = 0;
  virtual Result<StepResult> step(float dt) = 0;
  virtual MovedBodies moved_bodies() const = 0;

  virtual bool supports(Feature /*feature*/) const { return false; }
  virtual Result<JointId> add_joint(const JointDesc& /*joint*/) {
    return Error{ErrorCode::Unsupported, "this backend has no joints"};
  }
  virtual Status set_pair_ignored(BodyId /*a*/, BodyId /*b*/, bool /*ignored*/) {
    return Error{ErrorCode::Unsupported, "this backend cannot ignore a pair of bodies"};
  }
  virtual Result<BodyId> add_character(const CharacterDesc& /*character*/) {
    return Error{ErrorCode::Unsupported, "this backend has no characters"};
  }
  /// Called in place of `step` once a character has been given input.
  virtual Result<StepResult> step_with(float /*dt*/, std::span<const CharacterCommand> /*inputs*/) {
    return Error{ErrorCode::Unsupported, "this backend takes no input for characters"};
  }

  // Changing bodies. If one of the four after `remove_body` is `Unsupported`, the runner removes
  // the body and adds it again, under the same id if `add_body` takes that.

  /// Its joints and ignored pairs go with it. The next step reports the end of its contacts.
  virtual Status remove_body(BodyId /*id*/) { return lacks("remove a body"); }
  /// Replaces them all. The body keeps its pose, velocities, joints and any given mass.
  virtual Status set_colliders(BodyId /*id*/, std::span<const ColliderDesc> /*colliders*/) {
    return lacks("change a body's colliders");
  }
  /// Takes the fields that `BodySettings` has too. The body keeps its pose, joints and velocities.
  virtual Status set_body_options(BodyId /*id*/, const BodyDesc& /*body*/) {
    return lacks("change a body's options");
  }
  virtual Status set_body_type(BodyId /*id*/, BodyType /*type*/) {
    return lacks("change a body's type");
  }
  /// Of a character too.
  virtual Status set_enabled(BodyId /*id*/, bool /*enabled*/) { return lacks("disable a body"); }
  /// One that has broken, or gone with its body, is no error.
  virtual Status remove_joint(JointId /*id*/) { return lacks("remove a joint"); }

  // Reading and moving bodies, characters included. All is in world space.

  virtual Result<BodyType> body_type(BodyId /*id*/) const { return lacks("read a body's type"); }
  virtual Result<BodyState> body_state(BodyId /*id*/) const { return lacks("read a body's state"); }
  /// Reached over the next step, after which the body stands.
  virtual Status set_kinematic_target(BodyId /*id*/, const Pose& /*target*/) {
    return lacks("move a kinematic body to a target");
  }
  virtual Status set_linear_velocity(BodyId /*id*/, Vec3 /*velocity*/) {
    return lacks("set a velocity");
  }
  virtual Status set_angular_velocity(BodyId /*id*/, Vec3 /*velocity*/) {
    return lacks("set an angular velocity");
  }
  virtual Status apply_impulse(BodyId /*id*/, Vec3 /*impulse*/, std::optional<Position> /*point*/) {
    return lacks("apply an impulse");
  }
  virtual Status apply_angular_impulse(BodyId /*id*/, Vec3 /*impulse*/) {
    return lacks("apply an angular impulse");
  }
  virtual Status apply_force(BodyId /*id*/, Vec3 /*force*/, std::optional<Position> /*point*/) {
    return lacks("apply a force");
  }
  virtual Status apply_torque(BodyId /*id*/, Vec3 /*torque*/) { return lacks("apply a torque"); }
  /// One of those four, with `PushOptions::wake` false.
  virtual Status push_without_waking(BodyId /*id*/, const Push& /*push*/) {
    return lacks("push a body without waking it");
  }

  // Characters. The motor is `step_with`.

  virtual Result<CharacterMove> move_and_slide(BodyId /*id*/, Vec3 /*displacement*/) {
    return lacks("move a character");
  }
  /// If `Unsupported`, the runner makes the character anew.
  virtual Status set_character_options(BodyId /*id*/, const CharacterDesc& /*options*/) {
    return lacks("change a character");
  }

  // With `PhysicsBackend::supports_soft_body`. Such a body is dynamic, and has one collider.

  virtual Result<BodyId> add_soft_body(const SoftBodyDesc& /*body*/) {
    return lacks("simulate a soft body. The Jolt backend can");
  }
  /// Replaces what `points` holds with the body's, in world space and in the descriptor's order.
  virtual Status soft_body_points(BodyId /*id*/, std::vector<Vec3>& /*points*/) const {
    return lacks("read a soft body's points");
  }

  // Queries, which see the present with no step needed.

  virtual Result<std::optional<RayHit>> raycast(Position /*origin*/, Vec3 /*direction*/,
                                                float /*max_distance*/,
                                                const QueryOptions& /*options*/) const {
    return lacks("cast a ray");
  }
  virtual Result<std::optional<ShapeHit>> shape_cast(const ShapeDesc& /*shape*/, Position /*from*/,
                                                     Vec3 /*direction*/, float /*max_distance*/,
                                                     const QueryOptions& /*options*/) const {
    return lacks("cast a shape");
  }
  virtual Result<std::vector<BodyId>> overlap(const ShapeDesc& /*shape*/, Position /*position*/,
                                              const QueryOptions& /*options*/) const {
    return lacks("find overlaps");
  }
  virtual Status debug_lines(std::vector<DebugLine>& /*lines*/,
                             const DebugOptions& /*options*/) const {
    return lacks("draw debug lines");
  }

  /// True only if every body is static, which lets the runner skip steps. It is asked before each
  /// step, so it must be quick.
  virtual bool is_all_static() const { return false; }

  // With `Feature::Rollback`.

  virtual Result<std::unique_ptr<SavedWorld>> save() { return lacks("save its world"); }
  /// `saved` is one that this world made.
  virtual Status restore(const SavedWorld& /*saved*/) { return lacks("restore its world"); }

  /// The world behind this one, if the engine is Plumb's.
  virtual World* core_world() { return nullptr; }

 protected:
  static Error lacks(const char* deed) {
    return {ErrorCode::Unsupported, std::string("this backend cannot ") + deed};
  }
};

class PhysicsBackend {
 public:
  virtual ~PhysicsBackend() = default;

  virtual bool supports_soft_body() const = 0;
  virtual Result<std::unique_ptr<PhysicsWorld>> create_world(
      const WorldSettings& settings) const = 0;
};

/// Plumb's own engine.
const PhysicsBackend& core_backend();

}  // namespace plumb::scene
