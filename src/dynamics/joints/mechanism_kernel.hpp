#pragma once

// Takes mechanisms through a step, one to a lane.
//
// A *mechanism* is dynamic bodies that reach each other through joints. Its joints are solved
// together and directly, so no mass ratio slows the solve or softens a joint. Limits, drives and
// supports are an active set: solve, change those that broke their bounds, and solve again. The
// last pass's set is mostly right. A lane that is done changes nothing more, so solving it again
// beside the others gives the same bits.
//
// Push steers each anchor to where its partner will be after the substep, and relax takes out the
// speed along the new axes. That is the RATTLE integrator of molecular dynamics, which keeps
// energy.
//
// The contact kernels see each body alone. So a mechanism that has contacts is solved after them,
// and they open no joint.
//
// Each joint of a net is a mechanism of its own. They take turns, as contacts do, and are springs
// for the same reason: a push gives only a share of what would hold.

#include "dynamics/joints/sparse_solve.hpp"
#include "dynamics/joints/tree_solve.hpp"
#include "dynamics/joints/wobble.hpp"

namespace plumb::dynamics {

/// Of the kernels that take one mechanism at a time. Only they get sparse ones.
#ifdef __wasm__
inline constexpr int narrowest_lanes = 4;
#else
inline constexpr int narrowest_lanes = 1;
#endif

template <class L>
class MechanismKernel {
  using Vector = Vector3<L>;
  using Mask = typename L::Mask;
  using Joint = MechanismJoint<L>;

 public:
  static void run(const SolverView& view, const MechanismSpace& space, const MechanismBatch& batch,
                  JointStage stage) {
    MechanismKernel kernel(view, space, batch);
    switch (stage) {
      case JointStage::Prepare: return kernel.prepare();
      case JointStage::Push: return kernel.push();
      case JointStage::Relax: return kernel.relax();
      case JointStage::PushAgain:
      case JointStage::RelaxAgain:
        if (kernel.form_.has_contacts) kernel.settle(stage);
        return;
      case JointStage::Store:
        for (std::uint32_t number = 0; number < kernel.form_.joint_count; ++number)
          kernel.parts_.joints[number].store(view, batch, number);
    }
  }

 private:
  MechanismKernel(const SolverView& view, const MechanismSpace& space, const MechanismBatch& batch)
      : view_(view),
        space_(space),
        batch_(batch),
        form_(batch.mechanisms[0]->form),
        parts_(*reinterpret_cast<MechanismParts<L>*>(space.rows + batch.rows_offset)) {}

  void lay_out() {
    auto* const links = reinterpret_cast<Link<L>*>(&parts_ + 1);
    parts_.first = batch_.mechanisms[0];
    parts_.links = {links, form_.link_count};
    parts_.fixed_links = {links + form_.link_count, form_.fixed_count};
    parts_.joints = {reinterpret_cast<Joint*>(links + form_.link_count + form_.fixed_count),
                     form_.joint_count};
    parts_.substeps_done = 0;
    parts_.is_factored = parts_.has_drives = parts_.has_added = false;
    for (Link<L>& link : parts_.links) link.joint_count = 0;
    for (Link<L>& link : parts_.fixed_links) link.joint_count = 0;
    for (std::uint32_t number = 0; number < form_.joint_count; ++number) {
      Joint& joint = parts_.joints[number];
      joint.shape = parts_.first->shapes[number];
      for (int side = 0; side < 2; ++side) {
        joint.link[side] = links + joint.shape.link[side];
        if (joint.shape.link[side] < form_.link_count) ++joint.link[side]->joint_count;
      }
      for (int lane = 0; lane < L::width; ++lane) {
        const JointConstraint& own = batch_.mechanisms[lane]->joints[number];
        joint.slot[lane] = own.joint;
        joint.link[0]->index[lane] = own.index[0];
        joint.link[1]->index[lane] = own.index[1];
      }
    }
  }

  PLUMB_INLINE void find_bodies(const Link<L>& link, Slot (&body)[L::width]) const {
    for (int lane = 0; lane < L::width; ++lane) body[lane] = view_.bodies[link.index[lane]];
  }

