#pragma once

// The constants of contacts, the solver and sleep, each with its effect. Joints and each kind have
// a file like this of their own. Changing one changes the hashes.

#include <cstdint>

#include "math/scalar.hpp"

namespace plumb::tuning {

/// m. Lengths under this do not matter: a contact ends only beyond it, so it does not flicker.
inline constexpr float slop = 0.005f;

/// m. Shapes this close already have contact points, so that slow ones never come to overlap.
inline constexpr float speculative_margin = 4 * slop;

/// The same two for small shapes, as shares of their size. `collision/narrow/tolerances.hpp` has
/// the rules. With a wider margin, a bead in a heap has contacts beyond its neighbours.
inline constexpr float slop_share_of_size = 0.2f;
inline constexpr float margin_share_of_size = 1;

/// m. A manifold is kept until its shapes have shifted this far against each other. Tall stacks
/// need contacts that hold still, and a kept one costs next to nothing.
inline constexpr float reuse_distance = 10 * slop;

/// The same for small shapes, as a share of their inner radius.
inline constexpr float reuse_share_of_size = 0.2f;

/// A manifold is also renewed once either body has turned by 10°. This is sin²(10° / 2).
inline constexpr float reuse_turn = 0.0075961f;

/// rad. Contacts whose normals differ by less are of one surface. An edge that tilts a normal this
/// much lifts what slides over it by this share of its speed.
inline constexpr float seam_angle = 3e-4f;

/// A one-way body pushes only within 60° of its own +y.
inline constexpr float one_way_cosine = 0.5f;

/// A shape may end a step this share of its inner radius deep in the level. One that moves farther
/// than that in a step is swept.
inline constexpr float sweep_share_of_size = 0.5f;

/// An island is solved again at most this often in a step, each time with the contacts that the
/// sweep found it to lack. So a blow can pass over this many gaps.
inline constexpr int max_second_solves = 4;

/// Two bodies get a speculative contact if a step moves them against each other by more than this
/// share of their inner radii together. At 1 they would come out on each other's far side.
inline constexpr float crossing_share_of_size = 0.5f;

/// A body may be this many times heavier than one that it hits, and need no special care.
inline constexpr float easy_impact_ratio = 16;

/// A renewed manifold keeps its forces if its normal turned by less than about 35°.
inline constexpr float warm_start_alignment = 0.8f;

/// Contacts are springs that swing once in this many substeps: 30 Hz at the default rate. Stiffer
/// ones jitter, and softer ones let stacks sag and buckle.
inline constexpr float substeps_per_contact_period = 8;
inline constexpr float contact_damping_ratio = 10;

/// Against bodies that cannot yield they are twice as stiff, so that nothing is pressed through.
inline constexpr float substeps_per_fixed_contact_period = 4;
inline constexpr float fixed_contact_damping_ratio = 5;

/// An island may double its substeps this often. `dynamics/effort.cpp` has the rules.
inline constexpr std::uint8_t max_doublings = 6;

/// m/s. Overlap is undone no faster than this.
inline constexpr float max_push_speed = 3;

/// m/s. Between dynamic bodies, the limit is the first of these, less the speed that one already
/// has, down to the second. Otherwise it would add up along a row, and fling out those at its ends.
inline constexpr float max_dynamic_push_speed = 2;
inline constexpr float min_dynamic_push_speed = 0.05f;

/// m/s. A sweep over a manifold's points that changes their speeds by more than this has met an
/// impact, and is repeated, at most this often. After only one, a square hit leaves a spin.
inline constexpr float settled_speed = 0.5f;
inline constexpr int max_repeated_sweeps = 4;

/// m/s. An impact bounces if it is this much faster than what gravity and the contact's load add in
/// a step. Anything slower is a body that rests.
inline constexpr float min_bounce_speed = 0.01f;

/// An impact is passed on to this many more bodies within a substep, and what is left of it then
/// is inelastic. A heap, which has impacts all the time, gets the second number.
inline constexpr int max_impact_rounds = 48;
inline constexpr int max_impact_rounds_in_heap = 2;
inline constexpr unsigned contacts_in_heap = 128;

/// The points of an impact are solved until none is off by this share of its speed, or this often.
inline constexpr float impact_tolerance = 1e-4f;
inline constexpr int max_impact_passes = 32;
/// What that leaves unsolved must not add energy.
inline constexpr float max_restitution = 1 - 3 * impact_tolerance;

/// rad. Beyond this in one substep, contacts no longer say where a body is going.
inline constexpr float max_turn_per_substep = pi / 4;

/// m/s and s. An island sleeps once no point of it has moved faster than this for this long.
inline constexpr float sleep_speed = 0.05f;
inline constexpr float sleep_delay = 0.5f;
/// 1/s. For a small body the speed is at most this times its radius.
inline constexpr float sleep_sizes_per_second = 2;

/// m/s. Friction would soon stop a slow island on the ground. Nothing stops one that floats or
/// hangs, so it must be this slow. A pendulum then sleeps within 1 cm/s² of its balance.
inline constexpr float still_speed = 0.001f;
/// m/s². A body that gains speed faster is falling over or rolling away, however slow it is yet.
inline constexpr float still_acceleration = 0.002f;

}  // namespace plumb::tuning
