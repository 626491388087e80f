#pragma once

// Friction for a whole manifold: two rows against sliding at its centre, and one against twisting.
//
// Each real point has one limit, whatever makes it slip. So a body that slides turns almost freely,
// and one that spins is easily pushed. The three rows share their limit as an ellipsoid does (Howe
// and Cutkosky, "Practical force-motion models for sliding manipulation", 1996): with the twist τ
// as the force τ / r at the points' mean distance r, the three forces' length is at most μ N.

#include "dynamics/kernels/contact_rows.hpp"

namespace plumb::dynamics {

template <class L, bool TwoBodies>
struct ContactFriction {
  using Rows = ContactRows<L, TwoBodies>;
  using Sides = typename Rows::Sides;
  using Vector = Vector3<L>;

  /// Along the two tangents, and about the normal.
  PLUMB_INLINE static Vector slip_of(const Rows& rows, const Sides& sides) {
    const Vector linear = Rows::linear_part(sides);
    Vector slip{Rows::speed(rows.friction_rows[0], sides, dot(rows.tangents[0], linear)),
                Rows::speed(rows.friction_rows[1], sides, dot(rows.tangents[1], linear)), 0.0f};
    if constexpr (TwoBodies) {
      slip.z = dot(rows.normal, sides.b.angular - sides.a.angular);
    } else {
      slip.z = dot(rows.normal, sides.b.angular) - rows.twist_a.speed;
    }
    if (rows.has_traits) [[unlikely]] {
      slip.x = slip.x - rows.traits.belt_speeds[0];
      slip.y = slip.y - rows.traits.belt_speeds[1];
    }
    return slip;
  }

  // The coupled masses find the impulses that stick. Clamping those would steer a long body off its
  // line, so a contact that slips takes a plain step against its velocity instead. Where that ends,
  // friction takes out as much energy as its limit allows, which is Coulomb's law.
  /// `load` is the sum of the points' impulses, and `twist_load` that of each times its distance.
  PLUMB_INLINE static void solve(Rows& rows, Sides& sides, L load, L twist_load) {
    auto& [row_0, row_1] = rows.friction_rows;
    const Vector old{row_0.impulse, row_1.impulse, rows.twist_impulse};
    const Vector slip = slip_of(rows, sides);
    const L zero(0.0f);
    const L limit = rows.friction * load;
    const auto twists = twist_load > max(load * L(1e-7f), L(1e-30f));
    const L inverse_arm = select(twists, load / max(twist_load, L(1e-30f)), zero);

    const L twist = select(twists, old.z - rows.twist_mass * slip.z, zero);
    const L speed_0 = slip.x + rows.twist_coupling[0] * (twist - old.z);
    const L speed_1 = slip.y + rows.twist_coupling[1] * (twist - old.z);
    const L* mass = rows.friction_mass;
    Vector impulse{old.x - (mass[0] * speed_0 + mass[1] * speed_1),
                   old.y - (mass[1] * speed_0 + mass[2] * speed_1), twist};
    const auto sticks =
        length_squared(Vector{impulse.x, impulse.y, twist * inverse_arm}) <= limit * limit;

    // Points that are still apart would otherwise send most batches down the dear path.
    const auto slips = (!sticks) & (limit > zero);
    impulse = select(sticks, impulse, Vector{});
    if (any(slips)) {
      const L arm = select(twists, twist_load / max(load, L(1e-30f)), zero);
      // One over the three rows' greatest response, which is the most that is safe for all.
      const L share = rows.sliding_mass * arm;
      const L turning = L(0.5f) * share * rows.twist_response * arm;
      const Vector spread{turning - L(0.5f), share * rows.twist_coupling[0],
                          share * rows.twist_coupling[1]};
      const L step = rows.sliding_mass / (turning + L(0.5f) + length(spread));
      const Vector force =
          Vector{old.x, old.y, old.z * inverse_arm} - Vector{slip.x, slip.y, slip.z * arm} * step;
      const Vector most = force * share_within(limit, length(force));
      impulse = select(slips, Vector{most.x, most.y, most.z * arm}, impulse);
    }

    rows.twist(sides, impulse.z - old.z);
    rows.twist_impulse = impulse.z;
    slide(rows, sides, impulse.x, impulse.y);
  }

  /// The same result, for less, if no lane has a second point to resist a twist with.
  PLUMB_INLINE static void solve_at_point(Rows& rows, Sides& sides, L load) {
    const L old_0 = rows.friction_rows[0].impulse;
    const L old_1 = rows.friction_rows[1].impulse;
    const Vector slip = slip_of(rows, sides);
    const L limit = rows.friction * load;
    const L* mass = rows.friction_mass;
    const L stuck_0 = old_0 - (mass[0] * slip.x + mass[1] * slip.y);
    const L stuck_1 = old_1 - (mass[1] * slip.x + mass[2] * slip.y);
    const auto sticks = stuck_0 * stuck_0 + stuck_1 * stuck_1 <= limit * limit;
    const L force_0 = old_0 - slip.x * rows.sliding_mass;
    const L force_1 = old_1 - slip.y * rows.sliding_mass;
    const L share = share_within(limit, sqrt(force_0 * force_0 + force_1 * force_1));
    slide(rows, sides, select(sticks, stuck_0, force_0 * share),
          select(sticks, stuck_1, force_1 * share));
  }

  PLUMB_INLINE static L share_within(L limit, L force) {
    return min(limit / max(force, L(1e-30f)), L(1.0f));
  }

  /// Takes the two rows against sliding to these impulses.
  PLUMB_INLINE static void slide(Rows& rows, Sides& sides, L impulse_0, L impulse_1) {
    auto& [row_0, row_1] = rows.friction_rows;
    const L change_0 = impulse_0 - row_0.impulse;
    const L change_1 = impulse_1 - row_1.impulse;
    row_0.impulse = impulse_0;
    row_1.impulse = impulse_1;
    Rows::turn(row_0, sides, change_0);
    Rows::turn(row_1, sides, change_1);
    rows.shove(sides, rows.tangents[0] * change_0 + rows.tangents[1] * change_1);
  }
};

}  // namespace plumb::dynamics
