#include "dynamics/solver.hpp"

#include <algorithm>

namespace plumb {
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
  std::size_t total = 0;
  for (const IslandGroup& group : groups) total += work_in(group);

  // A group that would keep one worker busy long after the others is solved by all of them.
  small_groups_.clear();
  small_groups_.reserve(groups.size());
  joint_row_bytes_.reserve(groups.size());
  // Sizes that vary from step to step would otherwise make every worker grow again and again.
  GroupSize most;
  if (team.size() > 1) most = {min_shared_constraints, min_shared_constraints, 0};
  for (const IslandGroup& group : groups) {
    const std::size_t size = work_in(group);
    if (size >= min_shared_constraints && 3 * size * team.size() > total) {
      workers_[0].reserve(kernels,
                          {group.bodies.size(), group.constraints.size(), group.joints.size()});
      workers_[0].solve(tables, kernels, timing, group, team);
    } else {
      small_groups_.push_back(group);
      most = {std::max(most.bodies, group.bodies.size()),
              std::max(most.constraints, group.constraints.size()),
              std::max(most.joints, group.joints.size())};
    }
  }

  const auto reserve_all = [&] {
    for (std::uint32_t worker = 0; worker < team.size(); ++worker) {
      workers_[worker].reserve(kernels, most);
    }
  };
  reserve_all();
  joint_row_bytes_.resize(small_groups_.size());
  team.for_each(small_groups_.size(), 1, [&](Slot begin, Slot end, std::uint32_t worker) {
    for (Slot index = begin; index < end; ++index) {
      workers_[worker].solve(tables, kernels, timing, small_groups_[index], alone_);
      joint_row_bytes_[index] = workers_[worker].joint_row_bytes();
    }
  });
  // What joints take is known only now, and next time any worker may get the largest group.
  if (most.joints == 0) return;
  most.joint_row_bytes = std::ranges::max(joint_row_bytes_);
  reserve_all();
}

}  // namespace plumb
