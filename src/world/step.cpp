#include "world/step.hpp"

#include "collision/broad/collider_bounds.hpp"
#include "dynamics/kinematics.hpp"
#include "dynamics/sleep.hpp"
#include "dynamics/timing.hpp"
#include "plumb/limits.hpp"
#include "world/joints/joint_edits.hpp"

namespace plumb {
namespace {

/// With fewer awake bodies, waking the other threads takes longer than their help saves.
constexpr std::size_t min_bodies_for_threads = 256;
constexpr std::uint32_t bodies_per_piece = 128;

class Step {
 public:
  Step(WorldParts& world, float dt, std::span<const CharacterCommand> inputs)
      : world_(world),
        inputs_(inputs),
        tables_(world.state.tables),
        bodies_(tables_.bodies),
        broad_phase_(world.state.broad_phase),
        scratch_(world.scratch),
        team_(world.team),
        kernels_(dynamics::kernels_for(world.simd)),
        timing_(dynamics::timing_for(*tables_.globals, dt)) {}

  void run() {
    scratch_.characters.look_before_step(world_.state, false);
    steer_kinematic_bodies();
    scratch_.characters.lend_velocities(tables_);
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
    stage("sweep", &Step::sweep_fast_bodies);
    stage("characters", &Step::move_characters);
    stage("events", &Step::report_events);
    stage("sleep", &Step::let_islands_sleep);
  }

  void stage(std::string_view name, void (Step::*work)()) {
    (this->*work)();
    if (world_.observer != nullptr) world_.observer->stage_finished(name);
  }

  void steer_kinematic_bodies() {
    bodies_.awake_kinematic.list(scratch_.awake_kinematic);
    for (const Slot body : scratch_.awake_kinematic)
      dynamics::steer_kinematic(tables_, body, timing_.dt);
    bodies_.awake_kinematic.list(scratch_.awake_kinematic);
  }

  void list_awake_bodies() {
    bodies_.awake_dynamic.list(scratch_.awake_bodies);
    dynamic_count_ = scratch_.awake_bodies.size();
    for (const Slot body : scratch_.awake_kinematic) scratch_.awake_bodies.push_back(body);
  }

  /// What the body does in this step if it meets nothing. Only what looks ahead minds its turn.
  PLUMB_INLINE collision::Travel free_travel(Slot body) const {
    const BodyMass& mass = bodies_.mass[body];
    const BodyMotion& motion = bodies_.motion[body];
    const Vec3 force =
        timing_.gravity * (mass.gravity_scale * mass.mass) + bodies_.load[body].force;
    const Vec3 gain = scaled(mass.inverse_mass, force) * (0.5f * (timing_.dt + timing_.h));
    collision::Travel travel{limited(motion.velocity + gain, limits::max_speed) * timing_.dt, {}};
    if (bodies_.info[body].ccd || bodies_.info[body].type == BodyType::Kinematic) {
      travel.turn = limited(motion.angular_velocity * timing_.dt, 2 * pi);
    }
    return travel;
  }

  /// Runs `update(index, body)` on the team for each awake body. It returns its `BodyFlags`, and a
  /// body that has outgrown a fat box is then refitted for its travel.
  template <class Update>
  void update_and_refit(const Update& update) {
    const Buffer<Slot>& awake = scratch_.awake_bodies;
    scratch_.flags.resize(awake.size());
    scratch_.travel.resize(bodies_.size());
    team_.for_each(awake.size(), bodies_per_piece, [&](Slot begin, Slot end, std::uint32_t) {
      for (Slot index = begin; index < end; ++index) {
        scratch_.flags[index] = update(index, awake[index]);
      }
    });
    for (std::size_t index = 0; index < awake.size(); ++index) {
      if (scratch_.flags[index].outgrown) refit(awake[index]);
    }
  }

  void refit(Slot body) {
    tables_.for_each_collider(
        body, [&](Slot collider) { broad_phase_.refit(tables_, collider, scratch_.travel[body]); });
  }

  void find_pairs() {
    update_and_refit([&](Slot /*index*/, Slot body) {
      const collision::Travel travel = free_travel(body);
      scratch_.travel[body] = travel;
      BodyFlags flags;
      tables_.for_each_collider(body, [&](Slot collider) {
        flags.outgrown |= collision::BroadPhase::needs_refit(tables_, collider, travel);
      });
      return flags;
    });
    broad_phase_.find_pairs(tables_, team_);
  }

  void update_contacts() {
    const std::span<const Slot> begun = scratch_.narrow_phase.update(
        tables_, team_, kernels_.screen_pairs, {scratch_.travel, timing_.dt});
    dynamics::color_pairs(tables_, begun, scratch_.keyed_pairs);
  }

  void find_islands() {
    Pairs& pairs = tables_.pairs;
    pairs.active.list_shared(pairs.with_points, scratch_.solved_pairs);
    if (dynamics::wake_touched(tables_, scratch_.solved_pairs, scratch_.flood)) {
      pairs.active.list_shared(pairs.with_points, scratch_.solved_pairs);
      list_awake_bodies();
    }
    scratch_.islands.find(tables_, {scratch_.awake_bodies.data(), dynamic_count_},
                          scratch_.solved_pairs);
  }

