#include "world/bodies/change_mass.hpp"

#include <algorithm>
#include <utility>

#include "base/sort.hpp"
#include "collision/broad/collider_bounds.hpp"
#include "dynamics/kinematics.hpp"
#include "plumb/limits.hpp"
#include "state/pair_edits.hpp"
#include "world/bodies/part_runs.hpp"
#include "world/bodies/weighing.hpp"
#include "world/joints/joint_edits.hpp"

namespace plumb {
namespace {

/// The one walk through all of a body's parts: each is placed from the centre of mass.
void measure_parts(Tables& tables, Slot body, const Vec3& center) {
  Colliders& colliders = tables.colliders;
  for_each_run(tables, tables.bodies.info[body].id, [&](Slot slot) {
    PartRun& run = tables.parts.runs.edit(slot);
    float reach = 0;
    for_each_collider_below(
        tables, run.first_collider, (run.index + 1) * numbers_in_run, [&](Slot collider) {
          ColliderShape& shape = colliders.shape.edit(collider);
          const Asset* asset = shape.asset == no_slot ? nullptr : &tables.assets[shape.asset];
          reach = max(reach, measure(shape, colliders.info[collider].position, asset, center));
        });
    run.totals.reach = reach;
  });
}

/// A manifold is measured from the centres of mass, so its points stay where they were.
void shift_manifold(Tables& tables, Slot slot, Slot body, const Vec3& shift) {
  const Pair& pair = tables.pairs.pair[slot];
  if (!pair.live) return;
  PairManifold& manifold = tables.pairs.manifold.edit(slot);
  manifold.tolerance = 0;
  if (pair.body_a == body) {
    manifold.offset -= rotate(manifold.rotation_a, shift);
    return;
  }
  const Vec3 moved = rotate(manifold.rotation_b, shift);
  manifold.offset += moved;
  manifold.reach_b = tables.colliders.shape[pair.collider_b].core_reach;
  for (ContactPoint& point : manifold.points) point.anchor -= moved;
}

/// The forces that held a heavy body up would throw a light one. So those that hold it give up what
/// it has lost, and go on bearing whatever rests on it.
void ease_contacts(Tables& tables, Slot body, float share_left) {
  std::vector<std::pair<PairKey, Slot>> contacts;
  tables.for_each_pair_of_body(body, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    if (pair.point_count > 0) contacts.emplace_back(tables.key_of(pair), slot);
  });
  sort_items(contacts);
  const auto force_of = [&](Slot slot) {
    const PairResponse& response = tables.pairs.response[slot];
    const auto& [a, b, c, d] = response.normal_forces;
    const Vec3 on_b =
        tables.pairs.manifold[slot].normal * (a + b + c + d) + response.friction_force;
    return converted<double>(tables.pairs.pair[slot].body_b == body ? on_b : -on_b);
  };
  Vec3d net;
  for (const auto& [key, slot] : contacts) net += force_of(slot);
  double holding = 0;
  for (const auto& [key, slot] : contacts) holding += std::max(0.0, dot(force_of(slot), net));
  if (!(holding > 0)) return;
  const double lost = (1 - double{share_left}) * dot(net, net) / holding;
  const auto factor = static_cast<float>(std::max(0.0, 1 - lost));
  for (const auto& [key, slot] : contacts) {
    if (!(dot(force_of(slot), net) > 0)) continue;
    PairResponse& response = tables.pairs.response.edit(slot);
    for (float& force : response.normal_forces) force = flushed(force * factor);
    response.friction_force = flushed(response.friction_force * factor);
    response.twist_torque = flushed(response.twist_torque * factor);
  }
}

void follow_center(const BodyCall& call, const Vec3& shift) {
  Tables& tables = call.tables;
  dynamics::place_body(call.bodies, call.body, call.pose());
  tables.for_each_tracked_collider(call.body, [&](Slot collider) {
    collision::update_bounds(tables, collider, call.bodies.pose[call.body]);
    if (collider != tables.envelope_of(call.body))
      call.world.state.broad_phase.refit(tables, collider, {});
  });
  tables.for_each_pair_of_body(call.body,
                               [&](Slot pair) { shift_manifold(tables, pair, call.body, shift); });
  if (!call.bodies.status[call.body].loaded) return;
  BodyLoad& load = call.bodies.load.edit(call.body);
  load.torque = limited(load.torque - cross(rotate(call.pose().rotation, shift), load.force),
                        2 * limits::max_force);
}

}  // namespace

std::vector<PartTotals> totals_of(const Tables& tables, Slot body) {
  const BodyInfo& info = tables.bodies.info[body];
  if (tables.parts.find(info.id) == no_slot) {
    PartTotals totals = weight_of(plan_of(tables, body).parts, info.type);
    totals.reach = tables.bodies.mass[body].reach;
    return {totals};
  }
  std::vector<PartTotals> runs;
  runs.reserve(info.collider_count / numbers_in_run + 2);
  for_each_run(tables, info.id, [&](Slot run) { runs.push_back(tables.parts.runs[run].totals); });
  return runs;
}

Vec3 velocity_gained(const Tables& tables, Slot body, const Vec3& new_center) {
  const Bodies& bodies = tables.bodies;
  return cross(bodies.motion[body].angular_velocity,
               rotate(bodies.pose[body].rotation, new_center - bodies.mass[body].local_center));
}

void change_mass(const BodyCall& call, const BodyMass& mass) {
  Tables& tables = call.tables;
  const Vec3 shift = mass.local_center - call.bodies.mass[call.body].local_center;
  const bool moved = mass.local_center != call.bodies.mass[call.body].local_center;
  BodyMotion& motion = call.bodies.motion.edit(call.body);
  if (moved) {
    motion.velocity += velocity_gained(tables, call.body, mass.local_center);
    measure_parts(tables, call.body, mass.local_center);
  }
  motion.velocity = allowed_velocity(call.type(), mass, motion.velocity);
  motion.angular_velocity = allowed_spin(call.type(), mass, motion.angular_velocity);
  const float share_left = mass.mass / call.bodies.mass[call.body].mass;
  if (share_left < 1) ease_contacts(tables, call.body, share_left);
  call.bodies.mass.edit(call.body) = mass;
  call.bodies.mass.edit(call.body).reach = reach_of(totals_of(tables, call.body));
  if (moved) follow_center(call, shift);
  tables.for_each_pair_of_body(call.body, [&](Slot pair) { blend_materials(tables, pair); });
  refresh_joints_of(call.world, call.body);
}

}  // namespace plumb
