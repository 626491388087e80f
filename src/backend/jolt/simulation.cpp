#include "backend/jolt/simulation.hpp"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "world/validation.hpp"

namespace plumb::scene::jolt {
namespace {

/// Jolt sets room aside for them all.
constexpr std::uint32_t max_bodies = 1'000'000;

std::unique_ptr<JPH::JobSystem> make_job_system(int threads) {
  if (threads == 1) return std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
  // The calling thread works too.
  return std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers,
                                                    threads - 1);
}

std::size_t count_of(const Record& record, JPH::ObjectLayer wanted) {
  return (record.body->GetObjectLayer() & wanted) != 0 ? 1 : 0;
}

}  // namespace

Pose pose_of(const Record& record) {
  const JPH::Body& body = *record.body;
  if (record.kind != Kind::Soft)
    return {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())};
  const auto& vertices = fabric_of(record).GetVertices();
  JPH::Vec3 sum = JPH::Vec3::sZero();
  for (const JPH::SoftBodyVertex& vertex : vertices) sum += vertex.mPosition;
  const JPH::Vec3 mean = sum / static_cast<float>(vertices.size());
  return {from_jolt(body.GetCenterOfMassTransform() * mean), record.pose.rotation};
}

// Jolt's buffers are fixed. What it does not touch of them costs only address space.
Simulation::Simulation(const WorldSettings& wanted)
    : settings(wanted), scratch(1024 * max_contacts), jobs(make_job_system(wanted.threads)) {
  // One more, for a body that is being replaced.
  system.Init(max_bodies + 1, 0, 2 * max_contacts, max_contacts, trees, trees, trees);
  system.SetGravity(to_jolt(settings.gravity));
  JPH::PhysicsSettings physics;
  physics.mAllowSleeping = settings.sleep;
  physics.mPenetrationSlop = slop;
  system.SetPhysicsSettings(physics);
}

Record* Simulation::find(BodyId id) {
  const auto found = records.find(id);
  return found == records.end() ? nullptr : &found->second;
}

const Record* Simulation::find(BodyId id) const {
  const auto found = records.find(id);
  return found == records.end() ? nullptr : &found->second;
}

Result<BodyId> Simulation::choose_id(BodyId wanted) const {
  Check check;
  check.number("the count of bodies", static_cast<double>(records.size() + 1), 1, max_bodies)
      .that(!records.contains(wanted), fill_in("id {}", {wanted}), "is in use")
      .that(wanted != BodyId::None || next_id <= UINT32_MAX, "id",
            "must be given: the world has counted to its last");
  if (check.failed()) return check.error();
  return wanted == BodyId::None ? static_cast<BodyId>(next_id) : wanted;
}

Record& Simulation::add_record(BodyId id, Kind kind) {
  next_id = std::max(next_id, static_cast<std::uint64_t>(id) + 1);
  return records.emplace(id, Record{id, kind}).first->second;
}

void Simulation::embody(Record& record, JPH::Body& body, bool enabled) {
  if (record.body != nullptr) disembody(record);
  record.body = &body;
  record.pose = pose_of(record);
  body.SetUserData(reinterpret_cast<std::uintptr_t>(&record));
  sensor_count += count_of(record, role::senses);
  mobile_count += count_of(record, role::moves);
  set_enabled(record, enabled);
}

void Simulation::disembody(Record& record) {
  set_enabled(record, false);
  sensor_count -= count_of(record, role::senses);
  mobile_count -= count_of(record, role::moves);
  bodies().DestroyBody(record.body->GetID());
}

void Simulation::erase(Record& record) {
  const BodyId id = record.id;
  disembody(record);
  shapes.release(record.assets);
  const auto holds_it = [&](const BodyPair& pair) { return pair.first == id || pair.second == id; };
  std::erase_if(ignored, holds_it);
  std::erase_if(apart, holds_it);
  orders.erase(id);
  records.erase(id);
}

