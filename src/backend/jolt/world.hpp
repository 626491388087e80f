#pragma once

#include "backend/jolt/characters.hpp"
#include "backend/jolt/contacts.hpp"
#include "backend/jolt/joints.hpp"
#include "world/validation.hpp"

namespace plumb::scene::jolt {

class JoltWorld final : public PhysicsWorld {
 public:
  explicit JoltWorld(const WorldSettings& settings) : simulation_(settings) {}

  bool supports(Feature feature) const override;
  bool is_all_static() const override { return simulation_.mobile_count == 0; }

  // world.cpp
  Result<BodyId> add_body(const BodyDesc& body, std::span<const ColliderDesc> colliders) override;
  Result<BodyId> add_soft_body(const SoftBodyDesc& body) override;
  Result<BodyId> add_character(const CharacterDesc& options) override;
  Status remove_body(BodyId id) override;
  Status set_colliders(BodyId id, std::span<const ColliderDesc> colliders) override;
  Status set_body_options(BodyId id, const BodyDesc& body) override;
  Status set_body_type(BodyId id, BodyType type) override;
  Status set_character_options(BodyId id, const CharacterDesc& options) override;
  Status set_enabled(BodyId id, bool enabled) override;
  Status set_pair_ignored(BodyId a, BodyId b, bool ignored) override;
  Result<BodyType> body_type(BodyId id) const override;
  Result<BodyState> body_state(BodyId id) const override;
  Status soft_body_points(BodyId id, std::vector<Vec3>& points) const override;
  Result<JointId> add_joint(const JointDesc& joint) override;
  Status remove_joint(JointId id) override;

  Status set_pose(BodyId id, const Pose& pose) override;
  Status set_kinematic_target(BodyId id, const Pose& target) override;
  Status set_linear_velocity(BodyId id, Vec3 velocity) override;
  Status set_angular_velocity(BodyId id, Vec3 velocity) override;
  Status apply_impulse(BodyId id, Vec3 impulse, std::optional<Position> point) override;
  Status apply_angular_impulse(BodyId id, Vec3 impulse) override;
  Status apply_force(BodyId id, Vec3 force, std::optional<Position> point) override;
  Status apply_torque(BodyId id, Vec3 torque) override;
  Status push_without_waking(BodyId id, const Push& gentle) override;
  Result<CharacterMove> move_and_slide(BodyId id, Vec3 displacement) override;

  // stepping.cpp
  Result<StepResult> step(float dt) override { return step_with(dt, {}); }
  Result<StepResult> step_with(float dt, std::span<const CharacterCommand> inputs) override;
  MovedBodies moved_bodies() const override { return {moved_ids_, moved_poses_}; }

  // queries.cpp
  Result<std::optional<RayHit>> raycast(Position origin, Vec3 direction, float max_distance,
                                        const QueryOptions& options) const override;
  Result<std::optional<ShapeHit>> shape_cast(const ShapeDesc& shape, Position from, Vec3 direction,
                                             float max_distance,
                                             const QueryOptions& options) const override;
  Result<std::vector<BodyId>> overlap(const ShapeDesc& shape, Position position,
                                      const QueryOptions& options) const override;

  // debug_lines.cpp
  Status debug_lines(std::vector<DebugLine>& lines, const DebugOptions& options) const override;

 private:
  /// The body, if there is one and the call's other arguments have passed.
  Result<Record*> checked(BodyId id, const Check& check = Check());
  Result<Record*> rigid_body(BodyId id, const char* deed);
  Status push(BodyId id, const Push& push, PushOptions options = {});
  Status remake(Record& record, BodyPlan changed, const Shape* parts);

  void aim_kinematic_bodies(float dt);
  Status update(float update_time);
  void step_characters(float dt, std::span<const CharacterCommand> inputs);
  void report();

  Simulation simulation_;
  Contacts contacts_{simulation_};
  PairLog overlaps_{EventType::TriggerEnter, EventType::TriggerExit};
  Joints joints_{simulation_};
  std::map<BodyId, Character> characters_;
  std::vector<Event> events_;
  std::vector<CharacterReport> reports_;
  std::vector<BodyId> moved_ids_;
  std::vector<Pose> moved_poses_;
};

}  // namespace plumb::scene::jolt