  void prepare_link(Link<L>& link) {
    Slot body[L::width];
    find_bodies(link, body);
    const auto read = [&](Vec3 BodyMass::* member)
                          PLUMB_INLINE_LAMBDA { return gather<L>(view_.masses, body, member); };
    link.mass = read(&BodyMass::inverse_mass).w;
    link.reach = read(&BodyMass::local_center).w;
    link.local_inertia = {read(&BodyMass::inertia_diagonal).xyz,
                          read(&BodyMass::inertia_mixed).xyz};
    link.agility = dot(read(&BodyMass::inverse_inertia_diagonal).xyz, splat(L(0.5f)));
    link.added_mass = link.added_inertia = 0.0f;
    link.first_support = link.end_support = nullptr;
    link.earlier = link.velocity = Motion<L>::load(view_.velocities, link.index);
    link.pushed = {};
    if (!form_.in_net) return;
    const Vector strain = gather<L>(view_.strains, link.index, &SolverStrain::largest).xyz;
    link.crowding = max(strain.z * L(1 / tuning::max_joint_crowd), L(1.0f));
    const L steadiness = max(strain.y * L(1 / tuning::max_link_strain), L(1.0f));
    link.mass = link.mass / link.crowding;
    link.local_inertia = link.local_inertia * (steadiness / link.crowding);
  }

  // The joints of a loop may disagree, and then fight with all their weight. So they get less of
  // it.
  void weigh() {
    L mass(0.0f);
    L inertia(0.0f);
    L arm(0.0f);
    for (const Link<L>& link : parts_.links) mass = mass + link.mass;
    if (form_.has_weights) {
      Slot first[L::width];
      find_bodies(parts_.links[0], first);
      for (const Link<L>& link : parts_.links) {
        Slot body[L::width];
        find_bodies(link, body);
        const Vector offset = gather_offset<L>(view_.poses, first, body, &BodyPose::center);
        inertia = inertia +
                  (link.mass * length_squared(offset) + max_component(link.local_inertia.diagonal));
      }
      for (const Joint& joint : parts_.joints) {
        const Vector own = gather<L>(view_.joint_setups, joint.slot, &JointSetup::arm_length).xyz;
        if (joint.shape.link[0] < form_.link_count) arm = max(own.x, arm);
        if (joint.shape.link[1] < form_.link_count) arm = max(own.y, arm);
      }
    }
    const float factor = form_.has_loop ? tuning::held_weight_in_loop : tuning::held_weight;
    const StepTiming& timing = view_.timing;
    parts_.scale = {mass,
                    {mass * L(factor), min((inertia + mass * arm * arm) * L(factor), L(1e32f))},
                    tuning::held_weight / factor,
                    form_.in_net ? timing.joints.bias_rate / timing.joints.mass_scale
                                 : tuning::mechanism_closing_share * timing.impulse_to_force,
                    form_.in_net,
                    form_.has_contacts && form_.has_cone};
  }

  void prepare() {
    lay_out();
    for (Link<L>& link : parts_.links) prepare_link(link);
    for (Link<L>& link : parts_.fixed_links) {
      link.free = link.velocity = Motion<L>::load(view_.velocities, link.index);
      link.change = {};
      link.mass = 0.0f;
    }
    place_links();
    weigh();
    for (Joint& joint : parts_.joints) {
      Slot body[2][L::width];
      for (int lane = 0; lane < L::width; ++lane) {
        for (int side = 0; side < 2; ++side)
          body[side][lane] = view_.joint_links[joint.slot[lane]].body[side];
      }
      joint.prepare(view_, parts_.scale,
                    gather_offset<L>(view_.poses, body[0], body[1], &BodyPose::center));
      parts_.has_drives |= joint.is_driven();
    }
    Wobble<L>::steady(parts_, view_.timing.h);
    warm_start();
  }

  // Only a net needs one. But the tumbling of bodies takes their torques from it.
  void warm_start() {
    for (Link<L>& link : parts_.links) link.given = {};
    for (const Joint& joint : parts_.joints) {
      for (int side = 0; side < 2; ++side) {
        if (joint.shape.link[side] >= form_.link_count) continue;
        const Motion<L> own{joint.impulse.linear,
                            joint.impulse.angular + cross(joint.arm[side], joint.impulse.linear)};
        Motion<L>& sum = joint.link[side]->given;
        sum = side == 0 ? sum - own : sum + own;
      }
    }
    for (Link<L>& link : parts_.links) {
      const auto inverse = [&](Vec3 SolverInertia::* member) PLUMB_INLINE_LAMBDA {
        return gather<L>(view_.inertias, link.index, member).xyz;
      };
      const Vector spin =
          Symmetric3<L>{inverse(&SolverInertia::diagonal), inverse(&SolverInertia::mixed)} *
          link.given.angular;
      if (form_.in_net) {
        link.given = {scaled(inverse(&SolverInertia::inverse_mass), link.given.linear), spin};
      } else {
        const Vector most = splat(L(view_.timing.max_spin));
        const L agility = L(1.0f) / (L(1.0f) + link.added_inertia * link.agility);
        link.given = {{}, clamp(spin * agility, -most, most)};
      }
      link.earlier = link.velocity;
      link.given = sound(link.given);
      (link.velocity + link.given).store(view_.velocities, link.index);
    }
  }

