#pragma once

// The lane type at the widths of real instruction sets. It offers only what rounds alike
// everywhere, under the names of `OneLane`, which documents them.

#include <xsimd/xsimd.hpp>

#include "simd/primitives.hpp"

namespace plumb {

template <class Arch>
struct Lanes {
  using Batch = xsimd::batch<float, Arch>;
  using Native = Primitives<Arch>;
  static constexpr int width = Batch::size;

  struct Mask {
    typename Batch::batch_bool_type value;

    PLUMB_INLINE friend Mask operator&(Mask a, Mask b) { return {a.value & b.value}; }
    PLUMB_INLINE friend Mask operator|(Mask a, Mask b) { return {a.value | b.value}; }
    PLUMB_INLINE friend Mask operator!(Mask a) { return {~a.value}; }
    PLUMB_INLINE friend unsigned bits(Mask a) { return Native::bits(a.value); }
  };

  Batch value;

  Lanes() = default;
  PLUMB_INLINE Lanes(float all) : value(all) {}
  PLUMB_INLINE Lanes(Batch batch) : value(batch) {}

  PLUMB_INLINE static Lanes load(const float* from) { return Batch::load_unaligned(from); }
  PLUMB_INLINE void store(float* to) const { value.store_unaligned(to); }

  template <class Address>
  PLUMB_INLINE static void load_quads(const Address& at, Lanes (&out)[4]) {
    const Lanes rows[4] = {Batch(Native::load_row(at, 0)), Batch(Native::load_row(at, 1)),
                           Batch(Native::load_row(at, 2)), Batch(Native::load_row(at, 3))};
    transpose(rows, out);
  }

  template <class Address>
  PLUMB_INLINE static void store_quads(const Address& at, const Lanes (&in)[4]) {
    Lanes rows[4];
    transpose(in, rows);
    Native::store_row(at, 0, rows[0].value);
    Native::store_row(at, 1, rows[1].value);
    Native::store_row(at, 2, rows[2].value);
    Native::store_row(at, 3, rows[3].value);
  }

  PLUMB_INLINE friend Lanes operator+(Lanes a, Lanes b) { return a.value + b.value; }
  PLUMB_INLINE friend Lanes operator-(Lanes a, Lanes b) { return a.value - b.value; }
  PLUMB_INLINE friend Lanes operator*(Lanes a, Lanes b) { return a.value * b.value; }
  PLUMB_INLINE friend Lanes operator/(Lanes a, Lanes b) {
    return Batch(Native::divide(a.value, b.value));
  }
  // On AVX-512, xsimd negates by subtracting from 0, which leaves +0 as it is.
  PLUMB_INLINE friend Lanes operator-(Lanes a) { return a.value ^ Batch(-0.0f); }
  PLUMB_INLINE friend Mask operator<(Lanes a, Lanes b) { return {a.value < b.value}; }
  PLUMB_INLINE friend Mask operator<=(Lanes a, Lanes b) { return {a.value <= b.value}; }
  PLUMB_INLINE friend Mask operator>(Lanes a, Lanes b) { return {b.value < a.value}; }
  PLUMB_INLINE friend Mask operator>=(Lanes a, Lanes b) { return {b.value <= a.value}; }
  PLUMB_INLINE friend Lanes min(Lanes a, Lanes b) { return Batch(Native::min(a.value, b.value)); }
  PLUMB_INLINE friend Lanes max(Lanes a, Lanes b) { return Batch(Native::max(a.value, b.value)); }
  PLUMB_INLINE friend Lanes abs(Lanes a) { return xsimd::abs(a.value); }
  PLUMB_INLINE friend Lanes sqrt(Lanes a) { return Batch(Native::sqrt(a.value)); }
  PLUMB_INLINE friend Lanes select(Mask mask, Lanes a, Lanes b) {
    return xsimd::select(mask.value, a.value, b.value);
  }

 private:
  /// A 4 × 4 transpose within each group of four lanes.
  PLUMB_INLINE static void transpose(const Lanes (&in)[4], Lanes (&out)[4]) {
    const auto even_low = Native::zip_low(in[0].value, in[2].value);
    const auto even_high = Native::zip_high(in[0].value, in[2].value);
    const auto odd_low = Native::zip_low(in[1].value, in[3].value);
    const auto odd_high = Native::zip_high(in[1].value, in[3].value);
    out[0] = Batch(Native::zip_low(even_low, odd_low));
    out[1] = Batch(Native::zip_high(even_low, odd_low));
    out[2] = Batch(Native::zip_low(even_high, odd_high));
    out[3] = Batch(Native::zip_high(even_high, odd_high));
  }
};

/// Four lanes on the instruction set that every CPU of the target has, for data that is four wide
/// by nature, such as a tree's nodes.
#if XSIMD_WITH_SSE2
using Float4 = Lanes<xsimd::sse2>;
#elif XSIMD_WITH_NEON64
using Float4 = Lanes<xsimd::neon64>;
#elif XSIMD_WITH_WASM
using Float4 = Lanes<xsimd::wasm>;
#else
#error "Plumb needs SSE2, 64-bit NEON or WebAssembly's SIMD."
#endif

}  // namespace plumb
