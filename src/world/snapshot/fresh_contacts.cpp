#include "world/snapshot/fresh_contacts.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "collision/narrow/narrow_phase.hpp"
#include "dynamics/joints/links.hpp"
#include "dynamics/solver/coloring.hpp"
#include "dynamics/solver/solver.hpp"
#include "dynamics/timing.hpp"
#include "state/pair_edits.hpp"

namespace plumb::snapshot {
namespace {

// Bodies in one spot overlap in the square of their number, so the search has a budget, counted in
// boxes looked at. A world that was stepped stays far below it: each of its pairs took up more
// bytes than pay for finding it again.
constexpr std::uint64_t free_work = 1U << 22U;
constexpr std::uint64_t work_per_byte = 16;
constexpr std::uint64_t work_per_pair = 64;

/// Twice what brings a stack of twenty to within a fifth of a millimetre.
constexpr int force_rounds = 16;
constexpr float substeps_per_round = 4;

/// Adds a pair for every two tight boxes that overlap, unless the budget runs out.
bool add_overlapping_pairs(State& state, std::uint64_t budget, std::vector<Slot>& pairs) {
  Tables& tables = state.tables;
  const Colliders& colliders = tables.colliders;
  Buffer<Slot> neighbours;
  std::uint64_t work = 0;
  for (Slot collider = 0; collider < colliders.size() && work <= budget; ++collider) {
    if (colliders.proxy[collider].body == no_slot || colliders.proxy[collider].is_envelope())
      continue;
    const Bounds bounds = colliders.bounds[collider].box();
    const bool moves = colliders.proxy[collider].type != BodyType::Static;
    neighbours.clear();
    state.broad_phase.find(tables, collision::Among::Movers, bounds, neighbours);
    work += neighbours.size();
    for (const Slot other : neighbours) {
      const bool other_finds_it = moves && other <= collider;
      if (other_finds_it || !may_collide(tables, collider, other)) continue;
      if (!overlap(bounds, colliders.bounds[other].box())) continue;
      pairs.push_back(add_pair(tables, collider, other));
      work += work_per_pair;
    }
  }
  return work <= budget;
}

// A stack whose contacts started from no force would sag by centimetres before they caught it. So
// the solver is run on the bodies, held at rest where they are, and only its forces are kept.
void find_resting_forces(Tables& tables, std::span<const Slot> pairs) {
  Bodies& bodies = tables.bodies;
  const std::vector<BodyPose> poses(bodies.pose.begin(), bodies.pose.end());
  const std::vector<BodyMotion> motions(bodies.motion.begin(), bodies.motion.end());
  const std::vector<JointLoad> loads(tables.joints.load.begin(), tables.joints.load.end());
  std::vector<Slot> joints = dynamics::joints_by_id(tables.joints);
  std::erase_if(joints, [&](Slot slot) { return tables.joints.links[slot].inert(); });
  std::vector<Slot> held;
  for (Slot body = 0; body < bodies.size(); ++body) {
    bodies.motion.edit(body) = {.origin = motions[body].origin};
    bool is_held = bodies.used_colors[body] != 0;
    tables.joints.for_each_of_body(body, [&](Slot slot, Slot /*other*/) {
      is_held |= bodies.info[body].type == BodyType::Dynamic && !tables.joints.links[slot].inert();
    });
    if (is_held) held.push_back(body);
  }

  const auto substep_rate = static_cast<float>(tables.globals->substep_rate);
  const dynamics::StepTiming timing =
      dynamics::timing_for(*tables.globals, substeps_per_round / substep_rate);
  dynamics::Islands islands;
  dynamics::Solver solver;
  Team alone;
  islands.find(tables, alone, timing, held, pairs, joints);
  for (int round = 0; round < force_rounds; ++round) {
    // By now the forces tell at what rate each island was resting, and the rest go at that rate.
    if (round == force_rounds / 2) {
      for (const Slot slot : pairs) dynamics::infer_effort(tables, slot);
      islands.find(tables, alone, timing, held, pairs, joints);
    }
    solver.solve(tables, dynamics::kernels_for(widest_simd()), timing, islands.groups(), alone);
    for (const Slot body : held) {
      bodies.pose.edit(body) = poses[body];
      bodies.motion.edit(body) = {.origin = motions[body].origin};
    }
  }
  for (const Slot slot : joints) tables.joints.load.edit(slot).angle = loads[slot].angle;
  for (Slot body = 0; body < bodies.size(); ++body) bodies.motion.edit(body) = motions[body];
}

void mark_touching(Tables& tables, std::span<const Slot> pairs,
                   std::span<const BodyPairKey> touching) {
  std::vector<bool> still_touch(touching.size());
  for (const Slot slot : pairs) {
    const BodyPairKey key = tables.body_key_of(tables.pairs.pair[slot]);
    const auto found = std::ranges::lower_bound(touching, key);
    if (found == touching.end() || *found != key) continue;
    tables.pairs.pair.edit(slot).touching = true;
    still_touch[static_cast<std::size_t>(found - touching.begin())] = true;
  }
  for (std::size_t index = 0; index < touching.size(); ++index) {
    if (!still_touch[index]) tables.pairs.unreported_ends.push_back(touching[index]);
  }
}

}  // namespace

Status find_contacts_afresh(State& state, std::span<const BodyPairKey> touching,
                            std::size_t snapshot_size) {
  Tables& tables = state.tables;
  std::vector<Slot> pairs;
  if (!add_overlapping_pairs(state, free_work + work_per_byte * snapshot_size, pairs)) {
    return Error{ErrorCode::Unsupported,
                 "snapshot is of another simulation revision, and too many of its bodies overlap "
                 "for their contacts to be found afresh"};
  }
  for (const Slot leader : std::exchange(pairs, {})) {
    collision::renew_pair(tables, leader, {});
    tables.for_each_patch(leader, [&](Slot patch) { pairs.push_back(patch); });
  }
  std::erase_if(pairs, [&](Slot slot) { return tables.pairs.pair[slot].point_count == 0; });
  Buffer<dynamics::KeyedPair> keyed;
  dynamics::color_pairs(tables, pairs, keyed);
  find_resting_forces(tables, pairs);
  mark_touching(tables, pairs, touching);
  return {};
}

}  // namespace plumb::snapshot
