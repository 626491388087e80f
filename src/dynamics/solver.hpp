#pragma once

#include <span>
#include <vector>

#include "dynamics/group_solver.hpp"

namespace plumb {

/// Spreads a step's groups over the team. It holds only scratch.
class Solver {
 public:
  void solve(Tables& tables, const Kernels& kernels, const StepTiming& timing,
             std::span<const IslandGroup> groups, Team& team);

 private:
  std::vector<GroupSolver> workers_;
  Buffer<IslandGroup> small_groups_;
  Buffer<std::size_t> joint_row_bytes_;  ///< Of each of those.
  Team alone_;                           ///< Never convened, so any number of threads may use it.
};

}  // namespace plumb
