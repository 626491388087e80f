#pragma once

// Integration of dynamic bodies, one to a lane.
//
// A velocity is never −0 here. Sums keep it so, and then the +0 that a padded row adds changes no
// bit: skipping a row equals solving it.

#include "dynamics/inertia.hpp"
#include "dynamics/joints/tuning.hpp"
#include "dynamics/kernels/motion.hpp"
#include "dynamics/sleep.hpp"
#include "plumb/limits.hpp"
#include "state/tuning.hpp"

namespace plumb::dynamics {

template <class L>
struct BodyBatch {
  Slot slot[L::width];            ///< Spare lanes repeat the first.
  std::uint32_t index[L::width];  ///< Among the group's bodies.
  Quaternion<L> rotation;
  Motion<L> shift;
  Motion<L> kick;  ///< What gravity and loads add to the velocity in one substep.
  L linear_decay;
  L angular_decay;
  Motion<L> unconstrained;  ///< The velocity of this substep before any contact acted.
  L agility;  ///< Scales the inverse inertia. Under 1 with ballast, or for a strained link.
  L tumbles;
  Symmetric3<L> inertia;          ///< In the body's frame, and set only if a lane tumbles.
  Symmetric3<L> inverse_inertia;  ///< In the body's frame.
  Vector3<L> freedom;
  Motion<L> warm_started;  ///< The velocity, while impacts are solved on another.
};

template <class L>
struct BodyKernel {
  using Vector = Vector3<L>;
  using Batch = BodyBatch<L>;

  /// Also turns what is not finite into 0, so that not even absurd input can leave NaN behind.
  PLUMB_INLINE static Vector capped(const Vector& v, float most) {
    const L squared = length_squared(v);
    const auto within = squared <= L(most * most);
    if (!any(!within)) return v;
    // In this order `max` passes a NaN on, so an infinite part beside a NaN one goes too.
    const Vector shortened = flushed(v * (L(most) / sqrt(max(L(most * most), squared))));
    // A last bit over the limit could be read, but not written back.
    return select(within, v, clamp(shortened, splat(L(-most)), splat(L(most))));
  }

  PLUMB_INLINE static Motion<L> capped(const Motion<L>& velocity, const StepTiming& timing) {
    return {capped(velocity.linear, limits::max_speed), capped(velocity.angular, timing.max_spin)};
  }

  // Euler's equation ω̇ = −I⁻¹(ω × Iω) in the body's frame, by the midpoint rule. One estimate of
  // the middle lets a fast wheel's wobble grow, and a second damps it, so their mean is taken. What
  // energy that still gains or loses is scaled back.
  PLUMB_INLINE static Vector tumbled(const Batch& batch, const Vector& spin, const Vector& lead,
                                     const StepTiming& timing) {
    const auto tumbles = batch.tumbles > L(0.5f);
    if (!any(tumbles)) return spin;
    const Matrix3<L> axes = to_matrix(batch.rotation);
    const float h = timing.h;
    const Vector led = capped(spin + lead, timing.max_spin);
    const Vector start = transposed_times(axes, led);
    const Vector momentum = batch.inertia * start;
    const auto change_at = [&](const Vector& own) PLUMB_INLINE_LAMBDA {
      return batch.inverse_inertia * cross(own, batch.inertia * own) * L(-h);
    };
    const Vector first = batch.inverse_inertia * cross(start, momentum) * L(-h);
    const Vector second = change_at(start + first * L(0.5f));
    const Vector change = change_at(start + (first + second) * L(0.25f));
    const Vector end = start + change;
    const L energy_before = dot(start, momentum);
    const L energy_after = dot(end, batch.inertia * end);
    const L scale =
        select(min(energy_before, energy_after) > L(1e-30f),
               sqrt(max(energy_before, L(0.0f)) / max(energy_after, L(1e-30f))), L(1.0f));
    return select(tumbles, spin + ((led + axes * change) * scale - led), spin);
  }

  [[gnu::noinline]] static void lock(Symmetric3<L>& inverse_inertia, const Vector& freedom) {
    inverse_inertia = with_locks(inverse_inertia, freedom);
  }

