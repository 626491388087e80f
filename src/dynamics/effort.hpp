#pragma once

// Each island chooses its own number of substeps.
//
// A contact is a spring whose stiffness goes with its lighter body's mass and the square of the
// substep rate. That is plenty for a body that bears a few times its own weight. It is too soft at
// the foot of a tall stack, under a high mass ratio, or for a thing so thin that a millimetre is
// its whole size. Each doubling of the substeps takes the sag to a quarter, and lets a body spin
// twice as fast. So an island doubles them until none of its parts asks for more.
//
// All that decides this is canonical, and the budget counts constraints, never time. An island
// therefore chooses alike on every machine and after every restore.

#include <cstdint>

#include "dynamics/solver/solver_data.hpp"
#include "state/tables.hpp"

namespace plumb::dynamics {

/// Islands are solved together only if this is equal.
struct Effort {
  std::uint8_t doublings = 0;
  bool is_heap = false;

  friend bool operator==(const Effort&, const Effort&) = default;
};

/// Gathers what one island needs. It takes all bodies, then all joints, then all contacts, each in
/// any order.
class EffortGauge {
 public:
  EffortGauge() = default;
  EffortGauge(std::uint32_t contacts, std::uint32_t joints, const StepTiming& timing);

  /// If not, the island is too large for any more substeps, and nothing need be added.
  bool has_budget() const { return budget_ > 0; }

  void add_body(const Tables& tables, Slot body, const StepTiming& timing);
  void add_joint(const Tables& tables, Slot joint);
  /// Updates the pair's own `effort`, which keeps the choice steady.
  void add_contact(Tables& tables, Slot slot, const StepTiming& timing);

  Effort effort() const { return {doublings_ < budget_ ? doublings_ : budget_, is_heap_}; }

 private:
  void ask_for(float stiffening);
  float load_on(const Tables& tables, Slot slot, const Vec3& gravity) const;

  // A sum of floats would depend on the order of slots. A greatest value and a count do not.
  float greatest_force_ = 0;  ///< Of gravity and the caller on one body, or of one motor.
  float forces_ = 0;          ///< How many there are.
  std::uint8_t doublings_ = 0;
  std::uint8_t budget_ = 0;
  bool is_heap_ = false;
};

/// Gives a resting contact that was found afresh the effort that its force and its depth tell of.
void infer_effort(Tables& tables, Slot slot);

}  // namespace plumb::dynamics
