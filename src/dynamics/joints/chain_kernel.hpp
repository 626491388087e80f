#pragma once

// The direct solve of mechanisms.hpp for its commonest case, one chain to a lane: plain ball joints
// in a row, between links of like mass that touch nothing. Floats have enough digits for those.
//
// Joint k ties link k to link k + 1, and only the last link may be fixed. The joints' impulses λ
// change their speeds by a block tridiagonal matrix, with K on its diagonal as in point_kernel.hpp
// and −C beside it, where C = M⁻¹ − r₁× W r₀× for the link that two joints share. One sweep down
// the chain factors it, with the pivots Dₖ = Kₖ − Cₖ Eₖ and Eₖ = Dₖ₋₁⁻¹ Cₖᵀ.

#include "dynamics/joints/geometry.hpp"
#include "dynamics/joints/point_kernel.hpp"
#include "state/tuning.hpp"

namespace plumb::dynamics {

/// A link, and the joint to the next one. The last link has none.
template <class L>
struct ChainLink {
  using Vector = Vector3<L>;

  std::uint32_t index[L::width];
  Slot joint[L::width];
  L sense;  ///< 1 if the link is the joint's side A, and −1 if it is B.
  L inverse_mass;
  Vector local_arm[2];  ///< To the joint before, and to its own.
  L leverage[2];
  Vector first_offset;  ///< From the centre of the link before, as the step began.
  Vector step_impulse;

  L agility;  ///< Scales the inverse inertia, under a pull that would make the link wobble too
              ///< fast.
  Symmetric3<L> inverse_inertia;
  Vector arm[2];
  Vector gap;
  Vector closing;  ///< The speed that undoes the gap.
  Vector turn;     ///< What it is foreseen to turn by in the substep.
  Factors3<L> pivot;
  Matrix3<L> carry;  ///< E

  Motion<L> velocity;
  Motion<L> given;  ///< What joints added in this substep. The next one's warm start repeats it.
  Vector wanted;    ///< The change of the joint's speed, on its way to being that of its impulse.
  Vector impulse;   ///< Of the push, on the next link.
};

template <class L>
class ChainKernel {
  using Vector = Vector3<L>;
  using Link = ChainLink<L>;

 public:
  static void run(const SolverView& view, const ChainBatch& batch, std::byte* rows,
                  JointStage stage) {
    ChainKernel chain(view, batch, rows);
    if (stage == JointStage::Prepare) chain.prepare(batch);
    if (stage == JointStage::Push) chain.push();
    if (stage == JointStage::Relax) chain.relax();
    if (stage == JointStage::Store) chain.store();
  }

 private:
  ChainKernel(const SolverView& view, const ChainBatch& batch, std::byte* rows)
      : view_(view),
        first_(reinterpret_cast<Link*>(rows + batch.rows_offset)),
        last_(first_ + batch.length) {}

  void find_links(const ChainBatch& batch) {
    for (int lane = 0; lane < L::width; ++lane) {
      const JointConstraint* joint =
          batch.joints + (static_cast<std::uint32_t>(lane) < batch.count ? lane : 0) * batch.length;
      const std::uint32_t a = joint->index[0];
      const bool starts_at_b = batch.length > 1 ? a == joint[1].index[0] || a == joint[1].index[1]
                                                : a >= view_.body_count;
      first_->index[lane] = joint->index[starts_at_b ? 1 : 0];
      for (Link* link = first_; link != last_; ++link, ++joint) {
        const bool is_a = joint->index[0] == link->index[lane];
        link->joint[lane] = joint->joint;
        link[1].index[lane] = joint->index[is_a ? 1 : 0];
        reinterpret_cast<float*>(&link->sense)[lane] = is_a ? 1.0f : -1.0f;
      }
    }
  }

