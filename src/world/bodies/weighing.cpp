#include "world/bodies/weighing.hpp"

#include <array>
#include <vector>

namespace plumb {
namespace {

/// A body with no shape moves as this does: a cube of 1 m and 1 kg.
constexpr Vec3 stand_in_half_extents{0.5f, 0.5f, 0.5f};

Vec3 freedom(const AxisLocks& locks) {
  return {locks.x ? 0.0f : 1.0f, locks.y ? 0.0f : 1.0f, locks.z ? 0.0f : 1.0f};
}

Lump sum_of(std::span<const PartTotals> runs, Lump PartTotals::* kind) {
  if (runs.size() == 1) return runs[0].*kind;
  std::vector<Lump> lumps;
  lumps.reserve(runs.size());
  for (const PartTotals& run : runs) lumps.push_back(run.*kind);
  return combined(lumps);
}

Lump whole_of(std::span<const PartTotals> runs) {
  if (runs.empty()) return lump_of({{ShapeKind::Box, stand_in_half_extents}, {}, 1});
  const Lump solids = sum_of(runs, &PartTotals::solids);
  return solids.mass > 0 ? solids : sum_of(runs, &PartTotals::others);
}

Lump weigh(const BodyPlan::Part& part) {
  return lump_of({part.convex(),
                  {part.info.position, part.shape.pose.rotation},
                  part.info.material.density,
                  part.asset ? &part.asset->solid : nullptr});
}

}  // namespace

PartTotals weight_of(std::span<const BodyPlan::Part> run, BodyType type) {
  PartTotals totals;
  if (type != BodyType::Dynamic) return totals;
  const auto is_solid = [](const ColliderInfo& part) { return part.enabled && !part.sensor; };
  if (run.size() == 1) {
    const Lump lump = weigh(run[0]);
    (is_solid(run[0].info) ? totals.solids : totals.others) = combined({&lump, 1});
    return totals;
  }
  std::array<Lump, numbers_in_run> lumps;
  for (const bool solid : {true, false}) {
    std::size_t count = 0;
    for (const BodyPlan::Part& part : run) {
      // The first piece weighs what the whole mesh does.
      if (is_solid(part.info) == solid && part.info.piece == 0) lumps[count++] = weigh(part);
    }
    (solid ? totals.solids : totals.others) = combined(std::span(lumps).first(count));
  }
  return totals;
}

Result<BodyMass> mass_of(BodyType type, const BodyRecipe& recipe,
                         std::span<const PartTotals> runs) {
  if (type != BodyType::Dynamic) return BodyMass{};
  MassOverrides overrides;
  if (recipe.mass > 0) overrides.mass = recipe.mass;
  if (recipe.has_center_of_mass) overrides.center = recipe.center_of_mass;
  if (recipe.inertia != Vec3{}) overrides.inertia = recipe.inertia;
  const Result<MassProperties> computed = compute_mass(whole_of(runs), overrides);
  if (!computed) return computed.error();

  const MassProperties& properties = computed.value();
  const Vec3 rotation_freedom = freedom(recipe.lock_rotation);
  return BodyMass{
      .inverse_mass = freedom(recipe.lock_translation) * (1 / properties.mass),
      .mass = properties.mass,
      .local_center = flushed(properties.center),
      .inverse_inertia_diagonal = properties.inverse_inertia.diagonal,
      .linear_damping = recipe.linear_damping,
      .inverse_inertia_mixed = properties.inverse_inertia.mixed,
      .angular_damping = recipe.angular_damping,
      .inertia_diagonal = properties.inertia.diagonal,
      .tumbles = !properties.isotropic && min_component(rotation_freedom) > 0 ? 1.0f : 0.0f,
      .inertia_mixed = properties.inertia.mixed,
      .can_sleep = recipe.can_sleep ? 1.0f : 0.0f,
      .rotation_freedom = rotation_freedom,
      .gravity_scale = recipe.gravity_scale,
  };
}

float measure(ColliderShape& shape, const Vec3& position, const Asset* asset, const Vec3& center) {
  shape.pose.position = position - center;
  shape.centered = shape.pose == LocalPose{};
  if (shape.kind == ShapeKind::Mesh) {
    const Bounds& box = asset->mesh.bounds;
    shape.inner_radius = 0;
    shape.core_reach = length(shape.pose.position) + length(max(abs(box.lower), abs(box.upper)));
  } else if (shape.kind == ShapeKind::Hull) {
    const Hull& hull = asset->hulls[shape.piece].hull;
    shape.inner_radius = hull.inner_radius;
    shape.core_reach = 0;
    for (const Vec3& vertex : hull.vertices) {
      shape.core_reach = max(shape.core_reach, length(transform(shape.pose, vertex)));
    }
  } else if (shape.kind == ShapeKind::Cylinder) {
    const Vec3 place = unrotate(shape.pose.rotation, shape.pose.position);
    const float outwards = length(Vec3{place.x, 0, place.z}) + shape.half_extents.x;
    shape.inner_radius = min_component(shape.half_extents);
    shape.core_reach = length(Vec3{outwards, abs(place.y) + shape.half_extents.y, 0});
  } else {
    shape.inner_radius = min_component(shape.half_extents) + shape.radius;
    shape.core_reach =
        length(abs(unrotate(shape.pose.rotation, shape.pose.position)) + shape.half_extents);
  }
  return shape.core_reach + shape.radius;
}

float measure(std::span<BodyPlan::Part> parts, const Vec3& center) {
  float reach = 0;
  for (BodyPlan::Part& part : parts) {
    reach = max(reach, measure(part.shape, part.info.position, part.asset.get(), center));
  }
  return reach;
}

float reach_of(std::span<const PartTotals> runs) {
  float reach = runs.empty() ? length(stand_in_half_extents) : 0;
  for (const PartTotals& run : runs) reach = max(reach, run.reach);
  return reach;
}

}  // namespace plumb
