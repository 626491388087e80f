#pragma once

#include <span>
#include <vector>

#include "dynamics/solver/group_solver.hpp"

namespace plumb::dynamics {

/// Spreads a step's groups over the team. It holds only scratch.
class Solver {
 public:
  void solve(Tables& tables, const Kernels& kernels, const StepTiming& timing,
             std::span<const IslandGroup> groups, Team& team);

 private:
  struct Job {
    Tables& tables;
    const Kernels& kernels;
    const StepTiming& timing;
    Team& team;
  };

  /// The team shares out each colour.
  void solve_together(const Job& job, const IslandGroup& group);
  /// Each group goes whole to one worker.
  void solve_apart(const Job& job, std::span<const IslandGroup> groups);

  std::vector<GroupSolver> workers_;
  Buffer<IslandGroup> small_groups_;
  Buffer<IslandGroup> large_groups_;
  Team alone_;  ///< Never convened, so any number of threads may use it.
};

}  // namespace plumb::dynamics
