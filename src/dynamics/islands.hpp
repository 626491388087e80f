#pragma once

// An island is bodies that reach each other through contacts and joints. They are found afresh each
// step, so none of this is state. Small islands are packed into groups that fit the cache, and
// since islands share no dynamic body, the packing cannot change a result.
//
// Threads take the pairs by ranges of their side B, so each counts and places those of its own
// bodies. Only the union-find forest is shared, and its roots do not depend on who came first.

#include <cstdint>
#include <span>

#include "base/buckets.hpp"
#include "base/collector.hpp"
#include "dynamics/ballast.hpp"
#include "dynamics/effort.hpp"
#include "dynamics/solver/solver_data.hpp"
#include "state/tables.hpp"

namespace plumb::dynamics {

struct IslandGroup {
  std::span<const Slot> bodies;
  std::span<const Constraint> unsorted;  ///< In the order of their bodies.
  std::span<Constraint> constraints;     ///< The solver leaves them here, in its own order.
  std::span<JointConstraint> joints;
  Effort effort;
  const float* mass_shares;  ///< See `Ballast::shares`.
};

class Islands {
 public:
  /// `bodies` are all awake dynamic bodies, and `pairs` all their pairs that have points.
  void find(Tables& tables, Team& team, const StepTiming& timing, std::span<const Slot> bodies,
            std::span<const Slot> pairs);
  /// With these joints in place of the active ones.
  void find(Tables& tables, Team& team, const StepTiming& timing, std::span<const Slot> bodies,
            std::span<const Slot> pairs, std::span<const Slot> joints);

  std::span<const IslandGroup> groups() const { return groups_; }
  /// Of all groups, once they are solved.
  std::span<const Constraint> constraints() const { return constraints_; }
  std::span<const JointConstraint> joints() const { return joints_; }

  std::size_t size() const { return islands_.size(); }
  std::span<const Slot> bodies_of(std::uint32_t number) const {
    const Island& island = islands_[number];
    return {&bodies_[island.next_body - island.body_count], island.body_count};
  }
  /// Whether it touches a body that is not dynamic.
  bool is_grounded(std::uint32_t number) const { return islands_[number].grounded; }

 private:
  struct Island {
    std::uint32_t body_count;
    std::uint32_t constraint_count;
    std::uint32_t joint_count;
    std::uint32_t next_joint;
    std::uint32_t next_body;
    std::uint32_t next_constraint;
    std::uint32_t group_first_body;
    float lightest;
    float heaviest;
    bool has_compound;
    bool grounded;
    std::uint8_t rank;  ///< Of its effort.
    EffortGauge gauge;
  };

  /// A body, as any worker reads it.
  struct Node {
    Slot parent;          ///< In the union-find forest; then the number of its island.
    std::uint32_t index;  ///< Among all bodies; then within its group.
  };

  /// A body, as one worker writes it.
  struct Member {
    std::uint32_t constraints;  ///< How many have it as side B; then where the next one goes.
    std::uint32_t joint_count : 30;
    std::uint32_t grounded : 1;
    std::uint32_t is_compound : 1;
    float mass;
  };

  /// What some contacts of an island ask for.
  struct Request {
    std::uint32_t island;
    EffortGauge gauge;
  };

  /// A place in the lists that all groups share.
  struct Cursor {
    std::uint32_t body = 0;
    std::uint32_t constraint = 0;
    std::uint32_t joint = 0;
  };

  std::span<const Slot> without_welded(Tables& tables, std::span<const Slot> pairs,
                                       std::span<const Slot> joints);
  void link_contacts(const Tables& tables, Team& team, std::span<const Slot> bodies,
                     std::span<const Slot> pairs);
  void place_contacts(const Tables& tables, Team& team);
  void place_joints(const Joints& tables, std::span<const Slot> joints);
  void number_islands(std::span<const Slot> bodies);
  void gauge_efforts(Tables& tables, Team& team, const StepTiming& timing,
                     std::span<const Slot> bodies, std::span<const Slot> pairs,
                     std::span<const Slot> joints);
  void gauge_contacts(Tables& tables, const StepTiming& timing, std::span<const Slot> pairs,
                      Buffer<Request>& requests) const;
  void add_ballast(const Tables& tables, const StepTiming& timing, std::span<const Slot> pairs);
  void pack_groups(const Team& team);
  void pack_groups_of(unsigned rank, std::uint32_t group_size, Cursor& end);

  Ballast ballast_;
  Buffer<Node> nodes_;      ///< By slot.
  Buffer<Member> members_;  ///< Likewise.
  Buckets pairs_by_body_;
  Buckets bodies_by_island_;
  Collector<Request> requests_;
  Buffer<Island> islands_;
  Buffer<IslandGroup> groups_;
  Buffer<Slot> bodies_;
  Buffer<Constraint> unsorted_;
  Buffer<Constraint> constraints_;
  Buffer<Slot> active_joints_;
  Buffer<Slot> welded_to_;  ///< By body: a forest of fixed joints. All roots between steps.
  Buffer<Slot> unwelded_pairs_;
  Buffer<JointConstraint> joints_;
};

}  // namespace plumb::dynamics
