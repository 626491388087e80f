#pragma once

#include "dynamics/solver/solver_data.hpp"
#include "simd/gather.hpp"

namespace plumb::dynamics {

/// A velocity or a displacement of one body in each lane.
template <class L>
struct Motion {
  Vector3<L> linear;
  Vector3<L> angular;

  PLUMB_INLINE static Motion load(const SolverVelocity* records, const std::uint32_t* index) {
    return {gather<L>(records, index, &SolverVelocity::linear).xyz,
            gather<L>(records, index, &SolverVelocity::angular).xyz};
  }

  /// The velocity in the world's tables, which is that from before the solve until it ends.
  PLUMB_INLINE static Motion load(const BodyMotion* records, const Slot* slot) {
    return {gather<L>(records, slot, &BodyMotion::velocity).xyz,
            gather<L>(records, slot, &BodyMotion::angular_velocity).xyz};
  }

  // The fourth floats are never read. Repeating z saves the transposition a shuffle.
  PLUMB_INLINE void store(SolverVelocity* records, const std::uint32_t* index) const {
    scatter(records, index, &SolverVelocity::linear, linear, linear.z);
    scatter(records, index, &SolverVelocity::angular, angular, angular.z);
  }
};

/// Of the speed at which overlap is undone, in substeps of length `h`. Short ones tell of a heavy
/// body on a light one. A relax cannot take back the speed that pushes have given the heavy one, so
/// at full speed it would be thrown clear.
template <class L>
PLUMB_INLINE L push_speed_share(float h) {
  constexpr float full_speed_rate = 250;
  constexpr float least_share = 1.0f / 8;
  return clamp(L(h * full_speed_rate), L(least_share), L(1.0f));
}

}  // namespace plumb::dynamics
