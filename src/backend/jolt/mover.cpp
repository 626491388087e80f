#include "backend/jolt/mover.hpp"

#include <algorithm>

namespace plumb::scene::jolt {
namespace {

constexpr float longest_ride = 4;        // m. Ground that is teleported farther leaves it behind.
constexpr float ceiling_cosine = -0.5f;  // A normal that points further down is a ceiling's.

JPH::Vec3 level(JPH::Vec3Arg vector) { return {vector.GetX(), 0, vector.GetZ()}; }

}  // namespace

Mover::Mover(Simulation& simulation, Record& record, const CharacterDesc& options)
    : simulation_(&simulation), record_(&record), options_(options) {
  JPH::CharacterVirtualSettings settings;
  settings.mID = JPH::CharacterID(static_cast<JPH::uint32>(record.id));
  settings.mShape = record.shape.whole;
  settings.mCharacterPadding = std::max(options.offset, 0.001f);
  settings.mShapeOffset = {0, -settings.mCharacterPadding, 0};  // Jolt lifts it by as much.
  settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), options.half_height);
  // Jolt takes 0 for no limit.
  settings.mMaxSlopeAngle = JPH::DegreesToRadians(std::max(options.max_slope_climb, 1.0f));
  settings.mMass = options.mass;
  settings.mMaxStrength = options.push_force;
  settings.mBackFaceMode = JPH::EBackFaceMode::IgnoreBackFaces;  // A mesh has two fronts.
  settings.mEnhancedInternalEdgeRemoval = true;
  character_ = new JPH::CharacterVirtual(&settings, record.body->GetPosition(),
                                         JPH::Quat::sIdentity(), &simulation.system);
  character_->SetListener(this);
}

const Record& Mover::record_at(const JPH::BodyID& body) const {
  return record_of(*simulation_->body_at(body));
}

float Mover::height_above(const Record& platform) const {
  const JPH::Vec3 local = platform.body->GetInverseCenterOfMassTransform() *
                          (record_->body->GetPosition() - JPH::Vec3(0, options_.half_height, 0));
  return local.GetY() - options_.radius - platform.body->GetShape()->GetLocalBounds().mMax.GetY();
}

bool Mover::is_blocked_by(const Record& other, const JPH::SubShapeID& part) const {
  if (other.kind == Kind::Soft || other.id == dropped_through_) return false;
  if (!simulation_->may_collide(*record_, record_->part(0), other, other.part_at(part)))
    return false;
  return !other.one_way() || other.id == ground_ || height_above(other) > -4 * slop;
}

bool Mover::OnContactValidate(const JPH::CharacterVirtual* /*character*/, const JPH::BodyID& body,
                              const JPH::SubShapeID& part) {
  return is_blocked_by(record_at(body), part);
}

// Everything has moved already. Only what it may push needs a velocity.
void Mover::OnAdjustBodyVelocity(const JPH::CharacterVirtual* /*character*/, const JPH::Body& body,
                                 JPH::Vec3& velocity, JPH::Vec3& spin) {
  if (!body.IsDynamic() || record_of(body).id == ground_) velocity = spin = JPH::Vec3::sZero();
}

void Mover::OnContactAdded(const JPH::CharacterVirtual* /*character*/, const JPH::BodyID& body,
                           const JPH::SubShapeID& /*part*/, JPH::RVec3Arg /*point*/,
                           JPH::Vec3Arg /*normal*/, JPH::CharacterContactSettings& settings) {
  settings.mCanReceiveImpulses = options_.push_bodies;
  settings.mCanPushCharacter = !record_at(body).body->IsDynamic();
}

// Jolt would let it slide down any slope, and slow it going up. On ground the level speed is kept.
void Mover::OnContactSolve(const JPH::CharacterVirtual* /*character*/, const JPH::BodyID& /*body*/,
                           const JPH::SubShapeID& /*part*/, JPH::RVec3Arg /*point*/,
                           JPH::Vec3Arg normal, JPH::Vec3Arg contact_velocity,
                           const JPH::PhysicsMaterial* /*material*/, JPH::Vec3Arg velocity,
                           JPH::Vec3& slid) {
  if (character_->IsSlopeTooSteep(normal) || normal.GetY() < 0.1f) return;
  const JPH::Vec3 kept = level(wanted_).IsNearZero() ? JPH::Vec3::sZero() : level(velocity);
  const JPH::Vec3 along =
      kept + JPH::Vec3(0, (contact_velocity - kept).Dot(normal) / normal.GetY(), 0);
  // Along a wall too, Jolt has found the way that suits both.
  if (kept.IsNearZero() || level(velocity).IsClose(level(wanted_), 1e-6f)) {
    if (kept.IsNearZero() || level(slid).Dot(kept) > 0.45f * kept.LengthSq()) slid = along;
  }
}

bool Mover::faces_dynamic_body() const {
  return std::ranges::any_of(character_->GetActiveContacts(), [&](const auto& contact) {
    return contact.mMotionTypeB == JPH::EMotionType::Dynamic && !contact.mWasDiscarded &&
           simulation_->body_at(contact.mBodyB) != nullptr &&
           character_->IsSlopeTooSteep(contact.mSurfaceNormal) &&
           contact.mSurfaceNormal.Dot(wanted_) < 0;
  });
}

void Mover::follow_with_body() {
  JPH::Vec3 position = character_->GetPosition();
  if (options_.lock_z) position.SetZ(record_->body->GetPosition().GetZ());
  character_->SetPosition(position);
  if (position.IsClose(record_->body->GetPosition(), 1e-12f)) return;
  simulation_->stir(*record_);
  simulation_->bodies().SetPosition(record_->body->GetID(), position,
                                    JPH::EActivation::DontActivate);
}

