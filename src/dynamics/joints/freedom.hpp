#pragma once

// What acts on the free axes of a joint: limits, a motor or a spring, and friction.
//
// A joint has six axes, three to slide along and three to turn about, all at right angles. Each is
// either held or free. For the solve, all that acts on a free one is summed into one linear law:
//
//   impulse = base − weight × (speed − goal).
//
// A limit that bears has a weight far above the mass of the whole mechanism, and a slack one has
// none. A spring has the weight that its stiffness and damping give. A motor at the end of its
// force has a base and no weight. Which of these each is, is guessed from the last solve, and
// `revise` corrects the guess: an active set.
//
// A ball's motor and friction are bounded over three axes together. While they slip, they are
// dampers whose weight is the bound over the last slip (iteratively reweighted least squares). That
// keeps the axes apart, and can never add energy, so all friction slips in that way.

#include <span>

#include "dynamics/joints/algebra.hpp"
#include "dynamics/joints/tuning.hpp"

namespace plumb::dynamics {

/// The speed at which a row undoes this error.
template <class L>
PLUMB_INLINE L closing_speed(const L& error, float rate) {
  const L most = min(L(tuning::joint_closing_speed) + abs(error) * L(tuning::joint_closing_rate),
                     L(tuning::max_joint_closing_speed));
  return clamp(error * L(-rate), -most, most);
}

template <class L>
struct FreeAxis {
  Vector3<L> direction;
  bool turns;
  bool has_limit;

  L free_speed;  ///< Of B against A, with no help from joints in this pass.
  L goal;
  L weight;
  L base;    ///< Less what the free velocities already have.
  L excess;  ///< The solve's result: the speed, less the goal.

  // See tree_solve.hpp.
  Motion<L> effect;
  L inverse_pivot;

  struct Limit {
    L room[2];     ///< Below and above.
    L allowed[2];  ///< The least and the greatest speed.
    L drift;       ///< The speed that the anchors' arcs add.
    L sign;        ///< Of the impulse that it may give; 0 while it is slack.
    L impulse;
    L applied;                 ///< The part of the impulse that the free velocities have.
    typename L::Mask retired;  ///< Until the next pass.
  } limit;

  /// This axis's part of a drive.
  struct Part {
    L goal;
    L base;
    L slip;  ///< The goal, less the speed.
    L impulse;
    L applied;
  } drive[2];

  PLUMB_INLINE L speed() const { return goal + excess; }
  PLUMB_INLINE L impulse() const { return base - weight * excess; }
  PLUMB_INLINE Vector3<L>& part_of(Motion<L>& motion) const {
    return turns ? motion.angular : motion.linear;
  }
  PLUMB_INLINE L along(const Motion<L>& motion) const {
    return dot(direction, turns ? motion.angular : motion.linear);
  }
};

template <class L>
struct Freedom {
  using Axis = FreeAxis<L>;
  using Part = typename Axis::Part;
  using Mask = typename L::Mask;

  static constexpr int motor = 0;
  static constexpr int friction = 1;

  struct Drive {
    L most;
    L full_weight;
    L weight;
    L returns;    ///< From being forced, in this pass.
    Mask forced;  ///< It gives its bound, along its base.
  };

  Axis axis[3];
  int count;
  int driven_count;  ///< The first so many have the drives and the limits.
  int first_drive;
  int end_drive;
  Drive drive[2];
  bool drags;
  L drag;  ///< The weight of a damper on each axis, if it has one.
  L limit_weight;
  L response;  ///< No less than the speed that a unit impulse gives.

  PLUMB_INLINE std::span<Axis> axes() { return {axis, axis + count}; }
  PLUMB_INLINE std::span<Axis> driven() { return {axis, axis + driven_count}; }

  PLUMB_INLINE L dot_of(int number, L Part::* a, L Part::* b) {
    L sum(0.0f);
    for (const Axis& own : driven()) sum = sum + own.drive[number].*a * own.drive[number].*b;
    return sum;
  }
  PLUMB_INLINE L size_of(int number, L Part::* member) {
    return sqrt(dot_of(number, member, member));
  }

