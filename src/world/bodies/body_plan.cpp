#include "world/bodies/body_plan.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "geometry/mass.hpp"
#include "plumb/limits.hpp"
#include "world/record_functions.hpp"
#include "world/shapes/geometry.hpp"
#include "world/validation.hpp"

namespace plumb {
namespace {

Result<BodyId> choose_id(const Tables& tables, BodyId wanted) {
  const std::uint64_t next = tables.globals->next_body_id;
  Check check;
  check.that(tables.bodies.slot_by_id.size() < limits::max_bodies, "the world",
             "already holds the most bodies that it can, 10,000,000");
  if (wanted == BodyId::None) {
    check.that(next <= 0xFFFFFFFF, "id", "must be given: the world has counted to its last");
  } else {
    check.that(tables.bodies.find(wanted) == no_slot, fill_in("id {}", {wanted}), "is in use");
  }
  if (check.failed()) return check.error();
  return wanted == BodyId::None ? static_cast<BodyId>(next) : wanted;
}

/// A surface has no volume to give a mass, and two surfaces cannot collide.
MeshUse use_for(BodyType type) {
  return type == BodyType::Dynamic ? MeshUse::Pieces : MeshUse::Surface;
}

BodyPlan::Part placed_part(ShapedPart source, const ColliderInfo& usual, std::size_t number) {
  BodyPlan::Part part{usual, {}, std::move(source.geometry.asset)};
  part.info.part = static_cast<std::uint16_t>(number);
  keep(source.options, part.info);
  part.shape.pose.rotation = unit_rotation(source.options.rotation);
  part.shape.kind = source.geometry.kind;
  part.shape.half_extents = source.geometry.half_extents;
  part.shape.radius = source.geometry.radius;
  return part;
}

/// Gives each asset the form that the body's type needs, and each of its pieces a collider.
Status plan_pieces(BodyPlan& plan, const Assets& assets) {
  if (std::ranges::none_of(plan.parts, [](const BodyPlan::Part& part) { return !!part.asset; })) {
    return {};
  }
  AssetCook cook(&assets);
  std::vector<BodyPlan::Part> colliders;
  for (BodyPlan::Part part : plan.parts) {
    if (part.info.piece > 0) continue;
    std::size_t count = 1;
    if (part.asset) {
      Result<AssetReference> asset = cook.for_use(part.asset, use_for(plan.info.type));
      if (!asset) return asset.error();
      part.asset = std::move(asset).value();
      part.shape.kind = part.asset->kind;
      count = std::max(count, part.asset->hulls.size());
    }
    if (colliders.size() + count > limits::max_compound_parts) {
      return Error{.message = "the body has over 65,535 parts, counting the pieces of its meshes"};
    }
    for (std::size_t piece = 0; piece < count; ++piece) {
      part.info.piece = part.shape.piece = static_cast<std::uint8_t>(piece);
      colliders.push_back(part);
    }
  }
  plan.parts = std::move(colliders);
  return {};
}

Vec3 freedom(const AxisLocks& locks) {
  return {locks.x ? 0.0f : 1.0f, locks.y ? 0.0f : 1.0f, locks.z ? 0.0f : 1.0f};
}

Status plan_mass(BodyPlan& plan) {
  const BodyRecipe& recipe = plan.recipe;
  MassOverrides overrides;
  if (recipe.mass > 0) overrides.mass = recipe.mass;
  if (recipe.has_center_of_mass) overrides.center = recipe.center_of_mass;
  if (recipe.inertia != Vec3{}) overrides.inertia = recipe.inertia;

  std::vector<MassPart> solids;
  solids.reserve(plan.parts.size());
  const bool all_sensors =
      std::ranges::all_of(plan.parts, [](const BodyPlan::Part& part) { return part.info.sensor; });
  for (const BodyPlan::Part& part : plan.parts) {
    // The first piece weighs what the whole mesh does.
    if ((part.info.sensor && !all_sensors) || part.info.piece > 0) continue;
    solids.push_back({part.convex(),
                      {part.info.position, part.shape.pose.rotation},
                      part.info.material.density,
                      part.asset ? &part.asset->solid : nullptr});
  }
  const Result<MassProperties> computed = compute_mass(solids, overrides);
  if (!computed) return computed.error();

  const MassProperties& properties = computed.value();
  const Vec3 rotation_freedom = freedom(recipe.lock_rotation);
  plan.mass = {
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
  return {};
}

/// Places the part against the body's centre of mass, and takes its sizes.
void measure(BodyPlan::Part& part, const Vec3& center) {
  ColliderShape& shape = part.shape;
  shape.pose.position = part.info.position - center;
  shape.centered = shape.pose == LocalPose{};
  if (shape.kind == ShapeKind::Mesh) {
    const Bounds& box = part.asset->mesh.bounds;
    shape.inner_radius = 0;
    shape.core_reach = length(shape.pose.position) + length(max(abs(box.lower), abs(box.upper)));
  } else if (shape.kind == ShapeKind::Hull) {
    const Hull& hull = part.convex().hull->hull;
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
}

}  // namespace

const BodyPlan::Part& first_piece(const BodyPlan& plan, std::uint32_t part) {
  return *std::ranges::partition_point(
      plan.parts, [&](const BodyPlan::Part& each) { return each.info.part < part; });
}

Vec3 allowed_velocity(BodyType type, const BodyMass& mass, const Vec3& velocity) {
  if (type == BodyType::Static) return {};
  const auto along = [&](float inverse_mass, float speed) {
    return type == BodyType::Kinematic || inverse_mass > 0 ? speed : 0.0f;
  };
  const Vec3& free = mass.inverse_mass;
  return limited({along(free.x, velocity.x), along(free.y, velocity.y), along(free.z, velocity.z)},
                 limits::max_speed);
}

Vec3 allowed_spin(BodyType type, const BodyMass& mass, const Vec3& spin) {
  if (type == BodyType::Static) return {};
  return limited(type == BodyType::Dynamic ? scaled(spin, mass.rotation_freedom) : spin,
                 limits::max_spin);
}

BodyPlan plan_of(const Tables& tables, Slot body) {
  const Bodies& bodies = tables.bodies;
  const BodyMotion& motion = bodies.motion[body];
  BodyPlan plan{.info = bodies.info[body],
                .recipe = bodies.recipe[body],
                .mass = bodies.mass[body],
                .pose = bodies.origin_pose(body),
                .velocity = motion.velocity,
                .angular_velocity = motion.angular_velocity,
                .parts = {}};
  tables.for_each_collider(body, [&](Slot collider) {
    const ColliderShape& shape = tables.colliders.shape[collider];
    plan.parts.push_back({tables.colliders.info[collider], shape,
                          shape.asset == no_slot ? nullptr : tables.assets.reference(shape.asset)});
  });
  return plan;
}

Status plan_parts(BodyPlan& plan, const Shape& shape, const ColliderInfo& usual,
                  const Assets& assets, std::optional<MeshUse> use) {
  AssetCook cook(&assets);
  Result<std::vector<ShapedPart>> parts =
      parts_of(shape, use.value_or(use_for(plan.info.type)), cook);
  if (!parts) return parts.error();
  plan.parts.clear();
  for (ShapedPart& part : parts.value()) {
    plan.parts.push_back(placed_part(std::move(part), usual, plan.parts.size()));
  }
  return {};
}

Status complete_plan(BodyPlan& plan, const Assets& assets) {
  if (Status pieces = plan_pieces(plan, assets); !pieces) return pieces;
  plan.mass = {};
  if (plan.info.type == BodyType::Dynamic) {
    if (Status mass = plan_mass(plan); !mass) return mass;
  }
  for (BodyPlan::Part& part : plan.parts) {
    measure(part, plan.mass.local_center);
    plan.mass.reach = max(plan.mass.reach, part.shape.core_reach + part.shape.radius);
  }
  return {};
}

Result<BodyPlan> plan_body(const Tables& tables, const BodyDesc& desc) {
  if (const Status valid = validate(desc); !valid) return valid.error();
  const Result<BodyId> id = choose_id(tables, desc.id);
  if (!id) return id.error();

  BodyPlan plan;
  ColliderInfo usual{.body_id = id.value()};
  keep(desc, plan.info);
  keep(desc, plan.recipe);
  keep(desc, usual);
  plan.info.id = id.value();
  if (desc.lock_rotations) plan.recipe.lock_rotation = {true, true, true};
  Status status = plan_parts(plan, desc.shape, usual, tables.assets);
  if (status) status = complete_plan(plan, tables.assets);
  if (!status) return status.error();
  plan.pose = {confined(desc.position), unit_rotation(desc.rotation)};
  plan.velocity = allowed_velocity(desc.type, plan.mass, desc.linear_velocity);
  plan.angular_velocity = allowed_spin(desc.type, plan.mass, desc.angular_velocity);
  return plan;
}

}  // namespace plumb
