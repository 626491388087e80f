#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backend/core/core_backend.hpp"
#include "backend/core/descriptions.hpp"
#include "world/parts.hpp"

namespace plumb::scene {
namespace {

struct SavedCore final : SavedWorld {
  Checkpoint checkpoint;
};

class CoreWorld final : public PhysicsWorld {
 public:
  explicit CoreWorld(std::shared_ptr<World> world) : world_(std::move(world)) {}

  Result<BodyId> add_body(const BodyDesc& body, std::span<const ColliderDesc> colliders) override {
    return world_->add_body(core_body(body, colliders));
  }

  Status set_pose(BodyId id, const Pose& pose) override {
    if (world_->is_character(id)) return world_->set_position(id, pose.position);
    Result<BodyState> state = world_->body_state(id);
    if (!state) return state.error();
    state->position = pose.position;
    state->rotation = pose.rotation;
    state->sleeping = false;
    const Bodies& bodies = WorldInternals::of(*world_).state.tables.bodies;
    if (bodies.status[bodies.find(id)].steering != Steering::ByVelocity) {
      state->linear_velocity = state->angular_velocity = {};
    }
    return world_->set_body_state(id, state.value());
  }

  Result<StepResult> step(float dt) override { return world_->step(dt); }
  MovedBodies moved_bodies() const override { return world_->moved_bodies(); }
  bool supports(Feature /*feature*/) const override { return true; }

  Result<JointId> add_joint(const JointDesc& joint) override {
    return world_->add_joint(core_joint(joint));
  }

  Status set_pair_ignored(BodyId a, BodyId b, bool ignored) override {
    return world_->set_pair_ignored(a, b, ignored);
  }

  Result<BodyId> add_character(const CharacterDesc& character) override {
    return world_->add_character(character);
  }

  Result<StepResult> step_with(float dt, std::span<const CharacterCommand> inputs) override {
    return world_->step(dt, inputs);
  }

  Status remove_body(BodyId id) override { return world_->remove_body(id); }
  Status set_colliders(BodyId id, std::span<const ColliderDesc> colliders) override {
    return world_->set_shape(id, compound_of(colliders));
  }
  Status set_body_options(BodyId id, const BodyDesc& body) override {
    return world_->set_body_options(id, core_settings(body));
  }
  Status set_body_type(BodyId id, BodyType type) override {
    return world_->set_body_type(id, type);
  }
  Status set_enabled(BodyId id, bool enabled) override { return world_->set_enabled(id, enabled); }
  Status remove_joint(JointId id) override {
    world_->remove_joint(id);
    return {};
  }

  Result<BodyType> body_type(BodyId id) const override { return world_->body_type(id); }
  Result<BodyState> body_state(BodyId id) const override { return world_->body_state(id); }
  Status set_kinematic_target(BodyId id, const Pose& target) override {
    return world_->set_kinematic_target(id, target.position, target.rotation);
  }
  Status set_linear_velocity(BodyId id, Vec3 velocity) override {
    return world_->set_linear_velocity(id, velocity);
  }
  Status set_angular_velocity(BodyId id, Vec3 velocity) override {
    return world_->set_angular_velocity(id, velocity);
  }
  Status apply_impulse(BodyId id, Vec3 impulse, std::optional<Position> point) override {
    return world_->apply_impulse(id, impulse, point);
  }
  Status apply_angular_impulse(BodyId id, Vec3 impulse) override {
    return world_->apply_angular_impulse(id, impulse);
  }
  Status apply_force(BodyId id, Vec3 force, std::optional<Position> point) override {
    return world_->apply_force(id, force, point);
  }
  Status apply_torque(BodyId id, Vec3 torque) override { return world_->apply_torque(id, torque); }
  Status push_without_waking(BodyId id, const Push& push) override {
    const PushOptions options{.wake = false};
    switch (push.kind) {
      case Push::Kind::Impulse: return world_->apply_impulse(id, push.amount, push.point, options);
      case Push::Kind::Force: return world_->apply_force(id, push.amount, push.point, options);
      case Push::Kind::Torque: return world_->apply_torque(id, push.amount, options);
      case Push::Kind::AngularImpulse: break;
    }
    return world_->apply_angular_impulse(id, push.amount, options);
  }

  Result<CharacterMove> move_and_slide(BodyId id, Vec3 displacement) override {
    return world_->move_and_slide(id, displacement);
  }
  Status set_character_options(BodyId id, const CharacterDesc& options) override {
    return world_->set_character_options(id, options);
  }

  Result<std::optional<RayHit>> raycast(Position origin, Vec3 direction, float max_distance,
                                        const QueryOptions& options) const override {
    return world_->raycast(origin, direction, max_distance, options);
  }
  Result<std::optional<ShapeHit>> shape_cast(const ShapeDesc& shape, Position from, Vec3 direction,
                                             float max_distance,
                                             const QueryOptions& options) const override {
    return world_->shape_cast(core_shape(shape), from, direction, max_distance, options);
  }
  Result<std::vector<BodyId>> overlap(const ShapeDesc& shape, Position position,
                                      const QueryOptions& options) const override {
    return world_->overlap(core_shape(shape), position, options);
  }
  Status debug_lines(std::vector<DebugLine>& lines, const DebugOptions& options) const override {
    world_->debug_lines(lines, options);
    return {};
  }

  // Sensors have a tree of their own, so those that move show only in the two counts.
  bool is_all_static() const override {
    const collision::BroadPhase& broad_phase = WorldInternals::of(*world_).state.broad_phase;
    return !broad_phase.has_movers() && !broad_phase.has_kinematic() &&
           world_->counts().awake_bodies == 0;
  }

  Result<std::unique_ptr<SavedWorld>> save() override {
    auto saved = std::make_unique<SavedCore>();
    world_->save(saved->checkpoint);
    return {std::move(saved)};
  }
  Status restore(const SavedWorld& saved) override {
    return world_->restore(static_cast<const SavedCore&>(saved).checkpoint);
  }

  World* core_world() override { return world_.get(); }

 private:
  std::shared_ptr<World> world_;
};

class CoreBackend final : public PhysicsBackend {
 public:
  bool supports_soft_body() const override { return false; }

  Result<std::unique_ptr<PhysicsWorld>> create_world(const WorldSettings& settings) const override {
    Result<World> world = World::create(settings);
    if (!world) return world.error();
    return share_core_world(std::make_shared<World>(std::move(world).value()));
  }
};

}  // namespace

std::unique_ptr<PhysicsWorld> share_core_world(std::shared_ptr<World> world) {
  return std::make_unique<CoreWorld>(std::move(world));
}

const PhysicsBackend& core_backend() {
  static const CoreBackend backend;
  return backend;
}

}  // namespace plumb::scene
