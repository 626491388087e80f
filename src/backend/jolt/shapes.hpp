#pragma once

// Plumb checks, cooks and weighs a body's shapes, so that both backends refuse the same input and
// agree on mass. This makes Jolt's shapes of the result.

#include "backend/jolt/engine.hpp"

#include <Jolt/Physics/Collision/Shape/CompoundShape.h>

#include <map>
#include <vector>

#include "world/bodies/body_plan.hpp"

namespace plumb::scene::jolt {

/// Jolt's triangles have one side, so a mesh is two shapes. Any other has no `back`.
struct Sides {
  JPH::ShapeRefC front;
  JPH::ShapeRefC back;
};

struct BodyShape {
  JPH::ShapeRefC whole;
  const JPH::CompoundShape* compound = nullptr;  ///< Within `whole`, if there are several.

  std::uint32_t part_at(const JPH::SubShapeID& id) const;
  /// As the caller numbered them. 0 for anything but a mesh.
  std::uint32_t triangle_at(const JPH::SubShapeID& id) const;
};

class Shapes {
 public:
  /// The id of `desc` plays no part.
  Result<BodyPlan> plan(plumb::BodyDesc desc) const;
  /// After a change of type; or with other parts, which leave nothing unset.
  Result<BodyPlan> replan(BodyPlan plan, const Shape* shape) const;
  /// With its centre of mass where the plan has it.
  Result<BodyShape> build(const BodyPlan& plan) const;

  /// Lets later bodies share the plan's hulls and meshes, until the slots are released.
  std::vector<Slot> keep(const BodyPlan& plan, const BodyShape& shape);
  void release(const std::vector<Slot>& slots);

 private:
  Result<Sides> sides_of(const BodyPlan::Part& part) const;

  Tables tables_;                          // Only its assets are used.
  std::map<std::uint64_t, Sides> shared_;  // By the asset's hash.
};

}  // namespace plumb::scene::jolt
