#pragma once

// A pair is two colliders that the broad phase has found near each other, or lately did. That much
// is derived, and nothing may depend on it. A pair is *live*, and part of the world's state, only
// while its tight AABBs overlap, or will within the step if it is cast.
//
// Side B is always dynamic. Side A is the static or kinematic one, or else that of the lower id.
//
// A mesh can push in several directions at once, each a *patch* with a manifold of its own. The
// first is in the pair's slot, which *leads*. The others follow in slots that are in no collider's
// list, and are live while they have points.

#include <cstdint>

#include "base/slots.hpp"
#include "math/vector.hpp"
#include "state/body_pair.hpp"
#include "state/tuning.hpp"

namespace plumb {

/// Contacts of one colour share no dynamic body, so they can be solved at once. A pass runs
/// through the colours in this order, the level's last so that the ground wins. Each range starts
/// with its overflow, for contacts that found no colour free.
namespace color {
inline constexpr std::uint8_t dynamic_overflow = 0;
inline constexpr std::uint8_t fixed_overflow = 22;
inline constexpr std::uint8_t count = 32;
}  // namespace color

struct Pair {
  Slot collider_a = no_slot;  ///< `no_slot` in a free slot.
  Slot collider_b = no_slot;
  Slot body_a = no_slot;
  Slot body_b = no_slot;
  BodyType type_a = BodyType::Static;
  std::uint8_t patch = 0;
  bool bounces = false;
  bool always_cast = false;  ///< For a speculative contact. Other pairs are cast only when fast.
  bool has_traits = false;   ///< A conveyor or rolling resistance.
  bool on_mesh : 1 = false;
  bool one_way : 1 = false;
  bool foreseen = false;  ///< Its manifold is of a later moment. It counts for one step.

  // Canonical, and zero unless the pair is live.
  bool live = false;
  std::uint8_t effort = 0;  ///< How often it asks for its island's substeps to be doubled.
  bool touching = false;    ///< As events tell it: from the first impulse or overlap, to the slop.
  std::uint8_t point_count = 0;
  std::uint8_t color = 0;           ///< Held while there are points, asleep or not.
  std::uint32_t feature_cache = 0;  ///< Of a patch, its triangle in the cooked mesh.
};

struct ContactPoint {
  /// Marks a point that the manifold does not have.
  static constexpr float absent = 1e9f;

  Vec3 anchor{};  ///< From B's centre of mass, along the world's axes.
  float separation = absent;
};

/// The narrow phase's last result for a live pair, and the poses for which it found it. The solver
/// brings the separations up to date from how the bodies have moved since.
struct PairManifold {
  Vec3 offset{};        ///< From A's centre of mass to B's.
  float tolerance = 0;  ///< How far B may shift against A before this is renewed.
  Quat rotation_a{};
  Quat rotation_b{};
  Vec3 normal{};      ///< From A to B. This and the points count only if there are any.
  float reach_b = 0;  ///< B's `core_reach`.
  ContactPoint points[4];

  /// From A's centre of mass to a point on its surface. Only a turn that is yet to come makes a
  /// separation exceed the margin.
  Vec3 arm_on_a(int point) const {
    const float separation = min(points[point].separation, tuning::speculative_margin);
    return (offset + points[point].anchor) - normal * (0.5f * separation);
  }

  /// The same for B.
  Vec3 arm_on_b(int point) const {
    return points[point].anchor +
           normal * (0.5f * min(points[point].separation, tuning::speculative_margin));
  }
};

/// What the solver needs and leaves. Forces and impulses count only while there are points.
struct PairResponse {
  float friction = 0;
  float restitution = 0;
  float radius_a = 0;
  float radius_b = 0;
  // The next step starts from these. As forces, they stay right when the step's length changes.
  float normal_forces[4] = {};
  Vec3 friction_force{};
  float twist_torque = 0;
  float step_impulses[4] = {};

  bool bears_load() const {
    return max(max(normal_forces[0], normal_forces[1]), max(normal_forces[2], normal_forces[3])) >
           0;
  }
};

/// What few pairs have. It is all zero for the rest.
struct PairTraits {
  Vec3 surface_velocity_a{};  ///< In the body's frame.
  float rolling_arm = 0;      ///< The most torque against rolling for each unit of normal force.
  Vec3 surface_velocity_b{};
  float unused_0 = 0;
  Vec3 rolling_torque{};  ///< Canonical, as the response's forces are.
  float unused_1 = 0;

  bool conveys() const { return surface_velocity_a != Vec3{} || surface_velocity_b != Vec3{}; }
};

/// A collider's pairs form a list. A link is 2 × the pair's slot, plus 1 for side B.
struct PairLinks {
  Slot next[2] = {no_slot, no_slot};
  Slot previous[2] = {no_slot, no_slot};
  Slot next_patch = no_slot;
};

struct Pairs {
  PagedTable<Pair> pair;
  PagedTable<PairManifold> manifold;
  PagedTable<PairResponse> response;
  PagedTable<PairTraits> traits;  ///< Empty until some pair has any.
  /// One for each pair that has stopped touching since events were last reported, in no order.
  PagedList<BodyPairKey> unreported_ends;

  // Derived
  PagedTable<PairLinks> links;
  SlotSet active;  ///< Those with an awake body.
  SlotSet with_points;
  SlotSet leading;
  SlotPool slots;

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, pair, manifold, response, traits, unreported_ends, links, active,
                 with_points, leading, slots);
  }

  std::uint32_t size() const { return pair.size(); }

  void grow_to(std::uint32_t count) {
    pair.grow_to(count);
    manifold.grow_to(count);
    response.grow_to(count);
    if (!traits.empty()) traits.grow_to(count);
    links.grow_to(count);
  }
};

}  // namespace plumb
