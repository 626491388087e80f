#pragma once

// Shows one lane of a batch of contacts to a mechanism. See joints/support.hpp.

#include "dynamics/kernels/contact_rows.hpp"

namespace plumb::dynamics {

template <class L, bool TwoBodies>
int list_support_points(const SolverView& view, const ContactBatch& batch, int lane, bool for_a,
                        SupportPoint* points) {
  auto& rows = ContactRows<L, TwoBodies>::of(batch);
  const auto own = [lane](L& all)
                       PLUMB_INLINE_LAMBDA { return reinterpret_cast<float*>(&all) + lane; };
  const auto vector = [&](Vector3<L>& all) PLUMB_INLINE_LAMBDA {
    return Vec3{*own(all.x), *own(all.y), *own(all.z)} * (for_a ? -1.0f : 1.0f);
  };
  int count = 0;
  for (int index = 0; index < batch.constraints[lane].point_count; ++index) {
    auto& row = rows.points()[index];
    if (!(*own(row.mass) > 0)) continue;
    SupportPoint& point = points[count++];
    point = {vector(rows.normal),
             vector(row.b.lever),
             0,
             *own(row.separation),
             *own(rows.mobility),
             batch.constraints[lane].bounces,
             static_cast<std::uint8_t>(batch.count),
             static_cast<std::uint8_t>(lane == 0 ? L::width : 0),
             own(row.impulse)};
    if constexpr (TwoBodies) {
      if (for_a) point.lever = vector(row.a.lever);
      const std::uint32_t partner = for_a ? rows.index_b[lane] : rows.index_a[lane];
      auto& arm = for_a ? row.b : row.a;
      const SolverVelocity& velocity = view.velocities[partner];
      point.surface_speed =
          dot(point.normal, velocity.linear) + dot(vector(arm.lever), velocity.angular);
      point.partner_shove = scaled(view.inertias[partner].inverse_mass, point.normal);
      point.partner_spin = vector(arm.response);
      point.yield =
          dot(point.normal, point.partner_shove) + dot(vector(arm.lever), point.partner_spin);
    } else {
      point.surface_speed = *own(row.a.speed);
    }
  }
  return count;
}

}  // namespace plumb::dynamics
