#include "base/hash.hpp"

#ifndef XXH_INLINE_ALL
#define XXH_INLINE_ALL
#endif
// Or xxHash would reach WebAssembly's SIMD through emulated NEON, which it includes as C.
#undef __wasm_simd128__
#include <xxhash.h>

#include <bit>

namespace plumb {

static_assert(std::endian::native == std::endian::little, "Records are hashed as they lie.");

std::uint64_t hash_bytes(const void* bytes, std::size_t count, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes, count, seed);
}

}  // namespace plumb