  void prepare(const ChainBatch& batch) {
    find_links(batch);
    first_->local_arm[0] = last_->local_arm[1] = last_->impulse = {};
    for (Link* link = first_; link != last_; ++link) {
      const auto is_a = link->sense > L(0.0f);
      const auto setting = [&](auto JointSetup::* member) PLUMB_INLINE_LAMBDA {
        return gather<L>(view_.joint_setups, link->joint, member);
      };
      const Vector arm_a = setting(&JointSetup::arm_a).xyz;
      const Vector arm_b = setting(&JointSetup::arm_b).xyz;
      const Quad<L> rest = setting(&JointSetup::cone);
      link->local_arm[1] = select(is_a, arm_a, arm_b);
      link[1].local_arm[0] = select(is_a, arm_b, arm_a);
      link->leverage[1] = select(is_a, rest.xyz.z, rest.w);
      link[1].leverage[0] = select(is_a, rest.w, rest.xyz.z);
      link->impulse = gather<L>(view_.joint_loads, link->joint, &JointLoad::first_held).xyz *
                      (link->sense * L(view_.timing.h));
      link->step_impulse = {};
    }
    Slot body[L::width];
    for (Link* link = first_; link <= last_; ++link) {
      Slot before[L::width];
      for (int lane = 0; lane < L::width; ++lane) {
        const Slot own = link->index[lane] < view_.body_count ? view_.bodies[link->index[lane]]
                                                              : fixed_body(lane);
        before[lane] = link == first_ ? own : body[lane];
        body[lane] = own;
      }
      link->first_offset = gather_offset<L>(view_.poses, before, body, &BodyPose::center);
      link->inverse_mass =
          gather<L>(view_.inertias, link->index, &SolverInertia::inverse_mass).xyz.x;
      link->agility = 1.0f;
      link->velocity = {};
    }
    factor();
    // The solve needs no warm start, but the tumbling of bodies takes their torques from it.
    for (Link* link = first_; link <= last_; ++link) {
      link->velocity = Motion<L>::load(view_.velocities, link->index);
      const Vector before = link == first_ ? Vector{} : link[-1].impulse;
      const Vector most = splat(L(view_.timing.max_spin));
      link->given = {{}, clamp(flushed(spin_from(*link, before, link->impulse)), -most, most)};
      Motion<L>{link->velocity.linear, link->velocity.angular + link->given.angular}.store(
          view_.velocities, link->index);
    }
  }

  PLUMB_INLINE Slot fixed_body(int lane) const {
    const JointLinks& links = view_.joint_links[last_[-1].joint[lane]];
    return links.body[links.dynamic[0] ? 1 : 0];
  }

  PLUMB_INLINE static Vector spin_from(const Link& link, const Vector& before, const Vector& own) {
    return link.inverse_inertia * (cross(link.arm[0], before) - cross(link.arm[1], own));
  }

  /// Inertia that is added comes at rest, so it slows the link.
  void steady(Link& link, const L& pull_before, const L& pull) const {
    const L strain = (pull_before * link.leverage[0] + pull * link.leverage[1]) * L(view_.timing.h);
    const L most(static_cast<float>(tuning::mechanism_link_strain));
    const L agility = most / clamp(strain, most, L(1e12f));
    link.velocity.angular = link.velocity.angular * min(agility / link.agility, L(1.0f));
    link.agility = agility;
  }

  void factor() {
    Vector anchor{};
    L pull_before(0.0f);
    for (Link* link = first_; link <= last_; ++link) {
      const L pull = length(link->impulse);
      if (link != first_ && link != last_) steady(*link, pull_before, pull);
      pull_before = pull;
      const auto frame = [&](Vec3 SolverFrame::* member) PLUMB_INLINE_LAMBDA {
        return gather<L>(view_.frames, link->index, member).xyz;
      };
      const Quaternion<L> rotation =
          gather_rotation<L>(view_.frames, link->index, &SolverFrame::rotation);
      const Vector shift = frame(&SolverFrame::shift);
      link->inverse_inertia =
          Symmetric3<L>{frame(&SolverFrame::diagonal), frame(&SolverFrame::mixed)} * link->agility;
      link->arm[0] = rotate(rotation, link->local_arm[0]);
      link->arm[1] = rotate(rotation, link->local_arm[1]);
      if (link != first_) {
        link[-1].gap = link->first_offset + ((shift + link->arm[0]) - anchor);
        factor_joint(link - 1);
      }
      anchor = shift + link->arm[1];
    }
  }

  void factor_joint(Link* link) const {
    Symmetric3<L> response = response_by_turning(link->arm[1], link->inverse_inertia) +
                             response_by_turning(link[1].arm[0], link[1].inverse_inertia);
    response.diagonal += splat(link->inverse_mass + link[1].inverse_mass);
    const L noise = trace(response) * L(0.1f * matrix_noise);
    if (link != first_) {
      // The rows of C.
      const Vector& r = link->arm[1];
      const auto& [d, m] = link->inverse_inertia;
      Vector x = cross(Vector{m.z * r.z - m.y * r.y, d.y * r.z - m.x * r.y, m.x * r.z - d.z * r.y},
                       link->arm[0]);
      Vector y = cross(Vector{m.y * r.x - d.x * r.z, m.x * r.x - m.z * r.z, d.z * r.x - m.y * r.z},
                       link->arm[0]);
      Vector z = cross(Vector{d.x * r.y - m.z * r.x, m.z * r.y - d.y * r.x, m.y * r.y - m.x * r.x},
                       link->arm[0]);
      x.x = x.x + link->inverse_mass;
      y.y = y.y + link->inverse_mass;
      z.z = z.z + link->inverse_mass;
      const Factors3<L>& before = link[-1].pivot;
      const Matrix3<L> carry{before.solve(x), before.solve(y), before.solve(z)};
      response.diagonal -= Vector{dot(x, carry.x), dot(y, carry.y), dot(z, carry.z)};
      response.mixed -= Vector{dot(y, carry.z), dot(x, carry.z), dot(x, carry.y)};
      link->carry = carry;
    }
    link->pivot = Factors3<L>::of(response, noise);
  }

