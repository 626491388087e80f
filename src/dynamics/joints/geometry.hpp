#pragma once

// The rows of each kind of joint, as its bodies now lie. *Held* rows allow no motion, and *free*
// ones measure the motion that is left, on which motors, friction and limits act.

#include "dynamics/joints/angles.hpp"
#include "dynamics/joints/tuning.hpp"
#include "dynamics/solver/solver_data.hpp"

namespace plumb::dynamics {

/// What a unit impulse gives B, and takes from A. Its product with their velocities is a speed.
template <class N>
struct Jacobian {
  Vector3<N> linear;
  Vector3<N> lever[2];

  template <class Velocity>
  PLUMB_INLINE N speed(const Velocity (&motion)[2]) const {
    return dot(linear, motion[1].linear - motion[0].linear) +
           (dot(lever[1], motion[1].angular) - dot(lever[0], motion[0].angular));
  }

  PLUMB_INLINE void add(const Jacobian& other, N factor) {
    linear += other.linear * factor;
    lever[0] += other.lever[0] * factor;
    lever[1] += other.lever[1] * factor;
  }
};

/// How far the end of `arm` strays from its tangent while it turns by `turn`.
template <class N>
PLUMB_INLINE Vector3<N> stray(const Vector3<N>& turn, const Vector3<N>& arm) {
  const N squared = length_squared(turn);
  const Vector3<N> tangent = cross(turn, arm);
  return cross(turn, tangent) * (N(0.5f) - squared * N(1.0f / 24)) -
         tangent * (squared * N(1.0f / 6));
}

/// The fastest that a row may undo this error.
template <class N>
PLUMB_INLINE N most_closing_speed(const N& error) {
  return min(N(tuning::joint_closing_speed) + abs(error) * N(tuning::joint_closing_rate),
             N(tuning::max_joint_closing_speed));
}

/// The speed at which a row that is solved directly undoes it.
template <class N>
PLUMB_INLINE N closing_speed(const StepTiming& timing, const N& error) {
  const N most = most_closing_speed(error);
  return clamp(error * N(-tuning::mechanism_closing_share * timing.impulse_to_force), -most, most);
}

template <class N>
struct JointPlacing {
  Quaternion<N> rotation[2];
  Vector3<N> arm[2];      ///< From each centre of mass to its anchor.
  Vector3<N> gap;         ///< From A's anchor to B's.
  Vector3<N> pinned_gap;  ///< What rows that pin the anchors together take for their error.
};

template <class N>
struct JointGeometry {
  using Vector = Vector3<N>;

  JointLayout layout;
  Quaternion<N> frame[2];  ///< In each body's own.
  N lower;
  N upper;

  N position;              ///< Along the first free row. A ball's twist.
  Quaternion<N> rotation;  ///< Of B's frame, as seen from A's.
  Vector limit_direction;  ///< Its product with the free speeds is the rate of `position`.
  Vector cone_direction;   ///< The same for `swing`.
  N swing;

  PLUMB_INLINE bool is_driven() const {
    return layout.limit || layout.cone || layout.motor || layout.friction;
  }

  /// Calls `rows.add(jacobian, error, held)` for the held rows, and then for the free ones if
  /// anything acts on them.
  template <class Rows>
  void add_rows(const JointPlacing<N>& now, Rows& rows) {
    const Vector& gap = now.gap;
    const auto slide = [&](const Vector& along, const Vector& arm_a, const Vector& error,
                           bool held) {
      if (!held && !is_driven()) return;
      rows.add({along, {cross(arm_a, along), cross(now.arm[1], along)}}, dot(along, error), held);
    };
    const auto turn = [&](const Vector& about, const N& half_error, bool held) {
      if (held || is_driven()) rows.add({{}, {about, about}}, half_error + half_error, held);
    };
    limit_direction = {1.0f, 0.0f, 0.0f};
    if (layout.kind >= JointKind::Spring) {
      position = length(gap);
      const Vector along =
          select(position > N(1e-12f), gap * inverse_or_zero(position), Vector{1.0f, 0.0f, 0.0f});
      return slide(along, now.arm[0], gap, false);
    }

    const Quaternion<N> frame_a = now.rotation[0] * frame[0];
    const Matrix3<N> axes = to_matrix(frame_a);
    rotation = shortest(conjugate(frame_a) * (now.rotation[1] * frame[1]));
    if (layout.kind != JointKind::Slider) {
      slide({1.0f, 0.0f, 0.0f}, now.arm[0], now.pinned_gap, true);
      slide({0.0f, 1.0f, 0.0f}, now.arm[0], now.pinned_gap, true);
      slide({0.0f, 0.0f, 1.0f}, now.arm[0], now.pinned_gap, true);
    }
    if (layout.kind == JointKind::Ball) {
      if (!is_driven()) return;
      measure_ball();
      turn(axes.x, 0.0f, false);
      turn(axes.y, 0.0f, false);
      return turn(axes.z, 0.0f, false);
    }
    if (layout.kind == JointKind::Hinge) {
      const SwingTwist<N> parts(rotation);
      turn(axes.y, parts.swing.y, true);
      turn(axes.z, parts.swing.z, true);
      position = nearest_turn(parts.twist, position);
      return turn(axes.x, 0.0f, false);
    }
    turn(axes.x, rotation.x, true);
    turn(axes.y, rotation.y, true);
    turn(axes.z, rotation.z, true);
    if (layout.kind == JointKind::Fixed) return;
    const Vector to_b = now.arm[0] + gap;
    slide(axes.y, to_b, gap, true);
    slide(axes.z, to_b, gap, true);
    slide(axes.x, to_b, gap, false);
    position = dot(axes.x, gap);
  }

  /// Along the free rows: how far a motor is beyond its target.
  PLUMB_INLINE Vector motor_error(const N& target, const Quaternion<N>& target_rotation) const {
    if (layout.kind != JointKind::Ball) return {position - target, 0.0f, 0.0f};
    const Quaternion<N> miss = shortest(rotation * conjugate(target_rotation));
    const N sine = length(vector_part(miss));
    return vector_part(miss) * (double_angle(sine, miss.w) * inverse_or_zero(sine));
  }

 private:
  void measure_ball() {
    const SwingTwist<N> parts(rotation);
    position = nearest_turn(parts.twist, (lower + upper) * N(0.5f));
    limit_direction = parts.twist_gradient();
    if (!layout.cone) return;
    cone_direction = parts.swing * inverse_or_zero(length(parts.swing));
    swing = parts.swing_angle();
  }
};

}  // namespace plumb::dynamics
