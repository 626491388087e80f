#pragma once

// The constants that shape what joints do, as state/tuning.hpp has the rest.

namespace plumb::tuning {

/// A held axis closes this share of its error in a substep.
inline constexpr float mechanism_closing_share = 0.5f;

/// m/s and 1/s. A joint that is torn open closes no faster than the first plus its gap times the
/// second, and never faster than the third. Some of that speed stays with the bodies of a chain.
inline constexpr float joint_closing_speed = 4;
inline constexpr float joint_closing_rate = 8;
inline constexpr float max_joint_closing_speed = 60;

/// m. A push is repeated, at most so often, while an anchor would miss its partner by this much.
inline constexpr float foresight_tolerance = 2e-5f;
inline constexpr int max_foresights = 2;
/// The tolerance of a limit's angle is that of an anchor times this.
inline constexpr float foresight_radians_per_metre = 200;
/// rad. While its bodies turn by less in a substep, a limit foresees nothing.
inline constexpr float straight_turn = 0.06f;

/// A link gets the inertia that keeps (ω h)² of its wobble at the first of these. If a blow takes
/// it to the second times that, the solve is repeated with more. At 4 it would fly apart.
inline constexpr float mechanism_link_strain = 0.5f;
inline constexpr float link_strain_margin = 1.3f;

// Limits, drives and supports

/// A limit that bears weighs this many times its whole mechanism, and so does a held axis in a
/// sparse matrix. Under that mechanism's own weight it then gives 0.04 µm, or 1 µm in a loop.
inline constexpr float held_weight = 1e4f;
inline constexpr float held_weight_in_loop = 400;

/// m/s or rad/s. No motor is stronger than what makes a held axis or a limit give at this speed,
/// which opens it by under a millimetre.
inline constexpr float most_forced_speed = 0.1f;

/// m/s or rad/s. Limits and supports ignore less, so that rounding does not switch them on and off.
inline constexpr float slack_speed = 1e-3f;

/// A solve is repeated if a motor gives the first of these times its bound, or friction the second.
/// Friction that holds with more than the third gives way in the next pass.
inline constexpr float motor_excess = 1.001f;
inline constexpr float friction_excess = 2;
inline constexpr float static_friction_excess = 1.01f;

/// A drive that has gone from its bound to holding this often in one pass stays there.
inline constexpr int max_drive_returns = 2;

/// After the first count of solves, limits and supports that let go stay slack. The second
/// ends the pass, and the next one goes on from there.
inline constexpr int free_mechanism_rounds = 10;
inline constexpr int max_mechanism_rounds = 24;

/// 1/s. While a mechanism that has a cone touches anything, its joints that turn within limits,
/// with no friction or motor, are damped at this rate. Nothing else would stop a ragdoll's head
/// from rocking or its forearm from swinging.
inline constexpr float limb_damping = 2;

/// A spring loses no energy while (ω h)² is sure to be under this: 19 Hz at the default rate.
inline constexpr float max_lossless_spring_pace = 0.25f;

// How a mechanism is solved

/// A tree is solved in floats unless what hangs on a link resists this many times more than the
/// link does itself, about its easiest axis. Rounding then makes that axis under 1% wrong.
inline constexpr float max_tree_condition = 5e4f;

/// Products of blocks that factoring may take: a tree needs one for each joint. The first is enough
/// for a wall of 13 × 13 welded bricks. A mechanism that needs more is a net.
inline constexpr unsigned free_mechanism_work = 4096;
inline constexpr unsigned mechanism_work_per_joint = 8;

/// A row whose bodies yield less than this share of what they might is taken to be locked.
inline constexpr float least_joint_mobility = 1e-8f;

// Nets

/// Their held axes are springs that swing once in this many substeps: 60 Hz at the default rate.
inline constexpr float substeps_per_joint_period = 4;
inline constexpr float joint_damping_ratio = 2;

/// rad. What a body turns beyond this in a substep is not foreseen, so a net that thrashes calms.
inline constexpr float max_foreseen_turn = 0.15f;

/// As `mechanism_link_strain`, but judged by the last step's forces.
inline constexpr float max_link_strain = 0.25f;

/// m/s² and 1/s. A joint whose force would accelerate its bodies by more than the first is not at
/// rest while that force changes faster than the second.
inline constexpr float heavy_joint_load = 100;
inline constexpr float steady_joint_load = 0.15f;

/// Joints that all move one light body undo each other's work, and with warm starts they swing up
/// until the net explodes. Beyond this crowd they share its mass, and so are softer (after Tonge,
/// Benevolenski and Voroshilov's mass splitting).
inline constexpr float max_joint_crowd = 2;

}  // namespace plumb::tuning
