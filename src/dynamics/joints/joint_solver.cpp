#include "dynamics/joints/joint_solver.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "base/disjoint_sets.hpp"
#include "base/sort.hpp"
#include "dynamics/joints/tuning.hpp"

namespace plumb::dynamics {
namespace {

/// The least that is worth handing to another thread.
constexpr std::uint32_t joints_per_piece = 64;

std::uint8_t layout_key(const JointConstraint& joint) {
  return std::bit_cast<std::uint8_t>(joint.layout);
}

std::uint8_t color_key(const JointConstraint& joint) { return joint.color; }

/// Whether that side is not dynamic. It may have a place from an earlier solve of the same islands.
bool is_fixed(const SolverView& view, const JointConstraint& joint, int side) {
  return joint.index[side] >= view.body_count;
}

/// Whether a side of a plain ball joint is neither small beside its arm nor pulled very hard.
bool is_easy_link(const SolverView& view, Slot joint, int side, float mass) {
  const JointSetup& setup = view.joint_setups[joint];
  const float leverage = setup.leverage[side];
  const Vec3 yielding =
      (side == 0 ? setup.arm_a : setup.arm_b) * (leverage * mass / tuning::max_even_chain_leverage);
  const Vec3 strain = view.joint_loads[joint].force *
                      (leverage * view.timing.h * view.timing.h / tuning::max_even_chain_strain);
  return max(length_squared(yielding), length_squared(strain)) < 1;
}

/// Whether iterating does well enough, as it does for a ragdoll or a cart: a tree of like bodies
/// with no weld, spring or servo, held by the world in one place at most.
bool is_light_duty(const Tables& tables, const SolverView& view,
                   std::span<const JointConstraint> joints, std::uint32_t body_count) {
  std::uint32_t anchors = 0;
  float lightest = limits::max_mass;
  float heaviest = 0;
  for (const JointConstraint& joint : joints) {
    const Joint& record = tables.joints.joint[joint.joint];
    if (record.kind == JointKind::Fixed || record.kind == JointKind::Spring ||
        record.has_motor_target)
      return false;
    for (const int side : {0, 1}) {
      if (is_fixed(view, joint, side)) {
        ++anchors;
        continue;
      }
      const float mass = view.masses[view.bodies[joint.index[side]]].mass;
      lightest = min(mass, lightest);
      heaviest = max(mass, heaviest);
    }
  }
  return anchors <= 1 && joints.size() - anchors < body_count &&
         body_count <= tuning::max_light_duty_bodies &&
         heaviest <= tuning::max_light_duty_ratio * lightest;
}

/// Keeps the order of equal keys.
template <class Key>
void counting_sort(std::span<const JointConstraint> from, JointConstraint* to, const Key& key) {
  std::array<std::uint32_t, 256> next{};
  for (const JointConstraint& joint : from) ++next[key(joint)];
  std::uint32_t start = 0;
  for (std::uint32_t& count : next) start += std::exchange(count, start);
  for (const JointConstraint& joint : from) to[next[key(joint)]++] = joint;
}

/// The joints must be in the order of solving, which fixes the order of each body's sum.
void measure_strains(const Joints& tables, const SolverView& view,
                     std::span<const JointConstraint> joints) {
  for (const JointConstraint& joint : joints) {
    const float pull = length(tables.load[joint.joint].force * (view.timing.h * view.timing.h));
    for (const int side : {0, 1}) {
      if (is_fixed(view, joint, side)) continue;
      SolverStrain& strain = view.strains[joint.index[side]];
      const float own = min(pull * tables.setup[joint.joint].leverage[side], 1e12f);
      strain.others += min(own, strain.largest);
      strain.largest = max(own, strain.largest);
    }
  }
}

/// In the same order.
void measure_crowds(const Joints& tables, const SolverView& view,
                    std::span<const JointConstraint> joints) {
  // With so few colours no body has enough joints to be crowded.
  const bool overflows = joints.front().color == joint_color::overflow;
  if (!overflows && static_cast<float>(joints.back().color) <= tuning::max_joint_crowd) return;
  for (const JointConstraint& joint : joints) {
    const JointSetup& setup = tables.setup[joint.joint];
    const auto inverse_mass = [&](int side) {
      if (is_fixed(view, joint, side)) return 0.0f;
      return max_component(view.masses[view.bodies[joint.index[side]]].inverse_mass);
    };
    for (const int side : {0, 1}) {
      if (is_fixed(view, joint, side)) continue;
      const float arm = length(side == 0 ? setup.arm_a : setup.arm_b);
      const float own = min(inverse_mass(side) + setup.leverage[side] * arm, 1e30f);
      view.strains[joint.index[side]].crowd +=
          min(own * inverse_or_zero(own + inverse_mass(1 - side)), 1.0f);
    }
  }
}

}  // namespace

void JointRoom::include(const JointRoom& other) {
  row_bytes = std::max(row_bytes, other.row_bytes);
  direct_joints = std::max(direct_joints, other.direct_joints);
  blocks = std::max(blocks, other.blocks);
  supports = std::max(supports, other.supports);
}

void JointSolver::reserve(std::size_t joints, std::size_t bodies, const JointRoom& room) {
  if (joints == 0) return;
  unsorted_.reserve(joints);
  batches_.reserve(joints);
  carriers_.reserve(joints);
  runs_.reserve(joint_color::count);
  rows_.reserve(room.row_bytes);
  members_.reserve(bodies);
  node_of_.reserve(bodies);
  chains_.reserve(joints);
  chain_batches_.reserve(joints);
  mechanisms_.reserve(room.direct_joints, room.blocks, room.supports);
}

void JointSolver::group_by_mechanism(const SolverView& view, const IslandGroup& group) {
  const std::span<const JointConstraint> joints = group.joints;
  const auto parent = [this](Slot body) -> Slot& { return members_[body].parent; };
  const auto mechanism_of = [&](Slot body) { return root_of(parent, body); };
  const auto mechanism = [&](const JointConstraint& joint) {
    return mechanism_of(joint.index[is_fixed(view, joint, 0) ? 1 : 0]);
  };
  members_.resize(view.body_count);
  for (std::uint32_t body = 0; body < view.body_count; ++body)
    members_[body] = {body, 0, 0, false, 0, 0};
  for (const JointConstraint& joint : joints) {
    if (is_fixed(view, joint, 0) || is_fixed(view, joint, 1)) continue;
    join_sets(parent, joint.index[0], joint.index[1]);
  }
  for (const Constraint& contact : group.constraints) {
    members_[mechanism_of(contact.index_b)].has_contacts = true;
    if (contact.color < color::fixed_overflow)
      members_[mechanism_of(contact.index_a)].has_contacts = true;
  }
  for (const JointConstraint& joint : joints) ++members_[mechanism(joint)].joint_count;
  for (std::uint32_t body = 0; body < view.body_count; ++body)
    ++members_[mechanism_of(body)].body_count;
  std::uint32_t start = 0;
  for (Member& member : members_) start += std::exchange(member.joint_count, start);
  unsorted_.resize(joints.size());
  for (const JointConstraint& joint : joints)
    unsorted_[members_[mechanism(joint)].joint_count++] = joint;
}

Slot JointSolver::end_of_even_chain(const Tables& tables, const SolverView& view,
                                    std::span<const JointConstraint> joints) {
  if (joints.size() > tuning::max_even_chain_length) return no_slot;
  Slot end = no_slot;
  float lightest = limits::max_mass;
  float heaviest = 0;
  for (Slot place = 0; place < joints.size(); ++place) {
    const JointConstraint& joint = joints[place];
    if (!joint.layout.point) return no_slot;
    for (const int side : {0, 1}) {
      if (is_fixed(view, joint, side)) {
        if (std::exchange(end, place) != no_slot) return no_slot;
        continue;
      }
      Member& member = members_[joint.index[side]];
      const Slot body = view.bodies[joint.index[side]];
      const float mass = view.masses[body].mass;
      member.places ^= place;
      if (++member.degree > 2 || !is_easy_link(view, joint.joint, side, mass)) return no_slot;
      lightest = min(mass, lightest);
      heaviest = max(mass, heaviest);
    }
  }
  if (heaviest > tuning::max_even_chain_ratio * lightest) return no_slot;
  if (end != no_slot) return end;
  // A ring has no end. Of two free ones, the joint with the lower id is taken.
  const auto id_at = [&](Slot place) { return tables.joints.joint[joints[place].joint].id; };
  for (Slot place = 0; place < joints.size(); ++place) {
    const auto [a, b] = joints[place].index;
    if (members_[a].degree + members_[b].degree < 4 &&
        (end == no_slot || id_at(place) < id_at(end)))
      end = place;
  }
  return end;
}

void JointSolver::plan_chains(const SolverView& view, JointConstraint* joints) {
  sort_items(chains_, &Chain::length);
  for (const Chain& chain : chains_) {
    const JointConstraint* own = &unsorted_[chain.first];
    Slot place = chain.end_joint;
    const bool goes_to_b =
        is_fixed(view, own[place], 0) ||
        (!is_fixed(view, own[place], 1) && members_[own[place].index[0]].degree == 1);
    std::uint32_t body = own[place].index[goes_to_b ? 0 : 1];
    for (std::uint32_t left = chain.length; left-- > 0;) {
      joints[left] = own[place];
      body ^= own[place].index[0] ^ own[place].index[1];
      place ^= members_[body].places;
    }
    ChainBatch* last = chain_batches_.empty() ? nullptr : chain_batches_.end() - 1;
    if (last != nullptr && last->length == chain.length && last->count < chain_kernels_->width) {
      ++last->count;
    } else {
      chain_batches_.push_back({joints, row_bytes_, 1, chain.length});
      row_bytes_ += (chain.length + 1) * std::size_t{chain_kernels_->link_bytes};
    }
    joints += chain.length;
  }
}

std::span<JointConstraint> JointSolver::plan_mechanisms(const Tables& tables,
                                                        const SolverView& view,
                                                        const IslandGroup& group) {
  const std::span<JointConstraint> joints = group.joints;
  group_by_mechanism(view, group);
  node_of_.assign(view.body_count, no_slot);
  chains_.clear();
  std::uint32_t start = 0;
  std::size_t left = 0;
  std::size_t taken = 0;
  for (const Member& member : members_) {
    const std::span own(unsorted_.data() + start, member.joint_count - start);
    if (own.empty()) continue;
    const std::uint32_t first = std::exchange(start, member.joint_count);
    const Slot end = member.has_contacts ? no_slot : end_of_even_chain(tables, view, own);
    if (end != no_slot) {
      chains_.push_back({first, start - first, end});
      continue;
    }
    sort_items(own,
               [&](const JointConstraint& joint) { return tables.joints.joint[joint.joint].id; });
    const std::span place = joints.subspan(taken, own.size());
    std::ranges::copy(own, place.begin());
    const bool spared = group.many_joints && is_light_duty(tables, view, own, member.body_count);
    if (!spared && mechanisms_.add(view, place, member.has_contacts, node_of_.data())) {
      taken += own.size();
    } else {
      left += own.size();
      std::ranges::copy(own, joints.last(left).begin());
    }
  }
  plan_chains(view, joints.data() + taken);
  return joints.last(left);
}

void JointSolver::sort(const Joints& tables, std::span<JointConstraint> joints) {
  unsorted_.resize(joints.size());
  const auto alike = [&](const JointConstraint& one) {
    return layout_key(one) == layout_key(joints[0]);
  };
  if (std::ranges::all_of(joints, alike)) {
    std::ranges::copy(joints, unsorted_.begin());
  } else {
    counting_sort(joints, unsorted_.data(), layout_key);
  }
  counting_sort(unsorted_, joints.data(), color_key);

  const std::span overflow(joints.begin(),
                           std::ranges::upper_bound(joints, joint_color::overflow, {}, color_key));
  sort_items(overflow, [&](const JointConstraint& joint) { return tables.joint[joint.joint].id; });
}

void JointSolver::place_fixed_sides(const Tables& tables, const SolverView& view,
                                    std::span<JointConstraint> joints) {
  std::uint32_t index = view.body_count;
  for (JointConstraint& joint : joints) {
    const int side = is_fixed(view, joint, 0) ? 0 : 1;
    if (!is_fixed(view, joint, side)) continue;
    const Slot body = tables.joints.links[joint.joint].body[side];
    const BodyMotion& motion = tables.bodies.motion[body];
    const Vec3& spin = motion.angular_velocity;
    const bool moves_later = tables.bodies.info[body].owner.moves_body;
    const Vec3& velocity =
        moves_later ? tables.joints.of_body[body].expected_velocity : motion.velocity;
    view.velocities[index] = {velocity, 0, spin, 0};
    view.inertias[index] = {};
    view.frames[index] = {.rotation = tables.bodies.pose[body].rotation,
                          .spin_x = spin.x,
                          .spin_y = spin.y,
                          .spin_z = spin.z};
    if (moves_later || tables.bodies.status[body].awake) {
      const float angle = length(spin) * view.timing.h;
      carriers_.push_back({index, velocity * view.timing.h, rotation_about(spin, angle)});
    }
    joint.index[side] = index++;
  }
}

void JointSolver::plan_batches(const Kernels& kernels, std::span<JointConstraint> joints) {
  std::size_t& offset = row_bytes_;
  for (std::size_t first = 0; first < joints.size();) {
    const JointConstraint& head = joints[first];
    const bool overflow = head.color == joint_color::overflow;
    const JointKernels& chosen = overflow ? scalar_kernels.joints : kernels.joints;
    if (first == 0 || joints[first - 1].color != head.color) {
      runs_.push_back({&chosen, static_cast<std::uint32_t>(batches_.size()), 0, overflow});
      offset = (offset + cache_line - 1) / cache_line * cache_line;
    }
    std::uint32_t count = 1;
    while (count < chosen.width && first + count < joints.size() &&
           joints[first + count].color == head.color &&
           layout_key(joints[first + count]) == layout_key(head)) {
      ++count;
    }
    batches_.push_back({&joints[first], offset, count});
    ++runs_[runs_.size() - 1].batch_count;
    offset += head.layout.point ? chosen.point_bytes : chosen.general_bytes;
    first += count;
  }
}

void JointSolver::plan(Tables& tables, const Kernels& kernels, const SolverView& view,
                       const IslandGroup& group) {
  const std::span<JointConstraint> joints = group.joints;
  batches_.clear();
  runs_.clear();
  carriers_.clear();
  rows_.clear();
  row_bytes_ = 0;
  chain_batches_.clear();
  chain_kernels_ = &kernels.joints;
  mechanisms_.clear();
  if (joints.empty()) return;
  for (const JointConstraint& joint : joints) tables.joints.load.touch(joint.joint);
  std::fill_n(view.strains, view.body_count + joints.size(), SolverStrain{});
  place_fixed_sides(tables, view, joints);
  const std::span<JointConstraint> iterated = plan_mechanisms(tables, view, group);
  if (!iterated.empty()) {
    sort(tables.joints, iterated);
    measure_strains(tables.joints, view, iterated);
    measure_crowds(tables.joints, view, iterated);
    plan_batches(kernels, iterated);
  }
  rows_.resize(row_bytes_);
  most_row_bytes_ = std::max(most_row_bytes_, row_bytes_);
}

void JointSolver::add_supports(const SolverView& view, const ContactKernels& kernels,
                               const ContactBatch& batch) {
  for (int lane = 0; lane < batch.count; ++lane) {
    const Slot node = node_of_[batch.constraints[lane].index_b];
    if (node == no_slot) continue;
    FixedPoint points[4];
    const int count = kernels.list_points(batch, lane, points);
    for (int index = 0; index < count; ++index) mechanisms_.add_support(view, node, points[index]);
  }
}

void JointSolver::run(const SolverView& view, JointStage stage, Team& team) {
  // In the order of the stages.
  constexpr JointPass JointKernels::* passes[] = {
      &JointKernels::prepare, &JointKernels::push, nullptr, &JointKernels::relax, nullptr,
      &JointKernels::store};
  if (const auto pass = passes[static_cast<int>(stage)]) {
    run_colors(view, pass, team);
    team.for_each(chain_batches_.size(), 1, [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
      for (Slot batch = begin; batch < end; ++batch)
        chain_kernels_->run_chains(view, chain_batches_[batch], rows_.data(), stage);
    });
  }
  mechanisms_.run(view, stage, team);
}

void JointSolver::run_colors(const SolverView& view, JointPass JointKernels::* pass, Team& team) {
  for (const Run& run : runs_) {
    const JointBatch* batches = &batches_[run.first_batch];
    team.for_each(run.batch_count,
                  run.in_sequence ? run.batch_count : joints_per_piece / run.kernels->width,
                  [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
                    (run.kernels->*pass)(view, batches + begin, batches + end, rows_.data());
                  });
  }
}

void JointSolver::advance_carriers(const SolverView& view) const {
  for (const Carrier& carrier : carriers_) {
    SolverFrame& frame = view.frames[carrier.index];
    frame.rotation = normalized(carrier.turn * frame.rotation);
    frame.shift += carrier.shift;
  }
}

void keep_busy_awake(Tables& tables, std::span<const JointConstraint> joints) {
  for (const JointConstraint& joint : joints) {
    if (!joint.busy) continue;
    // An island sleeps whole, so one of its bodies will do.
    tables.bodies.motion.edit(tables.joints.links[joint.joint].dynamic_body()).rest_time = 0;
  }
}

}  // namespace plumb::dynamics