  /// Changes the joints' speeds by what each has `wanted`, and leaves the impulses for that there.
  void solve() {
    for (Link* link = first_ + 1; link < last_; ++link)
      link->wanted += transposed_times(link->carry, link[-1].wanted);
    Vector own{};
    for (Link* link = last_; link != first_; --link) {
      Vector before = link[-1].pivot.solve(link[-1].wanted);
      if (link != last_) before += link->carry * own;
      link->velocity.linear += (before - own) * link->inverse_mass;
      link->velocity.angular += spin_from(*link, before, own);
      link[-1].wanted = own = before;
    }
    first_->velocity.linear -= own * first_->inverse_mass;
    first_->velocity.angular += spin_from(*first_, {}, own);
  }

  /// Wants each joint closed after the substep, if its links turn as foreseen.
  void aim_push() {
    const L rate(view_.timing.inverse_h);
    Vector anchor{};
    for (Link* link = first_; link <= last_; ++link) {
      const Vector turn = link->turn;
      const Vector spin = link->velocity.angular;
      const auto mean_speed = [&](const Vector& arm) PLUMB_INLINE_LAMBDA {
        return link->velocity.linear + (cross(spin, arm) + stray(turn, arm) * rate);
      };
      if (link != first_) link[-1].wanted = link[-1].closing + (anchor - mean_speed(link->arm[0]));
      anchor = mean_speed(link->arm[1]);
    }
  }

  PLUMB_INLINE Vector turn_at(const Vector& spin) const {
    const Vector most = splat(L(tuning::max_turn_per_substep));
    return clamp(spin * L(view_.timing.h), -most, most);
  }

  // The first solve foresees the arcs of the anchors from the last spins, and the second from those
  // that the first has found.
  void push() {
    for (Link* link = first_; link <= last_; ++link) {
      const Motion<L> now = Motion<L>::load(view_.velocities, link->index);
      const Motion<L> free{now.linear - link->given.linear, now.angular - link->given.angular};
      link->given = free;
      link->turn = turn_at(link->velocity.angular);
      link->velocity = {free.linear, free.angular + (link->velocity.angular - free.angular) *
                                                        (L(1.0f) - link->agility)};
      if (link == last_) break;
      const Vector& gap = link->gap;
      link->closing = {closing_speed(view_.timing, gap.x), closing_speed(view_.timing, gap.y),
                       closing_speed(view_.timing, gap.z)};
    }
    aim_push();
    solve();
    for (Link* link = first_; link != last_; ++link) link->impulse = link->wanted;
    for (Link* link = first_; link <= last_; ++link) link->turn = turn_at(link->velocity.angular);
    aim_push();
    solve();
    for (Link* link = first_; link != last_; ++link) link->impulse += link->wanted;
    for (Link* link = first_; link <= last_; ++link) publish(*link);
  }

  void relax() {
    for (Link* link = first_; link <= last_; ++link) {
      link->given = {link->velocity.linear - link->given.linear,
                     link->velocity.angular - link->given.angular};
    }
    factor();
    for (Link* link = first_; link != last_; ++link) {
      link->wanted = (link->velocity.linear + cross(link->velocity.angular, link->arm[1])) -
                     (link[1].velocity.linear + cross(link[1].velocity.angular, link[1].arm[0]));
    }
    solve();
    for (Link* link = first_; link != last_; ++link)
      link->step_impulse += link->impulse + link->wanted;
    for (Link* link = first_; link <= last_; ++link) publish(*link);
  }

  /// Until this, `given` holds the velocity without the joints' part.
  PLUMB_INLINE void publish(Link& link) const {
    const Vector most = splat(L(1e12f));
    link.velocity = {clamp(flushed(link.velocity.linear), -most, most),
                     clamp(flushed(link.velocity.angular), -most, most)};
    link.velocity.store(view_.velocities, link.index);
    link.given = {link.velocity.linear - link.given.linear,
                  link.velocity.angular - link.given.angular};
  }

  void store() const {
    for (const Link* link = first_; link != last_; ++link) {
      const L zero(0.0f);
      store_load(view_, link->joint, &JointLoad::first_held,
                 link->impulse * (link->sense * L(view_.timing.impulse_to_force)), zero);
      store_load(view_, link->joint, &JointLoad::force,
                 link->step_impulse * (link->sense / L(view_.timing.dt)), zero);
      scatter(view_.joint_loads, link->joint, &JointLoad::torque, Vector{});
    }
  }

  const SolverView& view_;
  Link* first_;
  Link* last_;
};

}  // namespace plumb::dynamics
