#pragma once

// A body is one slot in each of these tables, split by how often they change and by who reads
// them. Kernels load sixteen bytes at a time, which is why each vector is followed by a float.
//
// A level may have millions of static bodies, which need no mass, load or target. So the bodies
// that move have the lowest slots, and those tables end with them. world/bodies/body_slots.hpp
// keeps it so.

#include <cstdint>

#include "base/slots.hpp"
#include "math/vector.hpp"
#include "plumb/body.hpp"

namespace plumb {

/// What the kind that owns a body has taken over from the core. See kinds/kind.hpp.
struct BodyOwner {
  std::uint8_t kind = 0;  ///< Its number, or 0 if the body has no owner.
  /// The owner places the body after the solve and the sweep, and keeps its mass and velocity. The
  /// body is never awake, and any velocity that the solver sees is one that it will keep up with.
  bool moves_body : 1 = false;
  /// The owner raises its contact events. Its pairs are never marked as touching.
  bool reports_contacts : 1 = false;

  bool exists() const { return kind != 0; }
};

/// Its `id` is `None` in a free slot.
struct BodyInfo {
  // <generated BodyInfo>
  double user_data = 0;
  BodyId id = BodyId::None;
  BodyType type = BodyType::Static;
  bool ccd = false;
  bool one_way = false;
  bool enabled = true;
  // </generated>

  // Derived
  Slot first_collider = no_slot;
  std::uint16_t collider_count = 0;
  BodyOwner owner{};
};

/// What the caller said of a body's mass and freedom, whatever its type. A mass or an inertia of
/// zero is unset.
struct BodyRecipe {
  // <generated BodyRecipe>
  float mass = 0;
  float linear_damping = 0;
  float angular_damping = 0;
  float gravity_scale = 1;
  Vec3 center_of_mass{};
  Vec3 inertia{};
  std::uint32_t group = 0;
  AxisLocks lock_translation{};
  AxisLocks lock_rotation{};
  bool can_sleep = true;
  bool has_center_of_mass = false;
  // </generated>

  friend bool operator==(const BodyRecipe&, const BodyRecipe&) = default;
};

/// How forces move a body. It follows from the recipe and the colliders, and is all zero
/// unless the body is dynamic, but for the `reach` of a kinematic one.
struct BodyMass {
  Vec3 inverse_mass{};  ///< Along each axis of the world; zero along a locked one.
  float mass = 0;
  Vec3 local_center{};
  float reach = 0;  ///< From the centre of mass to the farthest point.
  Vec3 inverse_inertia_diagonal{};
  float linear_damping = 0;
  Vec3 inverse_inertia_mixed{};
  float angular_damping = 0;
  Vec3 inertia_diagonal{};
  float tumbles = 0;  ///< 1 if it can turn freely and its inertia depends on the axis.
  Vec3 inertia_mixed{};
  float can_sleep = 0;      ///< 1 or 0.
  Vec3 rotation_freedom{};  ///< About each axis of the world, 1 or 0.
  float gravity_scale = 0;

  friend bool operator==(const BodyMass&, const BodyMass&) = default;
};

struct BodyPose {
  Position center{};  ///< Of mass. Follows from the origin and the rotation.
  Quat rotation{};
};

struct BodyMotion {
  Position origin{};
  Vec3 velocity{};
  float rest_time = 0;  ///< For how long it has been slow enough to sleep.
  Vec3 angular_velocity{};
  float unused = 0;
};

/// What the caller applied for the next step.
struct BodyLoad {
  Vec3 force{};
  float unused_0 = 0;
  Vec3 torque{};
  float unused_1 = 0;

  friend bool operator==(const BodyLoad&, const BodyLoad&) = default;
};

enum class Steering : std::uint8_t {
  ByVelocity,
  ToTarget,  ///< The next step takes it to its target.
  Arrived,   ///< Its velocity is that of the last step, and ends with the next.
};

struct BodyStatus {
  bool awake = false;  ///< A static body never is, and a kinematic one only while it moves.
  bool loaded = false;
  Steering steering = Steering::ByVelocity;
  bool displaced = false;  ///< By its owner. It is set only while events are found.

  /// Whether it has a path in this step.
  bool moves() const { return awake || displaced; }
};

/// How many of a body's contacts are in each overflow. No other colour is held more than once.
struct OverflowCounts {
  std::uint32_t dynamic = 0;
  std::uint32_t fixed = 0;
};

struct Bodies {
  PagedTable<BodyInfo> info;
  ShortTable<BodyRecipe> recipe;
  PagedTable<BodyPose> pose;
  PagedTable<BodyMotion> motion;
  PagedTable<BodyStatus> status;
  ShortTable<BodyLoad> load;
  ShortTable<Pose> target;                   ///< Counts only while steering to it.
  ShortTable<std::uint64_t, 256> user_bits;  ///< In checkpoints only.

  // Derived
  ShortTable<BodyMass> mass;
  PagedList<std::uint32_t> used_colors;  ///< A bit for the colour of each of its contacts.
  PagedList<OverflowCounts> overflows;   ///< It ends with the bodies that move.
  /// Of a kinematic body, the one that it rides on. The two have no contacts: the rider's infinite
  /// mass would keep a dynamic lift from rising.
  ShortTable<BodyId, 256> carrier;
  SlotSet awake_dynamic;
  SlotSet awake_kinematic;
  PagedCell<std::uint64_t> sleep_count;  ///< Rises whenever a body falls asleep.
  IdMap slot_by_id;
  SlotPool static_slots;
  SlotPool moving_slots;

  template <class Visit>
  void for_each_table(const Visit& visit) {
    visit_tables(visit, info, recipe, pose, motion, status, load, target, user_bits, mass,
                 used_colors, overflows, carrier, awake_dynamic, awake_kinematic, sleep_count,
                 slot_by_id, static_slots, moving_slots);
  }

  std::uint32_t size() const { return info.size(); }

  /// Every body that is not static has a slot below this.
  std::uint32_t moving_size() const { return mass.size(); }

  void grow_to(std::uint32_t count) {
    info.grow_to(count);
    pose.grow_to(count);
    motion.grow_to(count);
    status.grow_to(count);
    used_colors.grow_to(count);
  }

  void grow_moving_to(std::uint32_t count) {
    mass.grow_to(count);
    load.grow_to(count);
    target.grow_to(count);
    overflows.grow_to(count);
  }

  Slot find(BodyId id) const { return slot_by_id.find(static_cast<std::uint32_t>(id)); }

  /// As the caller knows it: of the origin, not of the centre of mass.
  Pose origin_pose(Slot body) const { return {motion[body].origin, pose[body].rotation}; }

  /// Of the body's point at `arm` from its centre of mass.
  Vec3 velocity_at(Slot body, const Vec3& arm) const {
    return motion[body].velocity + cross(motion[body].angular_velocity, arm);
  }

  SlotPool& pool_for(BodyType type) {
    return type == BodyType::Static ? static_slots : moving_slots;
  }

  SlotSet& awake_set_for(BodyType type) {
    return type == BodyType::Dynamic ? awake_dynamic : awake_kinematic;
  }
};

}  // namespace plumb
