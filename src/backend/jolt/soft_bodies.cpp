#include "backend/jolt/bodies.hpp"

#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodySharedSettings.h>

#include "world/validation.hpp"

namespace plumb::scene::jolt {
namespace {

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
