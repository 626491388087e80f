#pragma once

#include "dynamics/joints/mechanism_joint.hpp"

namespace plumb::dynamics {

/// A batch's rows start with this, which leads to the rest of them.
template <class L>
struct MechanismParts {
  const Mechanism* first;  ///< That of the first lane. All have its form.
  std::span<Link<L>> links;
  std::span<Link<L>> fixed_links;
  std::span<MechanismJoint<L>> joints;
  MechanismScale<L> scale;
  std::uint32_t substeps_done;
  bool is_factored;
  bool has_drives;  ///< Or limits.
  bool has_added;   ///< Mass or inertia, on any link in any lane.
};

}  // namespace plumb::dynamics
