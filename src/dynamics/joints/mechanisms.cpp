#include "dynamics/joints/mechanisms.hpp"

#include <algorithm>

#include "dynamics/joints/factors.hpp"
#include "dynamics/joints/tuning.hpp"

namespace plumb::dynamics {
namespace {

/// The least that is worth handing to another thread.
constexpr std::uint32_t mechanisms_per_piece = 4;

constexpr std::uint8_t all_frozen = 63;

using WideTensor = Symmetric3<double>;

WideTensor widened_tensor(const Sym3& tensor) {
  return {widened(tensor.diagonal), widened(tensor.mixed)};
}

Six velocity_in(const SolverView& view, std::uint32_t index) {
  return six_of(view.velocities[index].linear, view.velocities[index].angular);
}

void store_velocity(const SolverView& view, std::uint32_t index, const Six& velocity) {
  view.velocities[index] = {narrowed(linear_part(velocity), 1e12f), 0,
                            narrowed(angular_part(velocity), 1e12f), 0};
}

std::uint8_t frozen_axes(const BodyMass& mass) {
  const auto zeros = [](const Vec3& v) {
    return (v.x > 0 ? 0U : 1U) | (v.y > 0 ? 0U : 2U) | (v.z > 0 ? 0U : 4U);
  };
  return static_cast<std::uint8_t>(zeros(mass.inverse_mass) | zeros(mass.rotation_freedom) << 3U);
}

/// (ω h)² of a body's wobble against a stiffness that has been multiplied by h².
double strain_of(const SolverFrame& frame, const WideTensor& stiffness) {
  return 0.5 * dot(widened(frame.diagonal), stiffness.diagonal) +
         dot(widened(frame.mixed), stiffness.mixed);
}

}  // namespace

void MechanismSolver::reserve(std::size_t joints, std::size_t blocks, std::size_t supports) {
  supports_.reserve(supports);
  mechanisms_.reserve(joints);
  joints_.reserve(joints);
  links_.reserve(2 * joints);
  fixed_velocities_.reserve(joints);
  matrices_.reserve(blocks);
}

void MechanismSolver::clear() {
  mechanisms_.clear();
  joints_.clear();
  links_.clear();
  supports_.clear();
  matrices_.clear();
}

bool MechanismSolver::add(const SolverView& view, std::span<JointConstraint> joints,
                          bool has_contacts, Slot* node_of) {
  const auto first_link = static_cast<std::uint32_t>(links_.size());
  const auto first_joint = static_cast<std::uint32_t>(joints_.size());
  joints_.resize(first_joint + joints.size());
  joint_room_ = std::max(joint_room_, joints_.size());
  Mechanism mechanism{{}, first_joint, static_cast<std::uint32_t>(joints_.size())};
  mechanism.has_contacts = has_contacts;
  JointConstraint* constraint = joints.data();
  for (MechanismJoint& joint : joints_of(mechanism)) {
    joint.constraint = constraint++;
    if (joint.constraint->layout.kind != JointKind::Fixed) ++mechanism.moving_joints;
    for (const int number : {0, 1}) {
      const std::uint32_t index = joint.constraint->index[number];
      joint.side[number].index = index;
      joint.node[number] = no_slot;
      if (index >= view.body_count) continue;
      if (node_of[index] == no_slot) {
        node_of[index] = static_cast<Slot>(links_.size());
        links_.push_back({});
        links_[node_of[index]].index = index;
        links_[node_of[index]].mechanism = static_cast<std::uint32_t>(mechanisms_.size());
      }
      joint.node[number] = node_of[index];
      ++links_[node_of[index]].joint_count;
    }
  }
  mechanism.matrix = matrices_.begin_matrix(static_cast<std::uint32_t>(links_.size()) - first_link);
  for (MechanismJoint& joint : joints_of(mechanism)) {
    const auto [a, b] = joint.node;
    joint.edge = a == no_slot || b == no_slot ? no_slot : matrices_.connect(a, b);
  }
  const auto budget = static_cast<std::uint32_t>(tuning::free_mechanism_work +
                                                 tuning::mechanism_work_per_joint * joints.size());
  if (!matrices_.end_matrix(mechanism.matrix, budget)) {
    while (links_.size() > first_link) node_of[links_.pop_back().index] = no_slot;
    joints_.resize(first_joint);
    return false;
  }
  mechanisms_.push_back(mechanism);
  fixed_velocities_.resize(joints_.size());
  return true;
}

void MechanismSolver::add_support(const SolverView& view, Slot node, const FixedPoint& point) {
  Mechanism& mechanism = mechanisms_[links_[node].mechanism];
  const double scale = view.timing.against_fixed.mass_scale;
  const Slot next = std::exchange(mechanism.first_support, static_cast<Slot>(supports_.size()));
  supports_.push_back({point, node, next, mechanism.mass * scale / (1 - scale)});
  support_room_ = std::max(support_room_, supports_.size());
}

// The joints of a loop may disagree, and then fight with all their weight. So they get less of it.
HeldWeights MechanismSolver::weigh(const SolverView& view, Mechanism& mechanism) {
  const std::span<Link> links = links_of(mechanism);
  const Position origin = view.poses[view.bodies[links[0].index]].center;
  double& mass = mechanism.mass;
  double inertia = 0;
  bool has_locks = false;
  for (const Link& link : links) {
    const Slot body = view.bodies[link.index];
    const BodyMass& own = view.masses[body];
    const Wide3 offset = widened(view.poses[body].center - origin);
    mass += own.mass;
    inertia += own.mass * dot(offset, offset) + max_component(own.inertia_diagonal);
    has_locks |= frozen_axes(own) != 0;
  }
  std::size_t tree_joints = links.size() - 1;
  double arm = 0;
  for (const MechanismJoint& joint : joints_of(mechanism)) {
    const JointSetup& setup = view.joint_setups[joint.constraint->joint];
    if (joint.edge == no_slot) tree_joints = links.size();
    if (joint.node[0] != no_slot) arm = std::max<double>(arm, length_squared(setup.arm_a));
    if (joint.node[1] != no_slot) arm = std::max<double>(arm, length_squared(setup.arm_b));
  }
  const bool has_loop = has_locks || joints_of(mechanism).size() > tree_joints;
  const double factor = has_loop ? tuning::held_weight_in_loop : tuning::held_weight;
  return {factor * mass, factor * (inertia + mass * arm), tuning::held_weight / factor};
}

void MechanismSolver::prepare(const SolverView& view, Mechanism& mechanism) {
  for (std::uint32_t node = mechanism.matrix.first_node; node < mechanism.matrix.end_node; ++node) {
    Link& link = links_[node];
    link.velocity = link.earlier = velocity_in(view, link.index);
    matrices_.node(node).frozen = frozen_axes(view.masses[view.bodies[link.index]]);
  }
  const HeldWeights weights = weigh(view, mechanism);
  for (std::uint32_t place = mechanism.first_joint; place < mechanism.end_joint; ++place) {
    MechanismJoint& joint = joints_[place];
    for (const int number : {0, 1}) {
      MechanismJoint::Side& side = joint.side[number];
      if (const Slot node = joint.node[number]; node != no_slot) {
        side = {side.index, matrices_.node(node).frozen, &links_[node].free,
                &links_[node].velocity};
      } else {
        fixed_velocities_[place] = velocity_in(view, side.index);
        side = {side.index, all_frozen, &fixed_velocities_[place], &fixed_velocities_[place]};
      }
    }
    joint.prepare(view, weights);
    for (const int number : {0, 1}) {
      if (joint.node[number] != no_slot)
        links_[joint.node[number]].given.add(joint.total_on(number), 1);
    }
  }
  steady_links(view, mechanism, false);
  // The solve needs no warm start, but the tumbling of bodies takes their torques from it.
  for (Link& link : links_of(mechanism)) {
    const SolverFrame& frame = view.frames[link.index];
    const double agility = 1 / (1 + strain_of(frame, link.added_inertia));
    const Wide3 spin =
        widened_tensor({frame.diagonal, frame.mixed}) * angular_part(link.given) * agility;
    link.earlier = link.velocity;
    link.given = six_of({}, narrowed(spin, view.timing.max_spin));
    Six warm_started = link.velocity;
    warm_started.add(link.given, 1);
    store_velocity(view, link.index, warm_started);
  }
}

// A link that is pulled from both ends wobbles faster as the pull grows, until substeps cannot
// follow and the chain flies apart. So it is given the inertia that keeps its wobble slow enough
// (after Andrews, Teichmann and Kry, "Geometric stiffness for real-time constrained multibody
// dynamics", 2017). Inertia that is added comes at rest, so it brings no energy.
bool MechanismSolver::steady_links(const SolverView& view, const Mechanism& mechanism,
                                   bool only_if_short) {
  if (mechanism.moving_joints < 2) return false;
  for (Link& link : links_of(mechanism)) {
    link.turn_stiffness = {};
    link.slide_stiffness = 0;
  }
  for (const MechanismJoint& joint : joints_of(mechanism)) {
    const Six load = joint.load();
    const double pull = size_of(linear_part(load)) * view.timing.h;
    const bool is_weld = joint.constraint->layout.kind == JointKind::Fixed;
    const double twist = is_weld ? 0 : size_of(angular_part(load)) * view.timing.h;
    for (const int number : {0, 1}) {
      if (joint.node[number] == no_slot) continue;
      Link& link = links_[joint.node[number]];
      if (link.joint_count < 2) continue;
      const Wide3 r = joint.lever_arm(number);
      const WideTensor across{splat(dot(r, r)) - scaled(r, r),
                              {-r.y * r.z, -r.x * r.z, -r.x * r.y}};
      link.turn_stiffness = link.turn_stiffness + across * (pull / std::max(size_of(r), 1e-30));
      link.turn_stiffness.diagonal += splat(twist);
      if (joint.span() >= 0) {
        link.slide_stiffness +=
            pull / max(joint.span(), view.masses[view.bodies[link.index]].reach);
      }
    }
  }
  bool changed = false;
  for (Link& link : links_of(mechanism)) {
    if (link.joint_count < 2) continue;
    const SolverFrame& frame = view.frames[link.index];
    const double mass = view.masses[view.bodies[link.index]].mass;
    const double turning = strain_of(frame, link.turn_stiffness) / tuning::mechanism_link_strain;
    const double sliding = link.slide_stiffness / (mass * tuning::mechanism_link_strain);
    const double had_turning = strain_of(frame, link.added_inertia);
    const double had_sliding = link.added_mass / mass;
    if (only_if_short && turning < tuning::link_strain_margin * (1 + had_turning) &&
        sliding < tuning::link_strain_margin * (1 + had_sliding)) {
      continue;
    }
    changed = true;
    link.added_inertia =
        link.turn_stiffness * (turning > 1 ? (1 - 1 / turning) / tuning::mechanism_link_strain : 0);
    link.added_mass = mass * std::max(sliding - 1, 0.0);
    const auto kept = [](double had, double has) { return has > had ? had / has : 1; };
    link.earlier = joined(linear_part(link.earlier) * kept(had_sliding, sliding - 1),
                          angular_part(link.earlier) * kept(had_turning, turning - 1));
  }
  return changed;
}

void MechanismSolver::factor(const SolverView& view, const Mechanism& mechanism) {
  matrices_.clear_blocks(mechanism.matrix);
  for (std::uint32_t node = mechanism.matrix.first_node; node < mechanism.matrix.end_node; ++node) {
    const Link& link = links_[node];
    const double m = view.masses[view.bodies[link.index]].mass + link.added_mass;
    const auto [d, x] = link.inertia + link.added_inertia;
    // Only what is on or above the diagonal is read.
    matrices_.node(node).diagonal = {{{{m}},
                                      {{0, m}},
                                      {{0, 0, m}},
                                      {{0, 0, 0, d.x, x.z, x.y}},
                                      {{0, 0, 0, 0, d.y, x.x}},
                                      {{0, 0, 0, 0, 0, d.z}}}};
  }
  for (const MechanismJoint& joint : joints_of(mechanism)) joint.add_to_matrix(matrices_);
  for_each_support(mechanism, [&](const Support& support) {
    support.add_to_matrix(matrices_.node(support.node).diagonal);
  });
  matrices_.factor(mechanism.matrix);
}

void MechanismSolver::turn_inertias(const SolverView& view, Mechanism& mechanism) {
  mechanism.is_factored = false;
  for (Link& link : links_of(mechanism)) {
    const BodyMass& mass = view.masses[view.bodies[link.index]];
    const Mat3 axes = to_matrix(view.frames[link.index].rotation);
    link.inertia = rotated(widened_tensor({mass.inertia_diagonal, mass.inertia_mixed}),
                           {widened(axes.x), widened(axes.y), widened(axes.z)});
  }
}

void MechanismSolver::solve(const SolverView& view, Mechanism& mechanism) {
  if (!mechanism.is_factored) factor(view, mechanism);
  mechanism.is_factored = true;
  const BlockMatrices::Matrix& matrix = mechanism.matrix;
  for (std::uint32_t node = matrix.first_node; node < matrix.end_node; ++node) {
    const Link& link = links_[node];
    Six lag = link.earlier;
    lag.add(link.free, -1);
    matrices_.node(node).value =
        joined(linear_part(lag) * link.added_mass, link.added_inertia * angular_part(lag));
  }
  for (const MechanismJoint& joint : joints_of(mechanism)) joint.add_to_right_side(matrices_);
  for_each_support(mechanism, [&](const Support& support) {
    support.add_to_right_side(matrices_.node(support.node).value, links_[support.node].free);
  });
  matrices_.solve(matrix);
  for (std::uint32_t node = matrix.first_node; node < matrix.end_node; ++node) {
    links_[node].velocity = links_[node].free;
    links_[node].velocity.add(matrices_.node(node).value, 1);
  }
  for (MechanismJoint& joint : joints_of(mechanism)) joint.read_impulses();
}

bool MechanismSolver::revise(const Mechanism& mechanism, MechanismJoint::Revision revision) {
  bool changed = false;
  for (MechanismJoint& joint : joints_of(mechanism)) changed |= joint.revise(revision);
  for_each_support(mechanism, [&](Support& support) {
    changed |= support.revise(links_[support.node].velocity, revision);
  });
  return changed;
}

// Each solve starts from the velocities without what the pass has given so far, and finds whole
// impulses. So none can wind up.
void MechanismSolver::settle(const SolverView& view, Mechanism& mechanism, bool foresees) {
  for (Link& link : links_of(mechanism)) {
    link.free = velocity_in(view, link.index);
    link.free.add(link.given, -1);
  }
  for_each_support(mechanism, [](Support& support) { support.begin_solving(); });
  for (MechanismJoint& joint : joints_of(mechanism)) joint.begin_solving();
  int foresights = foresees ? tuning::max_foresights : 0;
  for (int round = 1;; ++round) {
    solve(view, mechanism);
    if (round == tuning::max_mechanism_rounds) break;
    using enum MechanismJoint::Revision;
    if (revise(mechanism, round < tuning::free_mechanism_rounds ? Freely : ToAnEnd) ||
        steady_links(view, mechanism, true)) {
      mechanism.is_factored = false;
      continue;
    }
    if (foresights-- <= 0 || !foresee(view, mechanism, tuning::foresight_tolerance)) break;
  }
  for_each_support(mechanism,
                   [&](Support& support) { support.end_solving(links_[support.node].velocity); });
  for (Link& link : links_of(mechanism)) {
    store_velocity(view, link.index, link.velocity);
    link.velocity = velocity_in(view, link.index);
    link.given = link.velocity;
    link.given.add(link.free, -1);
  }
}

bool MechanismSolver::foresee(const SolverView& view, const Mechanism& mechanism, float tolerance) {
  bool moved = false;
  for (MechanismJoint& joint : joints_of(mechanism)) moved |= joint.foresee(view.timing, tolerance);
  return moved;
}

void MechanismSolver::push(const SolverView& view, Mechanism& mechanism) {
  for (Link& link : links_of(mechanism)) {
    link.earlier = link.velocity;
    link.given.add(link.pushed, 1);
  }
  for (MechanismJoint& joint : joints_of(mechanism)) joint.aim_push(view.timing);
  for_each_support(mechanism, [&](Support& support) { support.aim_push(view.timing); });
  foresee(view, mechanism, 0);
  settle(view, mechanism, !mechanism.has_contacts);
}

void MechanismSolver::relax(const SolverView& view, Mechanism& mechanism) {
  for (Link& link : links_of(mechanism)) {
    link.earlier = link.velocity;
    link.pushed = std::exchange(link.given, {});
  }
  for (MechanismJoint& joint : joints_of(mechanism)) joint.follow(view);
  mechanism.elapsed += view.timing.h;
  for_each_support(mechanism, [&](Support& support) {
    support.aim_relax(view.timing, view.shifts[links_[support.node].index], mechanism.elapsed);
  });
  turn_inertias(view, mechanism);
  steady_links(view, mechanism, false);
  settle(view, mechanism, false);
}

void MechanismSolver::run(const SolverView& view, JointStage stage, Team& team) {
  team.for_each(mechanisms_.size(), mechanisms_per_piece,
                [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
                  for (Mechanism& mechanism : std::span(mechanisms_.data() + begin, end - begin))
                    run(view, stage, mechanism);
                });
}

void MechanismSolver::run(const SolverView& view, JointStage stage, Mechanism& mechanism) {
  switch (stage) {
    case JointStage::Prepare: turn_inertias(view, mechanism); return prepare(view, mechanism);
    case JointStage::Push: return push(view, mechanism);
    case JointStage::Relax: return relax(view, mechanism);
    case JointStage::PushAgain:
    case JointStage::RelaxAgain:
      if (mechanism.has_contacts) settle(view, mechanism, stage == JointStage::PushAgain);
      return;
    case JointStage::Store:
      for (MechanismJoint& joint : joints_of(mechanism)) joint.store(view);
  }
}

}  // namespace plumb::dynamics