  /// Takes up a drive whose parts have their goals and last impulses, at the axes' speeds.
  void resume(int number, const L& full_weight, const L& most) {
    Drive& own = drive[number];
    own = {most, full_weight, full_weight, 0.0f, no_lane<L>()};
    for (Axis& one : driven()) {
      one.drive[number].base = 0.0f;
      one.drive[number].slip = one.drive[number].goal - one.speed();
    }
    force(number, size_of(number, &Part::impulse) >= L(0.99f) * most);
    if (slips_as_damper(number)) reweigh(number);
  }

  /// An end lets its gap close within the substep, as a speculative contact does.
  PLUMB_INLINE void aim_limits(const StepTiming& timing, float closing_rate) {
    const auto least = [&](const L& room) PLUMB_INLINE_LAMBDA {
      return select(room > L(0.0f), room * L(-timing.inverse_h), closing_speed(room, closing_rate));
    };
    for (Axis& own : driven()) {
      if (!own.has_limit) continue;
      own.limit.allowed[0] = least(own.limit.room[0]);
      own.limit.allowed[1] = -least(own.limit.room[1]);
      own.limit.drift = 0.0f;
    }
  }

  /// This share of the last impulses is now in the free velocities.
  PLUMB_INLINE void count_as_applied(const L& share) {
    for (Axis& own : driven()) {
      own.limit.applied = own.limit.impulse * share;
      for (int number = first_drive; number < end_drive; ++number)
        own.drive[number].applied = own.drive[number].impulse * share;
    }
  }

  PLUMB_INLINE void begin_solving() {
    for (Drive& own : drive) own.returns = 0.0f;
    for (Axis& own : driven()) own.limit.retired = no_lane<L>();
  }

  // The goal is that of the stiffest part, whose impulse then needs no difference of large numbers.
  void sum_laws() {
    for (Axis& own : axes()) {
      own.goal = own.free_speed;
      own.weight = own.base = 0.0f;
    }
    for (Axis& own : driven()) {
      for (int number = first_drive; number < end_drive; ++number) {
        const Mask is_stiff = drive[number].weight * response > L(100.0f);
        own.goal = select(is_stiff, own.drive[number].goal, own.goal);
      }
      if (own.has_limit) {
        const auto& limit = own.limit;
        const L bound = select(limit.sign > L(0.0f), limit.allowed[0], limit.allowed[1]);
        own.goal = select(bears(own), bound - limit.drift, own.goal);
        own.weight = select(bears(own), limit_weight, L(0.0f));
        own.base = select(bears(own), L(0.0f), -limit.applied);
      }
      if (drags) {
        own.weight = own.weight + drag;
        own.base = own.base - drag * own.goal;
      }
      for (int number = first_drive; number < end_drive; ++number) {
        const Part& part = own.drive[number];
        const L weight = drive[number].weight;
        own.weight = own.weight + unless_stopped(own, number, weight);
        own.base = own.base - part.applied +
                   unless_stopped(own, number, part.base + weight * (part.goal - own.goal));
      }
    }
  }

  void read_impulses() {
    for (Axis& own : driven()) {
      if (own.has_limit) {
        own.limit.impulse =
            select(bears(own), sound(own.limit.applied - limit_weight * own.excess, most_impulse),
                   L(0.0f));
      }
      for (int number = first_drive; number < end_drive; ++number) {
        Part& part = own.drive[number];
        part.slip = unless_stopped(own, number, (part.goal - own.goal) - own.excess);
        part.impulse = unless_stopped(
            own, number, sound(part.base + drive[number].weight * part.slip, most_impulse));
      }
    }
  }

