#pragma once

// A point at which a mechanism touches something else, as a row of its direct solve.
//
// The contact kernels see one body at a time. Under a light foot they would need many substeps to
// build up the force that stops a heavy machine, and as many to let it go, and the machine would
// bounce. So would a heavy ball that hit the foot. So the mechanism corrects their normal impulses
// in place. Friction, warm starts and events stay with the kernels.
//
// The kernels turn a link by an inertia that may be older than the mechanism's, and by a lever that
// may be renewed. Under a heavy load, a small difference between what one gives and the other takes
// back is a torque that flings a light link. So each pass first takes the impulse out exactly as
// the kernels put it in, and the mechanism then gives all of it.
//
// A dynamic partner yields, which softens the row. It is shown anew before each pass, and given the
// correction after it (see partners.hpp).

#include "dynamics/joints/algebra.hpp"
#include "dynamics/joints/tuning.hpp"
#include "state/tuning.hpp"

namespace plumb::dynamics {

template <class L>
class Support {
  using Mask = typename L::Mask;

 public:
  Motion<L> row;

  /// A lane with a null point has a row that does nothing. `mass` is that of the mechanism.
  void prepare(const SupportPoint* const (&points)[L::width], const StepTiming& timing,
               const L& mass) {
    for (int lane = 0; lane < L::width; ++lane) point_[lane] = points[lane];
    look();
    separation_ = first_separation_ =
        read([](const SupportPoint& point) { return point.separation; });
    mobility_ = read([](const SupportPoint& point) { return point.mobility; });
    bounces_ =
        read([](const SupportPoint& point) { return point.bounces ? 1.0f : 0.0f; }) > L(0.0f);
    const float scale = timing.against_fixed.mass_scale;
    stiffness_ = read([](const SupportPoint& /*point*/) { return 1.0f; }) *
                 (mass + inverse_or_zero(yield_)) * L(scale / (1 - scale));
    full_weight_ = stiffness_;
    has_partner_ = yield_ > L(0.0f);
    presses_ = kernels_impulse() > L(0.0f);
  }

  /// If so, its weight may change in any pass.
  PLUMB_INLINE bool has_partner() const { return any(has_partner_); }

  PLUMB_INLINE void aim_relax(const Motion<L>& shift, float elapsed) {
    separation_ = first_separation_ + (power(row, shift) - surface_speed_ * L(elapsed));
    pushed_whole_ = impulse_;
  }

  /// Takes up the row and the impulse as the kernels have left them.
  PLUMB_INLINE void catch_up(bool pushes, bool is_renewed) {
    impulse_ = kernels_impulse();
    base_ = applied_ = pushes ? L(0.0f) : pushed_whole_;
    if (is_renewed || has_partner()) follow_kernels(is_renewed);
  }

  /// What it has given its link in this pass.
  PLUMB_INLINE Motion<L> given() const { return row * (impulse_ - applied_); }

  // A push is as the kernels', but the spring is as stiff as it would be under the whole mechanism.
  PLUMB_INLINE void begin_solving(const StepTiming& timing, const Motion<L>& free, bool pushes) {
    const L zero(0.0f);
    L speed = max(separation_, zero) * L(-timing.inverse_h);
    if (pushes) {
      const Softness& softness = timing.against_fixed;
      speed = speed + min(min(separation_, zero) * L(-softness.bias_rate / softness.mass_scale),
                          L(tuning::max_push_speed) * push_speed_share<L>(timing.h) * mobility_);
    } else {
      const Mask in_flight = bounces_ & (separation_ > zero) & (pushed_whole_ <= zero);
      speed = select(in_flight, L(-1e6f * timing.inverse_h), speed);
    }
    shortfall_ = (surface_speed_ + speed) - power(row, free);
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
    const Mask lands = (wanted > full_weight_ * L(tuning::slack_speed)) & !(presses_ | retired_);
    presses_ = (presses_ & !lets_go) | lands;
    if (must_end) retired_ = retired_ | lets_go;
    return lets_go | lands;
  }

  void end_solving(const Motion<L>& change) {
    const L wanted = wanted_after(change);
    impulse_ = select(presses_ & (wanted > L(0.0f)), min(wanted, L(1e24f)), L(0.0f));
    float impulses[L::width];
    impulse_.store(impulses);
    for (int lane = 0; lane < L::width; ++lane) {
      const SupportPoint* point = point_[lane];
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

  void look() {
    const auto vector = [&](Vec3 SupportPoint::* member) PLUMB_INLINE_LAMBDA {
      return Vector3<L>{read([=](const SupportPoint& point) { return (point.*member).x; }),
                        read([=](const SupportPoint& point) { return (point.*member).y; }),
                        read([=](const SupportPoint& point) { return (point.*member).z; })};
    };
    row = {vector(&SupportPoint::normal), vector(&SupportPoint::lever)};
    surface_speed_ = read([](const SupportPoint& point) { return point.surface_speed; });
    yield_ = read([](const SupportPoint& point) { return point.yield * point.sharers; });
  }

  // The partner's speed falls by its yield times what is added to the impulse that it has now.
  void follow_kernels(bool is_renewed) {
    look();
    const L shown = read([](const SupportPoint& point) { return point.separation; });
    separation_ = is_renewed ? shown : select(has_partner_, shown, separation_);
    const L ease = L(1.0f) / (L(1.0f) + stiffness_ * yield_);
    full_weight_ = stiffness_ * ease;
    base_ = base_ * ease + impulse_ * (full_weight_ * yield_);
  }

  PLUMB_INLINE L kernels_impulse() const {
    return read([](const SupportPoint& point) { return *point.impulse; });
  }

  PLUMB_INLINE L wanted_after(const Motion<L>& change) const {
    return base_ + full_weight_ * (shortfall_ - power(row, change));
  }

  const SupportPoint* point_[L::width];
  L surface_speed_;
  L first_separation_;
  L mobility_;
  L yield_;
  L stiffness_;  ///< Its weight, if the partner did not yield.
  L full_weight_;
  L separation_;
  L base_;
  L shortfall_;  ///< Of the free velocity.
  L applied_;    ///< The part of the impulse that the free velocity has.
  L impulse_;
  L pushed_whole_;
  Mask has_partner_;
  Mask bounces_;
  Mask presses_;
  Mask retired_;
};

}  // namespace plumb::dynamics
