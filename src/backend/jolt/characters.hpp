#pragma once

// Plumb's motor, whose rules belong to no engine, above Jolt's mover.

#include "backend/jolt/events.hpp"
#include "backend/jolt/mover.hpp"

namespace plumb::scene::jolt {

/// The kinematic body that stands for a character.
plumb::BodyDesc body_for(const CharacterDesc& options);

class Character {
 public:
  Character(Simulation& simulation, Record& record, const CharacterDesc& options);

  const CharacterDesc& options() const { return options_; }
  /// After its body was teleported or replaced. It keeps its velocity.
  void restart(const CharacterDesc& options);

  CharacterReport tick(const CharacterInput& input, float dt);
  /// What a step of no time reports.
  CharacterReport standing() const;
  CharacterMove move_and_slide(JPH::Vec3Arg displacement);
  /// Logs what is within its skin.
  void find_touches(PairLog& log) const;

  /// In the world.
  JPH::Vec3 velocity() const;
  void set_velocity(JPH::Vec3Arg velocity);

 private:
  void drive(const CharacterInput& input, float dt, CharacterReport& report);
  void stand(const CharacterMove& move);

  Simulation* simulation_;
  Record* record_;
  CharacterDesc options_;
  CharacterState state_;
  std::optional<Mover> mover_;
};

}  // namespace plumb::scene::jolt
