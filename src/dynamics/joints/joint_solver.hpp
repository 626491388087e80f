#pragma once

#include <span>

#include "base/team.hpp"
#include "dynamics/kernels.hpp"
#include "state/tables.hpp"

namespace plumb::dynamics {

/// The joints' part in solving one group of islands.
class JointSolver {
 public:
  /// Makes room for any group up to this size.
  void reserve(std::size_t joints, std::size_t row_bytes);
  /// What the last group took.
  std::size_t row_bytes() const { return rows_.size(); }

  /// Puts the joints in the order of solving, and gives each side that is not dynamic a place in
  /// the view, as a body that nothing can push.
  void plan(Tables& tables, const Kernels& kernels, const SolverView& view,
            std::span<JointConstraint> joints);

  void run(const SolverView& view, JointPass JointKernels::* pass, Team& team);

  /// Takes the kinematic sides through a substep.
  void advance_carriers(const SolverView& view) const;

 private:
  /// The batches of one colour.
  struct Run {
    const JointKernels* kernels;
    std::uint32_t first_batch;
    std::uint32_t batch_count;
    bool in_sequence;  ///< Overflow: its joints may share bodies.
  };

  /// A kinematic side that moves, and how far it does in a substep.
  struct Carrier {
    std::uint32_t index;
    Vec3 shift;
    Quat turn;
  };

  void sort(const Joints& tables, std::span<JointConstraint> joints);
  void place_fixed_sides(const Tables& tables, const SolverView& view,
                         std::span<JointConstraint> joints);
  void plan_batches(const Kernels& kernels, std::span<JointConstraint> joints);

  Buffer<JointConstraint> unsorted_;
  Buffer<JointBatch> batches_;
  Buffer<Run> runs_;
  Buffer<Carrier> carriers_;
  Buffer<std::byte> rows_;
};

/// After the solve: restarts the wait for sleep of the joints that are busy.
void keep_busy_awake(Tables& tables, std::span<const JointConstraint> joints);

}  // namespace plumb::dynamics
