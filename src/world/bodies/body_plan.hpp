#pragma once

#include <optional>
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
      return {shape.kind, shape.half_extents, shape.radius,
              shape.kind == ShapeKind::Hull ? &asset->hulls[shape.piece] : nullptr};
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

/// Of a part that the plan has.
const BodyPlan::Part& first_piece(const BodyPlan& plan, std::uint32_t part);

Result<BodyPlan> plan_body(const Tables& tables, const BodyDesc& desc);

/// A body of the world, as it is now.
BodyPlan plan_of(const Tables& tables, Slot body);

/// Replaces the plan's parts. What they leave unset comes from `usual`. A mesh takes the form that
/// the body's type needs, unless `use` is given, and is one part until the plan is completed.
Status plan_parts(BodyPlan& plan, const Shape& shape, const ColliderInfo& usual,
                  const Assets& assets, std::optional<MeshUse> use = {});

/// Fills in what follows from the type, the recipe and the parts: whether a mesh is one or is in
/// pieces, the mass, and the parts' places and sizes.
Status complete_plan(BodyPlan& plan, const Assets& assets);

/// What is left of a velocity once a body's type and locks have had their say.
Vec3 allowed_velocity(BodyType type, const BodyMass& mass, const Vec3& velocity);
Vec3 allowed_spin(BodyType type, const BodyMass& mass, const Vec3& spin);

}  // namespace plumb
