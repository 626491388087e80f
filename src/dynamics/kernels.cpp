#include "dynamics/kernels.hpp"

namespace plumb {

const Kernels& kernels_for(Simd simd) {
  switch (simd) {
#if defined(__x86_64__)
    case Simd::Sse2: return sse2_kernels;
    case Simd::Avx2: return avx2_kernels;
    case Simd::Avx512: return avx512_kernels;
#elif defined(__aarch64__)
    case Simd::Neon: return neon_kernels;
#elif defined(__wasm__)
    case Simd::Wasm: return wasm_kernels;
#endif
    default: return scalar_kernels;
  }
}

}  // namespace plumb
