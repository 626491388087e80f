#pragma once

// A character remembers the pose in which it last saw its ground, and is carried by the change.
// So it rides whatever moves, however that is moved.

#include "kinds/characters/state/records.hpp"
#include "state/tables.hpp"

namespace plumb {
struct State;
}

namespace plumb::characters {

struct Ride {
  Slot body = no_slot;  ///< The ground, unless it has gone or jumped away.
  Vec3 shift;
  Quat turn;
};

/// How far the ground of the character with this body has moved from under it, within `dt`.
Ride ride_of(const State& world, Slot body, const CharacterState& state, float dt);

/// The same however far it is. A character is teleported along with ground that jumps.
Ride whole_ride_of(const State& world, Slot body, const CharacterState& state);

/// Where that takes it. The shift is a float, and too coarse for a jump of kilometres.
Position carried_place(const Tables& tables, Slot body, Slot ground, const CharacterState& state);

void turn_facing(CharacterState& state, const Quat& turn);

/// Has it ride on from where its ground is now.
void note_ground_pose(const Bodies& bodies, Slot ground, CharacterState& state);

/// In the world, whether it is grounded or not.
Vec3 world_velocity(const CharacterState& state);

/// Of the point of any body, a character too, that is now at `point`.
Vec3 velocity_at(const State& world, Slot body, const Position& point);

/// Makes it airborne, with the velocity that it had in the world.
void leave_ground(CharacterState& state);

}  // namespace plumb::characters
