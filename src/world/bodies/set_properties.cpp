// The calls that change what a live body is: its type, options, shape, material, layers and
// filters, and whether it is enabled.

#include <utility>

#include "state/pair_edits.hpp"
#include "world/bodies/body_call.hpp"
#include "world/bodies/body_slots.hpp"
#include "world/bodies/change_mass.hpp"
#include "world/bodies/kept_forces.hpp"
#include "world/bodies/part_runs.hpp"
#include "world/bodies/table_edits.hpp"
#include "world/bodies/weighing.hpp"
#include "world/headroom.hpp"
#include "world/joints/joint_edits.hpp"
#include "world/record_functions.hpp"

namespace plumb {
namespace {

/// Runs `change`, and wakes the body and whatever it met before or meets after.
template <class Change>
void with_waking(const BodyCall& call, const Change& change) {
  wake_neighbours(call.world, call.body);
  change();
  call.wake();
  wake_neighbours(call.world, call.body);
}

/// Changes the record of every part, and of those to come. Returns whether any is now different.
template <class Edit>
bool edit_parts(BodyPlan& plan, const Edit& edit) {
  const auto changes = [&](ColliderInfo& info) {
    const ColliderInfo before = info;
    edit(info);
    return info != before;
  };
  bool changed = changes(plan.next_part);
  for (BodyPlan::Part& part : plan.parts) changed = changes(part.info) || changed;
  return changed;
}

void store_parts(const BodyCall& call, const BodyPlan& plan) {
  call.tables.parts.lists.edit(open_part_list(call.tables, call.body)).next_part = plan.next_part;
  auto part = plan.parts.begin();
  call.tables.for_each_collider(
      call.body, [&](Slot collider) { call.tables.colliders.info.edit(collider) = part++->info; });
  close_part_list(call.tables, call.body);
}

/// For the options that decide how it moves.
void store_mass(const BodyCall& call, const BodyMass& mass) {
  if (call.type() != BodyType::Dynamic) {
    call.tables.for_each_pair_of_body(call.body,
                                      [&](Slot pair) { blend_materials(call.tables, pair); });
    return;
  }
  const bool recentred = mass.local_center != call.bodies.mass[call.body].local_center;
  open_part_list(call.tables, call.body);
  change_mass(call, mass);
  close_part_list(call.tables, call.body);
  if (recentred && call.enabled())
    call.world.state.broad_phase.follow_parts(call.tables, call.body);
}

}  // namespace

Status remake_body(const BodyCall& call, BodyPlan& plan) {
  if (Status complete = complete_plan(plan, call.tables.assets); !complete) return complete;
  const BodyType type = plan.info.type;
  const BodyStatus status = call.bodies.status[call.body];
  const BodyLoad load = call.bodies.load[call.body];
  const bool keeps_orders = type == call.type() && plan.info.enabled;
  // What a target gave it was a velocity for one step, which only a dynamic body goes on with.
  if (status.steering != Steering::ByVelocity && !keeps_orders && type != BodyType::Dynamic) {
    plan.velocity = plan.angular_velocity = {};
  }
  if (type == BodyType::Dynamic && call.type() == type) {
    plan.velocity += velocity_gained(call.tables, call.body, plan.mass.local_center);
  }
  plan.velocity = allowed_velocity(type, plan.mass, plan.velocity);
  plan.angular_velocity = allowed_spin(type, plan.mass, plan.angular_velocity);

  make_room_to_add(call.world.state, plan.parts.size());
  if (type != BodyType::Static) make_movable(call.tables, call.body);
  const BodyCall placed(call.world, plan.info.id);
  with_waking(placed, [&] {
    const KeptForces forces(call.tables, placed.body);
    replace_body(call.world.state, placed.body, plan);
    refresh_joints_of(call.world, placed.body);
    forces.hand_over(call.world.state);
  });
  if (keeps_orders) {
    call.bodies.status.edit(placed.body).loaded = status.loaded;
    call.bodies.status.edit(placed.body).steering = status.steering;
    call.bodies.load.set(placed.body, load);
  }
  return {};
}

Status World::set_body_type(BodyId id, BodyType type) {
  BodyCall call(*parts_, id);
  call.check.that(type <= BodyType::Static, "type", "is not a body type");
  if (call.refused()) return call.error();
  if (type == call.type()) return {};
  if (Status allowed = call.allow(BodyChange::SetType); !allowed) return allowed;
  BodyPlan plan = plan_of(call.tables, call.body);
  plan.info.type = type;
  return remake_body(call, plan);
}

Status World::set_body_options(BodyId id, const BodySettings& options) {
  BodyCall call(*parts_, id);
  check_fields(call.check, options);
  if (call.refused()) return call.error();
  const BodyInfo old_info = call.bodies.info[call.body];
  BodyRecipe old_recipe = call.bodies.recipe[call.body];
  BodyInfo info = old_info;
  BodyRecipe recipe;
  keep(options, info);
  keep(options, recipe);
  const bool regrouped = std::exchange(old_recipe.group, recipe.group) != recipe.group;
  const bool turned = info.one_way != old_info.one_way;
  const bool moves_otherwise = recipe != old_recipe || info.ccd != old_info.ccd || turned;

  Result<BodyMass> mass = BodyMass{};
  if (moves_otherwise) {
    if (Status allowed = call.allow(BodyChange::SetOptions); !allowed) return allowed;
    mass = mass_of(info.type, recipe, totals_of(call.tables, call.body));
    if (!mass) return mass.error();
  }
  const bool meets_others = regrouped || turned;
  if (meets_others) wake_neighbours(*parts_, call.body);
  if (meets_others || moves_otherwise) call.wake();
  call.bodies.info.edit(call.body) = info;
  call.bodies.recipe.set(call.body, recipe);
  if (moves_otherwise) store_mass(call, mass.value());
  if (turned) {
    call.tables.for_each_tracked_collider(call.body, [&](Slot collider) {
      call.tables.for_each_leading_pair(collider,
                                        [&](Slot pair) { forget_contact(call.tables, pair); });
    });
  }
  if (regrouped) filter_again(parts_->state, call.body);
  if (meets_others) wake_neighbours(*parts_, call.body);
  return {};
}

Status World::set_shape(BodyId id, const Shape& shape) {
  const BodyCall call(*parts_, id);
  if (call.refused()) return call.error();
  if (Status allowed = call.allow(BodyChange::SetShape); !allowed) return allowed;
  BodyPlan plan = plan_of(call.tables, call.body);
  AssetCook cook(&call.tables.assets);
  if (Status parts = plan_parts(plan, shape, cook); !parts) return parts;
  return remake_body(call, plan);
}

Status World::set_enabled(BodyId id, bool enabled) {
  const BodyCall call(*parts_, id);
  if (call.refused()) return call.error();
  if (enabled == call.enabled()) return {};
  if (Kind* owner = call.owner()) owner->before_toggle(*parts_, call.body);
  BodyPlan plan = plan_of(call.tables, call.body);
  plan.info.enabled = enabled;
  return remake_body(call, plan);
}

Status World::set_material(BodyId id, const MaterialChange& change,
                           std::optional<std::uint32_t> collider) {
  if (collider) {
    const auto& [density, friction, restitution, friction_rule, restitution_rule,
                 rolling_resistance, surface_velocity] = change;
    return set_collider(id, *collider,
                        {.density = density,
                         .friction = friction,
                         .restitution = restitution,
                         .friction_rule = friction_rule,
                         .restitution_rule = restitution_rule,
                         .rolling_resistance = rolling_resistance,
                         .surface_velocity = surface_velocity});
  }
  BodyCall call(*parts_, id);
  check_fields(call.check, change);
  if (call.refused()) return call.error();
  BodyPlan plan = plan_of(call.tables, call.body);
  bool new_mass = false;
  const bool changed = edit_parts(plan, [&](ColliderInfo& info) {
    const float density = info.material.density;
    keep(change, info);
    new_mass = new_mass || info.material.density != density;
  });
  if (new_mass && call.type() == BodyType::Dynamic) return remake_body(call, plan);
  if (!changed) return {};

  // The contacts stay, with their forces: a stack on a belt must not sag when its speed changes.
  with_waking(call, [&] {
    store_parts(call, plan);
    call.tables.for_each_pair_of_body(call.body,
                                      [&](Slot pair) { blend_materials(call.tables, pair); });
  });
  return {};
}

Status World::set_layers(BodyId id, Layer layer, LayerMask mask,
                         std::optional<std::uint32_t> collider) {
  if (collider) return set_collider(id, *collider, {.layer = layer, .mask = mask});
  const BodyCall call(*parts_, id);
  if (call.refused()) return call.error();
  BodyPlan plan = plan_of(call.tables, call.body);
  const bool changed = edit_parts(plan, [&](ColliderInfo& info) {
    info.layer = layer;
    info.mask = mask;
  });
  if (!changed) return {};
  with_waking(call, [&] {
    store_parts(call, plan);
    filter_again(call.world.state, call.body);
  });
  return {};
}

Status World::set_pair_ignored(BodyId a, BodyId b, bool ignored) {
  BodyCall call(*parts_, a);
  const BodyCall other(*parts_, b);
  call.check.that(a != b, "a and b", "must be two different bodies");
  if (call.refused()) return call.error();
  if (other.refused()) return other.error();
  const BodyPairKey key = body_pair_key(a, b);
  BodyPairSet& set = call.tables.filters.ignored;
  if (set.contains(key) == ignored) return {};
  call.wake();
  other.wake();
  if (ignored) {
    set.insert(key);
    bar_pair(parts_->state, call.body, other.body);
  } else {
    set.erase(key);
    unbar_pair(parts_->state, call.body, other.body);
  }
  return {};
}

}  // namespace plumb
