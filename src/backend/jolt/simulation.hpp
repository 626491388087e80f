#pragma once

// Jolt's system, and what the backend knows of each body in it.

#include "backend/jolt/engine.hpp"

#include <Jolt/Core/JobSystem.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "backend/jolt/shapes.hpp"
#include "plumb/backend/backend.hpp"

namespace plumb::scene::jolt {

/// The lower id first.
using BodyPair = std::pair<BodyId, BodyId>;

inline BodyPair pair_of(BodyId a, BodyId b) { return a < b ? BodyPair{a, b} : BodyPair{b, a}; }

/// The bits of an object layer. Plumb's layers belong to parts, so Jolt's filters never see them.
namespace role {
inline constexpr JPH::ObjectLayer moves = 1;
inline constexpr JPH::ObjectLayer blocks = 2;
inline constexpr JPH::ObjectLayer senses = 4;
}  // namespace role

enum class Kind : std::uint8_t { Rigid, Character, Soft };

/// A Jolt body's user data points to its record.
struct Record {
  BodyId id = BodyId::None;
  Kind kind = Kind::Rigid;
  JPH::Body* body = nullptr;
  BodyShape shape{};
  BodyPlan plan{};  ///< Its pose and velocities are those that it was made with.
  std::vector<Slot> assets{};
  Pose pose{};  ///< Where the last step or teleport left it.
  /// It was changed since the last report, or Jolt has looked at its contacts.
  bool stirred = false;

  bool enabled() const { return body->IsInBroadPhase(); }
  BodyType type() const { return plan.info.type; }
  bool one_way() const { return plan.info.one_way; }
  const ColliderInfo& part(std::uint32_t number) const { return first_piece(plan, number).info; }
  const ColliderInfo& part_at(const JPH::SubShapeID& sub) const { return part(shape.part_at(sub)); }
};

inline Record& record_of(const JPH::Body& body) {
  return *reinterpret_cast<Record*>(body.GetUserData());  // NOLINT(performance-no-int-to-ptr)
}

inline JPH::SoftBodyMotionProperties& fabric_of(const Record& soft_body) {
  return *static_cast<JPH::SoftBodyMotionProperties*>(soft_body.body->GetMotionProperties());
}

/// Where the body is now. A soft body is at the mean of its points, and never turns.
Pose pose_of(const Record& record);

/// What lasts for one step.
struct Orders {
  JPH::Vec3 force = JPH::Vec3::sZero();
  JPH::Vec3 torque = JPH::Vec3::sZero();
  bool wakes = false;  ///< Whether any of those was given with `wake`.
  std::optional<Pose> target{};
};

/// Sensors have a tree of their own, so that looking for them costs little.
class Trees final : public JPH::BroadPhaseLayerInterface,
                    public JPH::ObjectVsBroadPhaseLayerFilter,
                    public JPH::ObjectLayerPairFilter {
 public:
  static constexpr JPH::BroadPhaseLayer sensors{2};

  JPH::uint GetNumBroadPhaseLayers() const override { return 3; }
  JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer roles) const override {
    return (roles & role::senses) != 0 ? sensors : JPH::BroadPhaseLayer(roles & role::moves);
  }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
  const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer /*tree*/) const override { return ""; }
#endif
  bool ShouldCollide(JPH::ObjectLayer roles, JPH::BroadPhaseLayer /*tree*/) const override {
    return (roles & role::blocks) != 0;
  }
  bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
    return (a & b & role::blocks) != 0;
  }
};

struct Simulation {
  static constexpr JPH::uint max_contacts = 1U << 18U;

  explicit Simulation(const WorldSettings& wanted);

  /// Null if there is none.
  Record* find(BodyId id);
  const Record* find(BodyId id) const;
  /// `wanted`, if it is free; for `None`, the next.
  Result<BodyId> choose_id(BodyId wanted) const;
  /// A record for an id that is free. It must be given a body at once.
  Record& add_record(BodyId id, Kind kind);
  /// Gives the record a body that Jolt has made, in place of any that it has.
  void embody(Record& record, JPH::Body& body, bool enabled);
  void erase(Record& record);

  void set_enabled(Record& record, bool enabled);
  void teleport(Record& record, const Pose& pose);
  void forget_target(BodyId id);
  void wake(const Record& record);
  /// Has the next report look at the body's pairs afresh.
  void note(Record& record);
  /// The same after a change from outside, which also wakes all near it.
  void stir(Record& record);

  /// Counts one more, or one fewer, reason why two bodies pass through each other.
  void keep_apart(BodyPair pair, bool more);
  /// Whether their layers, and no group, joint or ignored pair, let two enabled parts meet.
  bool may_meet(const Record& a, const ColliderInfo& part_a, const Record& b,
                const ColliderInfo& part_b) const;
  /// The same, if neither is a sensor.
  bool may_collide(const Record& a, const ColliderInfo& part_a, const Record& b,
                   const ColliderInfo& part_b) const;

  JPH::BodyInterface& bodies() { return system.GetBodyInterfaceNoLock(); }
  /// Null if there is none.
  JPH::Body* body_at(JPH::BodyID id) const {
    return system.GetBodyLockInterfaceNoLock().TryGetBody(id);
  }
  const JPH::NarrowPhaseQuery& query() const { return system.GetNarrowPhaseQueryNoLock(); }
  /// How many of Jolt's updates make a step.
  int updates_in(float dt) const;
  float tick_time() const { return 1.0f / static_cast<float>(settings.tick_rate); }

  WorldSettings settings;
  Shapes shapes;
  Trees trees;
  JPH::TempAllocatorImplWithMallocFallback scratch;
  std::unique_ptr<JPH::JobSystem> jobs;
  JPH::PhysicsSystem system;
  std::map<BodyId, Record> records;
  std::map<BodyId, Orders> orders;
  std::set<BodyPair> ignored;
  std::multiset<BodyPair> apart;  ///< The ignored pairs, and those of joints that do not collide.
  std::vector<BodyId> stirred;    ///< The bodies whose `stirred` is set, or that have gone since.
  std::uint64_t tick = 0;
  std::uint64_t next_id = 1;
  std::size_t sensor_count = 0;
  std::size_t mobile_count = 0;  ///< Of the bodies that are not static.
  std::size_t added_since_step = 0;

 private:
  void disembody(Record& record);
};

}  // namespace plumb::scene::jolt
