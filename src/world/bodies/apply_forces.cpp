// The calls that push a body. An impulse changes its velocity at once, and a force waits for the
// next step.

#include "dynamics/inertia.hpp"
#include "plumb/limits.hpp"
#include "world/bodies/body_call.hpp"

namespace plumb {
namespace {

/// Keeps sums of loads, and their products with the largest inverse inertia, finite.
Vec3 bounded(const Vec3& load) { return limited(load, 2 * limits::max_force); }

Vec3 moment(const BodyCall& call, const Vec3& push, const std::optional<Position>& point) {
  return point ? cross(*point - call.bodies.pose[call.body].center, push) : Vec3{};
}

bool is_pushable(const BodyCall& call, PushOptions options = {}) {
  return call.type() == BodyType::Dynamic && call.enabled() &&
         (options.wake || call.bodies.status[call.body].awake);
}

void add_velocity(const BodyCall& call, const Vec3& change) {
  if (!call.enabled()) return;
  call.set_velocities(call.velocity() + change, call.bodies.motion[call.body].angular_velocity);
}

void add_impulses(const BodyCall& call, const Vec3& linear, const Vec3& angular,
                  PushOptions options) {
  if (!is_pushable(call, options) || (linear == Vec3{} && angular == Vec3{})) return;
  const BodyMass& mass = call.bodies.mass[call.body];
  const BodyMotion& motion = call.bodies.motion[call.body];
  const Sym3 inverse_inertia =
      dynamics::world_inverse_inertia(mass, call.bodies.pose[call.body].rotation);
  call.set_velocities(motion.velocity + scaled(mass.inverse_mass, linear),
                      motion.angular_velocity + inverse_inertia * bounded(angular), options);
}

void add_loads(const BodyCall& call, const Vec3& force, const Vec3& torque, PushOptions options) {
  if (!is_pushable(call, options) || (force == Vec3{} && torque == Vec3{})) return;
  if (options.wake) call.wake();
  call.bodies.status.edit(call.body).loaded = true;
  BodyLoad& load = call.bodies.load.edit(call.body);
  load.force = bounded(load.force + force);
  load.torque = bounded(load.torque + torque);
}

}  // namespace

Status World::apply_impulse(BodyId id, Vec3 impulse, std::optional<Position> point,
                            PushOptions options) {
  BodyCall call(*parts_, id);
  call.check.vector("impulse", impulse, limits::max_force)
      .point("point", point.value_or(Position{}));
  if (call.refused()) return call.error();
  if (call.moved_by_owner()) add_velocity(call, impulse * (1 / mass(id).value()));
  add_impulses(call, impulse, moment(call, impulse, point), options);
  return {};
}

Status World::apply_angular_impulse(BodyId id, Vec3 impulse, PushOptions options) {
  BodyCall call(*parts_, id);
  call.check.vector("impulse", impulse, limits::max_force);
  if (call.refused()) return call.error();
  add_impulses(call, {}, impulse, options);
  return {};
}

Status World::apply_force(BodyId id, Vec3 force, std::optional<Position> point,
                          PushOptions options) {
  BodyCall call(*parts_, id);
  call.check.vector("force", force, limits::max_force).point("point", point.value_or(Position{}));
  if (call.refused()) return call.error();
  add_loads(call, force, moment(call, force, point), options);
  return {};
}

Status World::apply_torque(BodyId id, Vec3 torque, PushOptions options) {
  BodyCall call(*parts_, id);
  call.check.vector("torque", torque, limits::max_force);
  if (call.refused()) return call.error();
  add_loads(call, {}, torque, options);
  return {};
}

Status World::apply_knockback(BodyId id, Position from, float strength,
                              const KnockbackOptions& options) {
  BodyCall call(*parts_, id);
  call.check.point("from", from)
      .number("strength", strength, -limits::max_force, limits::max_force)
      .number("lift", options.lift, -limits::max_force, limits::max_force);
  if (call.refused()) return call.error();
  if (!(is_pushable(call) || call.moved_by_owner()) || (strength == 0 && options.lift == 0))
    return {};

  Vec3 away = call.bodies.motion[call.body].origin - from;
  away.y = 0;
  const Vec3 direction = length_squared(away) > 1e-12f ? normalized(away) : Vec3{0, 0, -1};
  const float scale = options.by_mass ? 1 / mass(id).value() : 1;
  add_velocity(call, (direction * strength + Vec3{0, options.lift, 0}) * scale);
  return {};
}

}  // namespace plumb
