#include "backend/jolt/shapes.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>

namespace plumb::scene::jolt {
namespace {

Result<JPH::ShapeRefC> create(const JPH::ShapeSettings& settings) {
  const JPH::ShapeSettings::ShapeResult result = settings.Create();
  if (result.HasError()) {
    return unsupported(std::string("cannot make this shape: ").append(result.GetError()));
  }
  return JPH::ShapeRefC(result.Get());
}

/// Jolt rounds edges off, and is much slower if it may not. This much goes unnoticed.
float rounding(float inner_radius) { return std::min(0.01f, 0.1f * inner_radius); }

Result<JPH::ShapeRefC> create_hull(const Hull& hull) {
  JPH::Array<JPH::Vec3> points;
  for (const Vec3& vertex : hull.vertices) points.push_back(to_jolt(vertex));
  JPH::ConvexHullShapeSettings settings(points, rounding(hull.inner_radius));
  settings.mHullTolerance = std::min(settings.mHullTolerance, 0.01f * hull.inner_radius);
  return create(settings);
}

Result<JPH::ShapeRefC> create_mesh(const CookedMesh& mesh, bool flipped) {
  JPH::TriangleList triangles;
  mesh.for_each_triangle_near(mesh.bounds, [&](std::uint32_t index) {
    const auto [a, b, c] = mesh.triangle(index).corners;
    triangles.emplace_back(to_jolt(a), to_jolt(flipped ? c : b), to_jolt(flipped ? b : c), 0,
                           mesh.source(index));
  });
  JPH::MeshShapeSettings settings(triangles);
  settings.mPerTriangleUserData = true;
  return create(settings);
}

Result<JPH::ShapeRefC> create_front(const BodyPlan::Part& part) {
  const ColliderShape& shape = part.shape;
  const JPH::Vec3 core = to_jolt(shape.half_extents);
  switch (shape.kind) {
    case ShapeKind::Sphere: return create(JPH::SphereShapeSettings(shape.radius));
    case ShapeKind::Capsule: return create(JPH::CapsuleShapeSettings(core.GetY(), shape.radius));
    case ShapeKind::Box: return create(JPH::BoxShapeSettings(core, rounding(shape.inner_radius)));
    case ShapeKind::RoundBox:
      return create(
          JPH::BoxShapeSettings(core + JPH::Vec3::sReplicate(shape.radius), shape.radius));
    case ShapeKind::Cylinder:
      return create(
          JPH::CylinderShapeSettings(core.GetY(), core.GetX(), rounding(shape.inner_radius)));
    case ShapeKind::Hull: return create_hull(part.convex().hull->hull);
    case ShapeKind::Mesh:
      if (!part.asset->materials.empty())
        return unsupported("has no materials by triangle or cell");
      return create_mesh(part.asset->mesh, false);
    case ShapeKind::Triangle: break;
  }
  return unsupported("does not know this kind of shape");
}

}  // namespace

std::uint32_t BodyShape::part_at(const JPH::SubShapeID& id) const {
  if (compound == nullptr) return 0;
  JPH::SubShapeID rest;
  return compound->GetCompoundUserData(compound->GetSubShapeIndexFromID(id, rest)) / 2;
}

std::uint32_t BodyShape::triangle_at(const JPH::SubShapeID& id) const {
  if (compound == nullptr) return 0;
  JPH::SubShapeID rest;
  const JPH::Shape* leaf = compound->GetLeafShape(id, rest);
  if (leaf->GetSubType() != JPH::EShapeSubType::Mesh) return 0;
  return static_cast<const JPH::MeshShape*>(leaf)->GetTriangleUserData(rest);
}

Result<BodyPlan> Shapes::plan(plumb::BodyDesc desc) const {
  desc.id = BodyId{1};
  return plan_body(tables_, desc);
}

Result<BodyPlan> Shapes::replan(BodyPlan plan, const Shape* shape) const {
  AssetCook cook(&tables_.assets);
  Status status = shape != nullptr ? plan_parts(plan, *shape, cook) : Status();
  if (status) status = complete_plan(plan, tables_.assets);
  if (!status) return status.error();
  return plan;
}

Result<Sides> Shapes::sides_of(const BodyPlan::Part& part) const {
  if (part.asset) {
    const auto known = shared_.find(part.asset->hash);
    if (known != shared_.end()) return known->second;
  }
  const Result<JPH::ShapeRefC> front = create_front(part);
  if (!front) return front.error();
  if (part.shape.kind != ShapeKind::Mesh) return Sides{front.value(), nullptr};
  const Result<JPH::ShapeRefC> back = create_mesh(part.asset->mesh, true);
  if (!back) return back.error();
  return Sides{front.value(), back.value()};
}

Result<BodyShape> Shapes::build(const BodyPlan& plan) const {
  if (plan.parts.empty()) return BodyShape{new JPH::EmptyShape(to_jolt(plan.mass.local_center))};
  // A sub-shape's user data is twice the number of its part, and one more for a back.
  JPH::StaticCompoundShapeSettings parts;
  for (const BodyPlan::Part& part : plan.parts) {
    const Result<Sides> sides = sides_of(part);
    if (!sides) return sides.error();
    const JPH::Vec3 position = to_jolt(part.info.position);
    const JPH::Quat rotation = to_jolt(part.shape.pose.rotation);
    parts.AddShape(position, rotation, sides->front, 2U * part.info.part);
    if (sides->back) parts.AddShape(position, rotation, sides->back, 2U * part.info.part + 1);
  }
  const Result<JPH::ShapeRefC> made = create(parts);  // One part alone makes no compound.
  if (!made) return made.error();
  BodyShape shape{made.value()};
  if (shape.whole->GetType() == JPH::EShapeType::Compound) {
    shape.compound = static_cast<const JPH::CompoundShape*>(shape.whole.GetPtr());
  }
  const JPH::Vec3 shift = to_jolt(plan.mass.local_center) - shape.whole->GetCenterOfMass();
  if (!shift.IsNearZero()) shape.whole = new JPH::OffsetCenterOfMassShape(shape.whole, shift);
  return shape;
}

std::vector<Slot> Shapes::keep(const BodyPlan& plan, const BodyShape& shape) {
  std::vector<Slot> slots;
  for (const BodyPlan::Part& part : plan.parts) {
    if (part.asset) slots.push_back(tables_.assets.acquire(part.asset));
  }
  const auto share = [&](std::uint32_t tag, const JPH::Shape* leaf) {
    const AssetReference& asset = first_piece(plan, tag / 2).asset;
    // A key stands for one leaf, so the pieces of a mesh are not shared.
    if (!asset || asset->hulls.size() > 1) return;
    (tag % 2 == 0 ? shared_[asset->hash].front : shared_[asset->hash].back) = leaf;
  };
  if (plan.parts.empty()) return slots;
  if (shape.compound == nullptr) {
    JPH::SubShapeID rest;
    share(0, shape.whole->GetLeafShape({}, rest));
    return slots;
  }
  for (const auto& leaf : shape.compound->GetSubShapes()) share(leaf.mUserData, leaf.mShape);
  return slots;
}

void Shapes::release(const std::vector<Slot>& slots) {
  for (const Slot slot : slots) {
    const std::uint64_t hash = tables_.assets[slot].hash;
    tables_.assets.release(slot);
    if (!tables_.assets.is_in_use(hash)) shared_.erase(hash);
  }
}

}  // namespace plumb::scene::jolt