  // Returns where it changed the guess. What pulls the wrong way is dealt with first: it makes
  // speeds and forces that are not real, and acting on those would lead in a circle. With
  // `must_end`, nothing returns to a state that it has left.
  Mask revise(bool must_end) {
    Mask changed = no_lane<L>();
    for (Axis& own : driven()) {
      if (!own.has_limit) continue;
      const Mask pulls = own.limit.impulse * own.limit.sign < L(0.0f);
      own.limit.sign = select(pulls, L(0.0f), own.limit.sign);
      if (must_end) own.limit.retired = own.limit.retired | pulls;
      changed = changed | pulls;
    }
    for (int number = first_drive; number < end_drive; ++number)
      changed = changed | release(number, !changed);
    const Mask may_force = !changed;
    for (int number = first_drive; number < end_drive; ++number) {
      const Drive& own = drive[number];
      const L bound =
          own.most * L(number == motor ? tuning::motor_excess : tuning::friction_excess);
      // One that keeps coming back is at the edge of holding, and may stay there for this pass.
      const Mask exceeds = may_force & (size_of(number, &Part::impulse) > bound) &
                           (own.returns < L(must_end ? 1 : tuning::max_drive_returns));
      force(number, exceeds);
      changed = changed | exceeds;
    }
    const Mask may_stop = !changed;
    for (Axis& own : driven()) {
      if (own.has_limit) changed = changed | stop(own, may_stop);
    }
    return changed;
  }

  /// Guesses for the next pass. Returns where a weight has changed.
  Mask end_solving() {
    Mask changed = no_lane<L>();
    for (int number = first_drive; number < end_drive; ++number) {
      if (!slips_as_damper(number)) continue;
      const Drive& own = drive[number];
      const L before = own.weight;
      const Mask breaks_away =
          (before >= own.full_weight) &
          (size_of(number, &Part::impulse) > own.most * L(tuning::static_friction_excess));
      reweigh(number);
      force(number, breaks_away);
      changed = changed | (abs(own.weight - before) > L(0.0f));
    }
    return changed;
  }

 private:
  static constexpr float most_impulse = 1e30f;

  PLUMB_INLINE static Mask bears(const Axis& own) { return abs(own.limit.sign) > L(0.0f); }
  PLUMB_INLINE bool slips_as_damper(int number) const {
    return number == friction || driven_count > 1;
  }

  /// Friction has nothing to do on an axis that a limit holds.
  PLUMB_INLINE static L unless_stopped(const Axis& own, int number, const L& value) {
    return number == friction && own.has_limit ? select(bears(own), L(0.0f), value) : value;
  }

  PLUMB_INLINE static Mask stop(Axis& own, const Mask& where) {
    auto& limit = own.limit;
    const L speed = own.speed() + limit.drift;
    const Mask may = where & !(bears(own) | limit.retired);
    const Mask below = may & (speed < limit.allowed[0] - L(tuning::slack_speed));
    const Mask above = may & (speed > limit.allowed[1] + L(tuning::slack_speed));
    limit.sign = select(below, L(1.0f), select(above, L(-1.0f), limit.sign));
    return below | above;
  }

  PLUMB_INLINE void force(int number, const Mask& where) {
    if (!any(where)) return;
    Drive& own = drive[number];
    const L scale = own.most * inverse_or_zero(size_of(number, &Part::impulse));
    for (Axis& one : driven()) {
      Part& part = one.drive[number];
      part.base = select(where, part.impulse * scale, part.base);
    }
    own.weight = select(where, L(0.0f), own.weight);
    own.forced = own.forced | where;
  }

  /// A drive stays forced only while it falls so far short of its goal that it would give more.
  PLUMB_INLINE Mask release(int number, const Mask& where) {
    Drive& own = drive[number];
    if (!any(own.forced)) return own.forced;
    const L slip = dot_of(number, &Part::slip, &Part::base) * inverse_or_zero(own.most);
    const Mask eases = where & own.forced & (slip * own.full_weight < own.most);
    for (Axis& one : driven())
      one.drive[number].base = select(eases, L(0.0f), one.drive[number].base);
    own.weight = select(eases, own.full_weight, own.weight);
    own.returns = select(eases, own.returns + L(1.0f), own.returns);
    own.forced = own.forced & !eases;
    return eases;
  }

  PLUMB_INLINE void reweigh(int number) {
    Drive& own = drive[number];
    own.weight = min(own.most / max(size_of(number, &Part::slip), L(1e-18f)), own.full_weight);
    own.forced = no_lane<L>();
    for (Axis& one : driven()) one.drive[number].base = 0.0f;
  }
};

}  // namespace plumb::dynamics
