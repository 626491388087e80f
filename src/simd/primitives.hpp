#pragma once

// What the lane type cannot take from xsimd. Its `min` and `max` treat zeros and NaN differently
// on each target, its NEON division and square root are estimates, and it has no loads by quads.
//
// Row r of a transposing load holds the quads of lanes r, r + 4, r + 8 and r + 12. Zips stay
// within each group of four lanes.

#include <xsimd/xsimd.hpp>

#include "math/scalar.hpp"

namespace plumb {

template <class Arch>
struct Primitives;

#if XSIMD_WITH_SSE2
template <>
struct Primitives<xsimd::sse2> {
  PLUMB_INLINE static __m128 min(__m128 a, __m128 b) { return _mm_min_ps(a, b); }
  PLUMB_INLINE static __m128 max(__m128 a, __m128 b) { return _mm_max_ps(a, b); }
  PLUMB_INLINE static __m128 divide(__m128 a, __m128 b) { return _mm_div_ps(a, b); }
  PLUMB_INLINE static __m128 sqrt(__m128 a) { return _mm_sqrt_ps(a); }
  PLUMB_INLINE static __m128 zip_low(__m128 a, __m128 b) { return _mm_unpacklo_ps(a, b); }
  PLUMB_INLINE static __m128 zip_high(__m128 a, __m128 b) { return _mm_unpackhi_ps(a, b); }
  PLUMB_INLINE static unsigned bits(__m128 mask) {
    return static_cast<unsigned>(_mm_movemask_ps(mask));
  }

  template <class Address>
  PLUMB_INLINE static __m128 load_row(const Address& at, int row) {
    return _mm_loadu_ps(at(row));
  }

  template <class Address>
  PLUMB_INLINE static void store_row(const Address& at, int row, __m128 value) {
    _mm_storeu_ps(at(row), value);
  }
};
#endif

#if XSIMD_WITH_AVX2
template <>
struct Primitives<xsimd::avx2> {
  PLUMB_INLINE static __m256 min(__m256 a, __m256 b) { return _mm256_min_ps(a, b); }
  PLUMB_INLINE static __m256 max(__m256 a, __m256 b) { return _mm256_max_ps(a, b); }
  PLUMB_INLINE static __m256 divide(__m256 a, __m256 b) { return _mm256_div_ps(a, b); }
  PLUMB_INLINE static __m256 sqrt(__m256 a) { return _mm256_sqrt_ps(a); }
  PLUMB_INLINE static __m256 zip_low(__m256 a, __m256 b) { return _mm256_unpacklo_ps(a, b); }
  PLUMB_INLINE static __m256 zip_high(__m256 a, __m256 b) { return _mm256_unpackhi_ps(a, b); }
  PLUMB_INLINE static unsigned bits(__m256 mask) {
    return static_cast<unsigned>(_mm256_movemask_ps(mask));
  }

  template <class Address>
  PLUMB_INLINE static __m256 load_row(const Address& at, int row) {
    const __m256 low = _mm256_castps128_ps256(_mm_loadu_ps(at(row)));
    return _mm256_insertf128_ps(low, _mm_loadu_ps(at(row + 4)), 1);
  }

  template <class Address>
  PLUMB_INLINE static void store_row(const Address& at, int row, __m256 value) {
    _mm_storeu_ps(at(row), _mm256_castps256_ps128(value));
    _mm_storeu_ps(at(row + 4), _mm256_extractf128_ps(value, 1));
  }
};
#endif

#if XSIMD_WITH_AVX512F
template <>
struct Primitives<xsimd::avx512f> {
  PLUMB_INLINE static __m512 min(__m512 a, __m512 b) { return _mm512_min_ps(a, b); }
  PLUMB_INLINE static __m512 max(__m512 a, __m512 b) { return _mm512_max_ps(a, b); }
  PLUMB_INLINE static __m512 divide(__m512 a, __m512 b) { return _mm512_div_ps(a, b); }
  PLUMB_INLINE static __m512 sqrt(__m512 a) { return _mm512_sqrt_ps(a); }
  PLUMB_INLINE static __m512 zip_low(__m512 a, __m512 b) { return _mm512_unpacklo_ps(a, b); }
  PLUMB_INLINE static __m512 zip_high(__m512 a, __m512 b) { return _mm512_unpackhi_ps(a, b); }
  PLUMB_INLINE static unsigned bits(__mmask16 mask) { return mask; }

