#include "dynamics/kernels/instantiate.hpp"
#include "simd/lanes.hpp"

namespace plumb::dynamics {

constinit const Kernels avx512_kernels = make_kernels<Lanes<xsimd::avx512f>>();

}  // namespace plumb::dynamics
