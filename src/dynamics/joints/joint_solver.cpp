#include "dynamics/joints/joint_solver.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/disjoint_sets.hpp"
#include "base/sort.hpp"
#include "state/tuning.hpp"

namespace plumb::dynamics {
namespace {

/// The least that is worth handing to another thread.
constexpr std::uint32_t joints_per_piece = 8;

/// Whole mechanisms share no body, and come after all colours of nets.
constexpr std::uint64_t whole = joint_color::count;

/// Whether that side is not dynamic. It may have a place from an earlier solve of the same islands.
bool is_fixed(const SolverView& view, const JointConstraint& joint, int side) {
  return joint.index[side] >= view.body_count;
}

/// The joints must be in the order of their ids, which fixes the order of each body's sum.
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
  for (const JointConstraint& joint : joints) {
    const JointSetup& setup = tables.setup[joint.joint];
    const auto inverse_mass = [&](int side) {
      if (is_fixed(view, joint, side)) return 0.0f;
      return max_component(view.masses[view.bodies[joint.index[side]]].inverse_mass);
    };
    for (const int side : {0, 1}) {
      if (is_fixed(view, joint, side)) continue;
      const float own =
          min(inverse_mass(side) + setup.leverage[side] * setup.arm_length[side], 1e30f);
      view.strains[joint.index[side]].crowd +=
          min(own * inverse_or_zero(own + inverse_mass(1 - side)), 1.0f);
    }
  }
}

/// The same for mechanisms that are alike, and seldom for others.
std::uint32_t likeness(const Mechanism& mechanism) {
  std::uint32_t sum =
      (mechanism.form.has_contacts ? 1U : 0U) + (mechanism.form.is_sparse ? 2U : 0U);
  for (const JointShape& shape : std::span(mechanism.shapes, mechanism.form.joint_count)) {
    sum = sum * 0x9e3779b1U + (shape.link[0] << 20U) + (shape.link[1] << 8U) +
          std::bit_cast<std::uint8_t>(shape.layout);
  }
  return sum;
}

bool can_share_batch(const Mechanism& a, const Mechanism& b) {
  return !a.form.is_sparse && a.form == b.form &&
         std::memcmp(a.shapes, b.shapes, a.form.joint_count * sizeof(JointShape)) == 0;
}

}  // namespace

void JointRoom::include(const JointRoom& other) {
  row_bytes = std::max(row_bytes, other.row_bytes);
  blocks = std::max(blocks, other.blocks);
  points = std::max(points, other.points);
}

void JointSolver::reserve(std::size_t joints, std::size_t bodies, const JointRoom& room) {
  if (joints == 0) return;
  grouped_.reserve(joints);
  members_.reserve(bodies);
  footings_.reserve(bodies);
  points_.reserve(room.points);
  partners_.reserve(room.points, bodies);
  entries_.reserve(joints);
  batches_.reserve(joints);
  runs_.reserve(joint_color::count + 1);
  carriers_.reserve(joints);
  rows_.reserve(room.row_bytes);
  mechanisms_.reserve(joints, bodies, room.blocks);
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
    view.frames[index] = {.rotation = tables.bodies.pose[body].rotation};
    if (moves_later || tables.bodies.status[body].awake) {
      const float angle = length(spin) * view.timing.h;
      carriers_.push_back({index, velocity * view.timing.h, rotation_about(spin, angle)});
    }
    joint.index[side] = index++;
  }
}

// A partner that has joints of its own is corrected after they are solved, which opens them a
// little. So that is left for blows that the contact kernels could not stop.
Slot JointSolver::supported_side(const SolverView& view, const Constraint& contact) const {
  const auto mechanism = [&](Slot body) -> const Member& {
    return members_[members_[body].parent];
  };
  if (contact.color >= color::fixed_overflow)
    return mechanism(contact.index_b).has_joints ? contact.index_b : no_slot;
  if (!mechanism(contact.index_a).has_joints && !mechanism(contact.index_b).has_joints)
    return no_slot;
  const auto mass = [&](Slot body) { return view.masses[view.bodies[body]].mass; };
  Slot link = contact.index_a;
  Slot partner = contact.index_b;
  if (mass(link) > mass(partner)) std::swap(link, partner);
  const float least_ratio = mechanism(partner).has_joints ? tuning::easy_impact_ratio : 1;
  const bool is_supported = mechanism(link).has_joints && &mechanism(link) != &mechanism(partner) &&
                            mass(partner) > least_ratio * mass(link);
  return is_supported ? link : no_slot;
}

