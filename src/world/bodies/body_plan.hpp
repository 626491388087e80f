#pragma once

#include <vector>

#include "state/tables.hpp"

namespace plumb {

/// A body's canonical records, checked and complete, but in no world yet. All that can fail
/// happens in making one, so that a refused body changes nothing.
struct BodyPlan {
  struct Part {
    ColliderInfo info;
    ColliderShape shape;
    AssetReference asset;

    /// Unless it is a mesh. Valid while the asset is.
    Convex convex() const {
      return {shape.kind, shape.half_extents, shape.radius, asset ? &asset->hull : nullptr};
    }
  };

  BodyInfo info;
  BodyRecipe recipe;
  BodyMass mass;
  Pose pose;
  Vec3 velocity;
  Vec3 angular_velocity;
  std::vector<Part> parts;
};

Result<BodyPlan> plan_body(const Tables& tables, const BodyDesc& desc);

/// A body of the world, as it is now.
BodyPlan plan_of(const Tables& tables, Slot body);

/// Replaces the plan's parts. What they leave unset comes from `usual`.
Status plan_parts(BodyPlan& plan, const Shape& shape, const ColliderInfo& usual,
                  const Assets& assets);

/// Fills in what follows from the type, the recipe and the parts: whether a mesh is one or is its
/// hull, the mass, and the parts' places and sizes.
Status complete_plan(BodyPlan& plan, const Assets& assets);

/// A mesh has no volume to give a mass, so a dynamic body takes its hull.
ShapeKind kind_for(const AssetSourceView& source, BodyType type);

/// What is left of a velocity once a body's type and locks have had their say.
Vec3 allowed_velocity(BodyType type, const BodyMass& mass, const Vec3& velocity);
Vec3 allowed_spin(BodyType type, const BodyMass& mass, const Vec3& spin);

}  // namespace plumb
