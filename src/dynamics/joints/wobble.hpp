#pragma once

// A link that is pulled from both ends wobbles about the line of the pull, and faster as the pull
// grows, until substeps cannot follow and the chain flies apart. So it is given the inertia that
// keeps its wobble slow enough (after Andrews, Teichmann and Kry, "Geometric stiffness for
// real-time constrained multibody dynamics", 2017). A bead between ropes is given mass in the same
// way. What is added comes at rest, so it brings no energy.
//
// A *strain* is (ω h)² of the wobble, and a *stiffness* has been multiplied by h².

#include "dynamics/joints/parts.hpp"

namespace plumb::dynamics {

template <class L>
class Wobble {
  using Mask = typename L::Mask;

 public:
  /// Adds what the joints' impulses call for.
  static void steady(MechanismParts<L>& parts, float h) {
    if (!parts.first->form.may_wobble) return;
    measure(parts, h);
    parts.has_added = false;
    for (Link<L>& link : parts.links) {
      const Mask strains = is_short(link, 1) | (link.added_inertia + link.added_mass > L(0.0f));
      if (any(strains)) add(parts, link, strains);
    }
  }

  /// The same, but only where a blow has far outgrown what was added. Returns where it had.
  static Mask steady_if_short(MechanismParts<L>& parts, float h, const Mask& where) {
    Mask changed = no_lane<L>();
    if (!parts.first->form.may_wobble) return changed;
    measure(parts, h);
    for (Link<L>& link : parts.links) {
      const Mask strains = where & is_short(link, tuning::link_strain_margin);
      if (any(strains)) add(parts, link, strains);
      changed = changed | strains;
    }
    return changed;
  }

 private:
  PLUMB_INLINE static void measure(MechanismParts<L>& parts, float h) {
    for (Link<L>& link : parts.links)
      link.turn_strain = link.turn_stiffness = link.slide_stiffness = 0.0f;
    for (const MechanismJoint<L>& joint : parts.joints) {
      const L pull = length(joint.impulse.linear) * L(h);
      const bool twists = !joint.swivels && joint.kind() != JointKind::Fixed;
      L twist = twists ? length(joint.impulse.angular) * L(h) : L(0.0f);
      for (int side = 1; side >= 0; --side) {
        Link<L>& link = *joint.link[side];
        if (link.joint_count < 2) continue;
        if (side == 0 && joint.kind() == JointKind::Slider)
          twist = twist + pull * length(joint.gap);
        link.turn_strain = link.turn_strain + (pull * joint.leverage[side] + twist * link.agility);
        link.turn_stiffness = link.turn_stiffness + (pull * joint.arm_length[side] + twist);
        if (joint.kind() >= JointKind::Spring)
          link.slide_stiffness = link.slide_stiffness + pull / max(joint.span(), link.reach);
      }
    }
  }

  PLUMB_INLINE static Mask is_short(const Link<L>& link, float margin) {
    const L most(margin * tuning::mechanism_link_strain);
    return (link.turn_strain * link.turn_stiffness >
            most * (link.turn_stiffness + link.added_inertia * link.turn_strain)) |
           (link.slide_stiffness > most * (link.mass + link.added_mass));
  }

  static void add(MechanismParts<L>& parts, Link<L>& link, const Mask& where) {
    const L most(tuning::mechanism_link_strain);
    const L ease(1 / tuning::mechanism_link_strain);
    const auto raise = [&](L& added, Vector3<L>& velocity, const L& wanted) PLUMB_INLINE_LAMBDA {
      const L next = select(where, min(max(wanted, L(0.0f)), L(1e30f)), added);
      velocity = velocity * select(next > added, added * inverse_or_zero(next), L(1.0f));
      added = next;
      parts.has_added |= any(next > L(0.0f));
    };
    raise(link.added_inertia, link.earlier.angular,
          link.turn_stiffness * ease * (L(1.0f) - most / max(link.turn_strain, most)));
    raise(link.added_mass, link.earlier.linear, link.slide_stiffness * ease - link.mass);
  }
};

}  // namespace plumb::dynamics
