#include "dynamics/joints/mechanism_joint.hpp"

#include <algorithm>

#include "dynamics/joints/tuning.hpp"
#include "math/symmetric.hpp"
#include "state/tuning.hpp"

namespace plumb::dynamics {
namespace {

constexpr float fastest = 1e12f;

Vec3 unlocked(const Vec3& v, unsigned frozen) {
  return {(frozen & 1U) != 0 ? 0 : v.x, (frozen & 2U) != 0 ? 0 : v.y, (frozen & 4U) != 0 ? 0 : v.z};
}

/// Adds `sign` times what ties the velocity of a body at arm `q` to the impulse on one at arm `p`.
/// `weights` are the sums of weight × direction × directionᵀ over the linear and the angular rows.
void add_coupling(Block& block, const Matrix3<double> (&weights)[2], const Wide3& p, const Wide3& q,
                  double sign) {
  const auto at_q = [&](const Wide3& row) { return joined(row * sign, cross(q, row * sign)); };
  const Six linear[3] = {at_q(weights[0].x), at_q(weights[0].y), at_q(weights[0].z)};
  const auto add_angular = [&](Six& row, const Wide3& own, int next, double ahead, double behind) {
    Six sum = joined({}, own * sign);
    sum.add(linear[(next + 1) % 3], ahead);
    sum.add(linear[next], -behind);
    row.add(sum, 1);
  };
  for (int index = 0; index < 3; ++index) block.row[index].add(linear[index], 1);
  add_angular(block.row[3], weights[1].x, 1, p.y, p.z);
  add_angular(block.row[4], weights[1].y, 2, p.z, p.x);
  add_angular(block.row[5], weights[1].z, 0, p.x, p.y);
}

}  // namespace

Vec3 narrowed(const Wide3& v, float most) {
  const auto part = [most](double value) {
    return flushed(static_cast<float>(std::clamp<double>(value, -most, most)));
  };
  return {part(v.x), part(v.y), part(v.z)};
}

void MechanismJoint::measure(const Six& a, const Six& b, Wide3 (&speed)[2]) const {
  speed[0] = (linear_part(b) + cross(angular_part(b), lever_arm_[1])) -
             (linear_part(a) + cross(angular_part(a), lever_arm_[0]));
  speed[1] = angular_part(b) - angular_part(a);
}

/// What a linear and an angular impulse on B give one side, about its centre of mass.
Six MechanismJoint::on_side(int number, const Wide3 (&impulse)[2]) const {
  const double sign = number == 0 ? -1 : 1;
  return joined(impulse[0] * sign, (impulse[1] + cross(lever_arm_[number], impulse[0])) * sign);
}

Wide3 MechanismJoint::free_speeds() const {
  const Wide3& speed = speed_[slides() ? 0 : 1];
  return {dot(widened(free_axes_[0]), speed), dot(widened(free_axes_[1]), speed),
          dot(widened(free_axes_[2]), speed)};
}

// A row that locks leave nothing to do would only report a load that is not there.
bool MechanismJoint::is_mobile(const Jacobian<float>& jacobian) const {
  if (side[0].frozen == 0 || side[1].frozen == 0) return true;
  const auto is_left = [](const Vec3& part, unsigned frozen) {
    return length_squared(unlocked(part, frozen)) >
           length_squared(part) * tuning::least_joint_mobility;
  };
  return is_left(jacobian.linear, side[0].frozen & side[1].frozen) ||
         is_left(jacobian.lever[0], side[0].frozen >> 3U) ||
         is_left(jacobian.lever[1], side[1].frozen >> 3U);
}

void MechanismJoint::set_free_row(int row, const Vec3& direction) {
  rows_[row].direction = widened(Mat3{free_axes_[0], free_axes_[1], free_axes_[2]} * direction);
  rows_[row].turns = !slides();
}

void MechanismJoint::add(const Jacobian<float>& jacobian, float error, bool held) {
  const bool turns = jacobian.linear == Vec3{};
  const Vec3& direction = turns ? jacobian.lever[1] : jacobian.linear;
  if (!held) {
    free_is_mobile_ |= is_mobile(jacobian);
    free_axes_[free_count_++] = direction;
    return;
  }
  error_[held_count_] = error;
  Row& row = rows_[held_count_++];
  row.direction = widened(direction);
  row.turns = turns;
  row.weight = !is_mobile(jacobian) ? 0 : turns ? weights_.angular : weights_.linear;
}

void MechanismJoint::place(const SolverView& view) {
  const SolverFrame& a = view.frames[side[0].index];
  const SolverFrame& b = view.frames[side[1].index];
  arm_[0] = rotate(a.rotation, setup_->arm_a);
  arm_[1] = rotate(b.rotation, setup_->arm_b);
  gap_ = first_offset_ + ((b.shift + arm_[1]) - (a.shift + arm_[0]));
  lever_arm_[0] = widened(geometry_.layout.kind == JointKind::Slider ? arm_[0] + gap_ : arm_[0]);
  lever_arm_[1] = widened(arm_[1]);
  measure(*side[0].velocity, *side[1].velocity, speed_);
  free_axes_[0] = free_axes_[1] = free_axes_[2] = {};
  held_count_ = 0;
  free_count_ = 0;
  free_is_mobile_ = false;
  geometry_.add_rows({{a.rotation, b.rotation}, {arm_[0], arm_[1]}, gap_, gap_}, *this);
}

// A spring's force is taken `lead` substeps ahead. With 1 that is the implicit Euler step, which
// drains a soft spring for nothing. So the lead grows with the spring's frequency between the two
// bodies alone, until it closes an error as a held row does.
void MechanismJoint::weigh_motor(const SolverView& view) {
  Drive& motor = drives_[0];
  if (setup_->damping < 0) return;
  const double inverse_mass = max_component(view.inertias[side[0].index].inverse_mass +
                                            view.inertias[side[1].index].inverse_mass);
  double response = slides() ? inverse_mass : 0;
  for (int index = 0; index < free_count_; ++index) {
    for (const int number : {0, 1}) {
      const SolverFrame& frame = view.frames[side[number].index];
      const Vec3 lever = slides() ? cross(arm_[number], free_axes_[0]) : free_axes_[index];
      const double own = dot(lever, Sym3{frame.diagonal, frame.mixed} * lever);
      const double arm = slides() ? 0 : length_squared(cross(lever, arm_[number]));
      response += own / (1 + own * arm / std::max(inverse_mass, 1e-30));
    }
  }
  const double h = view.timing.h;
  const double stiffness = setup_->stiffness;
  const double lead =
      std::min<double>(1 / tuning::mechanism_closing_share,
                       std::max<double>(tuning::min_spring_lead,
                                        tuning::spring_lead_rate * h * h * stiffness * response));
  const double resistance = setup_->damping + lead * h * stiffness;
  motor.weight = std::min(h * resistance, free_weight());
  motor.rate = resistance > 0 ? stiffness / resistance : 0;
}

// A ball's drive that slips has an impulse of its full size, towards the goal. Its first row gives
// that, and the other two steer it as the slip turns: a step of Newton's method.
void MechanismJoint::turn_drive(Drive& drive, bool steers) {
  const double size = size_of(drive.impulse);
  if (drive.state == Drive::State::Slipping && !(size > 0)) drive.state = Drive::State::Holding;
  const bool slips = drive.state == Drive::State::Slipping;
  Vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  double weight = drive.most > 0 && free_is_mobile_ ? drive.weight : 0;
  if (slips) {
    axes[0] = narrowed(drive.impulse * (1 / size), 1);
    if (free_count_ > 1) {
      axes[1] = perpendicular(axes[0]);
      axes[2] = cross(axes[0], axes[1]);
      const double slip = size_of(drive.goal - free_speeds());
      weight = steers ? std::min(weight, drive.most / std::max(slip, 1e-30)) : 0;
    }
  }
  for (int index = 0; index < free_count_; ++index) {
    Row& own = rows_[drive.first_row + index];
    drive.axis[index] = widened(axes[index]);
    set_free_row(drive.first_row + index, axes[index]);
    own.weight = slips && index == 0 ? 0 : weight;
    own.base = slips && index == 0 ? drive.most : 0;
  }
  aim_drive(drive);
}

void MechanismJoint::aim_drive(Drive& drive) {
  for (int index = 0; index < free_count_; ++index) {
    Row& own = rows_[drive.first_row + index];
    own.goal = dot(drive.axis[index], drive.goal);
    own.applied = dot(drive.axis[index], drive.applied);
  }
}

void MechanismJoint::aim_limit(const Limit& limit) {
  Row& own = rows_[limit.row];
  own.weight = limit.sign != 0 ? free_weight() : 0;
  own.base = limit.sign != 0 ? own.applied : 0;
  own.goal = limit.speed[limit.sign > 0 ? 0 : 1];
}

void MechanismJoint::prepare(const SolverView& view, const HeldWeights& weights) {
  const Slot slot = constraint->joint;
  const JointLayout layout = constraint->layout;
  const JointLoad& load = view.joint_loads[slot];
  const auto [a, b] = view.joint_links[slot].body;
  const double h = view.timing.h;
  setup_ = &view.joint_setups[slot];
  weights_ = weights;
  first_offset_ = view.poses[b].center - view.poses[a].center;
  geometry_ = {layout,
               {setup_->frame_a, setup_->frame_b},
               setup_->lower,
               setup_->upper,
               load.angle,
               {},
               {},
               {},
               0};
  step_force_ = {};
  step_torque_ = {};
  place(view);

  const Vec3 &first = load.first_held, &second = load.second_held;
  const float held[] = {first.x, first.y, first.z, second.x, second.y, second.z};
  for (row_count_ = 0; row_count_ < held_count_; ++row_count_)
    rows_[row_count_].impulse = held[row_count_] * h;
  drive_count_ = 0;
  const auto add_drive = [&](const Vec3& force, float most_force) {
    Drive& drive = drives_[drive_count_++];
    drive.goal = drive.applied = {};
    drive.impulse = widened(free_count_ == 1 ? Vec3{force.x, 0, 0} : force) * h;
    drive.weight = free_weight() * weights_.of_drives;
    drive.most = std::min(most_force * h, free_weight() * tuning::most_forced_speed);
    drive.rate = 0;
    drive.first_row = row_count_;
    drive.state =
        size_of(drive.impulse) > 0.99 * drive.most ? Drive::State::Slipping : Drive::State::Holding;
    row_count_ += free_count_;
  };
  if (layout.motor) add_drive(load.motor, setup_->motor_force);
  if (layout.friction) add_drive(load.friction, setup_->friction);
  limit_count_ = 0;
  const auto add_limit = [&](float force) {
    const auto sign = static_cast<std::int8_t>(force > 0 ? 1 : force < 0 ? -1 : 0);
    rows_[row_count_] = {{}, false, 0, 0, 0, 0, force * h};
    limits_[limit_count_++] = {{}, {}, row_count_++, sign, false};
  };
  if (layout.limit) add_limit(load.limit);
  if (layout.cone) add_limit(min(load.cone, 0.0f));
  if (layout.motor) drives_[0].goal = widened(setup_->motor_velocity);
  follow_free_rows(view);
  for (const Drive& drive : drives()) {
    for (int index = 0; index < free_count_; ++index) {
      rows_[drive.first_row + index].impulse = dot(drive.axis[index], drive.impulse);
    }
  }
  for (int row = 0; row < row_count_; ++row) rows_[row].applied = rows_[row].impulse;
}

void MechanismJoint::follow_free_rows(const SolverView& view) {
  const JointGeometry<float>& now = geometry_;
  if (now.layout.motor) weigh_motor(view);
  for (Drive& drive : drives()) {
    if (!free_is_mobile_) drive.state = Drive::State::Holding;
    turn_drive(drive);
  }
  for (Limit& limit : limits()) {
    const bool is_cone = now.layout.cone && limit.row == row_count_ - 1;
    set_free_row(limit.row, is_cone ? now.cone_direction : now.limit_direction);
    limit.room[0] = is_cone ? fastest : now.position - now.lower;
    limit.room[1] = is_cone ? setup_->cone - now.swing : now.upper - now.position;
    if (!free_is_mobile_) limit.sign = 0;
    aim_limit(limit);
  }
}

void MechanismJoint::follow(const SolverView& view) {
  count_impulses();
  for (int row = 0; row < row_count_; ++row) rows_[row].applied = rows_[row].impulse;
  for (Drive& drive : drives()) drive.applied = drive.impulse;
  place(view);
  follow_free_rows(view);
  for (int row = 0; row < held_count_; ++row) {
    rows_[row].goal = 0;
    rows_[row].base = rows_[row].applied;
  }
  for (Limit& limit : limits()) {
    limit.speed[0] = -max(limit.room[0], 0.0f) * view.timing.inverse_h;
    limit.speed[1] = max(limit.room[1], 0.0f) * view.timing.inverse_h;
    aim_limit(limit);
  }
}

void MechanismJoint::aim_push(const StepTiming& timing) {
  count_impulses();
  bend_ = {};
  for (int row = 0; row < held_count_; ++row) {
    rows_[row].goal = closing_speed(timing, error_[row]);
    rows_[row].base = rows_[row].applied = 0;
  }
  if (geometry_.layout.motor) {
    const Vec3 error = geometry_.motor_error(setup_->motor_position, setup_->motor_rotation);
    drives_[0].goal = widened(setup_->motor_velocity) - widened(error) * drives_[0].rate;
  }
  for (Drive& drive : drives()) {
    drive.applied = {};
    aim_drive(drive);
  }
  // An end lets its gap close within the substep, as a speculative contact does.
  for (Limit& limit : limits()) {
    const auto least = [&](float room) -> double {
      return room > 0 ? -room * timing.inverse_h : closing_speed(timing, room);
    };
    limit.speed[0] = least(limit.room[0]);
    limit.speed[1] = -least(limit.room[1]);
    rows_[limit.row].applied = 0;
    aim_limit(limit);
  }
}

bool MechanismJoint::foresee(const StepTiming& timing, float tolerance) {
  const JointKind kind = geometry_.layout.kind;
  if (kind == JointKind::Spring) return false;
  Vec3 turn[2];
  for (const int number : {0, 1}) {
    turn[number] = limited(narrowed(angular_part(*side[number].velocity) * timing.h, fastest),
                           tuning::max_turn_per_substep);
  }
  Vec3 bend = stray(turn[1], arm_[1]) - stray(turn[0], arm_[0]);
  if (slides()) {
    const Wide3 drift = linear_part(*side[1].velocity) - linear_part(*side[0].velocity);
    const Vec3 shift =
        narrowed(drift * timing.h, 1e6f) + (cross(turn[1], arm_[1]) - cross(turn[0], arm_[0]));
    if (kind == JointKind::Slider) {
      bend += stray(-turn[0], gap_) - cross(turn[0], shift);
    } else {
      const Vec3& along = free_axes_[0];
      const float across = length(cross(along, shift));
      bend += along * (0.5f * across * min(across * inverse_or_zero(geometry_.position), 1.0f));
    }
  }
  const Vec3 change = bend - bend_;
  if (!(max_component(abs(change)) > tolerance)) return false;
  bend_ = bend;
  const Wide3 speed = widened(change) * timing.inverse_h;
  for (Row& row : rows().first(held_count_)) {
    if (!row.turns) row.goal -= dot(row.direction, speed);
  }
  if (!slides()) return true;
  for (Limit& limit : limits()) {
    for (double& allowed : limit.speed) allowed -= dot(rows_[limit.row].direction, speed);
    aim_limit(limit);
  }
  return true;
}

void MechanismJoint::begin_solving() {
  for (Drive& drive : drives()) drive.returns = 0;
  for (Limit& limit : limits()) limit.retired = !free_is_mobile_;
}

void MechanismJoint::add_to_matrix(BlockMatrices& matrices) const {
  Matrix3<double> weights[2] = {};
  for (const Row& row : rows()) {
    if (row.weight == 0) continue;
    const Wide3 weighted = row.direction * row.weight;
    Matrix3<double>& sum = weights[row.turns];
    sum.x += weighted * row.direction.x;
    sum.y += weighted * row.direction.y;
    sum.z += weighted * row.direction.z;
  }
  for (const int number : {0, 1}) {
    if (node[number] == no_slot) continue;
    add_coupling(matrices.node(node[number]).diagonal, weights, lever_arm_[number],
                 lever_arm_[number], 1);
  }
  if (edge == no_slot) return;
  const int first = matrices.before(node[0], node[1]) ? 0 : 1;
  add_coupling(matrices.block(edge), weights, lever_arm_[first], lever_arm_[1 - first], -1);
}

void MechanismJoint::add_to_right_side(BlockMatrices& matrices) const {
  Wide3 speed[2];
  measure(*side[0].free, *side[1].free, speed);
  Wide3 impulse[2] = {};
  for (const Row& row : rows()) {
    const double shortfall = row.goal - dot(row.direction, speed[row.turns]);
    impulse[row.turns] += row.direction * ((row.base - row.applied) + row.weight * shortfall);
  }
  for (const int number : {0, 1}) {
    if (node[number] != no_slot) matrices.node(node[number]).value.add(on_side(number, impulse), 1);
  }
}

void MechanismJoint::read_impulses() {
  constexpr double most = 1e30;
  measure(*side[0].velocity, *side[1].velocity, speed_);
  for (int row = 0; row < row_count_; ++row) {
    Row& own = rows_[row];
    const double impulse = own.base + own.weight * (own.goal - speed_of(row));
    own.impulse = impulse > -most && impulse < most ? impulse : 0;
  }
  for (Drive& drive : drives()) {
    drive.impulse = {};
    for (int index = 0; index < free_count_; ++index) {
      drive.impulse += drive.axis[index] * rows_[drive.first_row + index].impulse;
    }
  }
}

/// A drive that slips must still fall short of its goal.
bool MechanismJoint::revise_slip(Drive& drive) {
  if (drive.state != Drive::State::Slipping) return false;
  if (rows_[drive.first_row].goal >= speed_of(drive.first_row)) return false;
  drive.state = Drive::State::Holding;
  ++drive.returns;
  turn_drive(drive);
  return true;
}

// One that keeps coming back to holding is at the edge of it, and may stay there for this pass.
bool MechanismJoint::revise_force(Drive& drive, Revision revision) {
  if (drive.returns >= (revision == Revision::Freely ? tuning::max_drive_returns : 1)) return false;
  const bool is_motor = geometry_.layout.motor && &drive == drives_;
  const bool holds = drive.state == Drive::State::Holding;
  const double excess = is_motor ? tuning::motor_excess
                        : holds  ? tuning::static_friction_excess
                                 : tuning::friction_excess;
  if (size_of(drive.impulse) <= drive.most * (1 + excess)) return false;
  drive.state = Drive::State::Slipping;
  turn_drive(drive, revision == Revision::Freely);
  return true;
}

// What pulls the wrong way is dealt with first. It makes speeds and forces that are not real, and
// acting on those would lead in a circle.
bool MechanismJoint::revise(Revision revision) {
  for (Limit& limit : limits()) {
    if (rows_[limit.row].impulse * limit.sign >= 0) continue;
    limit.sign = 0;
    limit.retired = revision == Revision::ToAnEnd;
    aim_limit(limit);
    return true;
  }
  for (Drive& drive : drives()) {
    if (revise_slip(drive)) return true;
  }
  bool changed = false;
  for (Drive& drive : drives()) changed |= revise_force(drive, revision);
  if (changed) return true;
  for (Limit& limit : limits()) {
    if (limit.sign != 0 || limit.retired) continue;
    const double speed = speed_of(limit.row);
    if (speed < limit.speed[0] - tuning::limit_slack_speed) limit.sign = 1;
    if (speed > limit.speed[1] + tuning::limit_slack_speed) limit.sign = -1;
    aim_limit(limit);
    changed |= limit.sign != 0;
  }
  return changed;
}

Six MechanismJoint::load() const {
  Wide3 impulse[2] = {};
  for (const Row& row : rows()) impulse[row.turns] += row.direction * row.impulse;
  return joined(impulse[0], impulse[1]);
}

Six MechanismJoint::total_on(int number) const {
  const Six total = load();
  return on_side(number, {linear_part(total), angular_part(total)});
}

void MechanismJoint::count_impulses() {
  for (const Row& row : rows())
    (row.turns ? step_torque_ : step_force_) += row.direction * (row.impulse - row.applied);
}

void MechanismJoint::store(const SolverView& view) {
  count_impulses();
  const JointLayout layout = geometry_.layout;
  const auto as_force = [&](const Wide3& impulse) {
    return narrowed(impulse * view.timing.impulse_to_force, JointLoad::max_force);
  };
  // The push's impulses are kept, from which the next step works out the same added inertia.
  double held[6] = {};
  for (int row = 0; row < held_count_; ++row) held[row] = rows_[row].applied;
  const auto at_limit = [&](int row) {
    const Row& own = rows_[row];
    return own.applied * own.impulse > 0 ? own.applied : own.impulse;
  };
  const Vec3 at_limits = as_force(
      {layout.limit ? at_limit(limits_[0].row) : 0, layout.cone ? at_limit(row_count_ - 1) : 0, 0});
  const float angle = layout.kind == JointKind::Hinge ? geometry_.position : 0;
  view.joint_loads[constraint->joint] = {
      .force = narrowed(step_force_ * (1.0 / view.timing.dt), JointLoad::max_force),
      .torque = narrowed(step_torque_ * (1.0 / view.timing.dt), JointLoad::max_force),
      .angle = clamp(flushed(angle), -JointLoad::max_angle, JointLoad::max_angle),
      .first_held = as_force({held[0], held[1], held[2]}),
      .limit = at_limits.x,
      .second_held = as_force({held[3], held[4], held[5]}),
      .cone = at_limits.y,
      .motor = layout.motor ? as_force(drives_[0].impulse) : Vec3{},
      .friction = layout.friction ? as_force(drives_[drive_count_ - 1].impulse) : Vec3{},
  };
  constraint->busy = layout.motor && size_of(free_speeds()) > setup_->busy_speed;
}

}  // namespace plumb::dynamics