  /// The contacts are prepared after the joints, so this waits for the first push.
  void find_supports() {
    auto* next = reinterpret_cast<Support<L>*>(parts_.joints.data() + form_.joint_count);
    for (Link<L>& link : parts_.links) {
      link.first_support = next;
      for (std::uint32_t number = 0;; ++number) {
        const SupportPoint* points[L::width];
        bool found = false;
        for (int lane = 0; lane < L::width; ++lane) {
          const Footing& footing = space_.footings[link.index[lane]];
          points[lane] = number < footing.count ? space_.points + footing.first + number : nullptr;
          found |= number < footing.count;
        }
        if (!found) break;
        next++->prepare(points, view_.timing, parts_.scale.mass);
      }
      link.end_support = next;
    }
  }

  void place_links() {
    const auto place = [&](Link<L>& link) PLUMB_INLINE_LAMBDA {
      link.rotation = gather_rotation<L>(view_.frames, link.index, &SolverFrame::rotation);
      link.shift = gather<L>(view_.frames, link.index, &SolverFrame::shift).xyz;
    };
    for (Link<L>& link : parts_.fixed_links) place(link);
    // A link's inertia must turn with its arms: a thin one that was pulled along an axis that it no
    // longer has would spin about its length.
    for (Link<L>& link : parts_.links) {
      place(link);
      link.inertia = rotated(link.local_inertia, to_matrix(link.rotation));
    }
    parts_.is_factored = false;
  }

  void push() {
    if (form_.has_contacts && parts_.substeps_done == 0) find_supports();
    for (Link<L>& link : parts_.links) {
      link.earlier = link.velocity;
      link.given = link.given + link.pushed;
    }
    for (Joint& joint : parts_.joints) {
      joint.aim_push(view_, parts_.scale);
      if (joint.drags()) parts_.is_factored = false;
    }
    foresee(0.0f);
    // After the first substep, the warm start shows the contacts nearly true velocities.
    if (!form_.has_contacts || parts_.substeps_done == 0) settle(JointStage::Push);
  }

  void relax() {
    const float elapsed = static_cast<float>(++parts_.substeps_done) * view_.timing.h;
    place_links();
    for (Link<L>& link : parts_.links) {
      link.earlier = link.velocity;
      link.pushed = link.given;
      link.given = {};
      if (link.begin() == link.end()) continue;
      const Motion<L> shift = Motion<L>::load(view_.shifts, link.index);
      for (Support<L>& support : link) support.aim_relax(shift, elapsed);
    }
    for (Joint& joint : parts_.joints) joint.aim_relax(view_.timing, push_share());
    // With held axes alone, the next push acts along the same ones, and can do the relax's work
    // too. The first push of a step has not, so it does not tell the whole pull.
    const bool leaps = !(parts_.has_drives || form_.has_contacts || form_.in_net) &&
                       parts_.substeps_done < view_.timing.substeps;
    if (!leaps || parts_.substeps_done > 1) Wobble<L>::steady(parts_, view_.timing.h);
    if (!leaps && !form_.has_contacts) settle(JointStage::Relax);
  }

  PLUMB_INLINE float push_share() const {
    return form_.in_net ? view_.timing.joints.mass_scale : 1;
  }

  Mask foresee(const L& tolerance) {
    const float most = form_.in_net ? tuning::max_foreseen_turn : tuning::max_turn_per_substep;
    Mask moved = no_lane<L>();
    for (Joint& joint : parts_.joints) moved = moved | joint.foresee(view_.timing, most, tolerance);
    return moved;
  }

  void solve() {
    for (Joint& joint : parts_.joints) joint.state_goals();
    if (!form_.is_sparse) {
      if (!parts_.is_factored) TreeSolve<L>::factor(parts_);
      TreeSolve<L>::solve(parts_);
    } else if constexpr (L::width == narrowest_lanes) {
      SparseSolve<L> sparse(parts_, *space_.matrices);
      if (!parts_.is_factored) sparse.factor();
      sparse.solve();
    }
    parts_.is_factored = true;
    for (Link<L>& link : parts_.links) link.velocity = link.free + link.change;
    if (!parts_.has_drives) return;
    for (Joint& joint : parts_.joints) joint.read_impulses();
  }

