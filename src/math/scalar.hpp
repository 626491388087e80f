#pragma once

// The operations that every target rounds alike. The lane type offers the same names, so vector
// maths is written once for both.

#include <cfloat>
#include <cmath>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Plumb cannot be built with -ffast-math: its results would differ between machines."
#endif
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "Plumb needs floats to be computed in single precision. On 32-bit x86, use SSE2 maths."
#endif

// Besides being faster, forced inlining leaves no copy built for a wide instruction set that the
// linker could pick for a narrow one.
#define PLUMB_INLINE [[gnu::always_inline]] inline
#define PLUMB_INLINE_LAMBDA __attribute__((always_inline))

namespace plumb {

inline constexpr float pi = 3.14159265358979f;

PLUMB_INLINE float min(float a, float b) { return a < b ? a : b; }
PLUMB_INLINE float max(float a, float b) { return a > b ? a : b; }
PLUMB_INLINE float abs(float a) { return __builtin_fabsf(a); }
PLUMB_INLINE float sqrt(float a) { return __builtin_sqrtf(a); }
PLUMB_INLINE float select(bool condition, float a, float b) { return condition ? a : b; }

template <class Number>
PLUMB_INLINE Number clamp(const Number& value, const Number& low, const Number& high) {
  return min(max(value, low), high);
}

/// What is stored goes through this: it removes −0, and values on their way to being denormal.
template <class Number>
PLUMB_INLINE Number flushed(Number value) {
  return select(abs(value) >= Number(1e-20f), value, Number(0.0f));
}

/// 1 / `value`, or 0 if it is too small to invert: a row that nothing can move gets no mass.
template <class Number>
PLUMB_INLINE Number inverse_or_zero(Number value) {
  const Number smallest(1e-30f);
  return select(value > smallest, Number(1.0f) / max(value, smallest), Number(0.0f));
}

}  // namespace plumb