void JointSolver::group_by_mechanism(const SolverView& view, const IslandGroup& group) {
  const auto parent = [this](Slot body) -> Slot& { return members_[body].parent; };
  members_.resize(view.body_count);
  footings_.assign(view.body_count, {});
  for (std::uint32_t body = 0; body < view.body_count; ++body)
    members_[body] = {body, 0, 0, false, false, false};
  for (const JointConstraint& joint : group.joints) {
    if (!is_fixed(view, joint, 0) && !is_fixed(view, joint, 1))
      join_sets(parent, joint.index[0], joint.index[1]);
  }
  // A parent comes before its children, so this leads each body straight to its root.
  for (Member& member : members_) member.parent = parent(member.parent);
  const auto mechanism_of = [&](const JointConstraint& joint) -> Member& {
    return members_[parent(std::min(joint.index[0], joint.index[1]))];
  };
  for (const JointConstraint& joint : group.joints) {
    Member& mechanism = mechanism_of(joint);
    ++mechanism.joint_count;
    mechanism.has_joints = true;
  }

  for (const Constraint& contact : group.constraints) {
    members_[parent(contact.index_b)].has_contacts = true;
    if (contact.color < color::fixed_overflow)
      members_[parent(contact.index_a)].has_contacts = true;
    const Slot link = supported_side(view, contact);
    if (link == no_slot) continue;
    members_[parent(link)].point_count += contact.point_count;
    footings_[link].first += contact.point_count;
  }
  std::uint32_t points = 0;
  for (Footing& footing : footings_) points += std::exchange(footing.first, points);
  points_.resize(points);

  std::uint32_t start = 0;
  for (Member& member : members_) start += std::exchange(member.joint_count, start);
  grouped_.resize(group.joints.size());
  for (const JointConstraint& joint : group.joints)
    grouped_[mechanism_of(joint).joint_count++] = joint;
}

void JointSolver::add_mechanisms(const Joints& tables, const SolverView& view,
                                 JointConstraint* place) {
  const auto id_of = [&](const JointConstraint& joint) { return tables.setup[joint.joint].id; };
  std::uint32_t start = 0;
  for (Member& member : members_) {
    const std::span own(grouped_.data() + start, member.joint_count - start);
    if (own.empty()) continue;
    start = member.joint_count;
    if (!std::ranges::is_sorted(own, {}, id_of)) sort_items(own, id_of);
    if (const Mechanism* added =
            mechanisms_.add(view, own, place, {.has_contacts = member.has_contacts})) {
      entries_.push_back({whole << 32U | likeness(*added), added, member.point_count});
    } else {
      member.is_net = true;
      add_net(tables, view, own, place);
    }
    place += own.size();
  }
}

void JointSolver::add_net(const Joints& tables, const SolverView& view,
                          std::span<const JointConstraint> joints, JointConstraint* place) {
  measure_strains(tables, view, joints);
  measure_crowds(tables, view, joints);
  for (const JointConstraint& joint : joints) {
    const Mechanism* added = mechanisms_.add(view, {&joint, 1}, place++, {.in_net = true});
    const std::uint32_t order = joint.color == joint_color::overflow
                                    ? static_cast<std::uint32_t>(tables.setup[joint.joint].id)
                                    : likeness(*added);
    entries_.push_back({std::uint64_t{joint.color} << 32U | order, added, 0});
  }
}

