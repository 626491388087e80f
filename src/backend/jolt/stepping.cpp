// A step: targets; Jolt's updates; characters; triggers; events.

#include <algorithm>
#include <tuple>

#include "backend/jolt/bodies.hpp"
#include "backend/jolt/events.hpp"
#include "backend/jolt/world.hpp"
#include "base/text.hpp"

namespace plumb::scene::jolt {
namespace {

// Jolt's own sensors are whole bodies, lose sight of what sleeps, and miss what crosses them within
// an update. So triggers are found by queries, once a step has placed everything.

/// A body with no sensor of its own need look only at those that have one.
class TreesToSearch final : public JPH::BroadPhaseLayerFilter {
 public:
  explicit TreesToSearch(const JPH::Body& body)
      : all_((body.GetObjectLayer() & role::senses) != 0) {}

  bool ShouldCollide(JPH::BroadPhaseLayer tree) const override {
    return all_ || tree == Trees::sensors;
  }

 private:
  bool all_;
};

class Partners final : public JPH::BodyFilter {
 public:
  explicit Partners(const JPH::Body& body) : body_(&body) {}

  bool ShouldCollideLocked(const JPH::Body& other) const override {
    return &other != body_ && !(body_->IsStatic() && other.IsStatic());
  }

 private:
  const JPH::Body* body_;
};

/// Logs the sensors that the body overlaps, and what its own do: where it is now, and on the
/// straight way from where its record has it.
void find_overlaps(const Simulation& simulation, const Record& record, PairLog& log) {
  const JPH::Body& body = *record.body;
  const auto senses = [&](const Record& other, const JPH::CollideShapeResult& hit) {
    const ColliderInfo& own = record.part_at(hit.mSubShapeID1);
    const ColliderInfo& theirs = other.part_at(hit.mSubShapeID2);
    return (own.sensor || theirs.sensor) && simulation.may_meet(record, own, other, theirs);
  };
  const JPH::Mat44 here = body.GetCenterOfMassTransform();
  const TreesToSearch trees(body);
  const Partners partners(body);

  JPH::CollideShapeSettings settings;
  settings.mMaxSeparationDistance = slop;
  auto overlaps = each_hit<JPH::CollideShapeCollector>(
      [&](const JPH::Body& found, const JPH::CollideShapeResult& hit, auto& /*collector*/) {
        const Record& other = record_of(found);
        const bool is_near = hit.mPenetrationDepth >= 0 || log.holds(record.id, other.id);
        if (is_near && senses(other, hit))
          log.see({record, other, record.shape.part_at(hit.mSubShapeID1),
                   other.shape.part_at(hit.mSubShapeID2)});
      });
  simulation.query().CollideShape(body.GetShape(), JPH::Vec3::sOne(), here, settings,
                                  here.GetTranslation(), overlaps, trees, {}, partners);

  // Jolt casts only convex shapes.
  const JPH::Vec3 way = to_jolt(record.pose.position) - body.GetPosition();
  if (record.kind == Kind::Soft || body.GetShape()->MustBeStatic() || way.Length() < slop) return;
  auto crossings = each_hit<JPH::CastShapeCollector>(
      [&](const JPH::Body& found, const JPH::ShapeCastResult& hit, auto& /*collector*/) {
        const Record& other = record_of(found);
        if (senses(other, hit))
          log.pass({record, other, record.shape.part_at(hit.mSubShapeID1),
                    other.shape.part_at(hit.mSubShapeID2)});
      });
  simulation.query().CastShape({body.GetShape(), JPH::Vec3::sOne(), here, way}, {},
                               here.GetTranslation(), crossings, trees, {}, partners);
}

/// So many bodies, added one by one, leave Jolt's trees slow until they are rebuilt.
constexpr std::size_t many_bodies = 256;

/// `visit` must not wake a body, or lay one to rest.
template <class Visit>
void for_each_awake(Simulation& simulation, const Visit& visit) {
  const JPH::PhysicsSystem& system = simulation.system;
  for (const JPH::EBodyType type : {JPH::EBodyType::RigidBody, JPH::EBodyType::SoftBody}) {
    const std::span ids(system.GetActiveBodiesUnsafe(type), system.GetNumActiveBodies(type));
    for (const JPH::BodyID id : ids) visit(record_of(*simulation.body_at(id)));
  }
}

}  // namespace

void JoltWorld::aim_kinematic_bodies(float dt) {
  for (const auto& [id, orders] : simulation_.orders) {
    if (!orders.target) continue;
    const Record& record = *simulation_.find(id);
    record.body->MoveKinematic(to_jolt(orders.target->position), to_jolt(orders.target->rotation),
                               dt);
    simulation_.wake(record);
  }
  // One that stands would keep all that it touches awake.
  JPH::BodyIDVector standing;
  for_each_awake(simulation_, [&](const Record& record) {
    const JPH::Body& body = *record.body;
    if (body.IsKinematic() && body.GetLinearVelocity() == JPH::Vec3::sZero() &&
        body.GetAngularVelocity() == JPH::Vec3::sZero()) {
      standing.push_back(body.GetID());
    }
  });
  simulation_.bodies().DeactivateBodies(standing.data(), static_cast<int>(standing.size()));
}

Status JoltWorld::update(float update_time) {
  for (const auto& [id, orders] : simulation_.orders) {
    add_momentum(simulation_, *simulation_.find(id), orders.force * update_time,
                 orders.torque * update_time, {.wake = orders.wakes});
  }
  joints_.steer();
  contacts_.prepare(update_time);
  for_each_awake(simulation_, [&](Record& record) { simulation_.note(record); });
  const JPH::EPhysicsUpdateError error =
      simulation_.system.Update(update_time, 1, &simulation_.scratch, simulation_.jobs.get());
  contacts_.resist_rolling();
  joints_.break_overloaded(update_time, events_);
  if (error == JPH::EPhysicsUpdateError::None) return {};
  return unsupported(
      fill_in("has room for {} contacts, and this step dropped some", {Simulation::max_contacts}));
}

void JoltWorld::step_characters(float dt, std::span<const CharacterCommand> inputs) {
  std::map<BodyId, CharacterInput> by_id;
  for (const CharacterCommand& command : inputs) by_id[command.id] = command.input;
  reports_.clear();
  for (auto& [id, character] : characters_) {
    if (!simulation_.find(id)->enabled()) continue;
    reports_.push_back(dt > 0 ? character.tick(by_id[id], dt) : character.standing());
  }
  if (dt == 0) return;
  for (const CharacterReport& each : reports_) {
    simulation_.note(*simulation_.find(each.id));
    characters_.at(each.id).find_touches(contacts_.log());
  }
}

void JoltWorld::report() {
  contacts_.log().report(simulation_, events_);
  // What was woken during the last update has moved too, though Jolt may not have seen all its
  // pairs.
  for_each_awake(simulation_, [&](Record& record) { simulation_.note(record); });
  std::ranges::sort(simulation_.stirred);
  for (const BodyId id : simulation_.stirred) {
    Record* record = simulation_.find(id);
    if (record == nullptr || !record->enabled()) continue;
    if (simulation_.sensor_count > 0 && !record->plan.parts.empty())
      find_overlaps(simulation_, *record, overlaps_);
    const Pose pose = pose_of(*record);
    if (std::exchange(record->pose, pose) == pose) continue;
    moved_ids_.push_back(id);
    moved_poses_.push_back(pose);
  }
  overlaps_.report(simulation_, events_);
  std::ranges::sort(events_, {},
                    [](const Event& e) { return std::tuple(e.a, e.b, e.type, e.joint); });
  for (const BodyId id : simulation_.stirred) {
    if (Record* record = simulation_.find(id)) record->stirred = false;
  }
  simulation_.stirred.clear();
}

Result<StepResult> JoltWorld::step_with(float dt, std::span<const CharacterCommand> inputs) {
  if (const Check check = Check().number("dt", dt, 0, limits::max_step); check.failed()) {
    return check.error();
  }
  events_.clear();
  moved_ids_.clear();
  moved_poses_.clear();
  if (dt < 1e-9f) {
    // Jolt finds no contacts in no time, so all that there is to tell waits for the next step.
    step_characters(0, inputs);
    return StepResult{++simulation_.tick, events_, reports_};
  }
  if (std::exchange(simulation_.added_since_step, 0) >= many_bodies) {
    simulation_.system.OptimizeBroadPhase();
  }
  aim_kinematic_bodies(dt);
  Status status;
  const int updates = simulation_.updates_in(dt);
  for (int done = 0; done < updates; ++done) {
    if (Status updated = update(dt / static_cast<float>(updates)); !updated) status = updated;
  }
  for (const auto& [id, orders] : simulation_.orders) {
    if (!orders.target) continue;
    JPH::Body& body = *simulation_.find(id)->body;
    simulation_.bodies().SetPositionAndRotation(body.GetID(), to_jolt(orders.target->position),
                                                to_jolt(orders.target->rotation),
                                                JPH::EActivation::DontActivate);
    body.SetLinearVelocity(JPH::Vec3::sZero());
    body.SetAngularVelocity(JPH::Vec3::sZero());
  }
  simulation_.orders.clear();
  step_characters(dt, inputs);
  report();
  ++simulation_.tick;
  if (!status) return status.error();
  return StepResult{simulation_.tick, events_, reports_};
}

}  // namespace plumb::scene::jolt
