// One step, as a list of stages. Collision is found once, before the solve, and all substeps use
// it.
//
// Two things keep a fast body from tunnelling. Before the solve, speculative contacts join shapes
// that are still apart, and let them close the gap and no more. After it, the sweep takes the few
// bodies that moved far for their size along their paths. Where one went through something, its
// island is solved again with the contact that it lacked, or failing that it is stopped there.
//
// Threads do not change the result. A shared loop writes only to its own body's records or to its
// own index in a buffer. What has an order, such as a new pair, is collected in that loop and done
// afterwards by the leader alone.
//
// A body's path runs from `starts` to its present pose, and exists only if it was solved. So
// nothing but a second solve wakes a body between the first and the triggers, which read the paths.

#include "world/step.hpp"

#include "base/sort.hpp"
#include "collision/broad/collider_bounds.hpp"
#include "collision/continuous/shielding.hpp"
#include "collision/continuous/sweeps.hpp"
#include "collision/narrow/narrow_phase.hpp"
#include "dynamics/kinematics.hpp"
#include "dynamics/sleep.hpp"
#include "dynamics/solver/coloring.hpp"
#include "dynamics/solver/solver.hpp"
#include "dynamics/timing.hpp"
#include "plumb/limits.hpp"
#include "world/continuous/mechanism_stop.hpp"
#include "world/continuous/second_solve.hpp"
#include "world/events/trigger_report.hpp"
#include "world/joints/joint_edits.hpp"
#include "world/parts.hpp"

namespace plumb {

struct StepScratch {
  struct BodyFlags {
    bool outgrown = false;  ///< A collider has left its fat AABB.
    bool fast = false;      ///< One moves far enough to need speculative contacts.
  };

  struct Flagged {
    Slot body;
    BodyFlags flags;
  };

  Buffer<Slot> awake_bodies;  ///< Dynamic, kinematic, woken by a second solve, and displaced.
  Buffer<Slot> awake_kinematic;
  Buffer<Displacement> displaced;
  Buffer<Slot> solved_pairs;
  Buffer<collision::Travel> travel;  ///< By body slot.
  Buffer<collision::Pace> paces;     ///< Likewise.
  Buffer<Slot> moved_index;          ///< Likewise: its place among the awake bodies.
  Buffer<std::uint8_t> fast;         ///< Likewise. All zero outside the narrow phase.
  Collector<Flagged> flagged;
  Buffer<Slot> outgrown_bodies;
  Buffer<Slot> fast_bodies;
  Collector<Slot> found;
  BodyStarts starts;
  collision::Sweeps sweeps;
  SecondSolve second_solve;
  MechanismStop mechanism_stop;
  Buffer<dynamics::KeyedPair> keyed_pairs;
  collision::NarrowPhase narrow_phase;
  dynamics::Islands islands;
  dynamics::Solver solver;
  EventReport events;
  TriggerReport triggers;
};

namespace {

using BodyFlags = StepScratch::BodyFlags;
using Flagged = StepScratch::Flagged;

/// With fewer awake bodies, waking the other threads takes longer than their help saves.
constexpr std::size_t min_bodies_for_threads = 256;
constexpr std::uint32_t bodies_per_piece = 128;

class Step {
 public:
  Step(WorldParts& world, StepScratch& scratch, float dt)
      : world_(world),
        tables_(world.state.tables),
        bodies_(tables_.bodies),
        broad_phase_(world.state.broad_phase),
        scratch_(scratch),
        last_step_(world.last_step),
        team_(world.team),
        kernels_(dynamics::kernels_for(world.simd)),
        timing_(dynamics::timing_for(*tables_.globals, dt)) {}

  void run() {
    world_.kinds.for_each([&](auto& kind) { kind.before_step(world_); });
    steer_kinematic_bodies();
    world_.kinds.for_each([&](auto& kind) { kind.before_solve(world_); });
    list_awake_bodies();
    std::size_t workload = scratch_.awake_bodies.size();
    world_.kinds.for_each([&](const auto& kind) { workload += kind.workload(world_.state); });
    if (workload < min_bodies_for_threads) return run_stages();
    team_.convene([this] { run_stages(); });
  }

