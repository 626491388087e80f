#include "world/bodies/body_plan.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "plumb/limits.hpp"
#include "world/bodies/part_runs.hpp"
#include "world/bodies/weighing.hpp"
#include "world/record_functions.hpp"
#include "world/shapes/geometry.hpp"
#include "world/validation.hpp"

namespace plumb {
namespace {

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
Status plan_pieces(BodyPlan& plan, AssetCook& cook) {
  if (std::ranges::none_of(plan.parts, [](const BodyPlan::Part& part) { return !!part.asset; })) {
    return {};
  }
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

/// All of `complete_plan` but the pieces.
Status weigh_and_measure(BodyPlan& plan) {
  const bool plain = !plan.parts.empty() && plan.parts.back().info.part == 0 &&
                     is_plain(plan.parts[0].info, plan.next_part);
  const auto for_each_run = [&](const auto& visit) {
    for (std::span<BodyPlan::Part> rest = plan.parts; !rest.empty();) {
      const std::uint32_t index = rest[0].info.part / numbers_in_run;
      std::size_t count = 1;
      while (count < rest.size() && rest[count].info.part / numbers_in_run == index) ++count;
      visit(rest.first(count));
      rest = rest.subspan(count);
    }
  };
  PartTotals only;
  plan.runs.clear();
  for_each_run([&](std::span<const BodyPlan::Part> run) {
    (plain ? only : plan.runs.emplace_back()) = weight_of(run, plan.info.type);
  });
  const std::span<PartTotals> runs = plain ? std::span(&only, 1) : std::span(plan.runs);
  const Result<BodyMass> mass = mass_of(plan.info.type, plan.recipe, runs);
  if (!mass) return mass.error();

  plan.mass = mass.value();
  auto totals = runs.begin();
  for_each_run([&](std::span<BodyPlan::Part> run) {
    totals++->reach = measure(run, plan.mass.local_center);
  });
  plan.mass.reach = reach_of(runs);
  return {};
}

}  // namespace

Result<BodyId> IdChoice::choose(BodyId wanted) {
  const std::uint64_t id = wanted == BodyId::None ? next_ : static_cast<std::uint32_t>(wanted);
  if (tables_.bodies.slot_by_id.size() + count_ >= limits::max_bodies) {
    return Error{.message = "the world already holds the most bodies that it can, 10,000,000"};
  }
  if (id > 0xFFFFFFFF)
    return Error{.message = "id must be given: the world has counted to its last"};
  if (id < next_) {
    const auto gap = gaps_.upper_bound(id);
    const bool is_free = id < tables_.globals->next_body_id
                             ? tables_.bodies.find(wanted) == no_slot
                             : gap != gaps_.end() && gap->second <= id;
    if (!is_free || !given_.insert(wanted).second) {
      return Error{.message = fill_in("id {} is in use", {wanted})};
    }
  } else {
    if (id > next_) gaps_[id] = next_;
    next_ = id + 1;
  }
  ++count_;
  return static_cast<BodyId>(id);
}

const BodyPlan::Part* find_part(const BodyPlan& plan, std::uint32_t part) {
  const auto found = std::ranges::partition_point(
      plan.parts, [&](const BodyPlan::Part& each) { return each.info.part < part; });
  return found != plan.parts.end() && found->info.part == part ? &*found : nullptr;
}

const BodyPlan::Part& first_piece(const BodyPlan& plan, std::uint32_t part) {
  return *find_part(plan, part);
}

ColliderInfo given_by_body(ColliderInfo part) {
  const ColliderInfo blank;
  part.position = blank.position;
  part.enabled = blank.enabled;
  part.user_data = blank.user_data;
  part.piece = blank.piece;
  return part;
}

ColliderInfo implied_next_part(const BodyPlan& plan) {
  ColliderInfo next = given_by_body(plan.parts[0].info);
  next.part = static_cast<std::uint16_t>(plan.parts.back().info.part + 1);
  return next;
}

bool is_plain(const ColliderInfo& part, const ColliderInfo& next_part) {
  ColliderInfo implied = given_by_body(part);
  implied.part = 1;
  return part.part == 0 && implied == next_part;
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
                .parts = {},
                .next_part = next_part_of(tables, body),
                .user_bits = bodies.user_bits[body]};
  plan.parts.reserve(plan.info.collider_count);
  tables.for_each_collider(body, [&](Slot slot) { plan.parts.push_back(part_in(tables, slot)); });
  for_each_run(tables, plan.info.id,
               [&](Slot run) { plan.runs.push_back(tables.parts.runs[run].totals); });
  return plan;
}

BodyPlan::Part part_in(const Tables& tables, Slot collider) {
  const ColliderShape& shape = tables.colliders.shape[collider];
  return {tables.colliders.info[collider], shape,
          shape.asset == no_slot ? nullptr : tables.assets.reference(shape.asset),
          tables.colliders.user_bits[collider]};
}

Status plan_parts(BodyPlan& plan, const Shape& shape, AssetCook& cook, std::optional<MeshUse> use) {
  Result<std::vector<ShapedPart>> parts =
      parts_of(shape, use.value_or(use_for(plan.info.type)), cook);
  if (!parts) return parts.error();
  plan.parts.clear();
  plan.parts.reserve(parts->size());
  for (ShapedPart& part : parts.value()) {
    plan.parts.push_back(placed_part(std::move(part), plan.next_part, plan.parts.size()));
  }
  plan.next_part.part = static_cast<std::uint16_t>(plan.parts.size());
  return {};
}

Result<std::vector<BodyPlan::Part>> plan_part(const CompoundPart& part, const ColliderInfo& usual,
                                              BodyType type, const Assets& assets) {
  AssetCook cook(&assets);
  Result<ShapedPart> shaped = part_of(part, use_for(type), cook);
  if (!shaped) return shaped.error();
  BodyPlan plan;
  plan.info.type = type;
  plan.parts.push_back(placed_part(std::move(shaped).value(), usual, usual.part));
  if (Status pieces = plan_pieces(plan, cook); !pieces) return pieces.error();
  return std::move(plan.parts);
}

Status complete_plan(BodyPlan& plan, const Assets& assets) {
  AssetCook cook(&assets);
  const Status pieces = plan_pieces(plan, cook);
  return pieces ? weigh_and_measure(plan) : pieces;
}

Result<BodyPlan> plan_body(const Tables& tables, const BodyDesc& desc) {
  IdChoice ids(tables);
  AssetCook cook(&tables.assets);
  return plan_body(desc, ids, cook);
}

Result<BodyPlan> plan_body(const BodyDesc& desc, IdChoice& ids, AssetCook& cook) {
  if (const Status valid = validate(desc); !valid) return valid.error();
  const Result<BodyId> id = ids.choose(desc.id);
  if (!id) return id.error();

  BodyPlan plan;
  keep(desc, plan.info);
  keep(desc, plan.recipe);
  keep(desc, plan.next_part);
  plan.next_part.body_id = plan.info.id = id.value();
  if (desc.lock_rotations) plan.recipe.lock_rotation = {true, true, true};
  Status status = plan_parts(plan, desc.shape, cook);
  if (status) status = plan_pieces(plan, cook);
  if (status) status = weigh_and_measure(plan);
  if (!status) return status.error();
  plan.pose = {confined(desc.position), unit_rotation(desc.rotation)};
  plan.velocity = allowed_velocity(desc.type, plan.mass, desc.linear_velocity);
  plan.angular_velocity = allowed_spin(desc.type, plan.mass, desc.angular_velocity);
  return plan;
}

}  // namespace plumb
