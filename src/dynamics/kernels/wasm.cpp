#include "dynamics/kernels/instantiate.hpp"
#include "simd/lanes.hpp"

namespace plumb {

constinit const Kernels wasm_kernels = make_kernels<Lanes<xsimd::wasm>>();

}  // namespace plumb
