// The calls that read and change a body's parts one at a time, and those that read them all.

#include <variant>

#include "collision/broad/collider_bounds.hpp"
#include "plumb/limits.hpp"
#include "world/bodies/part_edits.hpp"
#include "world/bodies/part_runs.hpp"
#include "world/record_functions.hpp"
#include "world/shapes/geometry.hpp"

namespace plumb {
namespace {

/// The part's first piece.
Result<Slot> find_collider(const Tables& tables, BodyId id, std::uint32_t number) {
  const Slot body = tables.bodies.find(id);
  if (body == no_slot) return no_such_body(id);
  const Slot first = locate_part(tables, body, number).first;
  if (first == no_slot) return no_such_collider(id, number);
  return first;
}

/// Once a body has counted to its last, the numbers of parts that are gone come again.
std::uint16_t lowest_free_number(const Tables& tables, Slot body) {
  std::uint16_t number = 0;
  tables.for_each_collider(body, [&](Slot collider) {
    if (tables.colliders.info[collider].part == number) ++number;
  });
  return number;
}

CompoundPart described(const BodyPlan::Part& part) {
  const ColliderShape& shape = part.shape;
  CompoundPart whole{.shape = shape_of({shape.kind, shape.half_extents, shape.radius, part.asset}),
                     .rotation = shape.pose.rotation};
  recall(part.info, whole);
  return whole;
}

/// Unsets what the part would take from its body anyway.
void leave_to_body(CompoundPart& part, const ColliderInfo& usual) {
  const auto leave = [](auto& own, const auto& given) {
    if (own == given) own.reset();
  };
  const auto& [density, friction, restitution, friction_rule, restitution_rule, rolling_resistance,
               surface_velocity] = usual.material;
  leave(part.density, density);
  leave(part.friction, friction);
  leave(part.restitution, restitution);
  leave(part.friction_rule, friction_rule);
  leave(part.restitution_rule, restitution_rule);
  leave(part.rolling_resistance, rolling_resistance);
  leave(part.surface_velocity, surface_velocity);
  leave(part.layer, usual.layer);
  leave(part.mask, usual.mask);
  leave(part.sensor, usual.sensor);
}

/// Whether a shape with no compound round it would give this part.
bool is_bare(const BodyPlan::Part& part, ColliderInfo usual) {
  usual.part = part.info.part;
  return part.info == usual && part.shape.pose.rotation == Quat{};
}

}  // namespace

Result<std::uint32_t> World::add_collider(BodyId id, const CompoundPart& part) {
  const BodyCall call(*parts_, id);
  if (call.refused()) return call.error();
  if (Status allowed = call.allow(BodyChange::SetShape); !allowed) return allowed.error();
  ColliderInfo usual = next_part_of(call.tables, call.body);
  if (usual.part == limits::max_compound_parts)
    usual.part = lowest_free_number(call.tables, call.body);
  Result<std::vector<BodyPlan::Part>> pieces =
      plan_part(part, usual, call.type(), call.tables.assets);
  if (!pieces) return pieces.error();
  if (Status put = put_part(call, usual.part, std::move(pieces).value()); !put) return put.error();
  return std::uint32_t{usual.part};
}

Status World::remove_collider(BodyId id, std::uint32_t collider) {
  const BodyCall call(*parts_, id);
  if (const Result<Slot> found = find_collider(call.tables, id, collider); !found)
    return found.error();
  if (Status allowed = call.allow(BodyChange::SetShape); !allowed) return allowed;
  return put_part(call, collider, {});
}

Status World::set_collider(BodyId id, std::uint32_t collider, const ColliderChange& change) {
  BodyCall call(*parts_, id);
  check_fields(call.check, change);
  if (call.refused()) return call.error();
  std::vector<BodyPlan::Part> pieces = pieces_of(call.tables, call.body, collider);
  if (pieces.empty()) return no_such_collider(id, collider);
  const BodyPlan::Part old = pieces[0];
  if (change.shape) {
    auto planned = plan_part({.shape = *change.shape}, {}, call.type(), call.tables.assets);
    if (!planned) return planned.error();
    pieces = std::move(planned).value();
  }
  for (BodyPlan::Part& piece : pieces) {
    piece.info = old.info;
    piece.info.piece = piece.shape.piece;
    piece.user_bits = old.user_bits;
    keep(change, piece.info);
    piece.shape.pose.rotation =
        change.rotation ? unit_rotation(*change.rotation) : old.shape.pose.rotation;
  }
  const BodyPlan::Part& now = pieces[0];
  const bool reshaped = now.shape.kind != old.shape.kind || now.shape.radius != old.shape.radius ||
                        now.shape.half_extents != old.shape.half_extents ||
                        now.shape.pose.rotation != old.shape.pose.rotation ||
                        now.info.position != old.info.position ||
                        now.info.sensor != old.info.sensor || now.info.enabled != old.info.enabled;
  if (Status allowed = call.allow(BodyChange::SetShape); reshaped && !allowed) return allowed;
  return put_part(call, collider, std::move(pieces));
}

Result<CompoundPart> World::collider(BodyId id, std::uint32_t collider) const {
  const FloatMode mode;
  const Result<Slot> found = find_collider(parts_->state.tables, id, collider);
  if (!found) return found.error();
  return described(part_in(parts_->state.tables, found.value()));
}

Result<std::vector<std::uint32_t>> World::colliders(BodyId id) const {
  const Tables& tables = parts_->state.tables;
  const Slot body = tables.bodies.find(id);
  if (body == no_slot) return no_such_body(id);
  std::vector<std::uint32_t> numbers;
  tables.for_each_collider(body, [&](Slot collider) {
    const ColliderInfo& info = tables.colliders.info[collider];
    if (info.piece == 0) numbers.push_back(info.part);
  });
  return numbers;
}

Result<Shape> World::shape(BodyId id) const {
  const FloatMode mode;
  const Tables& tables = parts_->state.tables;
  const Slot body = tables.bodies.find(id);
  if (body == no_slot) return no_such_body(id);
  const BodyPlan plan = plan_of(tables, body);
  if (plan.parts.empty()) return Shape(NoShape{});
  Compound compound;
  for (const BodyPlan::Part& part : plan.parts) {
    if (part.info.piece > 0) continue;
    leave_to_body(compound.parts.emplace_back(described(part)), plan.next_part);
  }
  if (compound.parts.size() != 1 || !is_bare(plan.parts[0], plan.next_part))
    return Shape(std::move(compound));
  return std::visit([](auto& only) { return Shape(std::move(only)); }, compound.parts[0].shape);
}

Result<BodyBounds> World::bounds(BodyId id) const {
  const FloatMode mode;
  const Tables& tables = parts_->state.tables;
  const Slot body = tables.bodies.find(id);
  if (body == no_slot) return no_such_body(id);
  const BodyPose& pose = tables.bodies.pose[body];
  Bounds all;
  tables.for_each_collider(body, [&](Slot collider) {
    if (!tables.colliders.info[collider].enabled) return;
    all = merged(all, collision::shape_about_center(tables, collider, pose.rotation));
  });
  const Position& origin = tables.bodies.motion[body].origin;
  if (all == Bounds{}) return BodyBounds{origin, origin};
  return BodyBounds{pose.center + all.lower, pose.center + all.upper};
}

Result<std::uint64_t> World::user_bits(BodyId id, std::optional<std::uint32_t> collider) const {
  const Tables& tables = parts_->state.tables;
  if (!has(id)) return no_such_body(id);
  if (!collider) return tables.bodies.user_bits[tables.bodies.find(id)];
  const Result<Slot> found = find_collider(tables, id, *collider);
  if (!found) return found.error();
  return tables.colliders.user_bits[found.value()];
}

Status World::set_user_bits(BodyId id, std::uint64_t bits, std::optional<std::uint32_t> collider) {
  Tables& tables = parts_->state.tables;
  if (const Result<std::uint64_t> old = user_bits(id, collider); !old) return old.error();
  if (collider) {
    tables.colliders.user_bits.set(find_collider(tables, id, *collider).value(), bits);
  } else {
    tables.bodies.user_bits.set(tables.bodies.find(id), bits);
  }
  return {};
}

}  // namespace plumb
