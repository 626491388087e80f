#include "dynamics/sleep.hpp"

#include <algorithm>

#include "dynamics/joints/links.hpp"
#include "state/tuning.hpp"

namespace plumb::dynamics {
namespace {

void restart_rest(Bodies& bodies, Slot body) {
  if (bodies.motion[body].rest_time != 0) bodies.motion.edit(body).rest_time = 0;
}

bool is_still(const Bodies& bodies, Slot body) {
  const BodyMotion& motion = bodies.motion[body];
  return at_rim(motion.velocity, motion.angular_velocity, bodies.mass[body].reach) <
         tuning::still_speed;
}

void update_joints(Tables& tables, Slot body) {
  tables.joints.for_each_of_body(
      body, [&](Slot slot, Slot /*other*/) { update_joint_activity(tables, slot); });
}

bool carries(const Tables& tables, Slot slot) {
  const Pair& pair = tables.pairs.pair[slot];
  return (pair.type_a == BodyType::Kinematic && tables.bodies.status[pair.body_a].awake) ||
         (pair.has_traits && tables.pairs.traits[slot].conveys());
}

/// `no_slot` if neither dynamic side sleeps.
Slot sleeper_in(const Tables& tables, const Pair& pair) {
  const auto& status = tables.bodies.status;
  if (!status[pair.body_b].awake) return pair.body_b;
  const Slot other = pair.type_a == BodyType::Dynamic ? pair.body_a : pair.body_b;
  return status[other].awake ? no_slot : other;
}

// `scratch` holds the active joints, and above them the stack of whatever is being woken.
bool wake_across_joints(Tables& tables, Buffer<Slot>& scratch) {
  tables.joints.active.list(scratch);
  bool woke = false;
  while (!scratch.empty()) {
    const JointLinks& links = tables.joints.links[scratch.pop_back()];
    for (const int side : {0, 1}) {
      if (!links.dynamic[side]) continue;
      const bool sleeps = !tables.bodies.status[links.body[side]].awake;
      const bool carried =
          !links.dynamic[1 - side] && tables.bodies.status[links.body[1 - side]].awake;
      if (sleeps || carried) wake_body(tables, links.body[side], scratch);
      woke |= sleeps;
    }
  }
  return woke;
}

}  // namespace

void mark_awake(Tables& tables, Slot body) {
  Bodies& bodies = tables.bodies;
  bodies.status.edit(body).awake = true;
  bodies.awake_set_for(bodies.info[body].type).insert(body);
  tables.for_each_pair_of_body(body, [&](Slot slot) { tables.pairs.active.insert(slot); });
  update_joints(tables, body);
}

void wake_body(Tables& tables, Slot body, Buffer<Slot>& scratch) {
  Bodies& bodies = tables.bodies;
  const BodyInfo& info = bodies.info[body];
  if (info.type == BodyType::Static || !info.enabled || info.owner.moves_body) return;
  restart_rest(bodies, body);
  if (bodies.status[body].awake) return;

  mark_awake(tables, body);
  const std::size_t floor = scratch.size();
  scratch.push_back(body);
  while (scratch.size() > floor) {
    const Slot woken = scratch.pop_back();
    tables.for_each_pair_of_body(woken, [&](Slot slot) {
      const Pair& pair = tables.pairs.pair[slot];
      if (pair.point_count == 0 || pair.type_a != BodyType::Dynamic) return;
      const Slot other = pair.body_a == woken ? pair.body_b : pair.body_a;
      if (bodies.status[other].awake) return;
      mark_awake(tables, other);
      scratch.push_back(other);
    });
    tables.joints.for_each_of_body(woken, [&](Slot slot, Slot other) {
      const JointLinks& links = tables.joints.links[slot];
      if (!links.dynamic[0] || !links.dynamic[1] || bodies.status[other].awake) return;
      mark_awake(tables, other);
      scratch.push_back(other);
    });
  }
}

void put_to_sleep(Tables& tables, Slot body) {
  Bodies& bodies = tables.bodies;
  bodies.status.edit(body) = {};
  bodies.load.set(body, {});
  bodies.awake_set_for(bodies.info[body].type).erase(body);
  ++bodies.sleep_count.edit();
  BodyMotion& motion = bodies.motion.edit(body);
  motion = {.origin = motion.origin};
  tables.for_each_pair_of_body(body, [&](Slot slot) {
    const Pair& pair = tables.pairs.pair[slot];
    if (!bodies.status[pair.body_a].awake && !bodies.status[pair.body_b].awake) {
      tables.pairs.active.erase(slot);
      // No snapshot holds this, and a pair that is woken within a step is solved as it stands.
      if (pair.foreseen) tables.pairs.pair.edit(slot).foreseen = false;
    }
  });
  update_joints(tables, body);
}

void list_disturbing(const Tables& tables, std::span<const Slot> pairs, Buffer<Slot>& found) {
  for (const Slot slot : pairs) {
    if (carries(tables, slot) || sleeper_in(tables, tables.pairs.pair[slot]) != no_slot) {
      found.push_back(slot);
    }
  }
}

bool wake_touched(Tables& tables, std::span<const Slot> pairs, Buffer<Slot>& scratch) {
  bool woke = false;
  for (const Slot slot : pairs) {
    const Pair& pair = tables.pairs.pair[slot];
    if (carries(tables, slot)) restart_rest(tables.bodies, pair.body_b);
    if (const Slot sleeper = sleeper_in(tables, pair); sleeper != no_slot) {
      wake_body(tables, sleeper, scratch);
      woke = true;
    }
  }
  const bool woke_jointed = wake_across_joints(tables, scratch);
  return woke || woke_jointed;
}

bool has_rested(Tables& tables, std::span<const Slot> island, bool grounded) {
  if (!grounded) {
    for (const Slot body : island) {
      if (tables.bodies.motion[body].rest_time > 0 && !is_still(tables.bodies, body))
        restart_rest(tables.bodies, body);
    }
  }
  return std::ranges::all_of(island, [&](Slot body) {
    return tables.bodies.motion[body].rest_time >= tuning::sleep_delay;
  });
}

}  // namespace plumb::dynamics
