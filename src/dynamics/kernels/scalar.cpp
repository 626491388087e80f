#include "dynamics/kernels/instantiate.hpp"
#include "simd/one_lane.hpp"

namespace plumb::dynamics {

constinit const Kernels scalar_kernels = make_kernels<OneLane>();

}  // namespace plumb::dynamics
