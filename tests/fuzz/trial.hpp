#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "snapshot/support.hpp"

namespace plumb::testing {

/// Aborts if the engine does wrong by the input, as it came or with its checksum mended.
inline int fuzz_with(Trial (*attempt)(std::span<const std::byte>), const std::uint8_t* data,
                     std::size_t size) {
  const std::span<const std::byte> given = std::as_bytes(std::span(data, size));
  const Bytes bytes(given.begin(), given.end());
  // As it came, it tries the header. Hardly any such input gets past the checksum.
  for (const Bytes& each : {bytes, resealed(bytes)}) {
    const Trial trial = attempt(each);
    if (trial.fault.empty()) continue;
    std::fprintf(stderr, "%s\n", trial.fault.c_str());
    std::abort();
  }
  return 0;
}

}  // namespace plumb::testing
