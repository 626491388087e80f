#include "world/step.hpp"

#include <algorithm>

#include "collision/collider_bounds.hpp"
#include "dynamics/kinematics.hpp"
#include "dynamics/sleep.hpp"
#include "dynamics/timing.hpp"
#include "plumb/limits.hpp"
#include "world/joint_edits.hpp"

namespace plumb {
namespace {

/// With fewer awake bodies, waking the other threads takes longer than their help saves.
constexpr std::size_t min_bodies_for_threads = 256;
constexpr std::uint32_t bodies_per_piece = 128;

class Step {
 public:
  Step(WorldParts& world, float dt)
      : world_(world),
        tables_(world.state.tables),
        bodies_(tables_.bodies),
        broad_phase_(world.state.broad_phase),
        scratch_(world.scratch),
        team_(world.team),
        kernels_(kernels_for(world.simd)),
        timing_(timing_for(*tables_.globals, dt)) {}

  void run() {
    steer_kinematic_bodies();
    list_awake_bodies();
    if (scratch_.awake_bodies.size() < min_bodies_for_threads) return run_stages();
    team_.convene([this] { run_stages(); });
  }

 private:
  void run_stages() {
    stage("broadPhase", &Step::find_pairs);
    stage("narrowPhase", &Step::update_contacts);
    stage("islands", &Step::find_islands);
    stage("solve", &Step::solve);
    stage("bounds", &Step::move_colliders);
    stage("events", &Step::report_events);
    stage("sleep", &Step::let_islands_sleep);
  }

  void stage(std::string_view name, void (Step::*work)()) {
    (this->*work)();
    if (world_.observer != nullptr) world_.observer->stage_finished(name);
  }

  void steer_kinematic_bodies() {
    bodies_.awake_kinematic.list(scratch_.awake_kinematic);
    for (const Slot body : scratch_.awake_kinematic) steer_kinematic(tables_, body, timing_.dt);
    bodies_.awake_kinematic.list(scratch_.awake_kinematic);
  }

  void list_awake_bodies() {
    bodies_.awake_dynamic.list(scratch_.awake_bodies);
    dynamic_count_ = scratch_.awake_bodies.size();
    for (const Slot body : scratch_.awake_kinematic) scratch_.awake_bodies.push_back(body);
  }

  /// How far the body moves in this step if it meets nothing.
  Vec3 free_travel(Slot body) const {
    const BodyMass& mass = bodies_.mass[body];
    const Vec3 force =
        timing_.gravity * (mass.gravity_scale * mass.mass) + bodies_.load[body].force;
    const Vec3 gain = scaled(mass.inverse_mass, force) * (0.5f * (timing_.dt + timing_.h));
    return limited(bodies_.motion[body].velocity + gain, limits::max_speed) * timing_.dt;
  }

  /// Runs `update(index, body)` on the team for each awake body. It returns whether a fat box was
  /// outgrown, and such a body is then refitted for its travel.
  template <class Update>
  void update_and_refit(const Update& update) {
    const Buffer<Slot>& awake = scratch_.awake_bodies;
    scratch_.outgrown.resize(awake.size());
    scratch_.travel.resize(bodies_.size());
    team_.for_each(awake.size(), bodies_per_piece, [&](Slot begin, Slot end, std::uint32_t) {
      for (Slot index = begin; index < end; ++index) {
        scratch_.outgrown[index] = update(index, awake[index]);
      }
    });
    for (std::size_t index = 0; index < awake.size(); ++index) {
      if (!scratch_.outgrown[index]) continue;
      tables_.for_each_collider(awake[index], [&](Slot collider) {
        broad_phase_.refit(tables_, collider, scratch_.travel[awake[index]]);
      });
    }
  }

  void find_pairs() {
    update_and_refit([&](Slot /*index*/, Slot body) {
      const Vec3 travel = free_travel(body);
      scratch_.travel[body] = travel;
      bool outgrown = false;
      tables_.for_each_collider(body, [&](Slot collider) {
        outgrown |= BroadPhase::needs_refit(tables_, collider, travel);
      });
      return outgrown;
    });
    broad_phase_.find_pairs(tables_, team_);
  }

  void update_contacts() {
    const std::span<const Slot> begun =
        scratch_.narrow_phase.update(tables_, team_, kernels_.screen_pairs, scratch_.travel);
    color_pairs(tables_, begun, scratch_.keyed_pairs);
  }

  void find_islands() {
    Pairs& pairs = tables_.pairs;
    pairs.active.list_shared(pairs.with_points, scratch_.solved_pairs);
    if (wake_touched(tables_, scratch_.solved_pairs, scratch_.flood)) {
      pairs.active.list_shared(pairs.with_points, scratch_.solved_pairs);
      list_awake_bodies();
    }
    scratch_.islands.find(tables_, {scratch_.awake_bodies.data(), dynamic_count_},
                          scratch_.solved_pairs);
  }

  void solve() {
    scratch_.solver.solve(tables_, kernels_, timing_, scratch_.islands.groups(), team_);
    for (const Slot body : scratch_.awake_kinematic) move_kinematic(tables_, body, timing_.dt);
  }

  void move_colliders() {
    scratch_.moved_ids.resize(scratch_.awake_bodies.size());
    scratch_.moved_poses.resize(scratch_.awake_bodies.size());
    update_and_refit([&](Slot index, Slot body) {
      const BodyPose& pose = bodies_.pose[body];
      const BodyMotion& motion = bodies_.motion[body];
      scratch_.moved_ids[index] = bodies_.info[body].id;
      scratch_.moved_poses[index] = {motion.origin, pose.rotation};
      scratch_.travel[body] = motion.velocity * timing_.dt;
      if (bodies_.status[body].loaded) {
        bodies_.status.edit(body).loaded = false;
        bodies_.load.edit(body) = {};
      }
      bool outgrown = false;
      tables_.for_each_collider(body, [&](Slot collider) {
        update_bounds(tables_, collider, pose);
        outgrown |= !contains(tables_.colliders.proxy[collider].fat,
                              tables_.colliders.bounds[collider].box());
      });
      return outgrown;
    });
  }

  void report_events() {
    scratch_.events.report(tables_, scratch_.islands.constraints());
    break_joints(world_.state, scratch_);
    scratch_.events.sort();
  }

  void let_islands_sleep() {
    if (tables_.globals->sleep_enabled == 0) return;
    scratch_.islands.for_each_island(
        [&](std::span<const Slot> island) { sleep_if_rested(tables_, island); });
  }

  WorldParts& world_;
  Tables& tables_;
  Bodies& bodies_;
  BroadPhase& broad_phase_;
  Scratch& scratch_;
  Team& team_;
  const Kernels& kernels_;
  StepTiming timing_;
  std::size_t dynamic_count_ = 0;
};

}  // namespace

StepResult run_step(WorldParts& world, float dt) {
  Tables& tables = world.state.tables;
  if (dt >= min_step) {
    Step(world, dt).run();
  } else {
    world.scratch.forget_step();
    world.scratch.events.report(tables, {});
  }
  return {++tables.globals.edit().tick, world.scratch.events.events()};
}

}  // namespace plumb