void JointSolver::plan_batches(const Kernels& kernels) {
  sort_items(entries_, &Entry::key);
  std::size_t offset = 0;
  for (const Entry* head = entries_.begin(); head != entries_.end();) {
    const std::uint64_t color = head->key >> 32U;
    const MechanismForm& form = head->mechanism->form;
    // The joints of the overflow may share bodies, so they go in turn.
    const bool in_turn = color == joint_color::overflow;
    if (head == entries_.begin() || head[-1].key >> 32U != color) {
      runs_.push_back({static_cast<std::uint32_t>(batches_.size()), 0,
                       in_turn ? no_slot / 2 : joints_per_piece / form.joint_count + 1});
    }
    Batch batch{{{}, offset}, nullptr};
    std::ranges::fill(batch.lanes.mechanisms, head->mechanism);
    std::size_t count = 1;
    std::size_t points = head->point_count;
    while (!in_turn && count < kernels.joints.width && head + count != entries_.end() &&
           head[count].key == head->key &&
           can_share_batch(*head->mechanism, *head[count].mechanism)) {
      batch.lanes.mechanisms[count] = head[count].mechanism;
      points += head[count++].point_count;
    }
    const JointKernels& chosen = count == 1 ? scalar_kernels.joints : kernels.joints;
    batch.kernels = &chosen;
    batches_.push_back(batch);
    ++runs_[runs_.size() - 1].batch_count;
    offset += chosen.head_bytes + std::size_t{form.joint_count} * chosen.joint_bytes +
              std::size_t{form.link_count + form.fixed_count} * chosen.link_bytes +
              points * chosen.support_bytes;
    offset = (offset + cache_line - 1) / cache_line * cache_line;
    head += count;
  }
  rows_.resize(offset);
}

void JointSolver::plan(Tables& tables, const Kernels& kernels, const SolverView& view,
                       const IslandGroup& group) {
  const std::span<JointConstraint> joints = group.joints;
  entries_.clear();
  batches_.clear();
  runs_.clear();
  carriers_.clear();
  partners_.clear();
  rows_.clear();
  if (joints.empty()) return;
  for (const JointConstraint& joint : joints) tables.joints.load.touch(joint.joint);
  std::fill_n(view.strains, view.body_count, SolverStrain{});
  place_fixed_sides(tables, view, joints);
  group_by_mechanism(view, group);
  mechanisms_.begin(joints.size(), view.body_count);
  add_mechanisms(tables.joints, view, joints.data());
  plan_batches(kernels);
  room_.include({rows_.size(), mechanisms_.block_room(), points_.size()});
}

void JointSolver::add_supports(const SolverView& view, const ContactKernels& kernels,
                               const ContactBatch& batch) {
  for (int lane = 0; lane < batch.count; ++lane) {
    const Constraint& contact = batch.constraints[lane];
    const Slot link = supported_side(view, contact);
    if (link == no_slot || members_[members_[link].parent].is_net) continue;
    Footing& footing = footings_[link];
    SupportPoint* const points = points_.data() + footing.first + footing.count;
    const bool link_is_a = link != contact.index_b;
    const int count = kernels.list_points(view, batch, lane, link_is_a, points);
    footing.count += count;
    if (contact.color < color::fixed_overflow || view.warm_start_changes != nullptr)
      partners_.add({&kernels, &batch, lane, link_is_a, points, count});
  }
}

void JointSolver::run(const SolverView& view, JointStage stage, Team& team) {
  const MechanismSpace space{rows_.data(), &mechanisms_.matrices(), footings_.data(),
                             points_.data()};
  const bool is_again = stage == JointStage::PushAgain || stage == JointStage::RelaxAgain;
  if (runs_.empty()) return;
  const bool meets_partners = is_again || stage == JointStage::Push;
  if (meets_partners) partners_.show(view);
  for (const Run& run : runs_) {
    const Batch* batches = &batches_[run.first_batch];
    if (is_again && batches->lanes.mechanisms[0]->form.in_net) continue;
    team.for_each(run.batch_count, run.batches_per_piece,
                  [&](Slot begin, Slot end, std::uint32_t /*worker*/) {
                    for (const Batch& batch : std::span(batches + begin, batches + end))
                      batch.kernels->run(view, space, batch.lanes, stage);
                  });
  }
  if (meets_partners) partners_.correct(view);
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
