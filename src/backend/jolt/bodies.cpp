#include "backend/jolt/bodies.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodySharedSettings.h>

#include <cmath>

#include "world/validation.hpp"

namespace plumb::scene::jolt {
namespace {

JPH::EAllowedDOFs freedoms_of(const BodyRecipe& recipe) {
  const auto bits = [](const AxisLocks& locks) {
    return (locks.x ? 0U : 1U) | (locks.y ? 0U : 2U) | (locks.z ? 0U : 4U);
  };
  return static_cast<JPH::EAllowedDOFs>(bits(recipe.lock_translation) |
                                        (bits(recipe.lock_rotation) << 3U));
}

JPH::ObjectLayer roles_of(const BodyPlan& plan) {
  JPH::ObjectLayer roles = plan.info.type == BodyType::Static ? 0 : role::moves;
  for (const BodyPlan::Part& part : plan.parts) {
    if (part.info.enabled) roles |= part.info.sensor ? role::senses : role::blocks;
  }
  return roles;
}

/// Jolt takes a small inertia for none, and gives the body that of a ball of 1 m instead. So it is
/// handed one of about 1, whose inverse is then put right.
float inertia_scale(const BodyPlan& plan) { return 1 / max_component(plan.mass.inertia_diagonal); }

void make_dynamic(JPH::BodyCreationSettings& settings, const BodyPlan& plan, float update_time) {
  // Jolt takes rate × time off a speed at each update. This rate makes that an exponential decay.
  const auto decay = [&](float damping) {
    return -std::expm1(-damping * update_time) / update_time;
  };
  const Vec3 d = plan.mass.inertia_diagonal * inertia_scale(plan);
  const Vec3 m = plan.mass.inertia_mixed * inertia_scale(plan);
  settings.mMotionType = JPH::EMotionType::Dynamic;
  settings.mMassPropertiesOverride.mMass = plan.mass.mass;
  settings.mMassPropertiesOverride.mInertia =
      JPH::Mat44({d.x, m.z, m.y, 0}, {m.z, d.y, m.x, 0}, {m.y, m.x, d.z, 0}, JPH::Vec4(0, 0, 0, 1));
  settings.mAllowedDOFs = freedoms_of(plan.recipe);
  settings.mLinearDamping = decay(plan.recipe.linear_damping);
  settings.mAngularDamping = decay(plan.recipe.angular_damping);
  settings.mGravityFactor = plan.recipe.gravity_scale;
  settings.mAllowSleeping = plan.recipe.can_sleep;
  settings.mApplyGyroscopicForce = plan.mass.tumbles > 0;
  settings.mMaxAngularVelocity = JPH::JPH_PI / update_time;
  // With or without `ccd`, nothing may pass through the level. It costs only while a body is fast.
  settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
  settings.mEnhancedInternalEdgeRemoval = true;
}

JPH::BodyCreationSettings settings_for(const BodyPlan& plan, const BodyShape& shape,
                                       float update_time) {
  const bool is_static = plan.info.type == BodyType::Static;
  JPH::BodyCreationSettings settings(
      shape.whole, to_jolt(plan.pose.position), to_jolt(plan.pose.rotation),
      is_static ? JPH::EMotionType::Static : JPH::EMotionType::Kinematic, roles_of(plan));
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
  settings.mMassPropertiesOverride = {1, JPH::Mat44::sIdentity()};
  settings.mMaxLinearVelocity = limits::max_speed;
  settings.mMaxAngularVelocity = limits::max_spin;
  settings.mAllowSleeping = false;  // The step lays a kinematic body to rest once it stands.
  settings.mUseManifoldReduction = plan.parts.size() == 1;  // It would mix the parts' materials.
  // Jolt has no dynamic body that cannot move at all.
  if (plan.info.type == BodyType::Dynamic && freedoms_of(plan.recipe) != JPH::EAllowedDOFs::None) {
    make_dynamic(settings, plan, update_time);
  }
  settings.mLinearVelocity = to_jolt(plan.velocity);
  settings.mAngularVelocity =
      no_longer_than(to_jolt(plan.angular_velocity), settings.mMaxAngularVelocity);
  return settings;
}

JPH::Array<JPH::SoftBodyVertex>& vertices_of(const Record& record) {
  return fabric_of(record).GetVertices();
}

bool takes_velocity(const Record& record) {
  return record.type() == BodyType::Kinematic || record.body->IsDynamic();
}

void embody(Simulation& simulation, Record& record, BodyPlan plan, const BodyShape& shape) {
  const float tick = simulation.tick_time();
  const float update_time = tick / static_cast<float>(simulation.updates_in(tick));
  JPH::Body& body = *simulation.bodies().CreateBody(settings_for(plan, shape, update_time));
  if (body.IsDynamic()) {
    JPH::MotionProperties& motion = *body.GetMotionProperties();
    motion.SetInverseInertia(motion.GetInverseInertiaDiagonal() * inertia_scale(plan),
                             motion.GetInertiaRotation());
  }
  simulation.shapes.release(std::exchange(record.assets, simulation.shapes.keep(plan, shape)));
  record.shape = shape;
  record.plan = std::move(plan);
  simulation.embody(record, body, record.plan.info.enabled);
}

using Fabric = JPH::SoftBodySharedSettings;

JPH::Ref<Fabric> weave(const SoftBodyDesc& desc) {
  JPH::Ref<Fabric> fabric = new Fabric;
  // Jolt turns the velocities with the points.
  const JPH::Quat rotation = to_jolt(unit_rotation(desc.pose.rotation));
  JPH::Float3 velocity;
  (rotation.Conjugated() * to_jolt(desc.linear_velocity)).StoreFloat3(&velocity);
  const float inverse_mass = static_cast<float>(desc.points.size()) / desc.material.mass;
  for (const Vec3& point : desc.points) {
    fabric->mVertices.emplace_back(JPH::Float3(point.x, point.y, point.z), velocity, inverse_mass);
  }
  for (const std::uint32_t pinned : desc.pinned) {
    fabric->mVertices[pinned] = Fabric::Vertex(fabric->mVertices[pinned].mPosition, {0, 0, 0}, 0);
  }
  const std::vector<std::uint32_t>& corners = desc.triangles;
  for (std::size_t first = 0; first < corners.size(); first += 3) {
    fabric->AddFace({corners[first], corners[first + 1], corners[first + 2]});
  }
  // Tethers to the pins keep a cloth that should not stretch from doing so under its own weight.
  const Fabric::VertexAttributes attributes(
      desc.material.compliance, desc.material.compliance,
      desc.material.bend_compliance.value_or(FLT_MAX),
      desc.material.compliance == 0 ? Fabric::ELRAType::GeodesicDistance : Fabric::ELRAType::None);
  fabric->CreateConstraints(&attributes, 1);
  fabric->Optimize();
  return fabric;
}

}  // namespace

Result<BodyId> add_rigid_body(Simulation& simulation, const plumb::BodyDesc& desc, Kind kind) {
  Result<BodyPlan> plan = simulation.shapes.plan(desc);
  if (!plan) return plan.error();
  Result<BodyId> id = simulation.choose_id(desc.id);
  if (!id) return id;
  const Result<BodyShape> shape = simulation.shapes.build(plan.value());
  if (!shape) return shape.error();
  embody(simulation, simulation.add_record(id.value(), kind), std::move(plan).value(),
         shape.value());
  return id;
}

Status remake_body(Simulation& simulation, Record& record, BodyPlan changed, const Shape* parts) {
  const BodyType type = changed.info.type;
  Result<BodyPlan> plan = simulation.shapes.replan(std::move(changed), parts);
  if (!plan) return plan.error();
  const Result<BodyShape> shape = simulation.shapes.build(plan.value());
  if (!shape) return shape.error();
  plan->info.enabled = record.enabled();
  plan->pose = pose_of(record);
  // The parts keep their velocities, wherever the centre of mass now is.
  const bool stays_dynamic = type == BodyType::Dynamic && record.body->IsDynamic();
  const Vec3 shift =
      rotate(plan->pose.rotation, plan->mass.local_center - record.plan.mass.local_center);
  const JPH::Vec3 velocity =
      record.body->GetPointVelocityCOM(stays_dynamic ? to_jolt(shift) : JPH::Vec3::sZero());
  plan->velocity = allowed_velocity(type, plan->mass, from_jolt(velocity));
  plan->angular_velocity =
      allowed_spin(type, plan->mass, from_jolt(record.body->GetAngularVelocity()));
  if (type != record.type()) simulation.orders.erase(record.id);
  embody(simulation, record, std::move(plan).value(), shape.value());
  return {};
}

void read_points(const Record& soft_body, std::vector<Vec3>& points) {
  const JPH::Mat44 to_world = soft_body.body->GetCenterOfMassTransform();
  points.clear();
  for (const JPH::SoftBodyVertex& vertex : vertices_of(soft_body)) {
    points.push_back(from_jolt(to_world * vertex.mPosition));
  }
}

JPH::Vec3 velocity_of(const Record& record) {
  if (record.kind != Kind::Soft) return record.body->GetLinearVelocity();
  JPH::Vec3 sum = JPH::Vec3::sZero();
  for (const JPH::SoftBodyVertex& vertex : vertices_of(record)) sum += vertex.mVelocity;
  return sum / static_cast<float>(vertices_of(record).size());
}

void set_velocity(Simulation& simulation, Record& record, JPH::Vec3Arg velocity) {
  const bool stays_still = velocity == JPH::Vec3::sZero() && velocity == velocity_of(record);
  if (!takes_velocity(record) || stays_still) return;
  if (record.kind == Kind::Soft) {
    for (JPH::SoftBodyVertex& vertex : vertices_of(record)) {
      if (vertex.mInvMass > 0) vertex.mVelocity = velocity;
    }
  } else {
    record.body->SetLinearVelocityClamped(velocity);
  }
  simulation.wake(record);
}

void set_spin(Simulation& simulation, Record& record, JPH::Vec3Arg spin) {
  const bool stays_still = spin == JPH::Vec3::sZero() && spin == record.body->GetAngularVelocity();
  if (!takes_velocity(record) || record.kind != Kind::Rigid || stays_still) return;
  record.body->SetAngularVelocityClamped(spin);
  simulation.wake(record);
}

void add_momentum(Simulation& simulation, Record& record, JPH::Vec3Arg linear, JPH::Vec3Arg angular,
                  PushOptions options) {
  if (!record.body->IsDynamic() || !record.enabled()) return;
  if (!options.wake && !record.body->IsActive()) return;
  if (linear == JPH::Vec3::sZero() && angular == JPH::Vec3::sZero()) return;
  const float mass = record.plan.mass.mass;
  const JPH::Vec3 gain = no_longer_than(linear, 2 * limits::max_speed * mass) / mass;
  if (record.kind == Kind::Soft) {
    for (JPH::SoftBodyVertex& vertex : vertices_of(record)) {
      if (vertex.mInvMass > 0) vertex.mVelocity += gain;
    }
  } else {
    record.body->SetLinearVelocityClamped(record.body->GetLinearVelocity() + gain);
    record.body->AddAngularImpulse(angular);
  }
  if (options.wake) simulation.wake(record);
}

Result<BodyId> add_soft_body(Simulation& simulation, const SoftBodyDesc& desc) {
  if (const Status valid = check_soft_body(desc); !valid) return valid.error();
  Result<BodyId> id = simulation.choose_id(desc.id);
  if (!id) return id;

  const Quat rotation = unit_rotation(desc.pose.rotation);
  JPH::SoftBodyCreationSettings settings(weave(desc), to_jolt(desc.pose.position),
                                         to_jolt(rotation), role::moves | role::blocks);
  settings.mNumIterations = desc.material.iterations;
  settings.mLinearDamping = desc.material.linear_damping;
  settings.mMaxLinearVelocity = limits::max_speed;
  settings.mFriction = desc.material.friction;
  settings.mRestitution = desc.material.restitution;
  settings.mGravityFactor = desc.material.gravity_scale;
  settings.mVertexRadius = desc.material.point_radius;
  settings.mFacesDoubleSided = true;
  // Jolt's is the amount of gas: pressure × volume.
  settings.mPressure = desc.pressure * enclosed_volume(desc);

  Record& record = simulation.add_record(id.value(), Kind::Soft);
  record.plan.info.type = BodyType::Dynamic;
  record.plan.mass.mass = desc.material.mass;
  record.plan.parts.emplace_back().info = {.layer = desc.material.layer,
                                           .mask = desc.material.mask};
  record.pose.rotation = rotation;
  simulation.embody(record, *simulation.bodies().CreateSoftBody(settings), true);
  return id;
}

}  // namespace plumb::scene::jolt