  template <class Address>
  PLUMB_INLINE static __m512 load_row(const Address& at, int row) {
    __m512 value = _mm512_castps128_ps512(_mm_loadu_ps(at(row)));
    value = _mm512_insertf32x4(value, _mm_loadu_ps(at(row + 4)), 1);
    value = _mm512_insertf32x4(value, _mm_loadu_ps(at(row + 8)), 2);
    return _mm512_insertf32x4(value, _mm_loadu_ps(at(row + 12)), 3);
  }

  template <class Address>
  PLUMB_INLINE static void store_row(const Address& at, int row, __m512 value) {
    _mm_storeu_ps(at(row), _mm512_castps512_ps128(value));
    _mm_storeu_ps(at(row + 4), _mm512_extractf32x4_ps(value, 1));
    _mm_storeu_ps(at(row + 8), _mm512_extractf32x4_ps(value, 2));
    _mm_storeu_ps(at(row + 12), _mm512_extractf32x4_ps(value, 3));
  }
};
#endif

#if XSIMD_WITH_NEON64
template <>
struct Primitives<xsimd::neon64> {
  using Quad = float32x4_t;

  PLUMB_INLINE static Quad min(Quad a, Quad b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
  PLUMB_INLINE static Quad max(Quad a, Quad b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
  PLUMB_INLINE static Quad divide(Quad a, Quad b) { return vdivq_f32(a, b); }
  PLUMB_INLINE static Quad sqrt(Quad a) { return vsqrtq_f32(a); }
  PLUMB_INLINE static Quad zip_low(Quad a, Quad b) { return vzip1q_f32(a, b); }
  PLUMB_INLINE static Quad zip_high(Quad a, Quad b) { return vzip2q_f32(a, b); }
  PLUMB_INLINE static unsigned bits(uint32x4_t mask) {
    const uint32x4_t weights = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, weights));
  }

  template <class Address>
  PLUMB_INLINE static Quad load_row(const Address& at, int row) {
    return vld1q_f32(at(row));
  }

  template <class Address>
  PLUMB_INLINE static void store_row(const Address& at, int row, Quad value) {
    vst1q_f32(at(row), value);
  }
};
#endif

#if XSIMD_WITH_WASM
template <>
struct Primitives<xsimd::wasm> {
  // pmin(x, y) is y < x ? y : x, and pmax(x, y) is x < y ? y : x.
  PLUMB_INLINE static v128_t min(v128_t a, v128_t b) { return wasm_f32x4_pmin(b, a); }
  PLUMB_INLINE static v128_t max(v128_t a, v128_t b) { return wasm_f32x4_pmax(b, a); }
  PLUMB_INLINE static v128_t divide(v128_t a, v128_t b) { return wasm_f32x4_div(a, b); }
  PLUMB_INLINE static v128_t sqrt(v128_t a) { return wasm_f32x4_sqrt(a); }
  PLUMB_INLINE static v128_t zip_low(v128_t a, v128_t b) {
    return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
  }
  PLUMB_INLINE static v128_t zip_high(v128_t a, v128_t b) {
    return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
  }
  PLUMB_INLINE static unsigned bits(v128_t mask) { return wasm_i32x4_bitmask(mask); }

  template <class Address>
  PLUMB_INLINE static v128_t load_row(const Address& at, int row) {
    return wasm_v128_load(at(row));
  }

  template <class Address>
  PLUMB_INLINE static void store_row(const Address& at, int row, v128_t value) {
    wasm_v128_store(at(row), value);
  }
};
#endif

}  // namespace plumb
