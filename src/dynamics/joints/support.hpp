#pragma once

// A point at which a mechanism touches a static or kinematic body, as a row of its direct solve.
//
// The contact kernels see one body at a time. Under a light foot they would need many substeps to
// build up the force that stops a heavy machine, and as many to let it go, and the machine would
// bounce. So the mechanism corrects their normal impulses in place. Friction, warm starts and
// events stay with the kernels.

#include <algorithm>

#include "dynamics/joints/mechanism_joint.hpp"
#include "dynamics/joints/tuning.hpp"
#include "state/tuning.hpp"

namespace plumb::dynamics {

class Support {
 public:
  Slot node;
  Slot next;  ///< Of the same mechanism.

  Support(const FixedPoint& point, Slot own_node, Slot next_support, double weight)
      : node(own_node),
        next(next_support),
        point_(point),
        row_(six_of(point.normal, point.lever)),
        weight_(weight),
        separation_(point.separation),
        presses_(*point.impulse > 0) {}

  /// As the kernels do, but the spring is as stiff as it would be under the whole mechanism.
  void aim_push(const StepTiming& timing) {
    given_ += pushed_;
    const Softness& softness = timing.against_fixed;
    const float out = min(-separation_ * (softness.bias_rate / softness.mass_scale),
                          tuning::max_push_speed * point_.mobility);
    goal_ = point_.surface_speed + (separation_ > 0 ? -separation_ * timing.inverse_h : out);
    base_ = 0;
  }

  void aim_relax(const StepTiming& timing, const SolverShift& shift, float elapsed) {
    pushed_ = given_;
    given_ = 0;
    separation_ =
        point_.separation + (dot(point_.normal, shift.linear) + dot(point_.lever, shift.angular) -
                             point_.surface_speed * elapsed);
    base_ = *point_.impulse;
    const bool in_flight = point_.bounces && separation_ > 0 && !presses_;
    goal_ = point_.surface_speed - (in_flight ? 1e6f : max(separation_, 0.0f)) * timing.inverse_h;
  }

  void begin_solving() {
    applied_ = *point_.impulse - given_;
    retired_ = false;
  }

  void add_to_matrix(Block& diagonal) const {
    if (!presses_) return;
    Six weighted{};
    weighted.add(row_, weight_);
    diagonal.add_products(&weighted, &row_, 1);
  }

  void add_to_right_side(Six& value, const Six& free) const {
    value.add(row_, (presses_ ? wanted_at(free) : 0) - applied_);
  }

  /// Returns whether it began or ceased to press.
  bool revise(const Six& velocity, MechanismJoint::Revision revision) {
    const double wanted = wanted_at(velocity);
    if (presses_ ? wanted >= 0 : retired_ || !(wanted > weight_ * tuning::limit_slack_speed))
      return false;
    presses_ = !presses_;
    retired_ = revision == MechanismJoint::Revision::ToAnEnd;
    return true;
  }

  void end_solving(const Six& velocity) {
    const double impulse = presses_ ? wanted_at(velocity) : 0;
    *point_.impulse = impulse > 0 ? static_cast<float>(std::min(impulse, 1e24)) : 0;
    for (int lane = point_.first_copy; lane < point_.end_copy; ++lane)
      point_.impulse[lane] = *point_.impulse;
    given_ = *point_.impulse - applied_;
  }

 private:
  double wanted_at(const Six& velocity) const {
    return base_ + weight_ * (goal_ - dot(row_, velocity));
  }

  FixedPoint point_;
  Six row_;
  double weight_;
  double goal_ = 0;
  double base_ = 0;
  double applied_ = 0;  ///< The part of the impulse that the free velocity has.
  double given_ = 0;    ///< The parts that are in its link's vectors of these names.
  double pushed_ = 0;
  float separation_;
  bool presses_;
  bool retired_ = false;
};

}  // namespace plumb::dynamics