  PLUMB_INLINE static Symmetric3<L> in_world(const Symmetric3<L>& inverse_inertia,
                                             const Quaternion<L>& rotation, const Vector& freedom) {
    Symmetric3<L> turned = rotated(inverse_inertia, to_matrix(rotation));
    if (any(min_component(freedom) < L(0.5f))) lock(turned, freedom);
    return turned;
  }

  PLUMB_INLINE static L mass_share(const SolverView& view, const Batch& batch) {
    if (view.mass_shares == nullptr) return 1.0f;
    float shares[L::width];
    for (int lane = 0; lane < L::width; ++lane) shares[lane] = view.mass_shares[batch.slot[lane]];
    return L::load(shares);
  }

  PLUMB_INLINE static void begin_step(const SolverView& view, Batch& batch, std::uint32_t number) {
    for (std::uint32_t lane = 0; lane < L::width; ++lane) {
      const std::uint32_t index = number * L::width + lane;
      batch.index[lane] = index < view.body_count ? index : number * L::width;
      batch.slot[lane] = view.bodies[batch.index[lane]];
    }
    const auto mass = [&](Vec3 BodyMass::* member) PLUMB_INLINE_LAMBDA {
      return gather<L>(view.masses, batch.slot, member);
    };
    const L h(view.timing.h);
    const L share = mass_share(view, batch);
    const Vector inverse_mass = mass(&BodyMass::inverse_mass).xyz * share;
    const auto [diagonal, linear_damping] = mass(&BodyMass::inverse_inertia_diagonal);
    const auto [mixed, angular_damping] = mass(&BodyMass::inverse_inertia_mixed);
    const auto [freedom, gravity_scale] = mass(&BodyMass::rotation_freedom);
    const auto [inertia_diagonal, tumbles] = mass(&BodyMass::inertia_diagonal);

    batch.rotation = gather_rotation<L>(view.poses, batch.slot, &BodyPose::rotation);
    batch.agility = share;
    if (view.strains != nullptr) {
      const L strain = gather<L>(view.strains, batch.index, &SolverStrain::largest).xyz.y;
      batch.agility =
          share * (L(tuning::max_link_strain) / max(strain, L(tuning::max_link_strain)));
    }
    const Symmetric3<L> inverse_inertia =
        in_world({diagonal, mixed}, batch.rotation, freedom) * batch.agility;
    scatter(view.inertias, batch.index, &SolverInertia::inverse_mass, inverse_mass);
    scatter(view.inertias, batch.index, &SolverInertia::diagonal, inverse_inertia.diagonal);
    scatter(view.inertias, batch.index, &SolverInertia::mixed, inverse_inertia.mixed);

    const L zero(0.0f);
    const Vector gravity = broadcast<L>(view.timing.gravity) * (gravity_scale * share);
    const Vector free_gravity{select(inverse_mass.x > zero, gravity.x, zero),
                              select(inverse_mass.y > zero, gravity.y, zero),
                              select(inverse_mass.z > zero, gravity.z, zero)};
    const Vector force = gather<L>(view.loads, batch.slot, &BodyLoad::force).xyz;
    const Vector torque = gather<L>(view.loads, batch.slot, &BodyLoad::torque).xyz;
    const auto as_kick = [&](const Vector& acceleration) PLUMB_INLINE_LAMBDA {
      const Vector most = splat(L(1e12f));
      return flushed(clamp(acceleration * h, -most, most));
    };
    batch.kick = {as_kick(free_gravity + scaled(inverse_mass, force)),
                  as_kick(inverse_inertia * torque)};
    batch.linear_decay = L(1.0f) / (L(1.0f) + h * linear_damping);
    batch.angular_decay = L(1.0f) / (L(1.0f) + h * angular_damping);
    batch.shift = {};

    batch.tumbles = tumbles;
    if (any(tumbles > L(0.5f))) {
      batch.inertia = {inertia_diagonal, mass(&BodyMass::inertia_mixed).xyz};
    }
    batch.inverse_inertia = {diagonal, mixed};
    batch.freedom = freedom;

    batch.unconstrained = Motion<L>::load(view.motions, batch.slot);
    batch.unconstrained.store(view.velocities, batch.index);
  }

