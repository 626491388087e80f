#pragma once

// The wide parts of a step, built once for each instruction set and chosen at run time.

#include <cstdint>

#include "collision/narrow/pair_screen.hpp"
#include "dynamics/solver/solver_data.hpp"
#include "plumb/execution.hpp"

namespace plumb::dynamics {

/// Works on the group's bodies from batch `begin` to batch `end`.
using BodyPass = void (*)(const SolverView& view, std::uint32_t begin, std::uint32_t end);

struct BodyKernels {
  std::uint32_t batch_bytes;
  BodyPass begin_step;
  BodyPass start_velocities;  ///< In the first substep, in place of the next.
  BodyPass advance_velocities;
  BodyPass begin_impacts;
  BodyPass end_impacts;
  BodyPass advance_poses;
  BodyPass publish_frames;
  BodyPass end_step;
};

using ContactPass = void (*)(const SolverView& view, const ContactBatch* begin,
                             const ContactBatch* end, Substep substep);

struct ContactKernels {
  std::uint32_t width;
  std::uint32_t head_bytes;
  std::uint32_t point_bytes;
  ContactPass prepare;  ///< Includes the warm start.
  ContactPass renew;
  ContactPass push;
  ContactPass relax;
  ContactPass find_impacts;
  ContactPass compress;
  ContactPass limit_rebound;
  ContactPass expand;
  ContactPass rub;
  ContactPass store;
  /// Of one contact as it now is, for a link that is side A or B. Returns how many it wrote.
  int (*list_points)(const SolverView& view, const ContactBatch& batch, int lane, bool for_a,
                     SupportPoint* points);
};

struct MechanismBatch;
struct MechanismSpace;

struct JointKernels {
  std::uint32_t width;
  std::uint32_t head_bytes;
  std::uint32_t link_bytes;
  std::uint32_t joint_bytes;
  std::uint32_t support_bytes;
  void (*run)(const SolverView& view, const MechanismSpace& space, const MechanismBatch& batch,
              JointStage stage);
};

struct Kernels {
  std::uint32_t width;
  collision::ScreenPairs screen_pairs;
  BodyKernels bodies;
  ContactKernels between_dynamic;
  ContactKernels against_fixed;
  JointKernels joints;
};

/// The instruction set must be supported, and not `Auto`.
const Kernels& kernels_for(Simd simd);

// Each is defined in the one file that is compiled for its instruction set.
extern const Kernels scalar_kernels;
extern const Kernels sse2_kernels;
extern const Kernels avx2_kernels;
extern const Kernels avx512_kernels;
extern const Kernels neon_kernels;
extern const Kernels wasm_kernels;

}  // namespace plumb::dynamics
