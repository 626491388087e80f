#pragma once

// Each island chooses its own number of substeps.
//
// A contact is a spring whose stiffness goes with its lighter body's mass and the square of the
// substep rate. That is plenty for a body that bears a few times its own weight. It is too soft at
// the foot of a tall stack, under a high mass ratio, or for a thing so thin that a millimetre is
// its whole size. Each doubling of the substeps takes the sag to a quarter, and lets a body spin
// twice as fast. So an island doubles them until none of its parts asks for more.
//
// Three more remedies are chosen in the same way:
// - An island whose bodies turn fast, rock or bounce renews its rows (kernels/contact_renew.hpp).
// - One whose contacts disagree, as when a compound or a heavy body strikes, repeats each pass.
// - One that is too large for the substeps that it needs gets ballast (ballast.hpp).
//
// All that decides this is canonical, and the budget counts constraints, never time. An island
// therefore chooses alike on every machine and after every restore.

#include <algorithm>
#include <cstdint>

#include "dynamics/solver/solver_data.hpp"
#include "state/tables.hpp"

namespace plumb::dynamics {

/// Islands are solved together only if this is equal.
struct Effort {
  std::uint8_t doublings = 0;
  bool is_heap = false;
  bool renews = false;
  bool disagrees = false;  ///< Whether some body's contacts are at odds, as under a blow.

  /// A heap can afford that only if it is small enough for extra substeps.
  bool repeats_passes() const { return disagrees && (!is_heap || doublings > 0); }

  /// Under 64, and greater for a dearer one.
  unsigned rank() const {
    return 8U * doublings + (disagrees ? 4U : 0U) + (renews ? 2U : 0U) + (is_heap ? 1U : 0U);
  }
};

/// Gathers what one island needs. It takes all bodies, then all joints, then all contacts, each in
/// any order.
class EffortGauge {
 public:
  EffortGauge() = default;
  EffortGauge(std::uint32_t contacts, std::uint32_t joints, const StepTiming& timing);

  /// Takes each body first, and is cheap.
  void survey(float mass, bool is_compound) {
    lightest_ = min(mass, lightest_);
    heaviest_ = max(mass, heaviest_);
    has_compound_ |= is_compound;
  }
  /// If not, the island is too large for more substeps, no other remedy can apply, and nothing need
  /// be added.
  bool has_choice() const { return budget_ > 0 || is_uneven() || has_compound_; }

  void add_body(const Tables& tables, Slot body, const StepTiming& timing);
  void add_joint(const Tables& tables, Slot joint);
  /// Updates the pair's own `effort`, which keeps the choice steady. A contact that is stuck may
  /// lose its forces.
  void add_contact(Tables& tables, Slot slot, const StepTiming& timing);
  /// Takes in the contacts that were added to a copy of it.
  void absorb(const EffortGauge& copy) {
    doublings_ = std::max(copy.doublings_, doublings_);
    renews_ |= copy.renews_;
    disagrees_ |= copy.disagrees_;
  }
  bool asks_more_than(const EffortGauge& other) const {
    return doublings_ > other.doublings_ || renews_ > other.renews_ ||
           disagrees_ > other.disagrees_;
  }

  Effort effort() const {
    return {is_uneven() ? std::min(doublings_, budget_) : doublings_, is_heap_, renews_,
            disagrees_};
  }
  bool needs_ballast() const { return doublings_ > budget_ && is_uneven(); }
  /// How many of a contact's doublings ballast is to stand in for.
  unsigned lacking(std::uint8_t effort) const { return effort > budget_ ? effort - budget_ : 0; }
  float heaviest() const { return heaviest_; }

 private:
  bool is_uneven() const { return heaviest_ > tuning::easy_impact_ratio * lightest_; }
  void ask_for(std::uint8_t doublings, std::uint8_t budget);
  float load_on(const Tables& tables, Slot slot, const Vec3& gravity) const;

  // A sum of floats would depend on the order of slots. A greatest value and a count do not.
  float greatest_force_ = 0;  ///< Of gravity and the caller on one body, or of one motor.
  float forces_ = 0;          ///< How many there are.
  float lightest_ = FLT_MAX;
  float heaviest_ = 0;
  std::uint8_t doublings_ = 0;
  std::uint8_t budget_ = 0;
  std::uint8_t fine_budget_ = 0;  ///< For small things of like masses.
  bool is_heap_ = false;
  bool is_free_ = false;  ///< Whether it is one body that touches nothing.
  bool renews_ = false;
  bool disagrees_ = false;
  bool has_compound_ = false;
};

/// The contact starts its next solve from nothing.
void forget_forces(Pairs& pairs, Slot slot);

/// Gives a resting contact that was found afresh the effort that its force and its depth tell of.
void infer_effort(Tables& tables, Slot slot);

}  // namespace plumb::dynamics
