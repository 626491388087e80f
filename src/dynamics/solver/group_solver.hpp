#pragma once

// The solver is the soft step of Erin Catto's Box2D v3 and Box3D. It cuts a step into substeps, and
// makes one Gauss-Seidel pass in each. For the same work that converges better than many passes
// over one long step, because the error of a pass shrinks with the square of its length.
//
// Collision detection runs once a step. In between, separations are updated from how far the bodies
// have moved. Each substep does this:
// - Integrate velocities, and warm start: apply the last substep's impulses again.
// - Bounce what would hit within this substep, if it has any restitution.
// - Push: solve with each penetration and joint error as a stiff, damped spring.
// - Integrate poses. An island that turns fast then builds its rows again.
// - Relax: solve again with no spring. That takes back the velocity which pushing gave, so undoing
//   a penetration adds no energy.
//
// The last constraint on a body is the one that holds best. So contacts with the level come after
// the others, and a mechanism is solved after its contacts.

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
  JointRoom joint_room{};
};

/// Takes one group of islands through all substeps. Each worker has one and uses it for group after
/// group, so its memory stays in the cache.
class alignas(cache_line) GroupSolver {
 public:
  /// Makes room for any group up to this size.
  void reserve(const Kernels& kernels, const GroupSize& size);
  JointRoom joint_room() const { return joints_.room(); }

  /// `team` shares out each colour. Leaves the group's constraints in the order of solving.
  void solve(Tables& tables, const Kernels& kernels, const StepTiming& usual_timing,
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
  void run_bodies(BodyPass pass, Team& team, BodyPass next = nullptr) const;
  void run_contacts(const Run& run, ContactPass ContactKernels::* pass, Substep substep,
                    Team& team) const;
  void run_colors(ContactPass ContactKernels::* pass, Substep substep, Team& team) const;
  void run_substep(const Kernels& kernels, const IslandGroup& group, std::uint32_t number, bool odd,
                   Team& team);
  void store_contacts(Team& team) const;
  void find_supports();
  void solve_impacts(const Kernels& kernels, bool is_heap, Team& team);

  SolverView view_{};
  bool unsettled_ = false;
  std::uint32_t width_ = 1;
  ConstraintSorter sorter_;
  Buffer<ContactBatch> batches_;
  Buffer<Run> runs_;
  Buffer<std::byte> rows_;
  Buffer<std::byte> body_batches_;
  Buffer<SolverVelocity> velocities_;
  Buffer<SolverShift> shifts_;
  Buffer<SolverVelocity> warm_start_changes_;
  Buffer<SolverInertia> inertias_;
  Buffer<SolverFrame> frames_;
  Buffer<SolverStrain> strains_;
  JointSolver joints_;
};

}  // namespace plumb::dynamics
