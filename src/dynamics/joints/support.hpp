#pragma once

// A point at which a mechanism touches a static or kinematic body, as a row of its direct solve.
//
// The contact kernels see one body at a time. Under a light foot they would need many substeps to
// build up the force that stops a heavy machine, and as many to let it go, and the machine would
// bounce. So the mechanism corrects their normal impulses in place. Friction, warm starts and
// events stay with the kernels.

#include "dynamics/joints/algebra.hpp"
#include "dynamics/joints/tuning.hpp"
#include "state/tuning.hpp"

namespace plumb::dynamics {

template <class L>
class Support {
  using Mask = typename L::Mask;

 public:
  Motion<L> row;

  /// A lane with a null point has a row that does nothing.
  void prepare(const FixedPoint* const (&points)[L::width], const L& weight) {
    for (int lane = 0; lane < L::width; ++lane) point_[lane] = points[lane];
    const auto vector = [&](Vec3 FixedPoint::* member) PLUMB_INLINE_LAMBDA {
      return Vector3<L>{read([=](const FixedPoint& point) { return (point.*member).x; }),
                        read([=](const FixedPoint& point) { return (point.*member).y; }),
                        read([=](const FixedPoint& point) { return (point.*member).z; })};
    };
    row = {vector(&FixedPoint::normal), vector(&FixedPoint::lever)};
    surface_speed_ = read([](const FixedPoint& point) { return point.surface_speed; });
    separation_ = first_separation_ =
        read([](const FixedPoint& point) { return point.separation; });
    mobility_ = read([](const FixedPoint& point) { return point.mobility; });
    bounces_ = read([](const FixedPoint& point) { return point.bounces ? 1.0f : 0.0f; }) > L(0.0f);
    full_weight_ = read([](const FixedPoint& /*point*/) { return 1.0f; }) * weight;
    presses_ = kernels_impulse() > L(0.0f);
    given_ = pushed_ = 0.0f;
  }

  /// As the kernels do, but the spring is as stiff as it would be under the whole mechanism.
  PLUMB_INLINE void aim_push(const StepTiming& timing) {
    given_ = given_ + pushed_;
    const Softness& softness = timing.against_fixed;
    const L out = min(separation_ * L(-softness.bias_rate / softness.mass_scale),
                      L(tuning::max_push_speed) * mobility_);
    goal_ = surface_speed_ + select(separation_ > L(0.0f), separation_ * L(-timing.inverse_h), out);
    base_ = 0.0f;
  }

  PLUMB_INLINE void aim_relax(const StepTiming& timing, const Motion<L>& shift, float elapsed) {
    pushed_ = given_;
    given_ = 0.0f;
    separation_ = first_separation_ + (power(row, shift) - surface_speed_ * L(elapsed));
    base_ = impulse_;
    const Mask in_flight = bounces_ & (separation_ > L(0.0f)) & !presses_;
    goal_ = surface_speed_ -
            select(in_flight, L(1e6f), max(separation_, L(0.0f))) * L(timing.inverse_h);
  }

  PLUMB_INLINE void begin_solving(const Motion<L>& free) {
    applied_ = kernels_impulse() - given_;
    shortfall_ = goal_ - power(row, free);
    retired_ = no_lane<L>();
  }

  PLUMB_INLINE L weight() const { return select(presses_, full_weight_, L(0.0f)); }
  /// What it adds if the link's velocity does not change.
  PLUMB_INLINE L first_impulse() const {
    return select(presses_, base_ + full_weight_ * shortfall_, L(0.0f)) - applied_;
  }

  /// Returns where it began or ceased to press.
  PLUMB_INLINE Mask revise(const Motion<L>& change, bool must_end) {
    const L wanted = wanted_after(change);
    const Mask lets_go = presses_ & (wanted < L(0.0f));
    const Mask lands = !(presses_ | retired_) & (wanted > full_weight_ * L(tuning::slack_speed));
    presses_ = (presses_ & !lets_go) | lands;
    if (must_end) retired_ = retired_ | lets_go;
    return lets_go | lands;
  }

  void end_solving(const Motion<L>& change) {
    const L wanted = wanted_after(change);
    impulse_ = select(presses_ & (wanted > L(0.0f)), min(wanted, L(1e24f)), L(0.0f));
    given_ = impulse_ - applied_;
    float impulses[L::width];
    impulse_.store(impulses);
    for (int lane = 0; lane < L::width; ++lane) {
      const FixedPoint* point = point_[lane];
      if (point == nullptr) continue;
      *point->impulse = impulses[lane];
      for (int copy = point->first_copy; copy < point->end_copy; ++copy)
        point->impulse[copy] = impulses[lane];
    }
  }

 private:
  template <class Get>
  PLUMB_INLINE L read(const Get& get) const {
    float values[L::width];
    for (int lane = 0; lane < L::width; ++lane)
      values[lane] = point_[lane] == nullptr ? 0 : get(*point_[lane]);
    return L::load(values);
  }

  PLUMB_INLINE L kernels_impulse() const {
    return read([](const FixedPoint& point) { return *point.impulse; });
  }

  PLUMB_INLINE L wanted_after(const Motion<L>& change) const {
    return base_ + full_weight_ * (shortfall_ - power(row, change));
  }

  const FixedPoint* point_[L::width];
  L surface_speed_;
  L first_separation_;
  L mobility_;
  L full_weight_;
  L separation_;
  L goal_;
  L base_;
  L shortfall_;  ///< Of the free velocity.
  L applied_;    ///< The part of the impulse that the free velocity has.
  L given_;      ///< The parts that are in its link's vectors of these names.
  L pushed_;
  L impulse_;
  Mask bounces_;
  Mask presses_;
  Mask retired_;
};

}  // namespace plumb::dynamics
