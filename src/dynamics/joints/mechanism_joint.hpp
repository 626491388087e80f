#pragma once

// One joint of each mechanism of a batch: where its axes lie, what it asks of a solve, and what it
// keeps between steps. Each kind is a choice of free axes, and all the others are held.

#include "dynamics/joints/angles.hpp"
#include "dynamics/joints/batch.hpp"
#include "dynamics/joints/freedom.hpp"
#include "dynamics/joints/link.hpp"
#include "dynamics/joints/spring.hpp"

namespace plumb::dynamics {

/// What a pass needs to know of the whole mechanism.
template <class L>
struct MechanismScale {
  L mass;
  L held_weight[2];    ///< Of a row that slides, and of one that turns.
  float drive_factor;  ///< With no error to go by, a brake creeps unless it has much weight.
  float closing_rate;  ///< 1/s. Times an error, the speed that undoes it.
  bool in_net;
  bool damps_limbs;
};

/// How far the end of `arm` strays from its tangent while it turns by `turn`.
template <class L>
PLUMB_INLINE Vector3<L> stray(const Vector3<L>& turn, const Vector3<L>& arm) {
  const L squared = length_squared(turn);
  const Vector3<L> tangent = cross(turn, arm);
  return cross(turn, tangent) * (L(0.5f) - squared * L(1.0f / 24)) -
         tangent * (squared * L(1.0f / 6));
}

/// For a turn of under a radian.
template <class L>
PLUMB_INLINE Quaternion<L> turn_as_rotation(const Vector3<L>& turn) {
  const L squared = length_squared(turn);
  const Vector3<L> part = turn * (L(0.5f) + squared * (L(1.0f / 24) + squared * L(1.0f / 240)));
  return normalized(Quaternion<L>{part.x, part.y, part.z, L(1.0f)});
}

template <class L>
class MechanismJoint {
  using Vector = Vector3<L>;
  using Mask = typename L::Mask;
  using Axis = FreeAxis<L>;
  using Part = typename Axis::Part;

  static constexpr int motor = Freedom<L>::motor;
  static constexpr int friction = Freedom<L>::friction;

 public:
  Slot slot[L::width];
  Link<L>* link[2];
  JointShape shape;
  bool swivels;  ///< If so, `axes` leaves out the three that it turns about.

  Vector arm[2];  ///< From each centre of mass to where the force acts.
  Vector gap;     ///< From A's anchor to B's.
  L leverage[2];
  L arm_length[2];
  Motion<L> lack;     ///< What B's velocity against A's must change by to meet all goals.
  Motion<L> impulse;  ///< Of this pass, on B and about its anchor. The solve sets it.

  // See tree_solve.hpp.
  Factors3<L> pivot;
  Matrix3<L> carry;

  PLUMB_INLINE JointKind kind() const { return shape.layout.kind; }
  PLUMB_INLINE bool slides() const { return kind() >= JointKind::Slider; }
  PLUMB_INLINE bool is_driven() const { return freedom_.driven_count > 0; }
  /// If so, its weights in a push are not those of a relax.
  PLUMB_INLINE bool drags() const { return freedom_.drags; }
  PLUMB_INLINE std::span<Axis> axes() { return freedom_.axes(); }
  /// Of a spring or a rope.
  PLUMB_INLINE const L& span() const { return position_; }

