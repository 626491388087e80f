#include "dynamics/kernels/instantiate.hpp"
#include "simd/lanes.hpp"

namespace plumb::dynamics {

constinit const Kernels neon_kernels = make_kernels<Lanes<xsimd::neon64>>();

}  // namespace plumb::dynamics
