#pragma once

// What the solver's kernels read and write. It is plain pointers and arrays: a kernel must call no
// library function, of which its instruction set's copy could reach the linker.

#include <cstddef>
#include <cstdint>

#include "math/scalar.hpp"
#include "state/bodies.hpp"
#include "state/colliders.hpp"
#include "state/joints.hpp"
#include "state/pairs.hpp"

namespace plumb::dynamics {

/// A contact as a damped spring, in the form that Erin Catto derives in "Soft Constraints" (2011).
struct Softness {
  float bias_rate;   ///< 1/s. Times the separation, the speed of the push-out.
  float mass_scale;  ///< Under 1: how much of a rigid contact's impulse it gives.
};

inline constexpr Softness rigid{0, 1};

struct StepTiming {
  float dt;
  std::uint32_t substeps;
  float h;  ///< The length of a substep.
  float inverse_h;
  float impulse_to_force;
  float max_spin;
  Softness between_dynamic;
  Softness against_fixed;
  Softness joints;  ///< Of a net.
  Vec3 gravity;
  float sleep_speed;  ///< Negative if nothing sleeps.
};

struct SolverVelocity {
  Vec3 linear;
  float unused_0;
  Vec3 angular;
  float unused_1;
};

/// How far a body has moved and turned since the step began.
using SolverShift = SolverVelocity;

/// Along the world's axes, with the locked ones taken out.
struct SolverInertia {
  Vec3 inverse_mass;
  float unused_0;
  Vec3 diagonal;
  float unused_1;
  Vec3 mixed;
  float unused_2;
};

/// How a body lies after the latest substep. Only joints and renewed rows look.
struct SolverFrame {
  Quat rotation{};
  Vec3 shift{};  ///< Of its centre of mass, since the step began.
  float unused_0 = 0;
  Vec3 diagonal{};  ///< Of its inverse inertia, as in `SolverInertia`.
  float unused_1 = 0;
  Vec3 mixed{};
  float unused_2 = 0;
};

/// Of a body that a net pulls on: (ω h)² of its wobble about the line of their pulls.
struct SolverStrain {
  float largest;  ///< From the joint that does most.
  float others;
  float crowd;  ///< The sum of its shares in the yielding at each of its joints.
  float unused;
};

enum class TouchChange : std::uint8_t { None, Started, Ended };

/// How a contact's points move with the shape that owns them, where rows are renewed.
enum class Riding : std::uint8_t { Fixed, Slides, Turns, OnCylinder };

/// A pair with points, as one step solves it.
struct Constraint {
  Slot pair;
  std::uint32_t index_a;  ///< Among its group's bodies; or its slot, if A is not dynamic.
  std::uint32_t index_b;
  std::uint8_t color;
  std::uint8_t point_count;
  bool bounces : 1;
  bool touching : 1;
  bool has_traits : 1;
  bool rides_on_a : 1 = false;
  Riding riding : 2 = Riding::Fixed;
  std::uint8_t unused : 2 = 0;  ///< So that writing a whole record need not read it.

  // Results
  TouchChange change;
  float approach_speed;  ///< Set if it started touching.
};

/// Constraints that share no dynamic body, one to a lane. Spare lanes repeat the first.
struct ContactBatch {
  Constraint* constraints;
  std::byte* rows;
  std::uint16_t count;
  std::uint16_t point_count;  ///< The most that any of them has.
};

/// One point of a prepared contact, as a link of a mechanism sees it. The other side is its
/// *partner*.
struct SupportPoint {
  Vec3 normal;  ///< Towards the link.
  Vec3 lever;
  float surface_speed;  ///< Of the partner, along the normal.
  float separation;
  float mobility;
  bool bounces;
  std::uint8_t first_copy, end_copy;  ///< Spare lanes repeat the first, and so must its impulse.
  float* impulse;                     ///< In its batch's rows.

  // All 0 unless the partner is dynamic. The two vectors are what a unit impulse takes from it.
  float yield = 0;  ///< The same for `surface_speed`.
  Vec3 partner_shove{};
  Vec3 partner_spin{};
  float sharers = 0;        ///< How many points push it at once.
  float shown_impulse = 0;  ///< What the partner's velocity has of `impulse`.
};

/// A joint, as one step solves it.
struct JointConstraint {
  Slot joint;
  /// Among its group's bodies. A side that is not dynamic gets a place of its own after them.
  std::uint32_t index[2];
  std::uint8_t color;
  JointLayout layout;
  bool breakable;
  bool busy;  ///< A result: its bodies must not sleep yet.
};

/// The two that are `Again` come after the contacts' pass, and the rest before it.
enum class JointStage : std::uint8_t { Prepare, Push, PushAgain, Relax, RelaxAgain, Store };

struct Substep {
  bool odd = false;
  bool is_repeated = false;  ///< Whether this pass will be made again within the substep.
  float elapsed = 0;         ///< From the start of the step to the end of this substep.
};

/// One group of islands.
struct SolverView {
  StepTiming timing;

  const BodyMass* masses;
  const BodyLoad* loads;
  BodyPose* poses;
  BodyMotion* motions;
  const float* mass_shares;  ///< See `Ballast::shares`.
  const ColliderShape* shapes;
  const Pair* pairs;
  const PairManifold* manifolds;
  PairResponse* responses;
  PairTraits* traits;
  const JointSetup* joint_setups;
  const JointLinks* joint_links;
  JointLoad* joint_loads;

  const Slot* bodies;
  std::uint32_t body_count;
  std::byte* body_batches;
  SolverVelocity* velocities;
  SolverShift* shifts;
  SolverVelocity* warm_start_changes;  ///< Null unless rows are renewed.
  SolverInertia* inertias;
  SolverFrame* frames;
  SolverStrain* strains;  ///< Null in a group with no joints.
  bool* unsettled;        ///< Any worker sets it if impacts need another pass.
  bool streams;           ///< Whether its rows are too many to stay in the cache.
  bool wedges;            ///< Whether compounds may be caught in each other.
};

}  // namespace plumb::dynamics