  /// Its links must have their poses and velocities. `impulse` is then that of the last step.
  void prepare(const SolverView& view, const MechanismScale<L>& scale, const Vector& offset) {
    const JointLayout layout = shape.layout;
    const bool driven = layout.is_driven();
    const bool is_ball = kind() == JointKind::Ball;
    swivels = layout.swivels();
    freedom_.driven_count = !driven ? 0 : is_ball ? 3 : 1;
    freedom_.count = kind() >= JointKind::Spring ? 3
                     : is_ball                   ? freedom_.driven_count
                                                 : static_cast<int>(kind() != JointKind::Fixed);
    freedom_.drags = false;
    first_offset_ = offset;
    const Quad<L> a = setting(view, &JointSetup::arm_a);
    const Quad<L> b = setting(view, &JointSetup::arm_b);
    const Quad<L> rest = setting(view, &JointSetup::cone);
    local_arm_[0] = a.xyz;
    local_arm_[1] = b.xyz;
    leverage[0] = rest.xyz.z;
    leverage[1] = rest.w;
    const Vector lengths = setting(view, &JointSetup::arm_length).xyz;
    arm_length[0] = lengths.x;
    arm_length[1] = lengths.y;
    if (!is_plain_ball()) {
      range_[0] = a.w;
      range_[1] = b.w;
      cone_ = rest.xyz.x;
      frame_[0] = gather_rotation<L>(view.joint_setups, slot, &JointSetup::frame_a);
      frame_[1] = gather_rotation<L>(view.joint_setups, slot, &JointSetup::frame_b);
      position_ = gather<L>(view.joint_loads, slot, &JointLoad::torque).w;
      for (Axis& axis : axes()) axis.turns = !slides();
    }
    place();
    const auto [force, at_limit] = recall(view, &JointLoad::first_held);
    impulse = {force, {}};
    step_impulse_ = {};
    if (is_plain_ball()) return;
    const auto [torque, at_cone] = recall(view, &JointLoad::second_held);
    impulse.angular = torque;
    if (driven) resume(view, scale, {at_limit, min(at_cone, L(0.0f)), 0.0f}, rest.xyz.y);
  }

  PLUMB_INLINE void aim_push(const SolverView& view, const MechanismScale<L>& scale) {
    const auto closing = [&](const Vector& error) PLUMB_INLINE_LAMBDA {
      return Vector{closing_speed(error.x, scale.closing_rate),
                    closing_speed(error.y, scale.closing_rate),
                    closing_speed(error.z, scale.closing_rate)};
    };
    goal_.linear = closing(slides() ? error_.linear : gap);
    if (!swivels) goal_.angular = closing(error_.angular);
    bend_ = tilt_ = {};
    if (!is_driven()) return;
    if (shape.layout.motor) aim_motor(view);
    if (freedom_.drags) freedom_.drag = drag_;
    freedom_.count_as_applied(0.0f);
    freedom_.aim_limits(view.timing, scale.closing_rate);
  }

  /// After the bodies have moved. This share of the push's impulses was given to them.
  PLUMB_INLINE void aim_relax(const StepTiming& timing, float share) {
    pushed_ = impulse * L(share);
    step_impulse_ = step_impulse_ + pushed_;
    goal_ = {};
    bend_ = tilt_ = {};
    if (!is_driven()) return place();
    if (kind() == JointKind::Ball) {
      place_ball_drives();
    } else {
      place();
    }
    freedom_.drag = 0.0f;
    freedom_.count_as_applied(share);
    freedom_.aim_limits(timing, 0);
  }

  // Anchors move on arcs, and rows see only tangents. This corrects a push for the difference at
  // the velocities as last solved, where that moves an anchor by more than `tolerance` metres.
  PLUMB_INLINE Mask foresee(const StepTiming& timing, float most_turn, const L& tolerance) {
    if (kind() == JointKind::Spring) return no_lane<L>();
    const L h(timing.h);
    const Vector most = splat(L(most_turn));
    const Vector turn[2] = {clamp(link[0]->velocity.angular * h, -most, most),
                            clamp(link[1]->velocity.angular * h, -most, most)};
    const Vector miss =
        slides() ? sliding_miss(turn, h) : stray(turn[1], arm[1]) - stray(turn[0], arm[0]);
    const Vector bend = miss * L(timing.inverse_h);
    Mask moves = max_component(abs(bend - bend_)) * h > tolerance;
    bend_ = select(moves, bend, bend_);
    if (kind() == JointKind::Hinge) moves = moves | foresee_tilt(timing, turn, tolerance);
    if (slides() && shape.layout.limit)
      freedom_.axis[0].limit.drift = dot(freedom_.axis[0].direction, bend_);
    if (slides() || !(shape.layout.limit || shape.layout.cone)) return moves;
    return moves | foresee_angles(timing, turn, tolerance);
  }