  void solve() {
    scratch_.starts.resize(bodies_.size());
    for (const Slot body : scratch_.awake_bodies) scratch_.starts[body] = bodies_.pose[body];
    scratch_.solver.solve(tables_, kernels_, timing_, scratch_.islands.groups(), team_);
    for (const Slot body : scratch_.awake_kinematic)
      dynamics::move_kinematic(tables_, body, timing_.dt);
  }

  collision::StepPaths paths() const { return {tables_, scratch_.starts, timing_.dt}; }

  PLUMB_INLINE BodyFlags follow_body(Slot index, Slot body) {
    const BodyPose& pose = bodies_.pose[body];
    const BodyMotion& motion = bodies_.motion[body];
    scratch_.moved_ids[index] = bodies_.info[body].id;
    scratch_.moved_poses[index] = {motion.origin, pose.rotation};
    scratch_.travel[body] = {motion.velocity * timing_.dt, {}};
    BodyFlags flags;
    tables_.for_each_collider(body, [&](Slot collider) {
      collision::update_bounds(tables_, collider, pose);
      flags.outgrown |= !contains(collision::BoxLanes::fat(tables_.colliders.proxy[collider]),
                                  collision::BoxLanes::tight(tables_.colliders.bounds[collider]));
      flags.fast |= collision::needs_sweep(paths(), broad_phase_, body, collider);
    });
    return flags;
  }

  void move_colliders() {
    scratch_.moved_ids.resize(scratch_.awake_bodies.size());
    scratch_.moved_poses.resize(scratch_.awake_bodies.size());
    update_and_refit([&](Slot index, Slot body) {
      if (bodies_.status[body].loaded) {
        bodies_.status.edit(body).loaded = false;
        bodies_.load.edit(body) = {};
      }
      return follow_body(index, body);
    });
  }

  void sweep_fast_bodies() {
    Buffer<SweptBody>& fast = scratch_.fast_bodies;
    fast.clear();
    fast.reserve(dynamic_count_);
    for (Slot index = 0; index < dynamic_count_; ++index) {
      if (scratch_.flags[index].fast) fast.push_back({index, false, {}});
    }
    team_.equip(scratch_.sweeps);
    team_.for_each(fast.size(), 16, [&](Slot begin, Slot end, std::uint32_t worker) {
      for (SweptBody& one : std::span(&fast[begin], end - begin)) {
        const std::optional<collision::SweptEnd> stop = collision::sweep_body(
            paths(), broad_phase_, scratch_.awake_bodies[one.index], scratch_.sweeps[worker]);
        one = {one.index, stop.has_value(), stop.value_or(collision::SweptEnd{})};
      }
    });
    for (const SweptBody& one : fast) {
      if (!one.stopped) continue;
      const Slot body = scratch_.awake_bodies[one.index];
      dynamics::place_center(bodies_, body, one.end.center);
      bodies_.motion.edit(body).velocity = one.end.velocity;
      if (follow_body(one.index, body).outgrown) refit(body);
    }
  }

  void move_characters() {
    scratch_.characters.tick_all(world_.state, paths(), scratch_.awake_kinematic, inputs_);
    scratch_.characters.list_walkers(tables_, scratch_);
  }

  void report_events() {
    scratch_.events.report(tables_, scratch_.islands.constraints());
    scratch_.characters.report_contacts(tables_, scratch_.islands.constraints(), scratch_.events);
    scratch_.triggers.report(world_.state, team_, paths(), scratch_.awake_bodies, scratch_.events);
    scratch_.characters.settle(world_.state, scratch_);
    break_joints(world_.state, scratch_);
    scratch_.events.sort();
  }

  void let_islands_sleep() {
    if (tables_.globals->sleep_enabled == 0) return;
    scratch_.islands.for_each_island(
        [&](std::span<const Slot> island) { dynamics::sleep_if_rested(tables_, island); });
  }

  WorldParts& world_;
  std::span<const CharacterCommand> inputs_;
  Tables& tables_;
  Bodies& bodies_;
  collision::BroadPhase& broad_phase_;
  Scratch& scratch_;
  Team& team_;
  const dynamics::Kernels& kernels_;
  dynamics::StepTiming timing_;
  std::size_t dynamic_count_ = 0;
};

}  // namespace

StepResult run_step(WorldParts& world, float dt, std::span<const CharacterCommand> inputs) {
  Tables& tables = world.state.tables;
  CharacterStep& characters = world.scratch.characters;
  if (dt >= dynamics::min_step) {
    Step(world, dt, inputs).run();
  } else {
    world.scratch.forget_step();
    EventReport& events = world.scratch.events;
    events.report(tables, {});
    characters.look_before_step(world.state, true);
    characters.keep_all(tables);
    characters.report_contacts(tables, {}, events);
    world.scratch.triggers.report(world.state, world.team, {tables, {}, 0}, {}, events);
    events.sort();
  }
  return {++tables.globals.edit().tick, world.scratch.events.events(), characters.reports()};
}

}  // namespace plumb
