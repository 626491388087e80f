// The calls that set where a body is and how it moves: pose, velocity, target and sleep.

#include "base/text.hpp"
#include "dynamics/sleep.hpp"
#include "plumb/limits.hpp"
#include "state/pair_edits.hpp"
#include "world/bodies/body_call.hpp"
#include "world/bodies/table_edits.hpp"
#include "world/joints/joint_edits.hpp"
#include "world/record_functions.hpp"

namespace plumb {
namespace {

void teleport(const BodyCall& call, Pose pose) {
  if (const Kind* owner = call.owner()) pose.rotation = owner->allowed_rotation(pose.rotation);
  if (pose == call.pose()) return;
  WorldParts& world = call.world;
  wake_neighbours(world, call.body);
  call.wake();
  wake_joint_partners(world, call.body);
  const BodyPose from = call.bodies.pose[call.body];
  teleport_body(world.state, call.body, pose);
  world.kinds.for_each([&](auto& kind) { kind.after_teleport(world, call.body, from); });
  wake_neighbours(world, call.body);
}

/// The farthest that going to this pose would move any point of the body.
float distance_to(const BodyCall& call, const Pose& pose) {
  const BodyMass& mass = call.bodies.mass[call.body];
  const float chord = 2 * length(vector_part(pose.rotation * conjugate(call.pose().rotation)));
  return length(pose.position - call.pose().position) +
         chord * (mass.reach + length(mass.local_center));
}

// It will not be looked at while it sleeps, so it keeps its contacts only through a slight
// correction. What it lands among is left asleep: a client that mirrors a sleeping stack sets it
// one body at a time.
void teleport_asleep(const BodyCall& call, const Pose& pose) {
  if (pose == call.pose()) return;
  if (distance_to(call, pose) > tuning::slop) {
    wake_contacts(call.world, call.body);
    call.tables.for_each_tracked_collider(call.body, [&](Slot collider) {
      call.tables.for_each_leading_pair(collider,
                                        [&](Slot pair) { forget_contact(call.tables, pair); });
    });
  }
  teleport_body(call.world.state, call.body, pose);
}

/// A velocity replaces a kinematic body's target, and what was left over from reaching one.
void steer_by_velocity(const BodyCall& call) {
  if (call.bodies.status[call.body].steering == Steering::ByVelocity) return;
  call.bodies.status.edit(call.body).steering = Steering::ByVelocity;
  call.set_velocities({}, {});
}

void stop(const BodyCall& call) {
  if (call.bodies.status[call.body].awake || !call.enabled())
    dynamics::put_to_sleep(call.tables, call.body);
}

}  // namespace

Status World::set_position(BodyId id, Position position) {
  BodyCall call(*parts_, id);
  call.check.position("position", position);
  if (call.refused()) return call.error();
  teleport(call, {confined(position), call.pose().rotation});
  return {};
}

Status World::set_rotation(BodyId id, Quat rotation) {
  BodyCall call(*parts_, id);
  call.check.rotation("rotation", rotation);
  if (call.refused()) return call.error();
  teleport(call, {call.pose().position, unit_rotation(rotation)});
  return {};
}

Status World::set_linear_velocity(BodyId id, Vec3 velocity) {
  BodyCall call(*parts_, id);
  call.check.vector("velocity", velocity, limits::max_speed);
  if (call.refused()) return call.error();
  steer_by_velocity(call);
  call.set_velocities(velocity, call.bodies.motion[call.body].angular_velocity);
  return {};
}

Status World::set_angular_velocity(BodyId id, Vec3 velocity) {
  BodyCall call(*parts_, id);
  call.check.vector("velocity", velocity, limits::max_spin);
  if (call.refused()) return call.error();
  steer_by_velocity(call);
  call.set_velocities(call.velocity(), velocity);
  return {};
}

Status World::set_body_state(BodyId id, const BodyState& state) {
  BodyCall call(*parts_, id);
  check_fields(call.check, state);
  if (call.refused()) return call.error();
  if (state == body_state(id).value()) return {};

  const Pose pose{confined(state.position), unit_rotation(state.rotation)};
  if (state.sleeping && call.type() == BodyType::Dynamic) {
    teleport_asleep(call, pose);
    stop(call);
    return {};
  }
  teleport(call, pose);
  steer_by_velocity(call);
  call.set_velocities(state.linear_velocity, state.angular_velocity);
  if (state.sleeping) {
    stop(call);
  } else {
    call.wake();
  }
  return {};
}

Status World::set_kinematic_target(BodyId id, Position position, std::optional<Quat> rotation) {
  BodyCall call(*parts_, id);
  call.check.position("position", position).rotation("rotation", rotation.value_or(Quat{}));
  if (call.refused()) return call.error();
  if (Status allowed = call.allow(BodyChange::SetTarget); !allowed) return allowed;
  if (call.type() != BodyType::Kinematic) {
    return Error{ErrorCode::BadArgument,
                 fill_in("body {} is not kinematic, so it cannot have a target", {id})};
  }
  const Pose target{confined(position), rotation ? unit_rotation(*rotation) : call.pose().rotation};
  if (!call.enabled()) {
    teleport(call, target);
    return {};
  }
  call.wake();
  call.bodies.target.edit(call.body) = target;
  call.bodies.status.edit(call.body).steering = Steering::ToTarget;
  return {};
}

Status World::wake(BodyId id) {
  const BodyCall call(*parts_, id);
  if (call.refused()) return call.error();
  call.wake();
  if (call.type() != BodyType::Dynamic) wake_contacts(*parts_, call.body);
  return {};
}

Status World::sleep(BodyId id) {
  const BodyCall call(*parts_, id);
  if (call.refused()) return call.error();
  stop(call);
  return {};
}

}  // namespace plumb
