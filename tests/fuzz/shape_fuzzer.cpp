#include "fuzz/trial.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return plumb::testing::fuzz_with(plumb::testing::try_untrusted_shape, data, size);
}
