#pragma once

#include <cstddef>
#include <cstdint>

#include "base/team.hpp"
#include "dynamics/islands.hpp"
#include "dynamics/joints/joint_solver.hpp"
#include "dynamics/kernels.hpp"
#include "dynamics/solver/constraint_sorter.hpp"

namespace plumb::dynamics {

struct GroupSize {
  std::size_t bodies = 0;
  std::size_t constraints = 0;
  std::size_t joints = 0;
  // A group that needs more of these takes it.
  std::size_t points = 0;
  std::size_t joint_row_bytes = 0;
};

/// Takes one group of islands through all substeps. Each worker has one and uses it for group after
/// group, so its memory stays in the cache.
class alignas(cache_line) GroupSolver {
 public:
  /// Makes room for any group up to this size.
  void reserve(const Kernels& kernels, const GroupSize& size);
  /// What the last group took.
  std::size_t joint_row_bytes() const { return joints_.row_bytes(); }

  /// `team` shares out each colour. Leaves the group's constraints in the order of solving.
  void solve(Tables& tables, const Kernels& kernels, const StepTiming& timing,
             const IslandGroup& group, Team& team);

 private:
  /// The batches of one colour.
  struct Run {
    const ContactKernels* kernels;
    const ContactBatch* batches;
    std::uint32_t batch_count;
    bool in_sequence;  ///< Overflow: its contacts may share bodies.
    bool bounces;
  };

  void plan_batches(const Kernels& kernels, std::span<Constraint> constraints,
                    std::size_t point_total);
  void run_bodies(BodyPass pass, Team& team) const;
  void run_contacts(const Run& run, ContactPass ContactKernels::* pass, Substep substep,
                    Team& team) const;

  SolverView view_{};
  std::uint32_t width_ = 1;
  ConstraintSorter sorter_;
  Buffer<ContactBatch> batches_;
  Buffer<Run> runs_;
  Buffer<std::byte> rows_;
  Buffer<std::byte> body_batches_;
  Buffer<SolverVelocity> velocities_;
  Buffer<SolverShift> shifts_;
  Buffer<SolverInertia> inertias_;
  Buffer<SolverFrame> frames_;
  Buffer<SolverStrain> strains_;
  JointSolver joints_;
};

}  // namespace plumb::dynamics
