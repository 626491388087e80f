#pragma once

// The constants that shape what joints do, as state/tuning.hpp has the rest.

namespace plumb::tuning {

/// A joint's held rows are springs that swing once in this many substeps: 60 Hz at the default
/// rate.
inline constexpr float substeps_per_joint_period = 4;
inline constexpr float joint_damping_ratio = 2;

/// m/s and 1/s. A joint that is torn open closes no faster than the first plus its gap times the
/// second, and never faster than the third. Some of that speed stays with the bodies of a chain.
inline constexpr float joint_closing_speed = 4;
inline constexpr float joint_closing_rate = 8;
inline constexpr float max_joint_closing_speed = 60;

/// m or rad. A joint that is further beyond its limit is pushed back no harder.
inline constexpr float max_limit_error = 1;

/// Anchors that whirl are steered this share of a substep ahead. A half would follow their circle
/// exactly; a little less makes sure that no energy is gained.
inline constexpr float joint_foresight = 0.48f;
/// rad. What a body turns beyond this in a substep is not foreseen, so a chain that thrashes calms.
inline constexpr float max_foreseen_turn = 0.15f;

/// A link that is pulled from both ends wobbles faster as the pull grows, until substeps cannot
/// follow and the chain flies apart. Beyond this strain its inertia is raised to keep the pace
/// (after Andrews, Teichmann and Kry, "Geometric stiffness for real-time constrained multibody
/// dynamics", 2017).
inline constexpr float max_link_strain = 0.25f;

/// m/s² and 1/s. A joint whose force would accelerate its bodies by more than the first is not at
/// rest while that force changes faster than the second.
inline constexpr float heavy_joint_load = 100;
inline constexpr float steady_joint_load = 0.15f;

/// Joints that all move one light body undo each other's work, and with warm starts they swing up
/// until the assembly explodes. Beyond this crowd they share its mass, and so are softer (after
/// Tonge, Benevolenski and Voroshilov's mass splitting).
inline constexpr float max_joint_crowd = 2;

/// A row whose bodies yield less than this share of what they might is taken to be locked.
inline constexpr float least_joint_mobility = 1e-8f;

/// Substeps by which a spring's force looks ahead, which damps it. Between the two bounds it is
/// this rate times (ω h)²: up to 128 springs in line on one body are then stable at any stiffness.
inline constexpr float spring_lead_rate = 4;
inline constexpr float min_spring_lead = 0.1f;
inline constexpr float max_spring_lead = 3.5f;

}  // namespace plumb::tuning