  // Warm starting a contact applies its impulses of the last substep again. Summed over a body's
  // contacts, that is the change which they made to its velocity, so no contact need be visited.
  // In the first substep the contacts have just added it themselves.
  template <bool First>
  PLUMB_INLINE static void advance_velocities(const SolverView& view, Batch& batch,
                                              std::uint32_t /*number*/) {
    const Motion<L> constrained = Motion<L>::load(view.velocities, batch.index);
    const Vector linear_change = constrained.linear - batch.unconstrained.linear;
    Vector angular_change = constrained.angular - batch.unconstrained.angular;
    if (view.warm_start_changes != nullptr) {
      if (!First) angular_change += Motion<L>::load(view.warm_start_changes, batch.index).angular;
      Motion<L>{}.store(view.warm_start_changes, batch.index);
    }
    const Motion<L> velocity = First ? batch.unconstrained : constrained;
    // Torques act throughout the substep, so the tumbling starts from half of them. With none or
    // all, a top would feel its weight a little beside its lean, and slowly fall.
    const Vector lead = (angular_change + batch.kick.angular) * L(0.5f);
    const Vector spin =
        tumbled(batch, capped(velocity.angular, view.timing.max_spin), lead, view.timing);
    // `kick` is never −0, so neither is the sum.
    batch.unconstrained = capped({velocity.linear * batch.linear_decay + batch.kick.linear,
                                  spin * batch.angular_decay + batch.kick.angular},
                                 view.timing);
    Motion<L>{batch.unconstrained.linear + linear_change,
              batch.unconstrained.angular + angular_change}
        .store(view.velocities, batch.index);
  }

  // A substep's velocity is that of its middle, so at its start half of the kick has acted. An
  // impact that reflects this one keeps the energy exactly. Warm starts stay out: until the push
  // has checked them, they repeat every blow of the last substep.
  PLUMB_INLINE static Motion<L> at_impact(const Batch& batch) {
    return {batch.unconstrained.linear - batch.kick.linear * L(0.5f),
            batch.unconstrained.angular - batch.kick.angular * L(0.5f)};
  }

  PLUMB_INLINE static void begin_impacts(const SolverView& view, Batch& batch,
                                         std::uint32_t /*number*/) {
    batch.warm_started = Motion<L>::load(view.velocities, batch.index);
    at_impact(batch).store(view.velocities, batch.index);
  }

  /// What impacts changed counts as unconstrained, so that no warm start repeats it.
  PLUMB_INLINE static void end_impacts(const SolverView& view, Batch& batch,
                                       std::uint32_t /*number*/) {
    const Motion<L> before = at_impact(batch);
    const Motion<L> after = Motion<L>::load(view.velocities, batch.index);
    const Vector linear_change = flushed(after.linear - before.linear);
    const Vector angular_change = flushed(after.angular - before.angular);
    batch.unconstrained.linear += linear_change;
    batch.unconstrained.angular += angular_change;
    Motion<L>{batch.warm_started.linear + linear_change,
              batch.warm_started.angular + angular_change}
        .store(view.velocities, batch.index);
  }

  PLUMB_INLINE static void advance_poses(const SolverView& view, Batch& batch,
                                         std::uint32_t /*number*/) {
    const L h(view.timing.h);
    const Motion<L> velocity = capped(Motion<L>::load(view.velocities, batch.index), view.timing);
    const Vector turn = velocity.angular * h;
    batch.shift.linear += velocity.linear * h;
    batch.shift.angular += turn;
    batch.shift.store(view.shifts, batch.index);

    // The turn's quaternion is (axis × tan(θ / 2), 1), normalised. This is the series of the
    // tangent.
    const L angle_squared = length_squared(turn);
    const Vector part =
        turn * (L(0.5f) + angle_squared * (L(1.0f / 24) + angle_squared * L(1.0f / 240)));
    const Quaternion<L> old = batch.rotation;
    const Vector moved = vector_part(old) + (part * old.w + cross(part, vector_part(old)));
    const Quaternion<L> turned =
        normalized(Quaternion<L>{moved.x, moved.y, moved.z, old.w - dot(part, vector_part(old))});
    // Normalising can change a last bit, which a body that does not turn should keep.
    const auto turns = angle_squared > L(0.0f);
    batch.rotation = {select(turns, turned.x, old.x), select(turns, turned.y, old.y),
                      select(turns, turned.z, old.z), select(turns, turned.w, old.w)};
  }