JPH::Vec3 Mover::ride() {
  const Record* ground = simulation_->find(ground_);
  if (ground == nullptr || !ground->enabled() || pose_of(*ground) == ground_pose_) {
    return JPH::Vec3::sZero();
  }
  const JPH::Vec3 start = character_->GetPosition();
  const JPH::Vec3 foot = start - JPH::Vec3(0, options_.half_height + options_.radius, 0);
  const JPH::Vec3 on_ground = matrix_of(ground_pose_).InversedRotationTranslation() * foot;
  JPH::Vec3 shift = ground->body->GetWorldTransform() * on_ground - foot;
  ground_pose_ = pose_of(*ground);
  if (shift.Length() > longest_ride) return JPH::Vec3::sZero();
  if (options_.lock_z) shift.SetZ(0);
  // Up or down first, to be clear of the ground; then sideways, as far as walls allow.
  character_->SetPosition(start + JPH::Vec3(0, shift.GetY(), 0));
  wanted_ = level(shift) / simulation_->tick_time();
  character_->SetLinearVelocity(wanted_);
  character_->Update(simulation_->tick_time(), JPH::Vec3::sZero(), {}, {},
                     JPH::IgnoreSingleBodyFilter(record_->body->GetID()), {}, simulation_->scratch);
  follow_with_body();
  return shift;
}

void Mover::slide(float dt, bool may_step) {
  JPH::CharacterVirtual::ExtendedUpdateSettings settings;
  settings.mStickToFloorStepDown = {0, wanted_.GetY() > 0 ? 0 : -options_.snap_to_ground, 0};
  settings.mWalkStairsStepUp = {0, may_step ? options_.step_height : 0, 0};
  settings.mWalkStairsStepForwardTest = options_.step_width;
  const JPH::Vec3 weight(0, options_.push_bodies ? simulation_->settings.gravity.y : 0, 0);
  character_->SetLinearVelocity(wanted_);
  character_->ExtendedUpdate(dt, weight, settings, {}, {},
                             JPH::IgnoreSingleBodyFilter(record_->body->GetID()), {},
                             simulation_->scratch);
}

// Jolt lifts the capsule by the step's height, after which its round foot gets onto more than that.
void Mover::slide_and_step(float dt) {
  const JPH::Vec3 start = character_->GetPosition();
  const float foot = start.GetY() - options_.half_height - options_.radius - options_.offset;
  const float base = character_->IsSupported() && ground_ != BodyId::None
                         ? std::max(foot, character_->GetGroundPosition().GetY())
                         : foot;
  slide(dt, true);
  if (!character_->IsSupported() ||
      character_->GetGroundPosition().GetY() <= base + options_.step_height + slop)
    return;
  character_->SetPosition(start);
  character_->RefreshContacts({}, {}, JPH::IgnoreSingleBodyFilter(record_->body->GetID()), {},
                              simulation_->scratch);
  slide(dt, false);
}

CharacterMove Mover::move(JPH::Vec3Arg displacement, float dt) {
  const JPH::Vec3 start = character_->GetPosition();
  const bool rises = displacement.GetY() > 0;
  const bool rests = ground_ != BodyId::None && displacement.IsNearZero();
  wanted_ = displacement / dt;
  if (options_.lock_z) wanted_.SetZ(0);
  if (rises || options_.step_height == 0 || (!options_.step_over_dynamic && faces_dynamic_body())) {
    slide(dt, false);
  } else {
    slide_and_step(dt);
  }
  follow_with_body();

  CharacterMove result{.moved = from_jolt(character_->GetPosition() - start)};
  hits_.clear();
  for (const JPH::CharacterVirtual::Contact& contact : character_->GetActiveContacts()) {
    if (!contact.mHadCollision || contact.mWasDiscarded) continue;
    const Record& other = record_at(contact.mBodyB);
    hits_.push_back({other.id, other.shape.part_at(contact.mSubShapeIDB),
                     other.shape.triangle_at(contact.mSubShapeIDB), from_jolt(contact.mPosition),
                     from_jolt(contact.mContactNormal)});
    result.hit_ceiling |= rises && contact.mContactNormal.GetY() < ceiling_cosine;
  }
  result.hits = hits_;

  const Record* dropped = simulation_->find(dropped_through_);
  if (dropped == nullptr || height_above(*dropped) < -4 * slop) dropped_through_ = BodyId::None;
  ground_ = BodyId::None;
  const bool has_left = rises && result.moved.y > 0;
  // Halfway up a step Jolt finds its edge too steep, but that is no reason to fall while at rest.
  const bool stands = character_->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround ||
                      (rests && character_->IsSupported());
  if (has_left || !stands) return result;
  const Record& ground = record_at(character_->GetGroundBodyID());
  ground_ = result.ground_body = ground.id;
  ground_pose_ = pose_of(ground);
  belt_ = ground.part_at(character_->GetGroundSubShapeID()).material.surface_velocity;
  result.grounded = true;
  result.ground_normal = from_jolt(character_->GetGroundNormal());
  return result;
}

void Mover::drop() {
  const Record* ground = simulation_->find(ground_);
  if (ground != nullptr && ground->one_way()) dropped_through_ = ground_;
}

JPH::Vec3 Mover::belt_velocity() const {
  if (ground_ == BodyId::None) return JPH::Vec3::sZero();
  return level(to_jolt(ground_pose_.rotation) * to_jolt(belt_));
}

}  // namespace plumb::scene::jolt
