#include <array>
#include <cstddef>

#include "plumb/execution.hpp"

namespace plumb {
namespace {

constexpr std::array<std::string_view, 7> names = {"auto",   "scalar", "sse2", "avx2",
                                                   "avx512", "neon",   "wasm"};

}  // namespace

bool is_supported(Simd simd) {
#if defined(__x86_64__)
  __builtin_cpu_init();  // A world may be made before the runtime's own constructor has run.
#endif
  switch (simd) {
#ifdef PLUMB_HAS_AVX512
    case Simd::Avx512: return __builtin_cpu_supports("avx512f");
#endif
#ifdef PLUMB_HAS_AVX2
    case Simd::Avx2: return __builtin_cpu_supports("avx2");
#endif
#ifdef PLUMB_HAS_SSE2
    case Simd::Sse2:
#endif
#ifdef PLUMB_HAS_NEON
    case Simd::Neon:
#endif
#ifdef PLUMB_HAS_WASM
    case Simd::Wasm:
#endif
    case Simd::Auto:
    case Simd::Scalar: return true;
    default: return false;
  }
}

Simd widest_simd() {
  for (const Simd simd : {Simd::Avx512, Simd::Avx2, Simd::Sse2, Simd::Neon, Simd::Wasm}) {
    if (is_supported(simd)) return simd;
  }
  return Simd::Scalar;
}

std::string_view simd_name(Simd simd) {
  const auto index = static_cast<std::size_t>(simd);
  return index < names.size() ? names[index] : "unknown";
}

std::optional<Simd> simd_named(std::string_view name) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names[index] == name) return static_cast<Simd>(index);
  }
  return std::nullopt;
}

}  // namespace plumb
