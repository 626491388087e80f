#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "snapshot/support.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plumb::testing;
  const std::span<const std::byte> bytes = std::as_bytes(std::span(data, size));
  // As it came, it tries the header. Hardly any such input gets past the checksum.
  plumb::World().load(bytes);
  const Trial trial = try_untrusted(resealed({bytes.begin(), bytes.end()}));
  if (trial.fault.empty()) return 0;
  std::fprintf(stderr, "%s\n", trial.fault.c_str());
  std::abort();
}
