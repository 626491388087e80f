#pragma once

// The mover, on Jolt's `CharacterVirtual`. To all else, a character is its record's kinematic
// capsule, which follows the mover and has no velocity.

#include "backend/jolt/engine.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>

#include "backend/jolt/simulation.hpp"

namespace plumb::scene::jolt {

class Mover final : public JPH::CharacterContactListener {
 public:
  /// Airborne, where the record's body is.
  Mover(Simulation& simulation, Record& record, const CharacterDesc& options);

  /// Goes along with the ground, however that has moved since. Returns how far that was.
  JPH::Vec3 ride();
  /// Slides, steps, snaps and pushes, as over `dt` seconds.
  CharacterMove move(JPH::Vec3Arg displacement, float dt);
  /// Lets it fall through the one-way platform underfoot, if there is one.
  void drop();
  bool is_dropping() const { return dropped_through_ != BodyId::None; }
  /// Of the ground underfoot, if that is a conveyor.
  JPH::Vec3 belt_velocity() const;
  /// Whether this part of another body is solid to it.
  bool is_blocked_by(const Record& other, const JPH::SubShapeID& part) const;

 private:
  bool OnContactValidate(const JPH::CharacterVirtual* character, const JPH::BodyID& body,
                         const JPH::SubShapeID& part) override;
  void OnAdjustBodyVelocity(const JPH::CharacterVirtual* character, const JPH::Body& body,
                            JPH::Vec3& velocity, JPH::Vec3& spin) override;
  void OnContactAdded(const JPH::CharacterVirtual* character, const JPH::BodyID& body,
                      const JPH::SubShapeID& part, JPH::RVec3Arg point, JPH::Vec3Arg normal,
                      JPH::CharacterContactSettings& settings) override;
  void OnContactPersisted(const JPH::CharacterVirtual* character, const JPH::BodyID& body,
                          const JPH::SubShapeID& part, JPH::RVec3Arg point, JPH::Vec3Arg normal,
                          JPH::CharacterContactSettings& settings) override {
    OnContactAdded(character, body, part, point, normal, settings);
  }
  void OnContactSolve(const JPH::CharacterVirtual* character, const JPH::BodyID& body,
                      const JPH::SubShapeID& part, JPH::RVec3Arg point, JPH::Vec3Arg normal,
                      JPH::Vec3Arg contact_velocity, const JPH::PhysicsMaterial* material,
                      JPH::Vec3Arg velocity, JPH::Vec3& slid) override;

  const Record& record_at(const JPH::BodyID& body) const;
  /// How far its foot is above the top of a one-way platform.
  float height_above(const Record& platform) const;
  bool faces_dynamic_body() const;
  void slide(float dt, bool may_step);
  void slide_and_step(float dt);
  void follow_with_body();

  Simulation* simulation_;
  Record* record_;
  CharacterDesc options_;
  JPH::Ref<JPH::CharacterVirtual> character_;
  std::vector<CharacterHit> hits_;
  JPH::Vec3 wanted_ = JPH::Vec3::sZero();  // The velocity of the move under way.
  BodyId ground_ = BodyId::None;
  Pose ground_pose_{};  // When it last carried the character.
  Vec3 belt_{};         // In the ground's frame.
  BodyId dropped_through_ = BodyId::None;
};

}  // namespace plumb::scene::jolt
