#include "dynamics/joints/mechanisms.hpp"

#include <algorithm>

#include "dynamics/joints/tuning.hpp"

namespace plumb::dynamics {
namespace {

std::uint8_t frozen_axes(const BodyMass& mass) {
  const auto zeros = [](const Vec3& v) {
    return (v.x > 0 ? 0U : 1U) | (v.y > 0 ? 0U : 2U) | (v.z > 0 ? 0U : 4U);
  };
  return static_cast<std::uint8_t>(zeros(mass.inverse_mass) | zeros(mass.rotation_freedom) << 3U);
}

/// Whether this mass at this distance leaves a float enough digits for the body's least inertia.
bool suits_floats(const BodyMass& body, float mass, float reach) {
  const Vec3& inverse = body.inverse_inertia_diagonal;
  const float yielding = body.inverse_mass.x + (inverse.x + inverse.y + inverse.z) * reach * reach;
  return mass * yielding < tuning::max_tree_condition;
}

}  // namespace

void Mechanisms::reserve(std::size_t joints, std::size_t bodies, std::size_t blocks) {
  mechanisms_.reserve(joints);
  shapes_.reserve(joints);
  nodes_.reserve(bodies);
  node_of_.reserve(bodies);
  matrices_.reserve(blocks);
}

void Mechanisms::begin(std::size_t joints, std::size_t bodies) {
  mechanisms_.clear();
  shapes_.clear();
  matrices_.clear();
  // Batches point into these, so they must not grow later.
  reserve(joints, bodies, 0);
  node_of_.assign(bodies, no_slot);
}

bool Mechanisms::find_nodes(const SolverView& view, std::span<const JointConstraint> joints) {
  nodes_.clear();
  bool has_locks = false;
  for (std::uint32_t place = 0; place < joints.size(); ++place) {
    for (const std::uint32_t index : joints[place].index) {
      if (index >= view.body_count) continue;
      if (node_of_[index] == no_slot) {
        const BodyMass& mass = view.masses[view.bodies[index]];
        node_of_[index] = static_cast<Slot>(nodes_.size());
        nodes_.push_back({index, 0, 0, node_of_[index], mass.mass, 0});
        has_locks |=
            min(min_component(mass.inverse_mass), min_component(mass.rotation_freedom)) <= 0;
      }
      Node& node = nodes_[node_of_[index]];
      ++node.degree;
      node.places ^= place;
    }
  }
  return has_locks;
}

// A tree that is not held has its heaviest body for a root, which so need not hang on light ones.
bool Mechanisms::order_tree(const SolverView& view, std::span<const JointConstraint> joints,
                            const Mechanism& mechanism) {
  Node* root = nullptr;
  if (mechanism.form.fixed_count == 0) root = std::ranges::max_element(nodes_, {}, &Node::mass);
  std::uint32_t count = 0;
  for (Node* start = nodes_.end(); start-- != nodes_.begin();) {
    for (Node* leaf = start; leaf != root && leaf->degree == 1;) {
      const std::uint32_t place = leaf->places;
      const JointConstraint& joint = mechanism.joints[count] = joints[place];
      const int child = joint.index[1] == leaf->index ? 1 : 0;
      const JointSetup& setup = view.joint_setups[joint.joint];
      const float own_reach = leaf->reach + setup.arm_length[child];
      if (!suits_floats(view.masses[view.bodies[leaf->index]], leaf->mass, own_reach)) return false;
      mechanism.shapes[count].child = static_cast<std::uint8_t>(child);
      leaf->link = count++;
      leaf->degree = 0;
      if (joint.index[1 - child] >= view.body_count) break;

      Node& parent = nodes_[node_of_[joint.index[1 - child]]];
      float reach = setup.arm_length[1 - child];
      if (!joint.layout.swivels()) reach += own_reach;
      parent.mass += leaf->mass;
      parent.reach = max(reach, parent.reach);
      parent.places ^= place;
      --parent.degree;
      leaf = &parent;
    }
  }
  if (root == nullptr) return true;
  root->link = count;
  return suits_floats(view.masses[view.bodies[root->index]], root->mass, root->reach);
}

void Mechanisms::number_links(const SolverView& view, const Mechanism& mechanism) {
  std::uint32_t next_fixed = mechanism.form.link_count;
  for (std::uint32_t place = 0; place < mechanism.form.joint_count; ++place) {
    const JointConstraint& joint = mechanism.joints[place];
    const auto link = [&](std::uint32_t index) {
      if (index >= view.body_count) return next_fixed++;
      return mechanism.form.is_sparse ? node_of_[index] : nodes_[node_of_[index]].link;
    };
    JointShape& shape = mechanism.shapes[place];
    shape = {{link(joint.index[0]), link(joint.index[1])},
             no_slot,
             joint.layout,
             mechanism.form.is_sparse ? std::uint8_t{0} : shape.child};
  }
}

bool Mechanisms::order_matrix(const SolverView& view, Mechanism& mechanism) {
  const MechanismForm& form = mechanism.form;
  mechanism.matrix = matrices_.begin_matrix(form.link_count);
  const std::uint32_t first = mechanism.matrix.first_node;
  for (JointShape& shape : std::span(mechanism.shapes, form.joint_count)) {
    const auto [a, b] = shape.link;
    if (std::max(a, b) < form.link_count) shape.edge = matrices_.connect(first + a, first + b);
  }
  const std::uint32_t budget =
      tuning::free_mechanism_work + tuning::mechanism_work_per_joint * form.joint_count;
  if (!matrices_.end_matrix(mechanism.matrix, budget)) return false;
  for (std::uint32_t link = 0; link < form.link_count; ++link)
    matrices_.node(first + link).frozen = frozen_axes(view.masses[view.bodies[nodes_[link].index]]);
  return true;
}

Mechanism* Mechanisms::add(const SolverView& view, std::span<const JointConstraint> joints,
                           JointConstraint* place, MechanismForm form) {
  const bool has_locks = find_nodes(view, joints);
  form.joint_count = static_cast<std::uint32_t>(joints.size());
  form.link_count = static_cast<std::uint32_t>(nodes_.size());
  std::uint32_t moving_joints = 0;
  for (const JointConstraint& joint : joints) {
    if (std::max(joint.index[0], joint.index[1]) >= view.body_count) ++form.fixed_count;
    if (joint.layout.kind != JointKind::Fixed) ++moving_joints;
    form.has_cone |= joint.layout.cone;
    form.has_weights |= joint.layout.is_driven();
  }
  form.may_wobble = moving_joints > 1;
  form.has_loop = has_locks || form.joint_count >= form.link_count + std::min(form.fixed_count, 1U);

  const std::size_t first_shape = shapes_.size();
  shapes_.resize(first_shape + joints.size());
  Mechanism mechanism{form, place, &shapes_[first_shape], {}};
  if (form.has_loop || !order_tree(view, joints, mechanism)) {
    mechanism.form.is_sparse = mechanism.form.has_weights = true;
    std::ranges::copy(joints, place);
  }
  number_links(view, mechanism);
  const bool fits = !mechanism.form.is_sparse || order_matrix(view, mechanism);
  for (const Node& node : nodes_) node_of_[node.index] = no_slot;
  if (!fits) {
    shapes_.resize(first_shape);
    return nullptr;
  }
  mechanisms_.push_back(mechanism);
  return mechanisms_.end() - 1;
}

}  // namespace plumb::dynamics
