#include "dynamics/effort.hpp"

#include <algorithm>
#include <bit>

#include "math/symmetric.hpp"

namespace plumb::dynamics {
namespace {

/// An island's constraints, times its factor of substeps, stay under this. So one coin in a large
/// heap costs nothing, and no island takes longer than a heap of this many.
constexpr std::uint32_t max_work = 2048;
/// The same for a heap of beads or cards, which would sink into each other whole. Their masses are
/// alike, so ballast cannot help them.
constexpr std::uint32_t max_fine_work = 4 * max_work;
/// m. The inner radius of such a thing.
constexpr float fine_size = 0.01f;
constexpr std::uint32_t work_of_joint = 4;
constexpr std::uint32_t max_substeps = 1024;

/// A contact may sag by the slop, but by no more and no less than these shares of the inner radius.
constexpr float most_sag_of_size = 0.08f;
constexpr float least_sag_of_size = 0.01f;

/// A blow may go this share of the inner radius into a contact, and a bounce may come this early.
constexpr float impact_share_of_size = 0.25f;

/// m. A fall may bounce this early in any case. A change of the rate in free fall costs a little
/// height, since velocities are those of a substep's middle.
constexpr float early_landing = 0.05f;

/// rad in a substep. It is well under the cap, so that a body can gain spin within the step.
constexpr float easy_turn = 0.5f;

/// A heavy body's blow lasts while it presses with this many times the island's greatest force.
constexpr float blow_over_weight = 1.5f;

/// A body that hits one this many times lighter may be the top of a stack that gets ever lighter.
constexpr float graded_ratio = 2;

/// Rows are renewed if a step turns a body by more than this many radians, or slides two against
/// each other by this share of the inner radius.
constexpr float stale_turn = 0.25f;
constexpr float stale_shift_of_size = 0.25f;

/// A contact gives a doubling back only if it would still be this much stiffer than it needs, and
/// only in one tick of so many. Or a stack would rise and sink for ever.
constexpr float spare_stiffness = 2.5f;
constexpr std::uint64_t ticks_per_halving = 8;

/// Stiffness goes with the square of the rate.
std::uint8_t doublings_for(float stiffening) {
  std::uint8_t doublings = 0;
  while (doublings < tuning::max_doublings &&
         stiffening > static_cast<float>(1U << (2U * doublings)))
    ++doublings;
  return doublings;
}

/// The inner radius of the smaller dynamic side.
float size_of(const Tables& tables, const Pair& pair) {
  const float size = tables.colliders.shape[pair.collider_b].inner_radius;
  if (pair.type_a != BodyType::Dynamic) return size;
  return min(tables.colliders.shape[pair.collider_a].inner_radius, size);
}

float allowed_sag(float size) {
  return clamp(tuning::slop, least_sag_of_size * size, most_sag_of_size * size);
}

float force_on(const Tables& tables, Slot slot) {
  const float* forces = tables.pairs.response[slot].normal_forces;
  return (forces[0] + forces[1]) + (forces[2] + forces[3]);
}

float depth_of(const PairManifold& manifold) {
  float depth = 0;
  for (const ContactPoint& point : manifold.points) depth = max(-point.separation, depth);
  return depth;
}

bool is_stuck(const Tables& tables, Slot slot, float size) {
  return depth_of(tables.pairs.manifold[slot]) > impact_share_of_size * size;
}

/// How far the contact yields to a load at the usual rate.
float sag_under(float load, const Tables& tables, const Pair& pair) {
  float inverse_mass = max_component(tables.bodies.mass[pair.body_b].inverse_mass);
  float period = tuning::substeps_per_fixed_contact_period;
  if (pair.type_a == BodyType::Dynamic) {
    inverse_mass += max_component(tables.bodies.mass[pair.body_a].inverse_mass);
    period = tuning::substeps_per_contact_period;
  }
  const float inverse_omega = period / (2 * pi * static_cast<float>(tables.globals->substep_rate));
  return load * inverse_mass * (inverse_omega * inverse_omega);
}

/// Whether something else may keep the body from giving way.
bool is_backed(const Tables& tables, Slot body) {
  return std::popcount(tables.bodies.used_colors[body]) > 1 || tables.joints.holds(body);
}

// Whether the body is a wheel, a ball or a top about this axis of its own, as far as its inertia
// tells. Such a body may turn many times in a step. A bar that did would pass through what it
// touches between two rounds of collision detection, so it has no cap on spin only while it is
// free.
bool is_round_about(const BodyMass& mass, const Vec3& axis) {
  Sym3 inertia{mass.inertia_diagonal, mass.inertia_mixed};
  inertia = inertia * inverse_or_zero(dot(inertia.diagonal, splat(1.0f)));
  const Vec3 first = perpendicular(axis);
  const Vec3 second = cross(axis, first);
  const Vec3 unevenness{dot(first, inertia * first) - dot(second, inertia * second),
                        2 * dot(first, inertia * second), 0};
  return length(unevenness) < 0.1f;
}

// A heavy body hands its momentum on through a light one only a little in each substep, and so
// comes about √(mass ratio) substeps deep. This is that number squared, or 0 for an easy blow.
// Where masses fall off step by step, the blow may go on to a body as light as `lightest_behind`.
float substeps_squared_of_blow(const Tables& tables, const Pair& pair, float lightest_behind) {
  if (pair.type_a != BodyType::Dynamic) return 0;
  const float mass_a = tables.bodies.mass[pair.body_a].mass;
  const float mass_b = tables.bodies.mass[pair.body_b].mass;
  const float heavy = max(mass_a, mass_b);
  float light = min(mass_a, mass_b);
  if (heavy > graded_ratio * light) light = min(lightest_behind, light);
  const bool is_hard = heavy > tuning::easy_impact_ratio * light &&
                       is_backed(tables, mass_a < mass_b ? pair.body_a : pair.body_b);
  return is_hard ? heavy / light : 0;
}

/// Whether the arms or the inertia of one dynamic side would lag enough to matter.
bool goes_stale(const Tables& tables, const Pair& pair, Slot body, Slot collider, float dt) {
  if (tables.joints.holds(body)) return false;
  const bool tumbles = tables.bodies.mass[body].tumbles > 0;
  if (tumbles && pair.bounces) return true;
  if (pair.point_count > 2) return false;
  const ColliderShape& shape = tables.colliders.shape[collider];
  // It can rock, and a lag would pump that up from any start.
  if (shape.kind == ShapeKind::Cylinder || (shape.radius > 0 && !shape.centered)) return true;
  const Vec3 turn = tables.bodies.motion[body].angular_velocity * dt;
  return shape.core_reach > 0 && length_squared(turn) > stale_turn * stale_turn;
}

bool needs_renewal(const Tables& tables, const Pair& pair, const Vec3& velocity, float size,
                   float dt) {
  if (goes_stale(tables, pair, pair.body_b, pair.collider_b, dt)) return true;
  if (pair.type_a != BodyType::Dynamic) return false;
  const float far = stale_shift_of_size * size;
  return length_squared(velocity * dt) > far * far ||
         goes_stale(tables, pair, pair.body_a, pair.collider_a, dt);
}

// One pass leaves a body's contacts at odds if it is a compound, whose parts have a manifold each,
// or if it bounces and is no ball. That matters when it takes a blow, took one in the last substep,
// or is stuck in something.
bool disagrees(const Tables& tables, Slot slot, Slot body, float closing, float size, float h) {
  const BodyMass& mass = tables.bodies.mass[body];
  if (mass.mass == 0) return false;
  const BodyInfo& info = tables.bodies.info[body];
  const bool rebounds =
      tables.pairs.pair[slot].bounces && tables.colliders.shape[info.first_collider].core_reach > 0;
  if (!rebounds && info.collider_count <= 1) return false;
  const float swing =
      rebounds ? length(tables.bodies.motion[body].angular_velocity) * mass.reach : 0;
  const float stopped = force_on(tables, slot) * max_component(mass.inverse_mass) * h;
  return max(closing + swing, stopped) > tuning::settled_speed || is_stuck(tables, slot, size);
}

}  // namespace

EffortGauge::EffortGauge(std::uint32_t contacts, std::uint32_t joints, const StepTiming& timing)
    : is_heap_(contacts > tuning::contacts_in_heap), is_free_(contacts + joints == 0) {
  const auto doublings_within = [&](std::uint32_t work) {
    const std::uint32_t factor =
        std::min(work / (contacts + work_of_joint * joints + 1), max_substeps / timing.substeps);
    return static_cast<std::uint8_t>(
        std::min<int>(std::bit_width(factor / 2), tuning::max_doublings));
  };
  budget_ = doublings_within(max_work);
  fine_budget_ = budget_ > 0 ? doublings_within(max_fine_work) : 0;
}

// An uneven island notes all that is asked for, since ballast makes up for what it cannot afford.
void EffortGauge::ask_for(std::uint8_t doublings, std::uint8_t budget) {
  doublings_ = std::max(is_uneven() ? doublings : std::min(doublings, budget), doublings_);
}

void EffortGauge::add_body(const Tables& tables, Slot body, const StepTiming& timing) {
  const Bodies& bodies = tables.bodies;
  const BodyMass& mass = bodies.mass[body];
  if (!is_free_) {
    Vec3 force = timing.gravity * (mass.gravity_scale * mass.mass);
    if (bodies.status[body].loaded) force += bodies.load[body].force;
    greatest_force_ = max(length(force), greatest_force_);
    forces_ += 1;
  }
  const Vec3& spin = bodies.motion[body].angular_velocity;
  const float turn_squared = length_squared(spin * (timing.h / easy_turn));
  // The cap on spin would tear a link from its joints.
  if (turn_squared > 1 &&
      (is_free_ || tables.joints.holds(body) ||
       is_round_about(mass, normalized(unrotate(bodies.pose[body].rotation, spin))))) {
    ask_for(doublings_for(turn_squared), budget_);
  }
}

void EffortGauge::add_joint(const Tables& tables, Slot joint) {
  const JointLinks& links = tables.joints.links[joint];
  if (!links.layout.motor) return;
  const bool turns = links.layout.kind == JointKind::Hinge || links.layout.kind == JointKind::Ball;
  for (const int side : {0, 1}) {
    if (!links.dynamic[side]) continue;
    const BodyMass& mass = tables.bodies.mass[links.body[side]];
    greatest_force_ =
        max(length(tables.joints.load[joint].motor) / (turns ? mass.reach : 1), greatest_force_);
    forces_ += 1;
  }
}

float EffortGauge::load_on(const Tables& tables, Slot slot, const Vec3& gravity) const {
  const Pair& pair = tables.pairs.pair[slot];
  // A force beyond all that acts on the island is an impact, and over already.
  const float load = min(force_on(tables, slot), greatest_force_ * forces_);
  if (pair.touching || pair.type_a != BodyType::Dynamic) return load;
  // A new contact has no force yet, but will have to bear the upper body.
  const BodyMass& a = tables.bodies.mass[pair.body_a];
  const BodyMass& b = tables.bodies.mass[pair.body_b];
  const float pull = dot(tables.pairs.manifold[slot].normal, gravity);
  return max(max(pull * a.gravity_scale * a.mass, -pull * b.gravity_scale * b.mass), load);
}

void EffortGauge::add_contact(Tables& tables, Slot slot, const StepTiming& timing) {
  const Pair& pair = tables.pairs.pair[slot];
  const float size = size_of(tables, pair);
  const float sag = sag_under(load_on(tables, slot, timing.gravity), tables, pair);
  float need = sag / allowed_sag(size);
  // A new contact may come to bear the whole island, and must not be pressed through meanwhile.
  if (!pair.touching && pair.type_a == BodyType::Dynamic && budget_ > 0) {
    need = max(sag_under(greatest_force_ * forces_, tables, pair) / (impact_share_of_size * size),
               need);
  }

  const Vec3& normal = tables.pairs.manifold[slot].normal;
  const Vec3 velocity =
      tables.bodies.motion[pair.body_a].velocity - tables.bodies.motion[pair.body_b].velocity;
  const float closing = max(dot(normal, velocity), 0.0f);
  const auto stride_over = [&](float allowed) {
    const float share = closing * timing.h / allowed;
    return share * share;
  };
  const bool is_struck = closing > tuning::settled_speed ||
                         force_on(tables, slot) > blow_over_weight * greatest_force_;
  const bool may_pass_on = is_struck && budget_ > 0 && !pair.bounces;
  if (const float substeps_squared =
          substeps_squared_of_blow(tables, pair, may_pass_on ? lightest_ : FLT_MAX);
      substeps_squared > 0) {
    need = max(substeps_squared * stride_over(impact_share_of_size * size), need);
    // With one pass, the force would ebb too slowly once the heavy body has stopped, and throw it
    // back.
    disagrees_ |= is_struck;
  } else if (pair.bounces) {
    // A bounce comes up to one substep early. Only substeps help, so it must not ask for ballast.
    const float upright =
        abs(dot(normal, timing.gravity)) * inverse_or_zero(length(timing.gravity));
    const float early = stride_over(max(impact_share_of_size * size, early_landing * upright));
    need = max(min(early, static_cast<float>(1U << (2U * budget_))), need);
  }
  renews_ = renews_ || (budget_ > 0 && needs_renewal(tables, pair, velocity, size, timing.dt));
  if (has_compound_ || pair.bounces) {
    for (const Slot body : {pair.body_a, pair.body_b})
      disagrees_ = disagrees_ || disagrees(tables, slot, body, closing, size, timing.h);
  }

  // Parts that are caught in each other press harder and harder, and would spring when one slips.
  if (has_compound_ && pair.type_a == BodyType::Dynamic &&
      force_on(tables, slot) > greatest_force_ * forces_ && is_stuck(tables, slot, size)) {
    forget_forces(tables.pairs, slot);
  }

  std::uint8_t effort = std::max(doublings_for(need), pair.effort);
  const bool may_fall = tables.globals->tick % ticks_per_halving == 0;
  if (may_fall && effort > doublings_for(need * spare_stiffness)) --effort;
  if (effort != pair.effort) tables.pairs.pair.edit(slot).effort = effort;
  ask_for(effort, size < fine_size ? fine_budget_ : budget_);
}

void forget_forces(Pairs& pairs, Slot slot) {
  PairResponse& response = pairs.response.edit(slot);
  std::ranges::fill(response.normal_forces, 0.0f);
  std::ranges::fill(response.step_impulses, 0.0f);
  response.friction_force = {};
  response.twist_torque = 0;
}

void infer_effort(Tables& tables, Slot slot) {
  Pair& pair = tables.pairs.pair.edit(slot);
  const float depth = depth_of(tables.pairs.manifold[slot]);
  const float sag = sag_under(force_on(tables, slot), tables, pair);
  const float need = sag / allowed_sag(size_of(tables, pair));
  // Rates are a factor of four apart in depth, so half of that tells them apart.
  const std::uint8_t as_it_lies = doublings_for(sag / max(2 * depth, 1e-12f));
  pair.effort = std::clamp(as_it_lies, doublings_for(need), doublings_for(need * spare_stiffness));
}

}  // namespace plumb::dynamics
