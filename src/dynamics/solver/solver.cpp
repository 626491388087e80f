#include "dynamics/solver/solver.hpp"

#include <algorithm>

#include "base/sort.hpp"

namespace plumb::dynamics {
namespace {

/// With fewer constraints than this, waiting for each other after every colour costs threads more
/// than they gain.
constexpr std::size_t min_shared_constraints = 1200;

std::size_t work_in(const IslandGroup& group) {
  return group.constraints.size() + group.joints.size();
}

}  // namespace

void Solver::solve(Tables& tables, const Kernels& kernels, const StepTiming& timing,
                   std::span<const IslandGroup> groups, Team& team) {
  team.equip(workers_);
  const Job job{tables, kernels, timing, team};
  std::size_t total = 0;
  for (const IslandGroup& group : groups) total += work_in(group);

  // A large group is one that would keep a worker busy long after the others.
  for (Buffer<IslandGroup>* list : {&small_groups_, &large_groups_}) {
    list->clear();
    list->reserve(groups.size());
  }
  for (const IslandGroup& group : groups) {
    const std::size_t size = work_in(group);
    const bool large = size >= min_shared_constraints && 3 * size * team.size() > total;
    (large ? large_groups_ : small_groups_).push_back(group);
  }

  // Where there is one for each worker, of about one size, they need not share.
  if (team.size() > 1) sort_items(large_groups_, work_in);
  for (std::span<const IslandGroup> rest = large_groups_; !rest.empty();) {
    const bool one_each = team.size() > 1 && rest.size() >= team.size() &&
                          3 * work_in(rest[rest.size() - team.size()]) >= 2 * work_in(rest.back());
    if (one_each) {
      solve_apart(job, rest.last(team.size()));
    } else {
      solve_together(job, rest.back());
    }
    rest = rest.first(rest.size() - (one_each ? team.size() : 1));
  }
  solve_apart(job, small_groups_);
}

void Solver::solve_together(const Job& job, const IslandGroup& group) {
  workers_[0].reserve(job.kernels, {.bodies = group.bodies.size(),
                                    .constraints = group.constraints.size(),
                                    .joints = group.joints.size()});
  workers_[0].solve(job.tables, job.kernels, job.timing, group, job.team);
}

void Solver::solve_apart(const Job& job, std::span<const IslandGroup> groups) {
  // Sizes that vary from step to step would otherwise make every worker grow again and again.
  GroupSize most;
  if (job.team.size() > 1) most.bodies = most.constraints = min_shared_constraints;
  for (const IslandGroup& group : groups) {
    most.bodies = std::max(most.bodies, group.bodies.size());
    most.constraints = std::max(most.constraints, group.constraints.size());
    most.joints = std::max(most.joints, group.joints.size());
  }
  most.points = 4 * most.constraints;

  const auto reserve_all = [&] {
    for (std::uint32_t worker = 0; worker < job.team.size(); ++worker) {
      workers_[worker].reserve(job.kernels, most);
    }
  };
  reserve_all();
  job.team.for_each(groups.size(), 1, [&](Slot begin, Slot end, std::uint32_t worker) {
    for (Slot index = begin; index < end; ++index) {
      workers_[worker].solve(job.tables, job.kernels, job.timing, groups[index], alone_);
    }
  });
  // What joints take is known only now, and next time any worker may get the largest group.
  if (most.joints == 0) return;
  for (const GroupSolver& worker : workers_) most.joint_room.include(worker.joint_room());
  reserve_all();
}

}  // namespace plumb::dynamics
