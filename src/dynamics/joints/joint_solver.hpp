#pragma once

#include <span>

#include "base/team.hpp"
#include "dynamics/islands.hpp"
#include "dynamics/joints/mechanisms.hpp"
#include "dynamics/joints/partners.hpp"
#include "dynamics/kernels.hpp"
#include "state/tables.hpp"

namespace plumb::dynamics {

/// What a group's joints take, beyond what their count tells.
struct JointRoom {
  std::size_t row_bytes = 0;
  std::size_t blocks = 0;
  std::size_t points = 0;

  void include(const JointRoom& other);
};

/// The joints' part in solving one group of islands.
class JointSolver {
 public:
  /// Makes room for any group up to this size.
  void reserve(std::size_t joints, std::size_t bodies, const JointRoom& room);
  /// The most that any group has taken.
  JointRoom room() const { return room_; }

  /// Puts the joints in the order of solving, and their mechanisms in batches. Each side that is
  /// not dynamic gets a place in the view, as a body that nothing can push.
  void plan(Tables& tables, const Kernels& kernels, const SolverView& view,
            const IslandGroup& group);

  /// Lets mechanisms take part in a prepared batch of contacts.
  void add_supports(const SolverView& view, const ContactKernels& kernels,
                    const ContactBatch& batch);

  void run(const SolverView& view, JointStage stage, Team& team);

  /// Takes the kinematic sides through a substep.
  void advance_carriers(const SolverView& view) const;

 private:
  /// A mechanism, on its way into a batch.
  struct Entry {
    std::uint64_t key;  ///< Its colour, and then what brings like ones together.
    const Mechanism* mechanism;
    std::uint32_t point_count;  ///< No fewer than its supports.
  };

  struct Batch {
    MechanismBatch lanes;
    const JointKernels* kernels;
  };

  /// The batches of one colour of nets, or all those of whole mechanisms.
  struct Run {
    std::uint32_t first_batch;
    std::uint32_t batch_count;
    std::uint32_t batches_per_piece;
  };

  /// A kinematic side that moves, and how far it does in a substep.
  struct Carrier {
    std::uint32_t index;
    Vec3 shift;
    Quat turn;
  };

  /// A body. The one that is its own parent stands for its mechanism, and has the rest.
  struct Member {
    Slot parent;
    std::uint32_t joint_count;  ///< Then where its next one goes.
    std::uint32_t point_count;
    bool has_contacts;
    bool has_joints;
    bool is_net;
  };

  void place_fixed_sides(const Tables& tables, const SolverView& view,
                         std::span<JointConstraint> joints);
  /// The side of a contact that is a link with supports there, or `no_slot`.
  Slot supported_side(const SolverView& view, const Constraint& contact) const;
  void group_by_mechanism(const SolverView& view, const IslandGroup& group);
  void add_mechanisms(const Joints& tables, const SolverView& view, JointConstraint* place);
  void add_net(const Joints& tables, const SolverView& view,
               std::span<const JointConstraint> joints, JointConstraint* place);
  void plan_batches(const Kernels& kernels);

  Buffer<JointConstraint> grouped_;
  Buffer<Member> members_;
  Buffer<Footing> footings_;
  Buffer<SupportPoint> points_;
  Buffer<Entry> entries_;
  Buffer<Batch> batches_;
  Buffer<Run> runs_;
  Buffer<Carrier> carriers_;
  Buffer<std::byte> rows_;
  Mechanisms mechanisms_;
  Partners partners_;
  JointRoom room_;
};

/// After the solve: restarts the wait for sleep of the joints that are busy.
void keep_busy_awake(Tables& tables, std::span<const JointConstraint> joints);

}  // namespace plumb::dynamics