  PLUMB_INLINE void begin_solving() {
    if (is_driven()) freedom_.begin_solving();
  }

  /// Sets `lack` and the laws of the free axes.
  PLUMB_INLINE void state_goals() {
    const Motion<L> free = between(link[0]->free, link[1]->free);
    lack.linear = kind() >= JointKind::Spring ? Vector{} : goal_.linear - bend_ - free.linear;
    if (!swivels)
      lack.angular = freedom_.count == 3 ? Vector{} : goal_.angular - tilt_ - free.angular;
    if (freedom_.count == 0) return;
    for (Axis& axis : axes()) axis.free_speed = axis.along(free);
    freedom_.sum_laws();
    for (const Axis& axis : axes()) {
      const L had = freedom_.count == 3 ? L(0.0f) : axis.along(lack);
      axis.part_of(lack) += axis.direction * ((axis.goal - axis.free_speed) - had);
    }
  }

  PLUMB_INLINE void read_impulses() { freedom_.read_impulses(); }
  PLUMB_INLINE Mask revise(bool must_end) { return freedom_.revise(must_end); }
  PLUMB_INLINE Mask end_solving() { return freedom_.end_solving(); }
  PLUMB_INLINE void count_relax() { step_impulse_ = step_impulse_ + impulse; }

  void store(const SolverView& view, const MechanismBatch& batch, std::uint32_t number) {
    const JointLayout layout = shape.layout;
    const bool in_net = batch.mechanisms[0]->form.in_net;
    const L zero(0.0f);
    // A net is warm started from these. Elsewhere the next step works out the same added inertia.
    const Motion<L> held = in_net ? pushed_ + impulse : pushed_;
    keep(view, &JointLoad::first_held, held.linear, layout.limit ? at_limit(0) : zero);
    if (!is_plain_ball())
      keep(view, &JointLoad::second_held, held.angular, layout.cone ? at_limit(1) : zero);
    if (layout.motor) keep(view, &JointLoad::motor, kept_drive(motor), zero);
    if (layout.friction) keep(view, &JointLoad::friction, kept_drive(friction), zero);

    const Motion<L> mean = step_impulse_ * L(1 / view.timing.dt);
    unsigned busy = in_net ? bits(still_bounces(view, length(mean.linear))) : 0;
    if (layout.motor) {
      const Motion<L> motion = between(link[0]->velocity, link[1]->velocity);
      L speed(0.0f);
      for (const Axis& axis : freedom_.driven()) speed = max(abs(axis.along(motion)), speed);
      busy |= bits(speed > setting(view, &JointSetup::stiffness).w);
    }
    for (int lane = 0; busy != 0; ++lane, busy >>= 1U)
      batch.mechanisms[lane]->joints[number].busy = (busy & 1U) != 0;
    const L most(JointLoad::max_angle);
    write(view, &JointLoad::force, mean.linear, zero);
    write(view, &JointLoad::torque, mean.angular,
          kind() == JointKind::Hinge ? clamp(position_, -most, most) : zero);
  }

 private:
  PLUMB_INLINE bool is_plain_ball() const { return swivels && !slides(); }

  template <class Member>
  PLUMB_INLINE Quad<L> setting(const SolverView& view, Member JointSetup::* member) const {
    return gather<L>(view.joint_setups, slot, member);
  }

  /// The last step's forces, as impulses.
  [[gnu::noinline]] Quad<L> recall(const SolverView& view, Vec3 JointLoad::* member) const {
    const auto [vector, more] = gather<L>(view.joint_loads, slot, member);
    return {vector * L(view.timing.h), more * L(view.timing.h)};
  }

