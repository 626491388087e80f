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
    }
  });
  update_joints(tables, body);
}

bool wake_touched(Tables& tables, std::span<const Slot> pairs, Buffer<Slot>& scratch) {
  const auto& status = tables.bodies.status;
  bool woke = false;
  for (const Slot slot : pairs) {
    const Pair& pair = tables.pairs.pair[slot];
    const bool a_awake = status[pair.body_a].awake;
    const bool carried = (pair.type_a == BodyType::Kinematic && a_awake) ||
                         (pair.has_traits && tables.pairs.traits[slot].conveys());
    if (carried) restart_rest(tables.bodies, pair.body_b);
    const bool b_sleeps = !status[pair.body_b].awake;
    if (b_sleeps || (pair.type_a == BodyType::Dynamic && !a_awake)) {
      wake_body(tables, b_sleeps ? pair.body_b : pair.body_a, scratch);
      woke = true;
    }
  }
  const bool woke_jointed = wake_across_joints(tables, scratch);
  return woke || woke_jointed;
}

void sleep_if_rested(Tables& tables, std::span<const Slot> island, bool grounded) {
  if (!grounded) {
    for (const Slot body : island) {
      if (tables.bodies.motion[body].rest_time > 0 && !is_still(tables.bodies, body))
        restart_rest(tables.bodies, body);
    }
  }
  const bool rested = std::ranges::all_of(island, [&](Slot body) {
    return tables.bodies.motion[body].rest_time >= tuning::sleep_delay;
  });
  if (!rested) return;
  for (const Slot body : island) put_to_sleep(tables, body);
}

}  // namespace plumb::dynamics
