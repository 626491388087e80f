#pragma once

// A speculative contact is made for the velocities from before the solve. A motor, a spring or a
// blow can speed a body up within the step, and send it through something that it has no contact
// with. The sweep finds that out afterwards. The pair then gets the contact that it lacked, and its
// islands go back to the start of the step and are solved again. So the hit comes on time, passes
// on its momentum, and is felt through joints.
//
// To go back, all that the solver writes must have been kept. That would slow a large heap by
// several percent in every step, and solving it twice would be a cliff. So a heap is solved once,
// and the sweep stops what it throws.

#include <span>

#include "collision/continuous/sweep.hpp"
#include "dynamics/solver/coloring.hpp"
#include "dynamics/solver/solver.hpp"

namespace plumb {

/// By slot, what each awake body was when the step began.
struct BodyStarts {
  Buffer<BodyPose> poses;
  Buffer<BodyMotion> motions;

  void take(const Bodies& bodies, Slot body) {
    poses[body] = bodies.pose[body];
    motions[body] = bodies.motion[body];
  }
};

/// It holds only scratch.
class SecondSolve {
 public:
  struct Job {
    Tables& tables;
    BodyStarts& starts;
    std::span<const Slot> awake_kinematic;
    const collision::BroadPhase& broad_phase;
    dynamics::Solver& solver;
    const dynamics::Kernels& kernels;
    const dynamics::StepTiming& timing;
    Team& team;
  };

  /// Before the step's first solve, which is of these islands.
  void begin_step(const Tables& tables, Team& team, const dynamics::Islands& islands);

  /// Solves the islands of the missed contacts again, with those contacts. Returns their bodies,
  /// which may be none.
  std::span<const Slot> solve(const Job& job, std::span<const collision::SweptBody> swept);
  /// Those of them that it had to wake.
  std::span<const Slot> woken() const { return woken_; }
  /// How many contacts it has added. With none, it is of no use to go on.
  std::size_t added() const { return begun_.size(); }

  // What the step has solved, each thing as it was solved last.
  std::span<const dynamics::Constraint> constraints() const;
  std::span<const dynamics::JointConstraint> joints() const;
  /// Whether the island that an awake body was first found in has been replaced.
  bool has_redone(Slot body) const { return standing_[body].redone; }

 private:
  struct Standing {
    bool kept = false;    ///< It can go back to the start of the step.
    bool redone = false;  ///< In this step.
    bool listed = false;  ///< In `bodies_`.
  };

  template <class Record>
  struct Kept {
    Slot slot;
    Record record;
  };

  void keep(const Tables& tables, Team& team, const dynamics::Islands& islands);
  void list_island(const Tables& tables, Slot body);
  void go_back(const Job& job);
  void add_contact(const Job& job, const collision::MissedContact& missed);
  void find_islands(Tables& tables, Team& team, const dynamics::StepTiming& timing);
  void merge_results(const Tables& tables);

  const dynamics::Islands* first_islands_ = nullptr;  ///< Null once their results are merged.
  Buffer<Standing> standing_;                         ///< By slot, for each awake dynamic body.
  Buffer<Kept<PairResponse>> responses_;
  Buffer<Kept<JointLoad>> loads_;

  Buffer<collision::MissedContact> missed_;
  Buffer<Slot> bodies_;
  Buffer<Slot> woken_;
  Buffer<Slot> begun_;
  Buffer<Slot> pairs_;
  Buffer<Slot> joint_slots_;
  Buffer<dynamics::KeyedPair> keyed_pairs_;
  dynamics::Islands islands_;
  Buffer<dynamics::Constraint> constraints_;
  Buffer<dynamics::JointConstraint> joints_;
};

}  // namespace plumb
