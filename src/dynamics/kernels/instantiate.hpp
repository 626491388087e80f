#pragma once

// Every kernel is a template over the lane type, so each instruction set's code has symbols of its
// own, and the linker cannot take one's for another's.

#include "collision/narrow/pair_screen_kernel.hpp"
#include "dynamics/joints/mechanism_kernel.hpp"
#include "dynamics/kernels.hpp"
#include "dynamics/kernels/bodies.hpp"
#include "dynamics/kernels/contact_finish.hpp"
#include "dynamics/kernels/contact_impact.hpp"
#include "dynamics/kernels/contact_prepare.hpp"
#include "dynamics/kernels/contact_renew.hpp"
#include "dynamics/kernels/contact_solve.hpp"
#include "dynamics/kernels/contact_supports.hpp"

namespace plumb::dynamics {

template <class L, void (*Work)(const SolverView&, BodyBatch<L>&, std::uint32_t)>
void for_each_body_batch(const SolverView& view, std::uint32_t begin, std::uint32_t end) {
  auto* batches = reinterpret_cast<BodyBatch<L>*>(view.body_batches);
  for (std::uint32_t batch = begin; batch < end; ++batch) Work(view, batches[batch], batch);
}

template <void (*Work)(const SolverView&, const ContactBatch&, Substep)>
void for_each_contact_batch(const SolverView& view, const ContactBatch* begin,
                            const ContactBatch* end, Substep substep) {
  for (const ContactBatch* batch = begin; batch != end; ++batch) Work(view, *batch, substep);
}

/// For the passes of a substep. They go through a batch's rows out of order, which defeats the
/// CPU's own fetching, so those from byte `FirstRead` on are asked for ahead, and so are the
/// bodies.
template <void (*Work)(const SolverView&, const ContactBatch&, Substep), class Rows,
          std::size_t FirstRead, bool ReadsShifts>
void for_each_streamed_batch(const SolverView& view, const ContactBatch* begin,
                             const ContactBatch* end, Substep substep) {
  for (const ContactBatch* batch = begin; batch != end; ++batch) {
    if (view.streams && end - batch > 3) {
      for (const std::byte* line = batch[2].rows + FirstRead; line < batch[3].rows;
           line += cache_line) {
        __builtin_prefetch(line);
      }
      const auto ask_for = [&](std::uint32_t body) PLUMB_INLINE_LAMBDA {
        __builtin_prefetch(&view.velocities[body]);
        if constexpr (ReadsShifts) __builtin_prefetch(&view.shifts[body]);
      };
      const Rows& next = Rows::of(batch[1]);
      for (const std::uint32_t body : next.index_b) ask_for(body);
      if constexpr (Rows::two_bodies) {
        for (const std::uint32_t body : next.index_a) ask_for(body);
      }
    }
    Work(view, *batch, substep);
  }
}

/// For the passes that go to the pairs' own records. A colour's pairs lie too far apart in memory
/// for the CPU to foresee them, so they are asked for a batch ahead.
template <void (*Work)(const SolverView&, const ContactBatch&, Substep), bool ReadsManifolds>
void for_each_fetched_batch(const SolverView& view, const ContactBatch* begin,
                            const ContactBatch* end, Substep substep) {
  for (const ContactBatch* batch = begin; batch != end; ++batch) {
    for (int lane = 0; batch + 1 != end && lane < batch[1].count; ++lane) {
      const Slot pair = batch[1].constraints[lane].pair;
      __builtin_prefetch(&view.responses[pair]);
      if constexpr (ReadsManifolds) {
        __builtin_prefetch(&view.manifolds[pair]);
        __builtin_prefetch(&view.manifolds[pair].points);
      }
    }
    Work(view, *batch, substep);
  }
}

template <class L, bool TwoBodies>
constexpr ContactKernels make_contact_kernels() {
  using Rows = ContactRows<L, TwoBodies>;
  return {
      .width = L::width,
      .head_bytes = sizeof(Rows),
      .point_bytes = sizeof(typename Rows::Point),
      .prepare = for_each_fetched_batch<ContactPrepare<L, TwoBodies>::run, true>,
      .renew = for_each_contact_batch<ContactRenew<L, TwoBodies>::run>,
      .push = for_each_streamed_batch<ContactSolve<L, TwoBodies>::push, Rows,
                                      offsetof(Rows, index_a), false>,
      .relax = for_each_streamed_batch<ContactSolve<L, TwoBodies>::relax, Rows,
                                       offsetof(Rows, tangents), true>,
      .find_impacts = for_each_contact_batch<ContactImpact<L, TwoBodies>::find>,
      .compress = for_each_contact_batch<ContactImpact<L, TwoBodies>::compress>,
      .limit_rebound = for_each_contact_batch<ContactImpact<L, TwoBodies>::limit_rebound>,
      .expand = for_each_contact_batch<ContactImpact<L, TwoBodies>::expand>,
      .rub = for_each_contact_batch<ContactImpact<L, TwoBodies>::rub>,
      .store = for_each_fetched_batch<ContactFinish<L, TwoBodies>::store, false>,
      .list_points = list_support_points<L, TwoBodies>,
  };
}

template <class L>
constexpr JointKernels make_joint_kernels() {
  return {
      .width = L::width,
      .head_bytes = sizeof(MechanismParts<L>),
      .link_bytes = sizeof(Link<L>),
      .joint_bytes = sizeof(MechanismJoint<L>),
      .support_bytes = sizeof(Support<L>),
      .run = MechanismKernel<L>::run,
  };
}

template <class L>
constexpr Kernels make_kernels() {
  using Body = BodyKernel<L>;
  return {
      .width = L::width,
      .screen_pairs = collision::PairScreenKernel<L>::screen,
      .bodies =
          {
              .batch_bytes = sizeof(BodyBatch<L>),
              .begin_step = for_each_body_batch<L, Body::begin_step>,
              .start_velocities = for_each_body_batch<L, Body::template advance_velocities<true>>,
              .advance_velocities =
                  for_each_body_batch<L, Body::template advance_velocities<false>>,
              .begin_impacts = for_each_body_batch<L, Body::begin_impacts>,
              .end_impacts = for_each_body_batch<L, Body::end_impacts>,
              .advance_poses = for_each_body_batch<L, Body::advance_poses>,
              .publish_frames = for_each_body_batch<L, Body::publish_frames>,
              .end_step = for_each_body_batch<L, Body::end_step>,
          },
      .between_dynamic = make_contact_kernels<L, true>(),
      .against_fixed = make_contact_kernels<L, false>(),
      .joints = make_joint_kernels<L>(),
  };
}

}  // namespace plumb::dynamics