  [[gnu::noinline]] void write(const SolverView& view, Vec3 JointLoad::* member,
                               const Vector& vector, const L& more) const {
    scatter(view.joint_loads, slot, member, sound(vector, JointLoad::max_force),
            sound(more, JointLoad::max_force));
  }

  /// Keeps a substep's impulses as the forces that the next step starts from. A step that is too
  /// short to tell a force changes them only in part.
  [[gnu::noinline]] void keep(const SolverView& view, Vec3 JointLoad::* member,
                              const Vector& vector, const L& more) const {
    const L rate(view.timing.impulse_to_force);
    const float kept = 1 - view.timing.impulse_to_force / view.timing.inverse_h;
    const Quad<L> old = kept > 0 ? gather<L>(view.joint_loads, slot, member) : Quad<L>{};
    write(view, member, vector * rate + old.xyz * L(kept), more * rate + old.w * L(kept));
  }

  PLUMB_INLINE L at_limit(int number) const {
    const auto& limit = freedom_.axis[number].limit;
    return select(limit.applied * limit.impulse > L(0.0f), limit.applied, limit.impulse);
  }

  /// A ball's is in world space, and any other's is the first part.
  PLUMB_INLINE Vector kept_drive(int number) const {
    if (kind() == JointKind::Ball) return in_world(number, &Part::impulse);
    return {freedom_.axis[0].drive[number].impulse, 0.0f, 0.0f};
  }

  /// Under a heavy load a net would otherwise sleep with a force that is not true.
  Mask still_bounces(const SolverView& view, const L& force) const {
    const L before = length(gather<L>(view.joint_loads, slot, &JointLoad::force).xyz);
    const L inverse_mass = inverse_or_zero(link[0]->mass) + inverse_or_zero(link[1]->mass);
    return (force * inverse_mass > L(tuning::heavy_joint_load)) &
           (abs(force - before) > force * L(tuning::steady_joint_load * view.timing.dt));
  }

  /// Of B against A, where the arms end.
  PLUMB_INLINE Motion<L> between(const Motion<L>& a, const Motion<L>& b) const {
    return {(b.linear + cross(b.angular, arm[1])) - (a.linear + cross(a.angular, arm[0])),
            b.angular - a.angular};
  }

  PLUMB_INLINE void place() {
    arm[0] = rotate(link[0]->rotation, local_arm_[0]);
    arm[1] = rotate(link[1]->rotation, local_arm_[1]);
    gap = first_offset_ + ((link[1]->shift + arm[1]) - (link[0]->shift + arm[0]));
    if (!is_plain_ball()) place_axes();
  }

  void place_axes() {
    Axis* const axis = freedom_.axis;
    error_ = {};
    if (kind() >= JointKind::Spring) {
      position_ = length(gap);
      axis[0].direction =
          select(position_ > L(1e-12f), gap * inverse_or_zero(position_), Vector{1.0f, 0.0f, 0.0f});
      axis[1].direction = perpendicular(axis[0].direction);
      axis[2].direction = cross(axis[0].direction, axis[1].direction);
      return measure_room(1.0f);
    }
    const Quaternion<L> frame_a = link[0]->rotation * frame_[0];
    axes_ = to_matrix(frame_a);
    rotation_ = shortest(conjugate(frame_a) * (link[1]->rotation * frame_[1]));
    axis[0].direction = axes_.x;
    if (kind() == JointKind::Ball) return place_ball_axes();
    if (kind() == JointKind::Hinge) {
      const SwingTwist<L> parts(rotation_);
      error_.angular = axes_ * (parts.swing + parts.swing);
      position_ = nearest_turn(parts.twist, position_);
      return measure_room(1.0f);
    }
    error_.angular = axes_ * (vector_part(rotation_) * L(2.0f));
    if (kind() == JointKind::Fixed) return;
    arm[0] += gap;
    position_ = dot(axes_.x, gap);
    error_.linear = gap - axes_.x * position_;
    measure_room(1.0f);
  }