void Simulation::set_enabled(Record& record, bool enabled) {
  if (enabled == record.enabled()) return;
  JPH::Body& body = *record.body;
  if (enabled) {
    bodies().AddBody(body.GetID(), JPH::EActivation::DontActivate);
    ++added_since_step;
    stir(record);
    return;
  }
  stir(record);
  // Jolt stops a body that it takes out.
  const JPH::Vec3 velocity = body.GetLinearVelocity();
  const JPH::Vec3 spin = body.GetAngularVelocity();
  bodies().RemoveBody(body.GetID());
  if (body.IsStatic() || body.IsSoftBody()) return;
  body.SetLinearVelocityClamped(velocity);
  body.SetAngularVelocityClamped(spin);
}

void Simulation::teleport(Record& record, const Pose& pose) {
  stir(record);
  JPH::Vec3 position = to_jolt(pose.position);
  JPH::Quat rotation = to_jolt(pose.rotation);
  if (record.kind == Kind::Soft) {
    // Its points lie along the world's axes, so it is they that turn.
    const JPH::Quat turn = rotation * to_jolt(record.pose.rotation).Conjugated();
    for (JPH::SoftBodyVertex& vertex : fabric_of(record).GetVertices())
      vertex.mPosition = turn * vertex.mPosition;
    position -= to_jolt(pose_of(record).position) - record.body->GetPosition();
    rotation = JPH::Quat::sIdentity();
  }
  bodies().SetPositionAndRotation(record.body->GetID(), position, rotation,
                                  JPH::EActivation::DontActivate);
  record.pose = {static_cast<Vec3>(pose.position), pose.rotation};
  forget_target(record.id);
  stir(record);
}

void Simulation::forget_target(BodyId id) {
  if (const auto order = orders.find(id); order != orders.end()) order->second.target.reset();
}

void Simulation::wake(const Record& record) {
  if (record.enabled() && !record.body->IsStatic()) bodies().ActivateBody(record.body->GetID());
}

void Simulation::note(Record& record) {
  if (!std::exchange(record.stirred, true)) stirred.push_back(record.id);
}

void Simulation::stir(Record& record) {
  note(record);
  if (!record.enabled()) return;
  bodies().InvalidateContactCache(record.body->GetID());
  wake(record);
  // Nothing sleeps before the first step, when a level's bodies are added by the thousand.
  if (tick == 0 || (record.body->GetObjectLayer() & role::blocks) == 0) return;
  JPH::AABox near = record.body->GetWorldSpaceBounds();
  near.ExpandBy(JPH::Vec3::sReplicate(4 * slop));
  bodies().ActivateBodiesInAABox(near, {}, {});
}

void Simulation::keep_apart(BodyPair pair, bool more) {
  if (more) {
    apart.insert(pair);
  } else if (const auto found = apart.find(pair); found != apart.end()) {
    apart.erase(found);
  }
  stir(records.at(pair.first));
  stir(records.at(pair.second));
}

bool Simulation::may_meet(const Record& a, const ColliderInfo& part_a, const Record& b,
                          const ColliderInfo& part_b) const {
  const std::uint32_t group = a.plan.recipe.group;
  return a.id != b.id && part_a.enabled && part_b.enabled &&
         (group == 0 || group != b.plan.recipe.group) &&
         layers_collide(part_a.layer, part_a.mask, part_b.layer, part_b.mask) &&
         !apart.contains(pair_of(a.id, b.id));
}

bool Simulation::may_collide(const Record& a, const ColliderInfo& part_a, const Record& b,
                             const ColliderInfo& part_b) const {
  return !part_a.sensor && !part_b.sensor && may_meet(a, part_a, b, part_b);
}

// Jolt is tuned for 60 updates a second, which the default rate of 240 stands for.
int Simulation::updates_in(float dt) const {
  const float wanted = static_cast<float>(settings.substep_rate) / 4 * dt;
  return std::max(1, static_cast<int>(std::ceil(wanted - 0.01f)));
}

}  // namespace plumb::scene::jolt
