#include "dynamics/solver/group_solver.hpp"

#include <algorithm>

#include "dynamics/solver/riding.hpp"
#include "dynamics/timing.hpp"
#include "state/tuning.hpp"

namespace plumb::dynamics {
namespace {

// The least that is worth handing to another thread.
constexpr std::uint32_t bodies_per_piece = 128;
constexpr std::uint32_t contacts_per_piece = 32;

/// Their rows take some 8 MB. Those of a larger group come from main memory in every pass.
constexpr std::size_t most_cached_constraints = 20000;

/// No group whose rows are renewed has more: see `max_work` and `most_group_size`.
constexpr std::size_t most_renewing_bodies = 2560;

/// An island whose contacts disagree makes this many passes in place of each one.
constexpr int passes_to_agree = 4;

bool is_overflow(std::uint8_t color) {
  return color == color::dynamic_overflow || color == color::fixed_overflow;
}

/// Null if nothing in the group looks at how its bodies lie within the step.
BodyPass frame_pass(const Kernels& kernels, const IslandGroup& group) {
  return group.effort.renews || !group.joints.empty() ? kernels.bodies.publish_frames : nullptr;
}

std::size_t batch_bytes(const ContactKernels& kernels, std::size_t point_count) {
  return kernels.head_bytes + point_count * kernels.point_bytes;
}

/// In each region, each colour may end in a batch that is nearly empty, and pads no more than two
/// others' worth of points. Each contact of the overflow has a batch to itself besides.
std::size_t row_bytes(const Kernels& kernels, std::size_t contacts, std::size_t points,
                      std::size_t regions, std::size_t overflowing) {
  const ContactKernels& wide = kernels.between_dynamic;
  return contacts / wide.width * wide.head_bytes + points / wide.width * wide.point_bytes +
         (1 + 2 * regions) * color::count * batch_bytes(wide, 4) +
         overflowing * batch_bytes(scalar_kernels.between_dynamic, 4);
}

}  // namespace

void GroupSolver::reserve(const Kernels& kernels, const GroupSize& size) {
  const auto [bodies, constraints, joints, points, joint_room] = size;
  rows_.reserve(row_bytes(kernels, constraints, points, 1, 0));
  sorter_.reserve();
  batches_.reserve(constraints);
  runs_.reserve(color::count);
  body_batches_.reserve((bodies / kernels.width + 1) * kernels.bodies.batch_bytes);
  // A joint may bring a side that is not dynamic.
  velocities_.reserve(bodies + joints);
  shifts_.reserve(bodies);
  inertias_.reserve(bodies + joints);
  warm_start_changes_.reserve(std::min(bodies, most_renewing_bodies));
  frames_.reserve(std::min(bodies, most_renewing_bodies));
  if (joints > 0) {
    frames_.reserve(bodies + joints);
    strains_.reserve(bodies + joints);
  }
  joints_.reserve(joints, bodies, joint_room);
}

void GroupSolver::plan_batches(const Kernels& kernels, std::span<Constraint> constraints,
                               std::size_t point_total) {
  batches_.clear();
  runs_.clear();
  const std::size_t overflowing =
      sorter_.count_of(color::dynamic_overflow) + sorter_.count_of(color::fixed_overflow);
  rows_.reserve(
      row_bytes(kernels, constraints.size(), point_total, sorter_.regions(), overflowing));
  std::size_t offset = 0;
  const ConstraintSorter::Stretch* stretch = sorter_.stretches().data();
  for (std::uint8_t run_color = 0; run_color < color::count; ++run_color) {
    if (sorter_.count_of(run_color) == 0) continue;
    const Kernels& family = is_overflow(run_color) ? scalar_kernels : kernels;
    const ContactKernels& chosen =
        run_color < color::fixed_overflow ? family.between_dynamic : family.against_fixed;
    Run run{&chosen, batches_.end(), 0, is_overflow(run_color), sorter_.bounces(run_color)};
    offset = (offset + cache_line - 1) / cache_line * cache_line;
    const std::uint32_t end = sorter_.start_of(run_color + 1U);
    for (std::uint32_t first = sorter_.start_of(run_color); first < end; first += chosen.width) {
      const std::uint32_t count = std::min(chosen.width, end - first);
      if (stretch->end == first) ++stretch;
      std::uint16_t point_count = stretch->point_count;
      while (stretch->end < first + count) {
        point_count = std::max((++stretch)->point_count, point_count);
      }
      batches_.push_back({&constraints[first], rows_.data() + offset,
                          static_cast<std::uint16_t>(count), point_count});
      offset += batch_bytes(chosen, point_count);
      ++run.batch_count;
    }
    runs_.push_back(run);
  }
  assert(offset <= rows_.capacity());
}

void GroupSolver::run_bodies(BodyPass pass, Team& team, BodyPass next) const {
  team.for_each((view_.body_count + width_ - 1) / width_, bodies_per_piece / width_,
                [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
                  pass(view_, begin, end);
                  if (next != nullptr) next(view_, begin, end);
                });
}

void GroupSolver::run_contacts(const Run& run, ContactPass ContactKernels::* pass, Substep substep,
                               Team& team) const {
  team.for_each(run.batch_count, run.in_sequence ? run.batch_count : contacts_per_piece / width_,
                [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
                  (run.kernels->*pass)(view_, run.batches + begin, run.batches + end, substep);
                });
}

void GroupSolver::run_colors(ContactPass ContactKernels::* pass, Substep substep,
                             Team& team) const {
  for (const Run& run : runs_) run_contacts(run, pass, substep, team);
}

// This pass changes no body, so it need not wait between colours.
void GroupSolver::store_contacts(Team& team) const {
  team.for_each(batches_.size(), contacts_per_piece / width_,
                [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
                  for (const Run& run : runs_) {
                    const ContactBatch* from = std::max(run.batches, batches_.data() + begin);
                    const ContactBatch* to =
                        std::min(run.batches + run.batch_count, batches_.data() + end);
                    if (from < to) run.kernels->store(view_, from, to, {});
                  }
                });
}

void GroupSolver::find_supports() {
  for (const Run& run : runs_) {
    for (const ContactBatch& batch : std::span(run.batches, run.batch_count)) {
      joints_.add_supports(view_, *run.kernels, batch);
    }
  }
}

void GroupSolver::solve_impacts(const Kernels& kernels, bool is_heap, Team& team) {
  // Returns whether there is more to do.
  const auto run_pass = [&](ContactPass ContactKernels::* pass) {
    unsettled_ = false;
    for (const Run& run : runs_) {
      if (run.bounces) run_contacts(run, pass, {}, team);
    }
    return unsettled_;
  };
  run_bodies(kernels.bodies.begin_impacts, team);
  int rounds = is_heap ? tuning::max_impact_rounds_in_heap : tuning::max_impact_rounds;
  for (; rounds > 0 && run_pass(&ContactKernels::find_impacts); --rounds) {
    int passes = 1;
    while (run_pass(&ContactKernels::compress) && passes < tuning::max_impact_passes) ++passes;
    run_pass(&ContactKernels::limit_rebound);
    run_pass(&ContactKernels::expand);
    run_pass(&ContactKernels::rub);
  }
  run_bodies(kernels.bodies.end_impacts, team);
}

void GroupSolver::run_substep(const Kernels& kernels, const IslandGroup& group,
                              std::uint32_t number, bool odd, Team& team) {
  const Effort effort = group.effort;
  const float elapsed = static_cast<float>(number + 1) * view_.timing.h;
  const auto solve_contacts = [&](ContactPass ContactKernels::* pass) {
    for (int left = effort.repeats_passes() ? passes_to_agree : 1; left-- > 0;) {
      run_colors(pass, {.odd = odd, .is_repeated = left > 0, .elapsed = elapsed}, team);
    }
  };
  run_bodies(number == 0 ? kernels.bodies.start_velocities : kernels.bodies.advance_velocities,
             team);
  if (std::ranges::any_of(runs_, &Run::bounces)) solve_impacts(kernels, effort.is_heap, team);
  joints_.run(view_, JointStage::Push, team);
  solve_contacts(&ContactKernels::push);
  joints_.run(view_, JointStage::PushAgain, team);
  run_bodies(kernels.bodies.advance_poses, team, frame_pass(kernels, group));
  joints_.advance_carriers(view_);
  if (effort.renews) run_colors(&ContactKernels::renew, {.elapsed = elapsed}, team);
  joints_.run(view_, JointStage::Relax, team);
  solve_contacts(&ContactKernels::relax);
  joints_.run(view_, JointStage::RelaxAgain, team);
}

void GroupSolver::solve(Tables& tables, const Kernels& kernels, const StepTiming& usual_timing,
                        const IslandGroup& group, Team& team) {
  const StepTiming timing =
      group.effort.doublings == 0
          ? usual_timing
          : timing_for(*tables.globals, usual_timing.dt, group.effort.doublings);
  const std::size_t points = sorter_.sort(tables, group, team);
  plan_batches(kernels, group.constraints, points);
  team.for_each(group.bodies.size(), 512, [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
    for (const Slot body : group.bodies.subspan(begin, end - begin)) {
      tables.bodies.pose.touch(body);
      tables.bodies.motion.touch(body);
    }
  });
  const bool renews = group.effort.renews;
  assert(!renews || group.bodies.size() <= most_renewing_bodies);
  width_ = kernels.width;
  view_ = {
      .timing = timing,
      .masses = tables.bodies.mass.data(),
      .loads = tables.bodies.load.data(),
      .poses = tables.bodies.pose.unmarked_data(),
      .motions = tables.bodies.motion.unmarked_data(),
      .mass_shares = group.mass_shares,
      .shapes = tables.colliders.shape.data(),
      .pairs = tables.pairs.pair.data(),
      .manifolds = tables.pairs.manifold.data(),
      .responses = tables.pairs.response.unmarked_data(),
      .traits = tables.pairs.traits.unmarked_data(),
      .joint_setups = tables.joints.setup.data(),
      .joint_links = tables.joints.links.data(),
      .joint_loads = tables.joints.load.unmarked_data(),
      .bodies = group.bodies.data(),
      .body_count = static_cast<std::uint32_t>(group.bodies.size()),
      .body_batches = body_batches_.data(),
      .velocities = velocities_.data(),
      .shifts = shifts_.data(),
      .warm_start_changes = renews ? warm_start_changes_.data() : nullptr,
      .inertias = inertias_.data(),
      .frames = frames_.data(),
      .strains = group.joints.empty() ? nullptr : strains_.data(),
      .unsettled = &unsettled_,
      .streams = group.constraints.size() > most_cached_constraints,
      .wedges = group.effort.disagrees,
  };
  joints_.plan(tables, kernels, view_, group);

  run_bodies(kernels.bodies.begin_step, team, frame_pass(kernels, group));
  joints_.run(view_, JointStage::Prepare, team);
  run_colors(&ContactKernels::prepare, {}, team);
  if (renews) {
    for (Constraint& constraint : group.constraints) choose_riding(tables, constraint, timing.dt);
    run_colors(&ContactKernels::renew, {}, team);
  }
  if (!group.joints.empty()) find_supports();
  // Counted across steps, so that the order of points alternates even at one substep a step.
  const std::uint64_t substeps_before = tables.globals->tick * timing.substeps;
  for (std::uint32_t number = 0; number < timing.substeps; ++number) {
    run_substep(kernels, group, number, (substeps_before + number) % 2 == 1, team);
  }
  joints_.run(view_, JointStage::Store, team);
  store_contacts(team);
  run_bodies(kernels.bodies.end_step, team);
  keep_busy_awake(tables, group.joints);
}

}  // namespace plumb::dynamics
