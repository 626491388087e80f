#pragma once

// The seam between a scene and the engine that simulates it. Functions that later releases add
// here will have defaults, so a backend written today keeps compiling.

#include <cstdint>
#include <memory>
#include <span>

#include "plumb/backend/descriptors.hpp"
#include "plumb/events.hpp"
#include "plumb/result.hpp"
#include "plumb/world.hpp"

namespace plumb::scene {

/// Fields of the descriptors that a backend may never have heard of. The runner refuses a body
/// that uses one, unless the backend says that it reads it.
enum class Feature : std::uint8_t { Sensor, RollingResistance, SurfaceVelocity, OneWay, Disabled };

/// One engine's simulation. Each call keeps the contract of its namesake in `plumb::World`. What
/// the engine cannot do is an `Unsupported` error, never silence.
class PhysicsWorld {
 public:
  virtual ~PhysicsWorld() = default;

  /// There is at least one collider. Events number them in this order.
  virtual Result<BodyId> add_body(const BodyDesc& body,
                                  std::span<const ColliderDesc> colliders) = 0;
  /// Teleports a body of any type.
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

  /// The world behind this one, if the engine is Plumb's.
  virtual World* core_world() { return nullptr; }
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
