#include "dynamics/solver.hpp"

#include <algorithm>

namespace plumb {
namespace {

/// With fewer constraints than this, waiting for each other after every colour costs threads more
/// than they gain.
constexpr std::size_t min_shared_constraints = 1200;

}  // namespace

void Solver::solve(Tables& tables, const Kernels& kernels, const StepTiming& timing,
                   std::span<const IslandGroup> groups, Team& team) {
  workers_.resize(team.capacity());
  std::size_t total = 0;
  for (const IslandGroup& group : groups) total += group.constraints.size();

  // A group that would keep one worker busy long after the others is solved by all of them.
  small_groups_.clear();
  small_groups_.reserve(groups.size());
  // Sizes that vary from step to step would otherwise make every worker grow again and again.
  std::size_t most_bodies = team.size() > 1 ? min_shared_constraints : 0;
  std::size_t most_constraints = most_bodies;
  for (const IslandGroup& group : groups) {
    const std::size_t size = group.constraints.size();
    if (size >= min_shared_constraints && 3 * size * team.size() > total) {
      workers_[0].reserve(kernels, group.bodies.size(), size);
      workers_[0].solve(tables, kernels, timing, group, team);
    } else {
      small_groups_.push_back(group);
      most_bodies = std::max(most_bodies, group.bodies.size());
      most_constraints = std::max(most_constraints, size);
    }
  }

  for (std::uint32_t worker = 0; worker < team.size(); ++worker) {
    workers_[worker].reserve(kernels, most_bodies, most_constraints);
  }
  team.for_each(small_groups_.size(), 1, [&](Slot begin, Slot end, std::uint32_t worker) {
    for (Slot index = begin; index < end; ++index) {
      workers_[worker].solve(tables, kernels, timing, small_groups_[index], alone_);
    }
  });
}

}  // namespace plumb
