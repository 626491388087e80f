#pragma once

// The constants that shape what joints do, as state/tuning.hpp has the rest.

namespace plumb::tuning {

/// The held rows of a joint that is iterated are springs that swing once in this many substeps:
/// 60 Hz at the default rate.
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

// Mechanisms that are solved directly

/// A held row weighs this many times its whole mechanism. Under that mechanism's own weight it then
/// gives 0.04 µm, or 1 µm in a loop.
inline constexpr double held_weight = 1e4;
inline constexpr double held_weight_in_loop = 400;

/// A held row closes this share of its error in a substep.
inline constexpr float mechanism_closing_share = 0.5f;

/// m/s or rad/s. No motor is stronger than what makes a held row or a limit give at this speed,
/// which opens it by under a millimetre.
inline constexpr double most_forced_speed = 0.1;

/// m/s or rad/s. A limit ignores less than this, so that rounding does not switch it on and off.
inline constexpr double limit_slack_speed = 1e-5;

/// A ball's motor and its friction may be this share over their bounds while their slip turns.
inline constexpr double motor_excess = 0.001;
inline constexpr double friction_excess = 0.1;
/// Friction that holds gives way only this far beyond its bound, so that it does not chatter.
inline constexpr double static_friction_excess = 0.01;

/// A drive that has gone from slipping to holding this often in one pass stays there.
inline constexpr int max_drive_returns = 2;

/// A link gets the inertia that keeps (ω h)² of its wobble at the first of these. If a blow takes
/// it to the second times that, the solve is repeated with more. At 4 it would fly apart.
inline constexpr double mechanism_link_strain = 0.5;
inline constexpr double link_strain_margin = 1.3;

/// After the first count of solves, limits and supports that let go stay slack. The second
/// ends the pass, and the next one goes on from there.
inline constexpr int free_mechanism_rounds = 10;
inline constexpr int max_mechanism_rounds = 24;

/// m. A push is repeated, at most so often, while an anchor would miss its partner by this much.
inline constexpr float foresight_tolerance = 2e-5f;
inline constexpr int max_foresights = 2;

/// A chain is solved in floats only if it has no more joints than the first of these, no link is
/// heavier than the second times another, and none yields more at its anchor than the third times
/// what it does at its centre.
inline constexpr unsigned max_even_chain_length = 128;
inline constexpr float max_even_chain_ratio = 4;
inline constexpr float max_even_chain_leverage = 30;
/// Nor if one pull gave a link more strain than this in the last step.
inline constexpr float max_even_chain_strain = 1;

/// Products of blocks that factoring may take: a tree needs one for each joint. The first is enough
/// for a wall of 13 × 13 welded bricks. A mechanism that needs more is iterated.
inline constexpr unsigned free_mechanism_work = 4096;
inline constexpr unsigned mechanism_work_per_joint = 8;

/// The direct solve in doubles costs ten times what iterating in lanes does. So in a world with
/// more awake joints than the first of these, a small mechanism of like bodies is iterated.
inline constexpr unsigned max_unspared_joints = 96;
inline constexpr unsigned max_light_duty_bodies = 32;
inline constexpr float max_light_duty_ratio = 48;

}  // namespace plumb::tuning
