#pragma once

// Every joint but the plain ball, in a mechanism that is too dense to be solved directly.

#include "dynamics/joints/drives.hpp"
#include "dynamics/joints/rows.hpp"

namespace plumb::dynamics {

template <class L>
struct GeneralJoints : JointGeometry<L> {
  using Vector = Vector3<L>;

  using JointGeometry<L>::layout;
  using JointGeometry<L>::position;

  Slot slot[L::width];
  JointRows<L> rows;
  Freedom<L> freedom;
  Drive<L> motor;
  Drive<L> friction;
  Limit<L> limit;
  Limit<L> cone;
  Motion<L> owed[2];
  Motion<L> step_impulse;

  template <class Member>
  PLUMB_INLINE Quad<L> setting(const SolverView& view, Member JointSetup::* member) const {
    return gather<L>(view.joint_setups, slot, member);
  }

  PLUMB_INLINE Vector limit_impulses() const {
    return limit.direction * limit.impulse + cone.direction * cone.impulse;
  }

  /// Gives the free rows their part of all that acts on them, and moves the bodies by the change.
  [[gnu::noinline]] void share_out(Motion<L> (&motion)[2]) {
    const Vector sum = freedom.driven + limit_impulses();
    const L parts[3] = {sum.x, sum.y, sum.z};
    for (int index = rows.held_count; index < rows.count; ++index) {
      auto& row = rows.row[index];
      const L impulse = select(row.mass > L(0.0f), parts[index - rows.held_count], L(0.0f));
      rows.apply(motion, row, impulse - row.impulse);
      row.impulse = impulse;
    }
  }

  /// Builds the rows for the present poses. The held rows' impulses must be those as given.
  void aim(const SolverView& view) {
    const auto [body, gap, foreseen_gap] = rows.sides.place(view);
    rows.count = 0;
    rows.held_count = 0;
    this->add_rows(
        {{body[0], body[1]}, {rows.sides.side[0].arm, rows.sides.side[1].arm}, gap, foreseen_gap},
        rows);
    limit.direction = this->limit_direction;
    limit.room_below = position - this->lower;
    limit.room_above = this->upper - position;
    if (layout.cone) {
      cone.direction = this->cone_direction;
      cone.room_above = setting(view, &JointSetup::cone).xyz.x - this->swing;
    }
    L response[3][3] = {};
    const auto* free = rows.row + rows.held_count;
    for (int index = 0; index < rows.count - rows.held_count; ++index) {
      for (int other = 0; other <= index; ++other) {
        response[index][other] = select(min(free[index].mass, free[other].mass) > L(0.0f),
                                        rows.coupling(free[index].jacobian, free[other]), L(0.0f));
      }
    }
    freedom.response = {{response[0][0], response[1][1], response[2][2]},
                        {response[2][1], response[2][0], response[1][0]}};
    Motion<L> ignored[2] = {};
    share_out(ignored);
    rows.to_orthogonal();
  }

  void aim_motor(const SolverView& view) {
    const auto [velocity, target] = setting(view, &JointSetup::motor_velocity);
    const Vector spring = setting(view, &JointSetup::stiffness).xyz;
    const Vector error = this->motor_error(
        target, gather_rotation<L>(view.joint_setups, slot, &JointSetup::motor_rotation));
    motor.aim(view.timing, freedom, velocity, error, spring.x, spring.y);
    motor.most = spring.z * L(view.timing.h);
  }

  [[gnu::noinline]] void load_velocities(const SolverView& view, Motion<L> (&motion)[2]) const {
    for (int side = 0; side < 2; ++side) {
      motion[side] = Motion<L>::load(view.velocities, rows.sides.side[side].index);
    }
  }

  [[gnu::noinline]] void store_velocities(const SolverView& view,
                                          const Motion<L> (&motion)[2]) const {
    for (int side = 0; side < 2; ++side) {
      motion[side].store(view.velocities, rows.sides.side[side].index);
    }
  }

  [[gnu::noinline]] Vector free_speeds(const Motion<L> (&motion)[2]) const {
    L speeds[3] = {};
    for (int index = 0; index < rows.count - rows.held_count; ++index) {
      speeds[index] = rows.measure[index].speed(motion);
    }
    return {speeds[0], speeds[1], speeds[2]};
  }

  void solve(const SolverView& view, Motion<L> (&motion)[2], const Softness& softness) {
    const L ease = L(1.0f) / rows.sides.crowding;
    for (int index = 0; index < rows.held_count; ++index) {
      auto& row = rows.row[index];
      const L speed = row.jacobian.speed(motion);
      const L unheld = speed - row.impulse * row.response * rows.sides.crowding;
      const L change =
          ease * row.mass * (speed_left(softness, row.error, unheld, row.gain) - speed);
      row.impulse = row.impulse + change;
      rows.apply(motion, row, change);
    }
    if (this->is_driven()) {
      // A motor does not see the limits, or the two would wind up against each other.
      const Vector stopped = freedom.response * limit_impulses();
      freedom.speed = free_speeds(motion) - stopped;
      if (layout.friction) friction.solve(freedom);
      if (layout.motor) motor.solve(freedom);
      freedom.speed += stopped;
      if (layout.limit) limit.solve(freedom, softness, view.timing.inverse_h);
      if (layout.cone) cone.solve(freedom, softness, view.timing.inverse_h);
      share_out(motion);
    }
    store_velocities(view, motion);
  }

