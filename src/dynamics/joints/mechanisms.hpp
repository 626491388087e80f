#pragma once

// A *mechanism* is dynamic bodies that reach each other through joints. Its joints are solved
// together and directly, so no mass ratio slows the solve or softens a joint.
//
// With masses M, rows J and their weights w, the change of velocity Δ solves
//
//   (M + Jᵀ w J) Δ = Jᵀ (base + w (goal − J v)).
//
// That matrix has a block for each body and one for each two that are jointed, so a tree is solved
// in linear time, as in David Baraff's "Linear-time dynamics using Lagrange multipliers" (1996).
// It is positive definite whatever the rows, so those of a loop may repeat each other. A held row's
// weight is thousands of times the mass of the whole mechanism, and doubles have the digits for it.
//
// Limits and drives are an active set: solve, change those that broke their bounds, and solve
// again. The last substep's set is mostly right, and then one solve is enough.
//
// Push steers each anchor to where its partner will be after the substep, and relax takes out the
// speed along the new rows. That is the RATTLE integrator of molecular dynamics, which keeps
// energy.
//
// The contact kernels see each body alone. So a mechanism that has contacts is solved both before
// them, to show them true velocities, and after them, so that they open no joint.

#include <span>

#include "base/team.hpp"
#include "dynamics/joints/support.hpp"
#include "math/symmetric.hpp"

namespace plumb::dynamics {

class MechanismSolver {
 public:
  /// Makes room for this many of each. Blocks count as for `BlockMatrices`.
  void reserve(std::size_t joints, std::size_t blocks, std::size_t supports);
  std::size_t joint_room() const { return joint_room_; }
  std::size_t support_room() const { return support_room_; }
  std::size_t block_room() const { return matrices_.room(); }

  void clear();
  /// Takes on one mechanism, unless that would cost too much, as a large net does. Its joints must
  /// be in the order of their ids, and stay where they are until the step is solved.
  /// `node_of` is scratch for each of the view's bodies, and must start as `no_slot`.
  bool add(const SolverView& view, std::span<JointConstraint> joints, bool has_contacts,
           Slot* node_of);
  /// After `Prepare`. Each body's points must come in the order in which the kernels solve them.
  void add_support(const SolverView& view, Slot node, const FixedPoint& point);

  void run(const SolverView& view, JointStage stage, Team& team);

 private:
  struct Mechanism {
    BlockMatrices::Matrix matrix;
    std::uint32_t first_joint, end_joint;
    Slot first_support = no_slot;
    double mass = 0;
    float elapsed = 0;
    std::uint32_t moving_joints = 0;  ///< Those that are not welds.
    bool has_contacts = false;
    bool is_factored = false;
  };

  /// A dynamic body. It has the number of its node.
  struct Link {
    std::uint32_t index;  ///< In the view.
    std::uint32_t mechanism;
    std::uint32_t joint_count;
    Six free;
    Six velocity;
    Six given;    ///< What joints have added in this pass.
    Six pushed;   ///< What they added in the push. The next warm start repeats both.
    Six earlier;  ///< The velocity that the added inertia has.
    Symmetric3<double> inertia;
    Symmetric3<double> added_inertia;
    double added_mass;
    Symmetric3<double> turn_stiffness;  ///< Times h², as is the next. Only while they are summed.
    double slide_stiffness;
  };

  std::span<MechanismJoint> joints_of(const Mechanism& mechanism) {
    return {joints_.data() + mechanism.first_joint, joints_.data() + mechanism.end_joint};
  }
  std::span<Link> links_of(const Mechanism& mechanism) {
    return {links_.data() + mechanism.matrix.first_node, links_.data() + mechanism.matrix.end_node};
  }

  template <class Visit>
  void for_each_support(const Mechanism& mechanism, const Visit& visit) {
    for (Slot place = mechanism.first_support; place != no_slot; place = supports_[place].next)
      visit(supports_[place]);
  }

  HeldWeights weigh(const SolverView& view, Mechanism& mechanism);
  void prepare(const SolverView& view, Mechanism& mechanism);
  void run(const SolverView& view, JointStage stage, Mechanism& mechanism);
  void push(const SolverView& view, Mechanism& mechanism);
  void relax(const SolverView& view, Mechanism& mechanism);
  void turn_inertias(const SolverView& view, Mechanism& mechanism);
  bool foresee(const SolverView& view, const Mechanism& mechanism, float tolerance);
  bool steady_links(const SolverView& view, const Mechanism& mechanism, bool only_if_short);
  void factor(const SolverView& view, const Mechanism& mechanism);
  void solve(const SolverView& view, Mechanism& mechanism);
  bool revise(const Mechanism& mechanism, MechanismJoint::Revision revision);
  void settle(const SolverView& view, Mechanism& mechanism, bool foresees);

  Buffer<Mechanism> mechanisms_;
  Buffer<MechanismJoint> joints_;
  Buffer<Link> links_;
  Buffer<Support> supports_;
  Buffer<Six> fixed_velocities_;  ///< For each joint, of its side that is not dynamic.
  BlockMatrices matrices_;
  std::size_t joint_room_ = 0;
  std::size_t support_room_ = 0;
};

}  // namespace plumb::dynamics
