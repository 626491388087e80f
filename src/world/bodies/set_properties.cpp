// The calls that change what a live body is: its type, shape, material, layers and filters, and
// whether it is enabled.

#include "state/pair_edits.hpp"
#include "world/bodies/body_call.hpp"
#include "world/bodies/body_slots.hpp"
#include "world/bodies/kept_forces.hpp"
#include "world/bodies/table_edits.hpp"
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

void check_part(BodyCall& call, std::optional<std::uint32_t> part) {
  if (!part || call.refused()) return;
  std::uint16_t last = 0;
  call.tables.for_each_collider(
      call.body, [&](Slot collider) { last = call.tables.colliders.info[collider].part; });
  call.check.number("collider", *part, 0, last);
}

/// Changes the record of one part, or of all. Returns whether any is now different.
template <class Edit>
bool edit_parts(BodyPlan& plan, std::optional<std::uint32_t> part, const Edit& edit) {
  bool changed = false;
  for (BodyPlan::Part& one : plan.parts) {
    if (part && one.info.part != *part) continue;
    const ColliderInfo before = one.info;
    edit(one.info);
    changed = changed || one.info != before;
  }
  return changed;
}

void store_parts(const BodyCall& call, const BodyPlan& plan) {
  auto part = plan.parts.begin();
  call.tables.for_each_collider(
      call.body, [&](Slot collider) { call.tables.colliders.info.edit(collider) = part++->info; });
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

Status World::set_shape(BodyId id, const Shape& shape) {
  const BodyCall call(*parts_, id);
  if (call.refused()) return call.error();
  if (Status allowed = call.allow(BodyChange::SetShape); !allowed) return allowed;
  BodyPlan plan = plan_of(call.tables, call.body);
  const ColliderInfo usual = plan.parts[0].info;
  if (Status parts = plan_parts(plan, shape, usual, call.tables.assets); !parts) return parts;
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
  BodyCall call(*parts_, id);
  check_fields(call.check, change);
  check_part(call, collider);
  if (call.refused()) return call.error();
  BodyPlan plan = plan_of(call.tables, call.body);
  bool new_mass = false;
  const bool changed = edit_parts(plan, collider, [&](ColliderInfo& info) {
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
  BodyCall call(*parts_, id);
  check_part(call, collider);
  if (call.refused()) return call.error();
  BodyPlan plan = plan_of(call.tables, call.body);
  const bool changed = edit_parts(plan, collider, [&](ColliderInfo& info) {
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