  // The twist grows fastest about an axis that is at right angles to that of the swing. So each of
  // the two limits has an axis to itself.
  PLUMB_INLINE void place_ball_axes() {
    Axis* const axis = freedom_.axis;
    axis[1].direction = axes_.y;
    axis[2].direction = axes_.z;
    if (!shape.layout.limit && !shape.layout.cone) return;
    const SwingTwist<L> parts(rotation_);
    const Vector gradient = parts.twist_gradient();
    const L ease = L(1.0f) / length(gradient);
    const L sine = length(parts.swing);
    axis[0].direction = axes_ * (gradient * ease);
    axis[1].direction =
        select(sine > L(1e-10f), axes_ * (parts.swing * inverse_or_zero(sine)), axes_.y);
    axis[2].direction = cross(axis[0].direction, axis[1].direction);
    position_ = nearest_turn(parts.twist, (range_[0] + range_[1]) * L(0.5f));
    measure_room(ease);
    axis[1].limit.room[0] = 1e12f;
    axis[1].limit.room[1] = cone_ - double_angle(sine, parts.swing_cosine);
  }

  PLUMB_INLINE void measure_room(const L& scale) {
    ease_ = scale;
    freedom_.axis[0].limit.room[0] = (position_ - range_[0]) * scale;
    freedom_.axis[0].limit.room[1] = (range_[1] - position_) * scale;
  }

  PLUMB_INLINE Vector in_world(int number, L Part::* member) const {
    Vector sum{};
    for (const Axis& axis : freedom_.axis) sum += axis.direction * axis.drive[number].*member;
    return sum;
  }

  /// A ball's axes may swing far round in a substep, and what its drives do must not follow them.
  void place_ball_drives() {
    const Axis* const axis = freedom_.axis;
    const Matrix3<L> old{axis[0].direction, axis[1].direction, axis[2].direction};
    place();
    for (int number = freedom_.first_drive; number < freedom_.end_drive; ++number) {
      for (const auto member : {&Part::goal, &Part::base, &Part::impulse}) {
        if (number == friction && member == &Part::goal) continue;
        const Vector whole =
            old * Vector{axis[0].drive[number].*member, axis[1].drive[number].*member,
                         axis[2].drive[number].*member};
        for (Axis& own : freedom_.axis) own.drive[number].*member = dot(own.direction, whole);
      }
    }
  }

  // The two sides' axles swing on arcs too. Those part if the hinge turns while it is swung round,
  // as an elbow does when the arm is whipped.
  PLUMB_INLINE Mask foresee_tilt(const StepTiming& timing, const Vector (&turn)[2],
                                 const L& tolerance) {
    const Vector& axle = axes_.x;
    const Vector tilt =
        cross(axle, stray(turn[1], axle) - stray(turn[0], axle)) * L(timing.inverse_h);
    const Mask moves = max_component(abs(tilt - tilt_)) * L(timing.h) >
                       tolerance * L(tuning::foresight_radians_per_metre);
    tilt_ = select(moves, tilt, tilt_);
    return moves;
  }

