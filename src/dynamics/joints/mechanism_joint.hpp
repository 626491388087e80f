#pragma once

// One joint of a mechanism: its rows, and which of its limits and drives bear a load.
//
// Every row follows one law: impulse = base + weight × (goal − speed). A held row has a weight far
// above the mass of the whole mechanism, a spring has the weight that its stiffness and damping
// give, and a motor at the end of its force has a base and no weight.

#include "dynamics/joints/block_matrix.hpp"
#include "dynamics/joints/geometry.hpp"
#include "dynamics/solver/solver_data.hpp"

namespace plumb::dynamics {

using Wide3 = Vector3<double>;

PLUMB_INLINE Wide3 widened(const Vec3& v) { return {v.x, v.y, v.z}; }
PLUMB_INLINE double size_of(const Wide3& v) { return __builtin_sqrt(dot(v, v)); }
PLUMB_INLINE Six six_of(const Vec3& linear, const Vec3& angular) {
  return {{linear.x, linear.y, linear.z, angular.x, angular.y, angular.z}};
}
PLUMB_INLINE Six joined(const Wide3& linear, const Wide3& angular) {
  return {{linear.x, linear.y, linear.z, angular.x, angular.y, angular.z}};
}
PLUMB_INLINE Wide3 linear_part(const Six& six) { return {six.at[0], six.at[1], six.at[2]}; }
PLUMB_INLINE Wide3 angular_part(const Six& six) { return {six.at[3], six.at[4], six.at[5]}; }

/// No part is beyond `most`, and what is not a number becomes 0.
Vec3 narrowed(const Wide3& v, float most);

/// The weights of a mechanism's held rows.
struct HeldWeights {
  double linear;
  double angular;
  double
      of_drives;  ///< A factor. With no error to go by, a brake creeps unless it has much weight.
};

class MechanismJoint {
 public:
  /// What a joint knows of each of its bodies.
  struct Side {
    std::uint32_t index;  ///< In the view.
    std::uint8_t frozen;  ///< A bit for each locked axis. All are set if it is not dynamic.
    const Six* free;      ///< Its velocity with no more help from joints.
    const Six* velocity;  ///< As last solved.
  };

  /// How far `revise` may go. Rounds of `Freely` may cycle. Those of `ToAnEnd` never return to a
  /// state, and so end.
  enum class Revision : std::uint8_t { Freely, ToAnEnd };

  JointConstraint* constraint;
  std::uint32_t edge;  ///< Of the matrix, if both sides are dynamic.
  Slot node[2];        ///< `no_slot` for a side that is not.
  Side side[2];

  /// Takes up the last step's loads, which `total_on` then gives.
  void prepare(const SolverView& view, const HeldWeights& weights);
  /// Aims the relax, after the bodies have moved. What the push gave counts as applied.
  void follow(const SolverView& view);
  void aim_push(const StepTiming& timing);
  /// Corrects the goals of a push for the curves that the anchors follow at the velocities as last
  /// solved. Does nothing, and returns false, if they are off by under `tolerance` metres.
  bool foresee(const StepTiming& timing, float tolerance);

  void begin_solving();
  void add_to_matrix(BlockMatrices& matrices) const;
  void add_to_right_side(BlockMatrices& matrices) const;
  /// Works out the impulses from the velocities as last solved.
  void read_impulses();
  /// Changes one limit or drive whose impulse or speed is not allowed. Returns whether it did.
  bool revise(Revision revision);

  /// Of all rows on one side, about its centre of mass.
  Six total_on(int number) const;
  /// The impulse on B, about its anchor.
  Six load() const;
  /// From a side's centre of mass to where the force acts.
  const Wide3& lever_arm(int number) const { return lever_arm_[number]; }
  /// Of a spring or a rope. The rest have none.
  float span() const {
    return geometry_.layout.kind >= JointKind::Spring ? geometry_.position : -1;
  }

  void store(const SolverView& view);

  /// For the geometry.
  void add(const Jacobian<float>& jacobian, float error, bool held);

 private:
  /// Three held rows of a ball, three of each of its drives, and its two limits.
  static constexpr int most_rows = 11;

  /// It acts along its direction where the sides' arms end, or about it.
  struct Row {
    Wide3 direction;
    bool turns;
    double weight;
    double goal;
    double base;
    double applied;  ///< The part of the impulse that the free velocities already have.
    double impulse;
  };

  /// A motor, a spring or friction. Its vectors are along the free rows.
  struct Drive {
    enum class State : std::uint8_t { Holding, Slipping };

    Wide3 goal;
    Wide3 impulse;
    Wide3 applied;
    Wide3 axis[3];  ///< Of its rows. While it slips, its impulse is along the first.
    double weight;
    double most;
    double rate;  ///< 1/s. Times the error, the speed at which it seeks its target.
    std::uint8_t first_row;
    State state;
    std::uint8_t returns;  ///< To holding, in this pass.
  };

  struct Limit {
    float room[2];    ///< Below and above.
    double speed[2];  ///< The least and the greatest that it allows.
    std::uint8_t row;
    std::int8_t sign;  ///< Of the impulse that it may give; 0 while it is slack.
    bool retired;      ///< Until the next pass.
  };

  std::span<Row> rows() { return {rows_, row_count_}; }
  std::span<const Row> rows() const { return {rows_, row_count_}; }
  std::span<Drive> drives() { return {drives_, drive_count_}; }
  std::span<Limit> limits() { return {limits_, limit_count_}; }
  bool slides() const { return geometry_.layout.kind >= JointKind::Slider; }
  double free_weight() const { return slides() ? weights_.linear : weights_.angular; }
  double speed_of(int row) const { return dot(rows_[row].direction, speed_[rows_[row].turns]); }
  Wide3 free_speeds() const;

  /// Adds what the last solve gave to the step's force and torque.
  void count_impulses();
  void place(const SolverView& view);
  void follow_free_rows(const SolverView& view);
  void weigh_motor(const SolverView& view);
  void measure(const Six& a, const Six& b, Wide3 (&speed)[2]) const;
  Six on_side(int number, const Wide3 (&impulse)[2]) const;
  void set_free_row(int row, const Vec3& direction);
  bool is_mobile(const Jacobian<float>& jacobian) const;
  void turn_drive(Drive& drive, bool steers = true);
  void aim_drive(Drive& drive);
  void aim_limit(const Limit& limit);
  bool revise_slip(Drive& drive);
  bool revise_force(Drive& drive, Revision revision);

  const JointSetup* setup_;
  JointGeometry<float> geometry_;
  HeldWeights weights_;
  Vec3 first_offset_;  ///< From A's centre of mass to B's, at the start of the step.
  Vec3 arm_[2];
  Wide3 lever_arm_[2];
  Vec3 gap_;
  Vec3 bend_;  ///< What `foresee` has allowed for.
  float error_[6];
  Vec3 free_axes_[3];
  bool free_is_mobile_;
  std::uint8_t held_count_;
  std::uint8_t free_count_;
  std::uint8_t row_count_;
  std::uint8_t drive_count_;
  std::uint8_t limit_count_;
  Drive drives_[2];  ///< The motor is first.
  Limit limits_[2];  ///< The cone is last.
  Wide3 step_force_;
  Wide3 step_torque_;
  Wide3 speed_[2];  ///< Of B against A as last solved: linear, and angular.
  Row rows_[most_rows];
};

}  // namespace plumb::dynamics
