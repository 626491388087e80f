#include "world/body_plan.hpp"

#include <algorithm>
#include <string>
#include <variant>

#include "geometry/mass.hpp"
#include "plumb/limits.hpp"
#include "world/validation.hpp"

namespace plumb {
namespace {

Convex convex_of(const BodyPlan::Part& part) {
  return {part.shape.kind, part.shape.half_extents, part.shape.radius,
          part.hull ? &part.hull->cooked : nullptr};
}

Result<BodyId> choose_id(const Tables& tables, BodyId wanted) {
  const std::uint64_t next = tables.globals->next_body_id;
  Check check;
  check.that(tables.bodies.slot_by_id.size() < limits::max_bodies, "the world",
             "already holds the most bodies that it can, 1,000,000");
  if (wanted == BodyId::None) {
    check.that(next <= 0xFFFFFFFF, "id", "must be given: the world has counted to its last");
  } else {
    check.that(tables.bodies.find(wanted) == no_slot,
               "id " + std::to_string(static_cast<std::uint32_t>(wanted)), "is in use");
  }
  if (check.failed()) return check.error();
  return wanted == BodyId::None ? static_cast<BodyId>(next) : wanted;
}

class PartPlanner {
 public:
  PartPlanner(const Tables& tables, const BodyDesc& desc, BodyPlan& plan)
      : tables_(tables), desc_(desc), plan_(plan) {}

  template <class Single>
  Status operator()(const Single& shape) {
    return add({.shape = shape}, "");
  }

  Status operator()(const Compound& compound) {
    Check check;
    check.number("the count of compound parts", static_cast<double>(compound.parts.size()), 1,
                 limits::max_compound_parts);
    if (check.failed()) return check.error();
    for (std::size_t index = 0; index < compound.parts.size(); ++index) {
      Status added = add(compound.parts[index], "compound parts[" + std::to_string(index) + "]: ");
      if (!added) return added;
    }
    return {};
  }

 private:
  Status add(const CompoundPart& source, const std::string& prefix) {
    if (Status valid = validate(source, prefix); !valid) return valid;
    BodyPlan::Part part;
    part.info = {
        .body_id = plan_.info.id,
        .part = static_cast<std::uint16_t>(plan_.parts.size()),
        .friction_rule = source.friction_rule.value_or(desc_.friction_rule),
        .restitution_rule = source.restitution_rule.value_or(desc_.restitution_rule),
        .layer = source.layer.value_or(desc_.layer),
        .mask = source.mask.value_or(desc_.mask),
        .density = source.density.value_or(desc_.density),
        .friction = flushed(source.friction.value_or(desc_.friction)),
        .restitution = flushed(source.restitution.value_or(desc_.restitution)),
        .position = flushed(source.position),
    };
    part.shape.pose.rotation = unit_rotation(source.rotation);

    ColliderShape& shape = part.shape;
    if (const auto* box = std::get_if<Box>(&source.shape)) {
      shape.kind = ShapeKind::Box;
      shape.half_extents = box->half_extents;
    } else if (const auto* sphere = std::get_if<Sphere>(&source.shape)) {
      shape.kind = ShapeKind::Sphere;
      shape.radius = sphere->radius;
    } else if (const auto* capsule = std::get_if<Capsule>(&source.shape)) {
      shape.kind = ShapeKind::Capsule;
      shape.half_extents.y = capsule->half_height;
      shape.radius = capsule->radius;
    } else if (const auto* round = std::get_if<RoundBox>(&source.shape)) {
      shape.kind = ShapeKind::RoundBox;
      shape.half_extents = round->half_extents - splat(round->radius);
      shape.radius = round->radius;
    } else if (const auto* cylinder = std::get_if<Cylinder>(&source.shape)) {
      shape.kind = ShapeKind::Cylinder;
      shape.half_extents = {cylinder->radius, cylinder->half_height, cylinder->radius};
    } else if (const auto* cloud = std::get_if<ConvexHull>(&source.shape)) {
      Result<HullReference> hull = tables_.hulls.find_or_cook(cloud->points, hulls_);
      if (!hull) return Error{hull.error().code, prefix + hull.error().message};
      shape.kind = ShapeKind::Hull;
      part.hull = std::move(hull).value();
      if (part.hull.use_count() == 1) hulls_.push_back(part.hull);
    }
    plan_.parts.push_back(std::move(part));
    return {};
  }

  const Tables& tables_;
  const BodyDesc& desc_;
  BodyPlan& plan_;
  std::vector<HullReference> hulls_;  ///< Cooked for this body.
};

Vec3 freedom(const AxisLocks& locks) {
  return {locks.x ? 0.0f : 1.0f, locks.y ? 0.0f : 1.0f, locks.z ? 0.0f : 1.0f};
}

BodyRecipe recipe_of(const BodyDesc& desc) {
  return {
      .mass = desc.mass.value_or(0),
      .center_of_mass = flushed(desc.center_of_mass.value_or(Vec3{})),
      .inertia = desc.inertia.value_or(Vec3{}),
      .linear_damping = flushed(desc.linear_damping),
      .angular_damping = flushed(desc.angular_damping),
      .gravity_scale = flushed(desc.gravity_scale),
      .lock_translation = desc.lock_translation,
      .lock_rotation = desc.lock_rotations ? AxisLocks{true, true, true} : desc.lock_rotation,
      .has_center_of_mass = desc.center_of_mass.has_value(),
      .can_sleep = desc.can_sleep,
  };
}

Status plan_mass(BodyPlan& plan) {
  const BodyRecipe& recipe = plan.recipe;
  MassOverrides overrides;
  if (recipe.mass > 0) overrides.mass = recipe.mass;
  if (recipe.has_center_of_mass) overrides.center = recipe.center_of_mass;
  if (recipe.inertia != Vec3{}) overrides.inertia = recipe.inertia;

  std::vector<MassPart> solids;
  solids.reserve(plan.parts.size());
  for (const BodyPlan::Part& part : plan.parts) {
    solids.push_back(
        {convex_of(part), {part.info.position, part.shape.pose.rotation}, part.info.density});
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
  shape.centered = shape.pose == Pose{};
  if (part.hull) {
    const Hull& hull = part.hull->cooked.hull;
    shape.inner_radius = hull.inner_radius;
    shape.core_reach = 0;
    for (const Vec3& vertex : hull.vertices) {
      shape.core_reach = max(shape.core_reach, length(transform(shape.pose, vertex)));
    }
  } else {
    shape.inner_radius = min_component(shape.half_extents) + shape.radius;
    shape.core_reach =
        length(abs(unrotate(shape.pose.rotation, shape.pose.position)) + shape.half_extents);
  }
}

}  // namespace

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

Status complete_plan(BodyPlan& plan) {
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
  plan.info = {.id = id.value(), .type = desc.type, .ccd = desc.ccd, .user_data = desc.user_data};
  if (const Status parts = std::visit(PartPlanner(tables, desc, plan), desc.shape); !parts) {
    return parts.error();
  }
  plan.recipe = recipe_of(desc);
  if (const Status complete = complete_plan(plan); !complete) return complete.error();
  plan.pose = {flushed(desc.position), unit_rotation(desc.rotation)};
  plan.velocity = allowed_velocity(desc.type, plan.mass, desc.linear_velocity);
  plan.angular_velocity = allowed_spin(desc.type, plan.mass, desc.angular_velocity);
  return plan;
}

}  // namespace plumb
