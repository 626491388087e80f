// Checks each operation of each lane type against one lane, bit for bit. It needs no test
// framework, so it runs on every target.

#include "simd/lane_check.hpp"

#include <bit>
#include <cmath>
#include <cstdio>
#include <limits>
#include <vector>

#include "plumb/execution.hpp"
#include "simd/lanes.hpp"
#include "simd/one_lane.hpp"
#include "support/random.hpp"

namespace plumb::testing {
namespace {

struct Operands {
  std::vector<float> a;
  std::vector<float> b;
};

Operands make_operands() {
  using Limits = std::numeric_limits<float>;
  const float special[] = {0.0f,
                           -0.0f,
                           1,
                           -1,
                           3,
                           1e-20f,
                           -1e-21f,
                           Limits::denorm_min(),
                           Limits::min(),
                           Limits::max(),
                           Limits::infinity(),
                           Limits::quiet_NaN()};
  Operands operands;
  for (const float a : special) {
    for (const float b : special) {
      operands.a.push_back(a);
      operands.b.push_back(b);
    }
  }
  Random random(1);
  while (operands.a.size() < 1 << 16) {
    const bool any_bits = random.chance(0.5f);
    for (std::vector<float>* list : {&operands.a, &operands.b}) {
      list->push_back(any_bits ? std::bit_cast<float>(static_cast<std::uint32_t>(random.bits()))
                               : random.between(-10, 10));
    }
  }
  return operands;
}

std::vector<float> results_of(ApplyLanes apply, const Operands& operands) {
  std::vector<float> results(lane_operation_count * operands.a.size());
  apply(operands.a.data(), operands.b.data(), operands.a.size(), results.data());
  return results;
}

// Which NaN comes out differs between machines, and no state ever holds one.
bool same(float a, float b) {
  return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b) ||
         (std::isnan(a) && std::isnan(b));
}

bool agrees(const char* name, Simd simd, ApplyLanes apply) {
  if (!is_supported(simd)) {
    std::printf("%s: skipped, not on this CPU\n", name);
    return true;
  }
  const Operands operands = make_operands();
  const std::vector<float> expected = results_of(apply_lanes<OneLane>, operands);
  const std::vector<float> found = results_of(apply, operands);
  for (std::size_t index = 0; index < found.size(); ++index) {
    if (same(found[index], expected[index])) continue;
    const std::size_t pair = index % operands.a.size();
    std::printf("%s: %s of %a and %a gives %a, not %a\n", name,
                lane_operations[index / operands.a.size()], operands.a[pair], operands.b[pair],
                found[index], expected[index]);
    return false;
  }
  std::printf("%s: agrees\n", name);
  return true;
}

}  // namespace
}  // namespace plumb::testing

int main() {
  using namespace plumb;
  bool good = testing::agrees("four lanes", Simd::Auto, testing::apply_lanes<Float4>);
#if defined(__x86_64__)
  good = testing::agrees("avx2", Simd::Avx2, testing::apply_avx2) && good;
  good = testing::agrees("avx512", Simd::Avx512, testing::apply_avx512) && good;
#endif
  return good ? 0 : 1;
}
