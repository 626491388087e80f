#pragma once

// The constants that shape what joints do, as state/tuning.hpp has the rest.

namespace plumb::tuning {

/// A joint's held rows are springs that swing once in this many substeps: 60 Hz at the default
/// rate.
inline constexpr float substeps_per_joint_period = 4;
inline constexpr float joint_damping_ratio = 2;

/// m or rad. A joint that is further out pulls no harder, so that its bodies come back in one
/// piece.
inline constexpr float max_joint_error = 1;

/// A row whose bodies yield less than this share of what they might is taken to be locked.
inline constexpr float least_joint_mobility = 1e-8f;

/// Substeps by which a spring's force looks ahead, which damps it. Between the two bounds it is
/// this rate times (ω h)²: up to 128 springs in line on one body are then stable at any stiffness.
inline constexpr float spring_lead_rate = 4;
inline constexpr float min_spring_lead = 0.1f;
inline constexpr float max_spring_lead = 3.5f;

}  // namespace plumb::tuning
