#include "dynamics/kernels/instantiate.hpp"
#include "simd/lanes.hpp"

namespace plumb::dynamics {

constinit const Kernels avx2_kernels = make_kernels<Lanes<xsimd::avx2>>();

}  // namespace plumb::dynamics
