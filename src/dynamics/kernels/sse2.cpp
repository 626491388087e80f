#include "dynamics/kernels/instantiate.hpp"
#include "simd/lanes.hpp"

namespace plumb {

constinit const Kernels sse2_kernels = make_kernels<Lanes<xsimd::sse2>>();

}  // namespace plumb