  // Turns do not add up as vectors do, so under a hard blow a limit that saw only its axis would be
  // passed. This gives each the difference.
  Mask foresee_angles(const StepTiming& timing, const Vector (&turn)[2], const L& tolerance) {
    auto& twist = freedom_.axis[0].limit;
    auto& cone = freedom_.axis[1].limit;
    const JointLayout layout = shape.layout;
    const L zero(0.0f);
    const L had = (layout.limit ? abs(twist.drift) : zero) + (layout.cone ? abs(cone.drift) : zero);
    const Mask is_curved =
        (max_component(max(abs(turn[0]), abs(turn[1]))) > L(tuning::straight_turn)) | (had > zero);
    if (!any(is_curved)) return is_curved;

    const Quaternion<L> both = conjugate(turn_as_rotation(transposed_times(axes_, turn[0]))) *
                               turn_as_rotation(transposed_times(axes_, turn[1]));
    const SwingTwist<L> after(both * rotation_);
    Mask moves = no_lane<L>();
    const auto correct = [&](Axis& axis, const L& change, const L& most) PLUMB_INLINE_LAMBDA {
      const L miss = min(change - dot(axis.direction, turn[1] - turn[0]), most);
      const Mask own = is_curved & (abs(miss - axis.limit.drift * L(timing.h)) >
                                    tolerance * L(tuning::foresight_radians_per_metre));
      axis.limit.drift = select(own, miss * L(timing.inverse_h), axis.limit.drift);
      moves = moves | own;
    };
    if (layout.limit)
      correct(freedom_.axis[0], (nearest_turn(after.twist, position_) - position_) * ease_, pi);
    // A cone can steer no farther back than to its middle.
    const L swing = layout.cone ? cone_ - cone.room[1] : zero;
    if (layout.cone) correct(freedom_.axis[1], after.swing_angle() - swing, swing);
    return moves;
  }

  Vector sliding_miss(const Vector (&turn)[2], const L& h) const {
    const Vector arm_a = kind() == JointKind::Slider ? arm[0] - gap : arm[0];
    const Vector arcs = stray(turn[1], arm[1]) - stray(turn[0], arm_a);
    const Vector shift = (link[1]->velocity.linear - link[0]->velocity.linear) * h +
                         (cross(turn[1], arm[1]) - cross(turn[0], arm_a));
    if (kind() == JointKind::Slider) return arcs + (stray(-turn[0], gap) - cross(turn[0], shift));
    const Vector& along = freedom_.axis[0].direction;
    const L across = length(cross(along, shift));
    return arcs + along * (L(0.5f) * across * min(across * inverse_or_zero(position_), L(1.0f)));
  }

  /// Of the two bodies alone, each as if it were shared out among its joints.
  L response(const SolverView& view) {
    const auto inverse = [&](int side, Vec3 SolverInertia::* member) PLUMB_INLINE_LAMBDA {
      return gather<L>(view.inertias, link[side]->index, member).xyz *
             L(static_cast<float>(link[side]->joint_count));
    };
    const L inverse_mass = max_component(inverse(0, &SolverInertia::inverse_mass) +
                                         inverse(1, &SolverInertia::inverse_mass));
    L sum = slides() ? inverse_mass : L(0.0f);
    for (int side = 0; side < 2; ++side) {
      const Symmetric3<L> inverse_inertia{inverse(side, &SolverInertia::diagonal),
                                          inverse(side, &SolverInertia::mixed)};
      for (const Axis& axis : freedom_.driven()) {
        const Vector across = cross(arm[side], axis.direction);
        const Vector lever = slides() ? across : axis.direction;
        const L own = dot(lever, inverse_inertia * lever);
        const L orbit = own * length_squared(across) / max(inverse_mass, L(1e-30f));
        sum = sum + (slides() ? own : own / (L(1.0f) + orbit));
      }
    }
    return sum;
  }

  /// Of either dynamic side, about the anchor.
  L least_inertia() const {
    L least(1e30f);
    for (int side = 0; side < 2; ++side) {
      const Link<L>& own = *link[side];
      if (own.joint_count == 0) continue;
      least = min(max_component(own.local_inertia.diagonal) + own.mass * length_squared(arm[side]),
                  least);
    }
    return least;
  }

