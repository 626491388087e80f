#pragma once

// All that the runner does for one kind of component is one class, which overrides the few calls
// that it needs. To add a kind, write that class and name it in `Simulation::kinds`. Checkpoints
// copy it, so its members are rolled back with no more work.

#include "scene/runner/errors.hpp"
#include "scene/runner/tracking/change_log.hpp"
#include "scene/runner/transforms/writer.hpp"

namespace plumb::scene::runner {

class Bodies;
class Tracker;
class TransformReader;

/// A body as its entity's components describe it, before it is made.
struct Draft {
  TrackId id = no_index;
  const Node* node = nullptr;
  const Frame* frame = nullptr;
  BodyPlan plan{};
  std::optional<Fault> fault{};
  Role role = Role::None;
  Vec3 center{};  ///< From the entity to the body.
  std::size_t collider_count = 0;
};

/// The parts of the runner that a kind may call.
struct KindServices {
  entt::registry* registry;
  const RunnerSettings* settings;
  PhysicsWorld* world;
  const Lifecycle* lifecycle;
  const Clock* clock;
  ErrorQueue* errors;
  Tracks* tracks;
  TransformWriter* writer;
  TransformReader* reader;
  Bodies* bodies;
  Tracker* tracker;
};

class ComponentKind : protected KindServices {
 public:
  explicit ComponentKind(const KindServices& services) : KindServices(services) {}
  virtual ~ComponentKind() = default;

  // A kind that makes bodies. Its component also goes in `Node` and the tracker's lists.

  /// Whether the body is of this kind. If so, it may amend the draft.
  virtual bool claim(Draft& /*draft*/) const { return false; }
  /// With the id of `plan.body`.
  virtual Result<BodyId> add_body(const BodyPlan& /*plan*/) { return BodyId::None; }
  /// Returns false to have it made anew.
  virtual bool change_body(const BodyPlan& /*old*/, const Draft& /*now*/) { return false; }

  // A kind that hangs something on bodies.

  ChangeList changes{};
  bool has_changes() const { return !changes.entities.empty(); }
  /// Connects `changes` to the registry's signals, or disconnects it.
  virtual void listen(bool /*on*/) {}
  /// Lists as changed every entity that may differ from what the kind knows of it.
  virtual void suspect_all() {}
  /// Whether a restore looks again at those that were edited since the save.
  virtual bool follows_editions() const { return true; }
  virtual void take_changes() {}
  /// It asks `Bodies` for the nodes that it will need, and is then given them with their bodies.
  virtual void before_rebuild() {}
  virtual void after_rebuild(std::span<const TrackId> /*dirty*/, const Translation& /*translation*/,
                             std::span<const TrackId> /*nodes*/) {}
  virtual void forget_body(BodyId /*body*/) {}
  /// Whether it has made these two pass through each other.
  virtual bool ignores(BodyId /*a*/, BodyId /*b*/) const { return false; }

  // Time

  virtual void after_step(const StepResult& /*result*/, std::span<EntityEvent> /*events*/) {}
  /// The game's writes of the last `dt` seconds are in the tracks.
  virtual void after_writes(float /*dt*/) {}
  /// A frame has ended, or a tick that steps physics.
  virtual void after_time(float /*dt*/) {}
};

}  // namespace plumb::scene::runner
