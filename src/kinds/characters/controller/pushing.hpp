#pragma once

// What a character does to the dynamic bodies that it meets. The solver does not see it walk, and
// takes its mass for infinite. So it pushes here, as a body of its own mass would in an inelastic
// collision, up to a force that lets a heavy crate stop it.

#include "kinds/characters/state/records.hpp"
#include "state/tables.hpp"

namespace plumb::characters {

/// How a dynamic body answers a push at one point, along one direction.
class PushPoint {
 public:
  PushPoint(const Bodies& bodies, Slot body, const Position& point, const Vec3& direction);

  /// The speed that the point gains from a unit impulse.
  float mobility() const { return mobility_; }

  /// Neither of these wakes the body.
  void apply_impulse(Bodies& bodies, float impulse) const;
  void apply_force(Bodies& bodies, float force) const;

 private:
  Slot body_;
  Vec3 direction_;
  Vec3 lever_;
  Vec3 linear_;
  Vec3 angular_;
  float mobility_;
};

/// The impulse with which the two would go on together, up to what `push_force` allows.
float push_impulse(const CharacterDesc& options, const PushPoint& at, float closing_speed,
                   float dt);

/// The force with which it now presses on its ground, which fell at `sinking` m/s² in this step.
float pressing_weight(const Character& character, const PushPoint& at, float gravity,
                      float sinking);

}  // namespace plumb::characters
