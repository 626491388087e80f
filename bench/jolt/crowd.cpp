#include "bench/jolt/crowd.hpp"

#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>

#include <algorithm>

#include "bench/jolt/scene.hpp"

namespace plumb::bench::jolt {
namespace {

constexpr CharacterDesc desc = Workload::character;
constexpr float dt = 1.0f / Workload::tick_rate;

/// What Plumb's motor makes of the stick. Jolt leaves that to the game.
JPH::Vec3 next_velocity(const JPH::CharacterVirtual& character, JPH::Vec3 stick) {
  const bool grounded = character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
  const JPH::Vec3 velocity = character.GetLinearVelocity();
  const JPH::Vec3 level = velocity * JPH::Vec3(1, 0, 1);
  const JPH::Vec3 wanted = stick * desc.max_speed - level;
  const float most = (grounded ? desc.ground_accel : desc.air_accel) * dt;
  const JPH::Vec3 change = wanted * (most / std::max(wanted.Length(), most));
  return (grounded ? level : velocity) + change + to_jolt(Workload::gravity) * dt;
}

}  // namespace

void VirtualCrowd::add(const Workload& workload) {
  const JPH::ShapeRefC capsule = new JPH::CapsuleShape(desc.half_height, desc.radius);
  for (const Vec3 centre : workload.characters) {
    JPH::CharacterVirtualSettings settings;
    settings.mShape = capsule;
    // Only the lower half sphere can stand on something.
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), desc.half_height);
    settings.mMaxSlopeAngle = JPH::DegreesToRadians(desc.max_slope_climb);
    settings.mCharacterPadding = desc.offset;
    settings.mMass = desc.mass;
    settings.mMaxStrength = desc.push_force;
    // Characters find each other through the broad phase, and props meet them in the solver.
    settings.mInnerBodyShape = capsule;
    settings.mInnerBodyLayer = moving_layer;
    // Jolt lifts the shape by its padding.
    const JPH::Vec3 position = to_jolt(centre) - JPH::Vec3(0, desc.offset, 0);
    walkers_.push_back(
        {new JPH::CharacterVirtual(&settings, position, JPH::Quat::sIdentity(), &system_)});
  }
  if (!walkers_.empty()) system_.OptimizeBroadPhase();
}

void VirtualCrowd::steer(std::size_t character, float move_x, float move_z) {
  walkers_[character].stick = {move_x, 0, move_z};
}

CharacterStatus VirtualCrowd::status(std::size_t character) const {
  const JPH::CharacterVirtual& walker = *walkers_[character].character;
  const JPH::RVec3 centre = walker.GetCenterOfMassPosition();
  return {{centre.GetX(), centre.GetY(), centre.GetZ()},
          walker.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround};
}

void VirtualCrowd::update(JPH::TempAllocator& scratch) {
  JPH::CharacterVirtual::ExtendedUpdateSettings settings;
  settings.mStickToFloorStepDown = {0, -desc.snap_to_ground, 0};
  settings.mWalkStairsStepUp = {0, desc.step_height, 0};
  const auto trees = system_.GetDefaultBroadPhaseLayerFilter(moving_layer);
  const auto layers = system_.GetDefaultLayerFilter(moving_layer);
  for (const Walker& walker : walkers_) {
    walker.character->SetLinearVelocity(next_velocity(*walker.character, walker.stick));
    walker.character->ExtendedUpdate(dt, to_jolt(Workload::gravity), settings, trees, layers, {},
                                     {}, scratch);
  }
}

void VirtualCrowd::save(JPH::StateRecorder& recorder) const {
  for (const Walker& walker : walkers_) walker.character->SaveState(recorder);
}

void VirtualCrowd::restore(JPH::StateRecorder& recorder) {
  for (const Walker& walker : walkers_) walker.character->RestoreState(recorder);
}

}  // namespace plumb::bench::jolt