 private:
  void run_stages() {
    stage("broadPhase", &Step::find_pairs);
    team_.alongside([this] { broad_phase_.tidy_movers(); },
                    [this] {
                      stage("narrowPhase", &Step::update_contacts);
                      stage("islands", &Step::find_islands);
                      solve();
                    });
    finish_stage("solve");
    stage("bounds", &Step::move_colliders);
    stage("sweep", &Step::sweep_fast_bodies);
    world_.kinds.for_each([&](auto& kind) {
      kind.after_solve(world_, {paths(), scratch_.awake_kinematic, scratch_.displaced});
      finish_stage(kind.stage_name);
    });
    stage("events", &Step::report_events);
    stage("sleep", &Step::let_islands_sleep);
  }

  void stage(std::string_view name, void (Step::*work)()) {
    (this->*work)();
    finish_stage(name);
  }

  void finish_stage(std::string_view name) const {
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

  /// Whether a body that would fall by much of its size in a step rests on something. If it were
  /// taken to fall, what drops on it would seem to come no nearer, and would get no contact.
  PLUMB_INLINE bool is_held_up(Slot body, float thickness) const {
    const Vec3 gain = timing_.gravity * timing_.dt;
    constexpr std::uint32_t overflows = 1U << color::dynamic_overflow | 1U << color::fixed_overflow;
    return length_squared(gain * timing_.dt) > 0.25f * thickness * thickness &&
           (bodies_.used_colors[body] & ~overflows) != 0 &&
           dot(bodies_.motion[body].velocity, gain) < 0.5f * length_squared(gain);
  }

  /// What the body does in this step if it meets nothing. Only speculative casts need its turn.
  PLUMB_INLINE collision::Travel free_travel(Slot body) const {
    const BodyMass& mass = bodies_.mass[body];
    const BodyMotion& motion = bodies_.motion[body];
    const auto [thickness, core_reach] = collision::girth_of(tables_, body);
    const float weight = is_held_up(body, thickness) ? 0 : mass.gravity_scale * mass.mass;
    const Vec3 force = timing_.gravity * weight + bodies_.load[body].force;
    const Vec3 gain = scaled(mass.inverse_mass, force) * (0.5f * (timing_.dt + timing_.h));
    collision::Travel travel{limited(motion.velocity + gain, limits::max_speed) * timing_.dt, {}};
    // A bat or a blade, whose end sweeps over more than its own inner radius.
    const Vec3 swing = motion.angular_velocity * (core_reach * timing_.dt);
    const bool whirls = mass.reach > 3 * thickness && length_squared(swing) > thickness * thickness;
    if (whirls || bodies_.info[body].ccd || bodies_.info[body].type == BodyType::Kinematic) {
      travel.turn = limited(motion.angular_velocity * timing_.dt, 2 * pi);
    }
    return travel;
  }

  /// Runs `update(index, body)` on the team for each awake body. It returns its `BodyFlags`, and a
  /// body that has outgrown a fat box is then refitted for its travel.
  template <class Update>
  void update_and_refit(const Update& update) {
    const Buffer<Slot>& awake = scratch_.awake_bodies;
    scratch_.travel.resize(bodies_.moving_size());
    const auto work = [&](Slot begin, Slot end, std::uint32_t /*worker*/, Buffer<Flagged>& found) {
      for (Slot index = begin; index < end; ++index) {
        const BodyFlags flags = update(index, awake[index]);
        if (flags.outgrown || flags.fast) found.push_back({awake[index], flags});
      }
    };
    for (Buffer<Slot>* list : {&scratch_.outgrown_bodies, &scratch_.fast_bodies}) {
      list->clear();
      list->reserve(awake.size());
    }
    for (const auto [body, flags] :
         scratch_.flagged.collect(team_, awake.size(), bodies_per_piece, work)) {
      if (flags.outgrown) scratch_.outgrown_bodies.push_back(body);
      if (flags.fast) scratch_.fast_bodies.push_back(body);
    }
    broad_phase_.refit_bodies(tables_, team_, scratch_.outgrown_bodies, scratch_.travel);
  }

  void refit(Slot body) {
    tables_.for_each_tracked_collider(
        body, [&](Slot collider) { broad_phase_.refit(tables_, collider, scratch_.travel[body]); });
  }

  void find_pairs() {
    update_and_refit([&](Slot /*index*/, Slot body) {
      const collision::Travel travel = free_travel(body);
      scratch_.travel[body] = travel;
      BodyFlags flags;
      tables_.for_each_tracked_collider(body, [&](Slot collider) {
        flags.outgrown |= broad_phase_.needs_refit(tables_, collider, travel);
        flags.fast |= collision::is_fast(tables_.colliders.shape[collider], travel);
      });
      return flags;
    });
    broad_phase_.find_pairs(tables_, team_, scratch_.travel);
  }

  void update_contacts() {
    const std::span<const Slot> fast_bodies = scratch_.fast_bodies;
    Buffer<std::uint8_t>& fast = scratch_.fast;
    fast.resize(bodies_.size(), 0);
    for (const Slot body : fast_bodies) fast[body] = 1;
    const std::span<const Slot> begun = scratch_.narrow_phase.update(
        tables_, team_, kernels_.screen_pairs,
        {scratch_.travel, {fast.data(), fast_bodies.empty() ? 0 : fast.size()}, timing_.dt});
    dynamics::color_pairs(tables_, begun, scratch_.keyed_pairs);
    for (const Slot body : fast_bodies) {
      fast[body] = 0;
      collision::drop_shielded_contacts(tables_, body);
    }
  }

  void find_islands() {
    Pairs& pairs = tables_.pairs;
    Buffer<Slot>& solved = scratch_.solved_pairs;
    pairs.active.list_shared(pairs.with_points, solved, team_);
    const std::span<const Slot> disturbing = scratch_.found.collect(
        team_, solved.size(), 512, [&](Slot begin, Slot end, std::uint32_t, Buffer<Slot>& found) {
          dynamics::list_disturbing(tables_, {solved.data() + begin, end - begin}, found);
        });
    if (dynamics::wake_touched(tables_, disturbing, world_.waking.flood)) {
      pairs.active.list_shared(pairs.with_points, solved, team_);
      list_awake_bodies();
    }
    last_step_.contact_count = static_cast<std::uint32_t>(solved.size());
    scratch_.islands.find(tables_, team_, timing_, {scratch_.awake_bodies.data(), dynamic_count_},
                          solved);
  }

  void solve() {
    const Buffer<Slot>& awake = scratch_.awake_bodies;
    BodyStarts& starts = scratch_.starts;
    starts.poses.resize(bodies_.moving_size());
    starts.motions.resize(bodies_.moving_size());
    team_.for_each(awake.size(), bodies_per_piece, [&](Slot begin, Slot end, std::uint32_t) {
      for (Slot index = begin; index < end; ++index) starts.take(bodies_, awake[index]);
    });
    scratch_.second_solve.begin_step(tables_, team_, scratch_.islands);
    scratch_.solver.solve(tables_, kernels_, timing_, scratch_.islands.groups(), team_);
    for (const Slot body : scratch_.awake_kinematic)
      dynamics::move_kinematic(tables_, body, timing_.dt);
  }

  collision::StepPaths paths() const {
    return {tables_, scratch_.starts.poses, scratch_.paces, timing_.dt};
  }

  PLUMB_INLINE BodyFlags follow_body(Slot index, Slot body) {
    const BodyPose& pose = bodies_.pose[body];
    const BodyMotion& motion = bodies_.motion[body];
    last_step_.moved_ids[index] = bodies_.info[body].id;
    last_step_.moved_poses[index] = {motion.origin, pose.rotation};
    scratch_.travel[body] = {motion.velocity * timing_.dt, {}};
    scratch_.moved_index[body] = index;
    collision::Pace& pace = scratch_.paces[body];
    paths().find_pace(body, scratch_.starts.motions[body], pace);
    const bool may_tunnel = pace.fast && bodies_.info[body].type == BodyType::Dynamic;
    BodyFlags flags;
    tables_.for_each_tracked_collider(body, [&](Slot collider) {
      collision::update_bounds(tables_, collider, pose);
      flags.outgrown |= broad_phase_.has_outgrown(tables_, collider);
      pace.swept = pace.swept || (may_tunnel && collision::needs_sweep(paths(), body, collider));
    });
    return flags;
  }

  void list_moved_bodies() {
    last_step_.moved_ids.resize(scratch_.awake_bodies.size());
    last_step_.moved_poses.resize(scratch_.awake_bodies.size());
  }

  void move_colliders() {
    list_moved_bodies();
    scratch_.paces.resize(bodies_.moving_size());
    scratch_.moved_index.resize(bodies_.moving_size());
    update_and_refit([&](Slot index, Slot body) { return follow_body(index, body); });
    broad_phase_.follow_roamers(tables_);
  }

  [[gnu::noinline]] void follow_again(Slot body) {
    follow_body(scratch_.moved_index[body], body);
    refit(body);
  }

  collision::Sweeps::Job sweep_job() const {
    return {paths(), broad_phase_, team_, scratch_.awake_bodies};
  }

  void sweep_fast_bodies() {
    scratch_.sweeps.begin(sweep_job());
    for (int round = 0; round < tuning::max_second_solves && solve_again(); ++round) {
    }
    stop_bodies();
    for (const Slot body : scratch_.awake_bodies) {
      if (!bodies_.status[body].loaded) continue;
      bodies_.status.edit(body).loaded = false;
      bodies_.load.edit(body) = {};
    }
  }

  /// Returns whether that gave any pair a contact.
  bool solve_again() {
    SecondSolve& second = scratch_.second_solve;
    const std::span<const Slot> redone =
        second.solve({tables_, scratch_.starts, scratch_.awake_kinematic, broad_phase_,
                      scratch_.solver, kernels_, timing_, team_},
                     scratch_.sweeps.stops());
    if (redone.empty()) return false;
    for (const Slot body : second.woken()) {
      scratch_.moved_index[body] = static_cast<Slot>(scratch_.awake_bodies.size());
      scratch_.awake_bodies.push_back(body);
    }
    list_moved_bodies();
    for (const Slot body : redone) follow_again(body);
    scratch_.sweeps.renew(sweep_job(), redone);
    last_step_.contact_count += static_cast<std::uint32_t>(second.added());
    return second.added() > 0;
  }

  void stop_bodies() {
    std::span<collision::SweptBody> stops = scratch_.sweeps.stops();
    sort_items(stops, [](const collision::SweptBody& one) { return one.rewind.rank(); });
    for (const collision::SweptBody& one : stops) {
      if (tables_.joints.holds(one.body)) {
        if (!scratch_.paces[one.body].rewound) stop_mechanism(one);
        continue;
      }
      dynamics::place_center(bodies_, one.body, one.center);
      bodies_.motion.edit(one.body).velocity = one.velocity;
      follow_again(one.body);
    }
  }

  // Closing its joints may move another of its bodies into a wall, and it then goes back farther.
  // At its start it was clear of them all.
  void stop_mechanism(const collision::SweptBody& first) {
    constexpr int max_tries = 4;
    const std::span<const Slot> members = scratch_.mechanism_stop.select(tables_, first.body);
    std::optional<collision::Rewind> rewind = first.rewind;
    for (int tries = 0; rewind; ++tries) {
      const bool last = tries == max_tries;
      scratch_.mechanism_stop.rewind(tables_, paths(), last ? collision::Rewind{} : *rewind);
      for (const Slot body : members) follow_again(body);
      rewind = last ? std::nullopt : scratch_.sweeps.first_rewind(sweep_job(), members);
    }
    for (const Slot body : members) scratch_.paces[body].rewound = true;
  }

  /// Gives the bodies that their owners have moved a path, as the awake ones have.
  void list_displaced_bodies() {
    for (const auto& [body, from] : scratch_.displaced) {
      const Pose pose = bodies_.origin_pose(body);
      scratch_.starts.poses[body] = {.center = from, .rotation = pose.rotation};
      scratch_.awake_bodies.push_back(body);
      last_step_.add_moved(bodies_.info[body].id, pose);
      bodies_.status.edit(body).displaced = true;
    }
  }

  void report_events() {
    EventReport& events = scratch_.events;
    events.report(tables_, team_, scratch_.second_solve.constraints());
    world_.kinds.for_each([&](auto& kind) { kind.report_events(world_, events); });
    list_displaced_bodies();
    scratch_.triggers.report(world_.state, team_, paths(), scratch_.awake_bodies, events);
    while (!scratch_.displaced.empty()) {
      bodies_.status.edit(scratch_.displaced.pop_back().body).displaced = false;
    }
    world_.kinds.for_each([&](auto& kind) { kind.after_events(world_); });
    break_joints(world_, scratch_.second_solve.joints(), events);
    events.sort();
  }

  void let_islands_sleep() {
    if (!tables_.globals->sleep) return;
    const dynamics::Islands& islands = scratch_.islands;
    const auto list = [&](Slot begin, Slot end, std::uint32_t /*worker*/, Buffer<Slot>& rested) {
      for (Slot number = begin; number < end; ++number) {
        const std::span<const Slot> island = islands.bodies_of(number);
        if (scratch_.second_solve.has_redone(island[0])) continue;
        if (dynamics::has_rested(tables_, island, islands.is_grounded(number)))
          rested.append(island);
      }
    };
    for (const Slot body : scratch_.found.collect(team_, islands.size(), 128, list)) {
      dynamics::put_to_sleep(tables_, body);
    }
  }

  WorldParts& world_;
  Tables& tables_;
  Bodies& bodies_;
  collision::BroadPhase& broad_phase_;
  StepScratch& scratch_;
  LastStep& last_step_;
  Team& team_;
  const dynamics::Kernels& kernels_;
  dynamics::StepTiming timing_;
  std::size_t dynamic_count_ = 0;
};

/// No time passes, but what calls have changed since the last step raises its events.
void stand_still(WorldParts& world, StepScratch& scratch) {
  Tables& tables = world.state.tables;
  world.last_step.forget();
  scratch.events.report(tables, world.team, {});
  world.kinds.for_each([&](auto& kind) { kind.stand_still(world); });
  world.kinds.for_each([&](auto& kind) { kind.report_events(world, scratch.events); });
  scratch.triggers.report(world.state, world.team, {tables, {}, {}, 0}, {}, scratch.events);
  world.kinds.for_each([&](auto& kind) { kind.after_events(world); });
  scratch.events.sort();
}

}  // namespace

Stepper::Stepper() : scratch_(std::make_unique<StepScratch>()) {}
Stepper::~Stepper() = default;

StepResult Stepper::step(WorldParts& world, float dt) {
  if (dt >= dynamics::min_step) {
    Step(world, *scratch_, dt).run();
  } else {
    stand_still(world, *scratch_);
  }
  world.checkpoints->count_step();
  StepResult result{++world.state.tables.globals.edit().tick, scratch_->events.events()};
  world.kinds.for_each([&](const auto& kind) { kind.add_results(result); });
  return result;
}

}  // namespace plumb
