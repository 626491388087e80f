#include "simd/lane_check.hpp"
#include "simd/lanes.hpp"

namespace plumb::testing {

constinit const ApplyLanes apply_avx512 = apply_lanes<Lanes<xsimd::avx512f>>;

}  // namespace plumb::testing