  // Joints turn the inertia themselves, so only rows that are renewed get it.
  PLUMB_INLINE static void publish_frames(const SolverView& view, Batch& batch,
                                          std::uint32_t /*number*/) {
    scatter(view.frames, batch.index, &SolverFrame::rotation, vector_part(batch.rotation),
            batch.rotation.w);
    scatter(view.frames, batch.index, &SolverFrame::shift, batch.shift.linear);
    if (view.warm_start_changes == nullptr) return;
    const Symmetric3<L> inverse_inertia =
        in_world(batch.inverse_inertia, batch.rotation, batch.freedom) * batch.agility;
    scatter(view.frames, batch.index, &SolverFrame::diagonal, inverse_inertia.diagonal);
    scatter(view.frames, batch.index, &SolverFrame::mixed, inverse_inertia.mixed);
  }

  /// Positions are doubles, so this goes lane by lane. `arm` leads to the centre of mass.
  PLUMB_INLINE static void move_origins(const SolverView& view, const Batch& batch,
                                        const Vector& shift, const Vector& arm) {
    const LaneVectors<L> shifts(shift);
    const LaneVectors<L> arms(arm);
    for (std::uint32_t lane = 0; lane < L::width; ++lane) {
      const Slot body = batch.slot[lane];
      if (lane > 0 && body == batch.slot[0]) break;
      const Position origin = confined(view.motions[body].origin + shifts[lane]);
      view.motions[body].origin = origin;
      view.poses[body].center = origin + arms[lane];
    }
  }

  PLUMB_INLINE static void end_step(const SolverView& view, Batch& batch,
                                    std::uint32_t /*number*/) {
    const StepTiming& timing = view.timing;
    const Motion<L> velocity = capped(Motion<L>::load(view.velocities, batch.index), timing);
    const auto [local_center, reach] = gather<L>(view.masses, batch.slot, &BodyMass::local_center);
    const L can_sleep = gather<L>(view.masses, batch.slot, &BodyMass::inertia_mixed).w;
    const L old_rest = gather<L>(view.motions, batch.slot, &BodyMotion::velocity).w;

    const Vector axis = flushed(vector_part(batch.rotation));
    const Quaternion<L> rotation{axis.x, axis.y, axis.z, flushed(batch.rotation.w)};
    const Vector old_arm =
        rotate(gather_rotation<L>(view.poses, batch.slot, &BodyPose::rotation), local_center);
    const Vector arm = rotate(rotation, local_center);

    // Push-out moves a body without leaving it any velocity, so its displacement counts too.
    const auto speed_of = [far = reach](const Motion<L>& motion) PLUMB_INLINE_LAMBDA {
      return at_rim(motion.linear, motion.angular, far);
    };
    const L speed = speed_of(velocity);
    const L slow = min(L(timing.sleep_speed), reach * L(tuning::sleep_sizes_per_second));
    const auto resting =
        (max(speed, speed_of(batch.shift) * L(0.5f / timing.dt)) < slow) & (can_sleep > L(0.5f));
    L rest(0.0f);
    if (any(resting)) {
      const L gain = speed - speed_of(Motion<L>::load(view.motions, batch.slot));
      const auto departs =
          (speed > L(tuning::still_speed)) & (gain > L(tuning::still_acceleration * timing.dt));
      rest = select(departs, old_rest, old_rest + L(timing.dt));
      rest = select(resting, min(rest, L(tuning::sleep_delay)), L(0.0f));
    }

    move_origins(view, batch, batch.shift.linear + (old_arm - arm), arm);
    scatter(view.poses, batch.slot, &BodyPose::rotation, axis, rotation.w);
    scatter(view.motions, batch.slot, &BodyMotion::velocity, flushed(velocity.linear), rest);
    scatter(view.motions, batch.slot, &BodyMotion::angular_velocity, flushed(velocity.angular));
  }
};

}  // namespace plumb::dynamics
