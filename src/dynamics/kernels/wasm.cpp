#include "dynamics/kernels/instantiate.hpp"
#include "simd/lanes.hpp"

namespace plumb::dynamics {
namespace {

constexpr Kernels one_constraint_at_a_time(Kernels kernels) {
  kernels.between_dynamic.width = 1;
  kernels.against_fixed.width = 1;
  kernels.joints.width = 1;
  return kernels;
}

}  // namespace

constinit const Kernels wasm_kernels = make_kernels<Lanes<xsimd::wasm>>();

// A second copy of the code would add 30 KB gzipped, so these leave three lanes spare instead.
constinit const Kernels scalar_kernels =
    one_constraint_at_a_time(make_kernels<Lanes<xsimd::wasm>>());

}  // namespace plumb::dynamics
