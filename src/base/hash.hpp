#pragma once

#include <cstddef>
#include <cstdint>

namespace plumb {

/// Yann Collet's XXH3, which is the same on every machine.
std::uint64_t hash_bytes(const void* bytes, std::size_t count, std::uint64_t seed);

}  // namespace plumb
