#include "dynamics/joints/joint_solver.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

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
  std::fill_n(view.strains, view.body_count + joints.size(), SolverStrain{});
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

void JointSolver::reserve(std::size_t joints, std::size_t row_bytes) {
  if (joints == 0) return;
  unsorted_.reserve(joints);
  batches_.reserve(joints);
  carriers_.reserve(joints);
  runs_.reserve(joint_color::count);
  rows_.reserve(row_bytes);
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
    view.velocities[index] = {motion.velocity, 0, spin, 0};
    view.inertias[index] = {};
    view.frames[index] = {.rotation = tables.bodies.pose[body].rotation,
                          .spin_x = spin.x,
                          .spin_y = spin.y,
                          .spin_z = spin.z};
    if (tables.bodies.status[body].awake) {
      const float angle = length(spin) * view.timing.h;
      carriers_.push_back({index, motion.velocity * view.timing.h, rotation_about(spin, angle)});
    }
    joint.index[side] = index++;
  }
}

void JointSolver::plan_batches(const Kernels& kernels, std::span<JointConstraint> joints) {
  std::size_t offset = 0;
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
  rows_.resize(offset);
}

void JointSolver::plan(Tables& tables, const Kernels& kernels, const SolverView& view,
                       std::span<JointConstraint> joints) {
  batches_.clear();
  runs_.clear();
  carriers_.clear();
  rows_.clear();
  if (joints.empty()) return;
  sort(tables.joints, joints);
  measure_strains(tables.joints, view, joints);
  measure_crowds(tables.joints, view, joints);
  place_fixed_sides(tables, view, joints);
  plan_batches(kernels, joints);
  for (const JointConstraint& joint : joints) tables.joints.load.touch(joint.joint);
}

void JointSolver::run(const SolverView& view, JointPass JointKernels::* pass, Team& team) {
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
