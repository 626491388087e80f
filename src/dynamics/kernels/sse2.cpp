#include "dynamics/kernels/instantiate.hpp"
#include "simd/lanes.hpp"

namespace plumb::dynamics {

constinit const Kernels sse2_kernels = make_kernels<Lanes<xsimd::sse2>>();

}  // namespace plumb::dynamics
