#pragma once

#include "simd/float_mode.hpp"
#include "world/bodies/body_plan.hpp"
#include "world/parts.hpp"
#include "world/validation.hpp"

namespace plumb {

/// What every public call that changes one body starts with: the floating-point mode, the body's
/// slot, and a check of the arguments that comes before any change.
class BodyCall {
 public:
  BodyCall(WorldParts& parts, BodyId id)
      : world(parts),
        tables(parts.state.tables),
        bodies(tables.bodies),
        body(bodies.find(id)),
        id_(id) {}

  bool refused() const { return body == no_slot || check.failed(); }
  Error error() const { return body == no_slot ? no_such_body(id_) : check.error(); }

  BodyType type() const { return bodies.info[body].type; }
  bool enabled() const { return bodies.info[body].enabled; }
  bool moved_by_owner() const { return bodies.info[body].owner.moves_body; }
  Pose pose() const { return bodies.origin_pose(body); }
  void wake() const { wake_island(world, body); }

  /// Null if no kind owns the body.
  Kind* owner() const {
    return bodies.info[body].owner.exists() ? &world.kinds.owner_of(bodies.info[body]) : nullptr;
  }

  Status allow(BodyChange change) const {
    return owner() == nullptr ? Status{} : owner()->allow(id_, change);
  }

  Vec3 velocity() const {
    return moved_by_owner() ? owner()->velocity(world.state, body) : bodies.motion[body].velocity;
  }

  /// Sets what the body's type and locks allow, and wakes it if that is a change.
  void set_velocities(const Vec3& linear, const Vec3& angular, PushOptions options = {}) const {
    if (moved_by_owner()) return owner()->set_velocity(world, body, linear);
    const Vec3 velocity = allowed_velocity(type(), bodies.mass[body], linear);
    const Vec3 spin = allowed_spin(type(), bodies.mass[body], angular);
    const BodyMotion& old = bodies.motion[body];
    // A game that drives a body slowly, by setting its velocity each tick, must not see it sleep.
    const bool driven = velocity != Vec3{} || spin != Vec3{};
    if (!driven && velocity == old.velocity && spin == old.angular_velocity) return;
    if (options.wake) wake();
    BodyMotion& motion = bodies.motion.edit(body);
    motion.velocity = velocity;
    motion.angular_velocity = spin;
  }

  const FloatMode mode;
  WorldParts& world;
  Tables& tables;
  Bodies& bodies;
  const Slot body;
  Check check;

 private:
  BodyId id_;
};

/// Makes the body anew, and wakes what it met or meets. Contacts that it still has start again in
/// the next step, and so raise no event.
Status remake_body(const BodyCall& call, BodyPlan& plan);

}  // namespace plumb
