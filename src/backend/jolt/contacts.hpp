#pragma once

// What Jolt asks and tells during an update, on any of its threads.

#include "backend/jolt/engine.hpp"

#include <Jolt/Physics/Collision/SimShapeFilter.h>
#include <Jolt/Physics/SoftBody/SoftBodyContactListener.h>

#include "backend/jolt/events.hpp"

namespace plumb::scene::jolt {

class Contacts final : public JPH::ContactListener,
                       public JPH::SoftBodyContactListener,
                       public JPH::SimShapeFilter {
 public:
  explicit Contacts(Simulation& simulation);

  PairLog& log() { return log_; }
  /// Before each of Jolt's updates.
  void prepare(float update_time) { update_time_ = update_time; }
  /// After each. Jolt has no rolling resistance, so this applies it.
  void resist_rolling();

 private:
  struct Brake {
    JPH::BodyID body;
    JPH::BodyID other;
    float most = 0;  // N·m·s
  };

  JPH::ValidateResult OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg base,
                                        const JPH::CollideShapeResult& hit) override;
  void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override;
  void OnContactPersisted(const JPH::Body& a, const JPH::Body& b,
                          const JPH::ContactManifold& manifold,
                          JPH::ContactSettings& settings) override {
    OnContactAdded(a, b, manifold, settings);
  }
  void OnSoftBodyContactAdded(const JPH::Body& soft,
                              const JPH::SoftBodyManifold& manifold) override;
  bool ShouldCollide(const JPH::Body& a, const JPH::Shape* shape_a, const JPH::SubShapeID& id_a,
                     const JPH::Body& b, const JPH::Shape* shape_b,
                     const JPH::SubShapeID& id_b) const override;

  /// `normal` points from the platform to the other body.
  bool is_held(const Record& platform, const Record& other, JPH::Vec3Arg normal, float depth) const;

  Simulation* simulation_;
  PairLog log_{EventType::ContactStart, EventType::ContactEnd};
  float update_time_ = 0;
  std::mutex mutex_;
  std::vector<Brake> brakes_;
};

}  // namespace plumb::scene::jolt
