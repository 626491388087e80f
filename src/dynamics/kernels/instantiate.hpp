#pragma once

// Every kernel is a template over the lane type, so each instruction set's code has symbols of its
// own, and the linker cannot take one's for another's.

#include "collision/pair_screen_kernel.hpp"
#include "dynamics/kernels.hpp"
#include "dynamics/kernels/bodies.hpp"
#include "dynamics/kernels/contact_finish.hpp"
#include "dynamics/kernels/contact_prepare.hpp"
#include "dynamics/kernels/contact_solve.hpp"

namespace plumb {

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

template <class L, bool TwoBodies>
constexpr ContactKernels make_contact_kernels() {
  using Rows = ContactRows<L, TwoBodies>;
  return {
      .width = L::width,
      .head_bytes = sizeof(Rows),
      .point_bytes = sizeof(typename Rows::Point),
      .prepare = for_each_contact_batch<ContactPrepare<L, TwoBodies>::run>,
      .push = for_each_contact_batch<ContactSolve<L, TwoBodies>::push>,
      .relax = for_each_contact_batch<ContactSolve<L, TwoBodies>::relax>,
      .bounce = for_each_contact_batch<ContactFinish<L, TwoBodies>::bounce>,
      .store = for_each_contact_batch<ContactFinish<L, TwoBodies>::store>,
  };
}

template <class L>
constexpr Kernels make_kernels() {
  using Body = BodyKernel<L>;
  return {
      .width = L::width,
      .screen_pairs = PairScreenKernel<L>::screen,
      .bodies =
          {
              .batch_bytes = sizeof(BodyBatch<L>),
              .begin_step = for_each_body_batch<L, Body::begin_step>,
              .advance_velocities = for_each_body_batch<L, Body::advance_velocities>,
              .advance_poses = for_each_body_batch<L, Body::advance_poses>,
              .end_step = for_each_body_batch<L, Body::end_step>,
          },
      .between_dynamic = make_contact_kernels<L, true>(),
      .against_fixed = make_contact_kernels<L, false>(),
  };
}

}  // namespace plumb
