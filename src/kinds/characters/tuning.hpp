#pragma once

// The constants that shape a character's moves. Changing one changes the hashes.

#include "state/tuning.hpp"

namespace plumb::tuning {

/// m. A move may come this much nearer than the skin without meeting anything, which is what lets
/// it cross the joins of a floor or a wall. Far from the centre of a large collider, rounding
/// adds the second, as a share of that distance.
inline constexpr float graze = 0.05f * slop;
inline constexpr float graze_share_of_distance = 2.4e-7f;

/// What is no more than this many grazes beyond the skin is touched. No skin is thinner.
inline constexpr float grazes_per_touch = 4;

/// A contact whose normal is this close to a face's, within 0.8°, is on that face.
inline constexpr float face_cosine = 0.9999f;

/// What looks down by more than 45° ends a rise. Any other overhang turns it aside.
inline constexpr float ceiling_cosine = 0.7071f;

/// A move is made in strides no longer than the radius, so that it takes every stair on its way,
/// but in no more than this many.
inline constexpr float max_strides = 256;

/// What is left of a stride after it has met this many things is given up.
inline constexpr int max_slides = 8;

/// m. A one-way platform holds a character whose foot is no deeper in it than this.
inline constexpr float one_way_depth = speculative_margin;

/// m. A rider slides after ground that moves up to this much more than its velocity explains. With
/// ground that is teleported farther, it is teleported too.
inline constexpr float max_carry = 4;

/// m/s². The velocity that re-posed ground lends its rider changes no faster than this, so that
/// moving a floor once throws nobody.
inline constexpr float max_reposed_acceleration = 100;

/// m/s². The most that a character's weight presses a body by. More would sink a light one into
/// the floor, since contacts are as stiff as their bodies are heavy.
inline constexpr float max_weight_acceleration = 300;

}  // namespace plumb::tuning
