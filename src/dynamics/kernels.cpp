#include "dynamics/kernels.hpp"

namespace plumb::dynamics {

const Kernels& kernels_for(Simd simd) {
  switch (simd) {
#ifdef PLUMB_HAS_SSE2
    case Simd::Sse2: return sse2_kernels;
#endif
#ifdef PLUMB_HAS_AVX2
    case Simd::Avx2: return avx2_kernels;
#endif
#ifdef PLUMB_HAS_AVX512
    case Simd::Avx512: return avx512_kernels;
#endif
#ifdef PLUMB_HAS_NEON
    case Simd::Neon: return neon_kernels;
#endif
#ifdef PLUMB_HAS_WASM
    case Simd::Wasm: return wasm_kernels;
#endif
    default: return scalar_kernels;
  }
}

}  // namespace plumb::dynamics
