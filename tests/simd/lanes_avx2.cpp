#include "simd/lane_check.hpp"
#include "simd/lanes.hpp"

namespace plumb::testing {

constinit const ApplyLanes apply_avx2 = apply_lanes<Lanes<xsimd::avx2>>;

}  // namespace plumb::testing