  /// Takes up the limits and drives as the last step left them.
  void resume(const SolverView& view, const MechanismScale<L>& scale, const L (&at_limits)[3],
              const L& most_friction) {
    const JointLayout layout = shape.layout;
    const bool limited[3] = {layout.limit, layout.cone, false};
    const Motion<L> motion = between(link[0]->velocity, link[1]->velocity);
    const L zero(0.0f);
    for (int number = 0; number < freedom_.driven_count; ++number) {
      Axis& axis = freedom_.axis[number];
      const L& borne = at_limits[number];
      axis.has_limit = limited[number];
      axis.limit.sign = select(borne > zero, L(1.0f), select(borne < zero, L(-1.0f), zero));
      axis.limit.impulse = zero;
      axis.goal = axis.along(motion);
      axis.excess = zero;
    }
    freedom_.first_drive = layout.motor ? motor : friction;
    freedom_.end_drive = (layout.friction ? friction : motor) + 1;
    freedom_.limit_weight = scale.held_weight[slides() ? 0 : 1];
    freedom_.drags = scale.damps_limbs && !slides() && !layout.motor && !layout.friction;
    if (freedom_.drags) drag_ = least_inertia() * L(tuning::limb_damping * view.timing.h);
    if (!layout.motor && !layout.friction) return;

    freedom_.response = response(view);
    const L full_weight = freedom_.limit_weight * L(scale.drive_factor);
    const auto resume_drive = [&](int number, Vec3 JointLoad::* member, const L& weight,
                                  const L& force) {
      const Vector last = recall(view, member).xyz;
      for (Axis& axis : freedom_.driven()) {
        axis.drive[number].goal = zero;
        axis.drive[number].impulse = kind() == JointKind::Ball ? dot(axis.direction, last) : last.x;
      }
      if (number == motor) aim_motor(view);
      freedom_.resume(
          number, weight,
          min(force * L(view.timing.h), freedom_.limit_weight * L(tuning::most_forced_speed)));
    };
    if (layout.friction) resume_drive(friction, &JointLoad::friction, full_weight, most_friction);
    if (!layout.motor) return;
    const Vector spring = setting(view, &JointSetup::stiffness).xyz;
    rule_ = SpringRule<L>::of(view.timing, scale.in_net, spring.x, spring.y, freedom_.response,
                              full_weight);
    resume_drive(motor, &JointLoad::motor, rule_.weight, spring.z);
  }

  void aim_motor(const SolverView& view) {
    const auto [velocity, target] = setting(view, &JointSetup::motor_velocity);
    const auto aim = [&](Axis& axis, const L& speed, const L& stretch) PLUMB_INLINE_LAMBDA {
      Part& part = axis.drive[motor];
      part.goal = rule_.goal(speed, stretch, axis.speed(), part.impulse);
    };
    if (kind() != JointKind::Ball) return aim(freedom_.axis[0], velocity.x, position_ - target);
    const Quaternion<L> miss =
        shortest(rotation_ * conjugate(gather_rotation<L>(view.joint_setups, slot,
                                                          &JointSetup::motor_rotation)));
    const L sine = length(vector_part(miss));
    const Vector turn =
        axes_ * (vector_part(miss) * (double_angle(sine, miss.w) * inverse_or_zero(sine)));
    const Vector spin = axes_ * velocity;
    for (Axis& axis : freedom_.axis)
      aim(axis, dot(axis.direction, spin), dot(axis.direction, turn));
  }

  Vector local_arm_[2];
  Vector first_offset_;  ///< From A's centre of mass to B's, at the start of the step.
  Motion<L> goal_;       ///< Of the held axes.
  Vector bend_;          ///< The speed that `foresee` has allowed for.
  Vector tilt_;          ///< The same for the spin across a hinge.
  Motion<L> pushed_;     ///< The impulse of this substep's push.
  Motion<L> step_impulse_;

  Freedom<L> freedom_;
  Quaternion<L> frame_[2];  ///< In each body's own.
  L range_[2];
  L cone_;
  L ease_;  ///< The motion along the first free axis for each unit of `position_`.
  L drag_;
  SpringRule<L> rule_;
  Matrix3<L> axes_;         ///< Of A's frame.
  Quaternion<L> rotation_;  ///< Of B's frame, as seen from A's.
  L position_;              ///< Along the first free axis.
  Motion<L> error_;  ///< Of the held axes. Where the anchors are pinned, `gap` is the linear part.
};

}  // namespace plumb::dynamics
