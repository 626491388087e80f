#pragma once

// A plain ball joint that is iterated: three rows, solved as one block. With arms r and inverse
// inertias W, an impulse λ changes the anchors' relative velocity by K λ, where K = Σ (M⁻¹ − r× W
// r×).

#include "dynamics/joints/factors.hpp"
#include "dynamics/joints/sides.hpp"

namespace plumb::dynamics {

/// −r× W r×, whose entry i, j is (r × eᵢ) · W (r × eⱼ).
template <class L>
PLUMB_INLINE Symmetric3<L> response_by_turning(const Vector3<L>& r,
                                               const Symmetric3<L>& inverse_inertia) {
  const auto& [d, m] = inverse_inertia;
  const Vector3<L> x{m.z * r.z - m.y * r.y, d.y * r.z - m.x * r.y, m.x * r.z - d.z * r.y};
  const Vector3<L> y{m.y * r.x - d.x * r.z, m.x * r.x - m.z * r.z, d.z * r.x - m.y * r.z};
  const L z_x = d.x * r.y - m.z * r.x;
  const L z_y = m.z * r.y - d.y * r.x;
  return {{r.z * x.y - r.y * x.z, r.x * y.z - r.z * y.x, r.y * z_x - r.x * z_y},
          {r.y * y.x - r.x * y.y, r.y * x.x - r.x * x.y, r.x * x.z - r.z * x.x}};
}

template <class L>
struct PointJoints {
  using Vector = Vector3<L>;

  JointSides<L> sides;
  Symmetric3<L> response;  ///< K
  Factors3<L> factors;
  Vector gap;
  Vector impulse;
  Vector step_impulse;
  Vector owed_spin[2];

  PLUMB_INLINE Vector spin_from(int number, const Vector& push) const {
    return sides.side[number].inverse_inertia * cross(sides.side[number].arm, push);
  }

  void aim(const SolverView& view) {
    gap = sides.place(view).foreseen_gap;
    const auto& [a, b] = sides.side;
    response = response_by_turning(a.arm, a.inverse_inertia) +
               response_by_turning(b.arm, b.inverse_inertia);
    response.diagonal += a.inverse_mass + b.inverse_mass;
    response = response * sides.crowding;
    factors = Factors3<L>::of(response, trace(response) * L(matrix_noise));
  }

  PLUMB_INLINE void apply(const SolverView& view, Motion<L> (&motion)[2],
                          const Vector& push) const {
    motion[0].linear -= scaled(sides.side[0].inverse_mass, push);
    motion[0].angular -= spin_from(0, push);
    motion[1].linear += scaled(sides.side[1].inverse_mass, push);
    motion[1].angular += spin_from(1, push);
    motion[0].store(view.velocities, sides.side[0].index);
    motion[1].store(view.velocities, sides.side[1].index);
  }

  void prepare(const SolverView& view, const JointBatch& batch) {
    const JointSlots<L> slots(batch);
    sides.prepare(view, batch, slots.joint);
    aim(view);
    impulse =
        gather<L>(view.joint_loads, slots.joint, &JointLoad::first_held).xyz * L(view.timing.h);
    step_impulse = {};
    Motion<L> motion[2];
    for (int number = 0; number < 2; ++number) {
      motion[number] = Motion<L>::load(view.velocities, sides.side[number].index);
      owed_spin[number] = {};
    }
    apply(view, motion, impulse);
  }

  void solve(const SolverView& view, bool pushing) {
    Motion<L> motion[2] = {Motion<L>::load(view.velocities, sides.side[0].index),
                           Motion<L>::load(view.velocities, sides.side[1].index)};
    if (pushing) {
      motion[0].angular -= owed_spin[0];
      motion[1].angular += owed_spin[1];
    }
    Vector unwanted = (motion[1].linear + cross(motion[1].angular, sides.side[1].arm)) -
                      (motion[0].linear + cross(motion[0].angular, sides.side[0].arm));
    if (pushing) {
      const Softness& softness = view.timing.joints;
      const Vector unheld = unwanted - response * impulse;
      unwanted -=
          Vector{speed_left(softness, gap.x, unheld.x), speed_left(softness, gap.y, unheld.y),
                 speed_left(softness, gap.z, unheld.z)};
    }
    const Vector change = -factors.solve(unwanted);
    impulse += change;
    apply(view, motion, change);
  }

  void push(const SolverView& view, const JointBatch& /*batch*/) { solve(view, true); }

  void relax(const SolverView& view, const JointBatch& /*batch*/) {
    const Vector before[2] = {spin_from(0, impulse), spin_from(1, impulse)};
    aim(view);
    owed_spin[0] = spin_from(0, impulse) - before[0];
    owed_spin[1] = spin_from(1, impulse) - before[1];
    solve(view, false);
    step_impulse += impulse;
  }

  void store(const SolverView& view, const JointBatch& batch) const {
    const JointSlots<L> slots(batch);
    store_impulses(view, slots.joint, &JointLoad::first_held, impulse);
    report_step(view, batch, slots.joint, sides, {step_impulse, {}}, L(0.0f), 0);
  }
};

}  // namespace plumb::dynamics
