#pragma once

// One tick, or one call of the mover, for one character. The motor turns input into a velocity, the
// mover finds how far that gets, and what it hit is taken out of the velocity.
//
// The stored velocity is relative to the platform while it is grounded, and to the world while it
// is in the air. A jump thus keeps the platform's speed, and steering still acts on its own share.
//
// It writes the character's record alone. Its body is then to be put at `position()`, and the
// impulses of its bumps applied. A replay for prediction leaves the impulses out.

#include "kinds/characters/mover/mover.hpp"

namespace plumb::characters {

/// Something that the move ran into.
struct Bump {
  Touch touch{};
  Position contact{};  ///< The touch's point.
  float speed = 0;     ///< At which they closed.

  // The push.
  Position point{};
  Vec3 direction{};  ///< Horizontal or straight up, and zero for ground.
  float impulse = 0;
  float gain = 0;  ///< In the speed of that point.
};

class Controller {
 public:
  struct Scratch {
    Mover::Scratch mover;
    Buffer<Bump> bumps;
  };

  Controller(const Arena& arena, Scratch& scratch, Slot body, Character& character);

  // One of these, once.
  CharacterReport tick(const CharacterInput& input);
  void move(const Vec3& displacement);
  /// Only finds what it touches.
  void look();

  Position position() const;
  Mover& mover() { return *mover_; }
  std::span<const Bump> bumps() const { return scratch_.bumps; }

 private:
  void start(const Vec3& travel);
  CharacterReport drive(const CharacterInput& input);
  void follow_ground();
  void turn_with_ground();
  Vec3 belt_velocity(const Footing& footing) const;
  Vec3 ground_velocity(const Footing& footing) const;
  Vec3 meet_hits(const Vec3& velocity, const Vec3& frame);
  Bump bump_into(const Touch& hit, const Vec3& velocity) const;
  void stand(const std::optional<Footing>& footing, const Vec3& velocity);

  const Arena& arena_;
  Scratch& scratch_;
  Slot body_;
  Character& character_;
  CharacterState& state_;
  Vec3 last_platform_velocity_;
  Ride ride_;
  std::optional<Mover> mover_;
};

/// Lets it fall through its ground, if that is one-way.
void begin_drop(const Tables& tables, CharacterState& state);

}  // namespace plumb::characters