  /// Returns where the active set has changed.
  Mask revise(bool must_end) {
    Mask changed = no_lane<L>();
    if (parts_.has_drives) {
      for (Joint& joint : parts_.joints) {
        if (joint.is_driven()) changed = changed | joint.revise(must_end);
      }
    }
    if (!form_.has_contacts) return changed;
    for (Link<L>& link : parts_.links) {
      for (Support<L>& support : link) changed = changed | support.revise(link.change, must_end);
    }
    return changed;
  }

  // Each pass starts from the velocities without what it has given so far, and finds whole
  // impulses. So none can wind up.
  void settle(JointStage stage) {
    const bool pushes = stage < JointStage::Relax;
    const bool is_last =
        !form_.has_contacts || stage == JointStage::PushAgain || stage == JointStage::RelaxAgain;
    begin_solving(pushes);
    L foresights(pushes && is_last && !form_.in_net ? tuning::max_foresights : 0);
    for (int round = 1;; ++round) {
      solve();
      if (round == tuning::max_mechanism_rounds) break;
      Mask changed = revise(round >= tuning::free_mechanism_rounds);
      if (pushes) changed = changed | Wobble<L>::steady_if_short(parts_, view_.timing.h, !changed);
      if (any(changed)) parts_.is_factored = false;
      const Mask may_foresee = (foresights > L(0.0f)) & !changed;
      if (any(may_foresee)) {
        const Mask moved =
            foresee(select(may_foresee, L(tuning::foresight_tolerance), L(__builtin_inff())));
        foresights = select(moved, foresights - L(1.0f), foresights);
        changed = changed | moved;
      }
      if (!any(changed)) break;
    }
    end_solving(pushes);
    if (pushes || !is_last) return;
    for (Joint& joint : parts_.joints) joint.count_relax();
  }

  PLUMB_INLINE bool renews_rows() const { return view_.warm_start_changes != nullptr; }

  /// What the contact kernels take a link's supports to have added to its velocity in this pass.
  Motion<L> supported(const Link<L>& link) const {
    Motion<L> sum{};
    for (const Support<L>& support : link) sum = sum + support.given();
    const auto first = [&](Vec3 SolverInertia::* member) PLUMB_INLINE_LAMBDA {
      return gather<L>(view_.inertias, link.index, member).xyz;
    };
    const auto renewed = [&](Vec3 SolverFrame::* member) PLUMB_INLINE_LAMBDA {
      return gather<L>(view_.frames, link.index, member).xyz;
    };
    const Symmetric3<L> inverse_inertia =
        renews_rows()
            ? Symmetric3<L>{renewed(&SolverFrame::diagonal), renewed(&SolverFrame::mixed)}
            : Symmetric3<L>{first(&SolverInertia::diagonal), first(&SolverInertia::mixed)};
    return {scaled(first(&SolverInertia::inverse_mass), sum.linear), inverse_inertia * sum.angular};
  }

  PLUMB_INLINE void begin_solving(bool pushes) {
    const bool is_untouched = !pushes && !form_.has_contacts && !form_.in_net;
    for (Link<L>& link : parts_.links) {
      const Motion<L> now =
          is_untouched ? link.velocity : Motion<L>::load(view_.velocities, link.index);
      link.free = now - (form_.in_net ? link.given * link.crowding : link.given);
      if (link.begin() == link.end()) continue;
      for (Support<L>& support : link) support.catch_up(pushes, renews_rows());
      link.free = link.free - supported(link);
      for (Support<L>& support : link) {
        support.begin_solving(view_.timing, link.free, pushes);
        if (support.has_partner()) parts_.is_factored = false;
      }
    }
    if (!parts_.has_drives) return;
    for (Joint& joint : parts_.joints) joint.begin_solving();
  }

  PLUMB_INLINE void end_solving(bool pushes) {
    for (Link<L>& link : parts_.links) {
      for (Support<L>& support : link) support.end_solving(link.change);
      if (form_.in_net) {
        link.free = link.free + link.given * (link.crowding - L(1.0f));
        link.velocity = link.free + link.change * (L(pushes ? push_share() : 1) / link.crowding);
      }
      link.velocity = sound(link.velocity);
      link.velocity.store(view_.velocities, link.index);
      link.given = link.velocity - link.free;
      if (link.begin() != link.end()) link.given = link.given - supported(link);
    }
    if (!parts_.has_drives) return;
    for (Joint& joint : parts_.joints) {
      if (joint.is_driven() && any(joint.end_solving())) parts_.is_factored = false;
    }
  }

  const SolverView& view_;
  const MechanismSpace& space_;
  const MechanismBatch& batch_;
  const MechanismForm form_;
  MechanismParts<L>& parts_;
};

}  // namespace plumb::dynamics