  /// The last step's force as an impulse, if the joint still has what it belongs to.
  [[gnu::noinline]] Quad<L> recall(const SolverView& view, Vec3 JointLoad::* member,
                                   bool has_vector, bool has_more) const {
    const auto [vector, more] = gather<L>(view.joint_loads, slot, member);
    return {vector * L(has_vector ? view.timing.h : 0), more * L(has_more ? view.timing.h : 0)};
  }

  void prepare(const SolverView& view, const JointBatch& batch) {
    layout = batch.joints->layout;
    for (int lane = 0; lane < L::width; ++lane) slot[lane] = batch.in_lane(lane).joint;
    rows.sides.prepare(view, batch, slot);
    this->frame[0] = gather_rotation<L>(view.joint_setups, slot, &JointSetup::frame_a);
    this->frame[1] = gather_rotation<L>(view.joint_setups, slot, &JointSetup::frame_b);
    this->lower = setting(view, &JointSetup::arm_a).w;
    this->upper = setting(view, &JointSetup::arm_b).w;
    position = gather<L>(view.joint_loads, slot, &JointLoad::torque).w;

    const auto [first, at_limit] = recall(view, &JointLoad::first_held, true, layout.limit);
    const auto [second, at_cone] = recall(view, &JointLoad::second_held, true, layout.cone);
    const L held[] = {first.x, first.y, first.z, second.x, second.y, second.z};
    for (int index = 0; index < JointRows<L>::most; ++index) rows.row[index].impulse = held[index];
    limit = {{1.0f, 0.0f, 0.0f}, 0.0f, 0.0f, at_limit};
    cone = {{}, 2 * pi, 0.0f, at_cone};
    motor.impulse = recall(view, &JointLoad::motor, layout.motor, false).xyz;
    friction = {recall(view, &JointLoad::friction, layout.friction, false).xyz,
                {},
                0.0f,
                0.0f,
                setting(view, &JointSetup::cone).xyz.y * L(view.timing.h)};
    freedom.driven = motor.impulse + friction.impulse;
    freedom.three_rows = layout.kind == JointKind::Ball;
    step_impulse = {};
    owed[0] = {};
    owed[1] = {};
    aim(view);

    Motion<L> motion[2];
    load_velocities(view, motion);
    rows.apply_all(motion, 1);
    store_velocities(view, motion);
  }

  void push(const SolverView& view, const JointBatch& /*batch*/) {
    if (layout.motor) aim_motor(view);
    Motion<L> motion[2];
    load_velocities(view, motion);
    for (int side = 0; side < 2; ++side) {
      motion[side].linear += owed[side].linear;
      motion[side].angular += owed[side].angular;
    }
    solve(view, motion, view.timing.joints);
  }

  void relax(const SolverView& view, const JointBatch& /*batch*/) {
    owed[0] = {};
    owed[1] = {};
    rows.apply_all(owed, -1);
    rows.to_given();
    aim(view);
    rows.apply_all(owed, 1);

    Motion<L> motion[2];
    load_velocities(view, motion);
    solve(view, motion, rigid);
    const Jacobian<L> total = rows.total();
    step_impulse.linear += total.linear;
    step_impulse.angular += total.lever[1] - cross(rows.sides.side[1].arm, total.linear);
  }

  void store(const SolverView& view, const JointBatch& batch) {
    rows.to_given();
    L held[JointRows<L>::most] = {};
    for (int index = 0; index < rows.held_count; ++index) held[index] = rows.row[index].impulse;
    store_impulses(view, slot, &JointLoad::first_held, {held[0], held[1], held[2]}, limit.impulse);
    store_impulses(view, slot, &JointLoad::second_held, {held[3], held[4], held[5]}, cone.impulse);
    store_impulses(view, slot, &JointLoad::motor, motor.impulse);
    store_impulses(view, slot, &JointLoad::friction, friction.impulse);

    unsigned moving = 0;
    if (layout.motor) {
      Motion<L> motion[2];
      load_velocities(view, motion);
      moving = bits(length(free_speeds(motion)) > setting(view, &JointSetup::stiffness).w);
    }
    const L most(JointLoad::max_angle);
    const L angle = layout.kind == JointKind::Hinge ? clamp(position, -most, most) : L(0.0f);
    report_step(view, batch, slot, rows.sides, step_impulse, angle, moving);
  }
};

}  // namespace plumb::dynamics
