#pragma once

// The constants of the broad phase. They trade searches against pairs, and change no result.

#include <cstdint>

namespace plumb::collision::broad {

/// A fat box is padded by this share of the inner radius, up to so many metres.
inline constexpr float fat_margin_share_of_size = 0.25f;
inline constexpr float max_fat_margin = 0.08f;
/// m. A compound's margin must hold what gravity would add in a step, or it never settles.
inline constexpr float min_compound_margin = 0.025f;

/// A fat box has room for this many steps. One with nothing near it is unlikely to gain many pairs
/// from more, and gets the second number.
inline constexpr float steps_of_room = 4;
inline constexpr float most_steps_of_room = 8;
/// The room is at most so many metres a step, and in all so many times the tight box's width.
inline constexpr float stretch_per_step = 0.3f;
inline constexpr float widths_of_room = 2;

/// A collider roams once a step takes it this many times its own width, or the second share if its
/// fat box meets a crowd of others. It settles again under the third.
inline constexpr float roaming_pace = 1.5f;
inline constexpr float crowded_pace = 0.1f;
inline constexpr float settling_pace = 0.05f;
inline constexpr std::uint32_t crowd = 48;
/// m. So much of a step's travel is not counted: even a body at rest is forecast to fall.
inline constexpr float idle_stride = 0.01f;

/// A compound roams and settles at these shares of its margin.
inline constexpr float compound_roaming_pace = 0.5f;
inline constexpr float compound_settling_pace = 0.3f;

}  // namespace plumb::collision::broad
