#include "backend/features.hpp"

#include <string>

namespace plumb::scene {
namespace {

class FeatureCheck {
 public:
  explicit FeatureCheck(const PhysicsWorld& world) : world_(&world) {}

  // <generated uses of features>
  void check(const ColliderDesc& desc) {
    need(desc.sensor, Feature::Sensor, "sensors");
    need(desc.rolling_resistance != 0, Feature::RollingResistance, "rolling resistance");
    need(desc.surface_velocity != Vec3{}, Feature::SurfaceVelocity, "surface velocity");
    need(!desc.enabled, Feature::DisabledCollider, "disabled colliders");
    need(desc.user_data != 0, Feature::ColliderUserData, "collider user data");
  }
  void check(const BodyDesc& desc) {
    need(desc.one_way, Feature::OneWay, "one-way bodies");
    need(!desc.enabled, Feature::Disabled, "disabled bodies");
    need(desc.group != 0, Feature::Group, "groups of bodies");
  }
  void check(const JointDesc& /*desc*/) {}
  void check(const JointMotor& /*desc*/) {}
  void check(const CharacterDesc& /*desc*/) {}
  void check(const WorldSettings& /*desc*/) {}
  // </generated>

  void check(std::span<const ColliderDesc> colliders) {
    for (const ColliderDesc& collider : colliders) check(collider);
  }

  template <class... Records>
  Status of(const Records&... records) {
    (check(records), ...);
    if (lacking_ == nullptr) return {};
    return Error{ErrorCode::Unsupported, std::string("this backend has no ") + lacking_};
  }

 private:
  void need(bool is_used, Feature feature, const char* name) {
    if (is_used && !world_->supports(feature)) lacking_ = name;
  }

  const PhysicsWorld* world_;
  const char* lacking_ = nullptr;
};

}  // namespace

Status check_features(const PhysicsWorld& world, const BodyDesc& body,
                      std::span<const ColliderDesc> colliders) {
  return FeatureCheck(world).of(body, colliders);
}

Status check_features(const PhysicsWorld& world, const JointDesc& joint) {
  return FeatureCheck(world).of(joint, joint.motor.value_or(JointMotor{}));
}

Status check_features(const PhysicsWorld& world, const CharacterDesc& character) {
  return FeatureCheck(world).of(character);
}

Status check_features(const PhysicsWorld& world, const WorldSettings& settings) {
  return FeatureCheck(world).of(settings);
}

}  // namespace plumb::scene
