#pragma once

#include "math/scalar.hpp"

namespace plumb {

/// The lane type at width 1: plain floats. Every wider one must give these same bits in each lane.
struct OneLane {
  static constexpr int width = 1;

  struct Mask {
    bool value;

    PLUMB_INLINE friend Mask operator&(Mask a, Mask b) { return {a.value && b.value}; }
    PLUMB_INLINE friend Mask operator|(Mask a, Mask b) { return {a.value || b.value}; }
    PLUMB_INLINE friend Mask operator!(Mask a) { return {!a.value}; }
    /// One bit for each lane, the first lane lowest.
    PLUMB_INLINE friend unsigned bits(Mask a) { return a.value ? 1U : 0U; }
  };

  float value;

  OneLane() = default;
  PLUMB_INLINE OneLane(float all) : value(all) {}

  PLUMB_INLINE static OneLane load(const float* from) { return *from; }
  PLUMB_INLINE void store(float* to) const { *to = value; }

  /// Transposes: `at(lane)` points to four floats, of which `out[i]` gets the i-th in that lane.
  template <class Address>
  PLUMB_INLINE static void load_quads(const Address& at, OneLane (&out)[4]) {
    __builtin_memcpy(static_cast<void*>(out), at(0), sizeof(out));
  }

  template <class Address>
  PLUMB_INLINE static void store_quads(const Address& at, const OneLane (&in)[4]) {
    __builtin_memcpy(at(0), in, sizeof(in));
  }

  PLUMB_INLINE friend OneLane operator+(OneLane a, OneLane b) { return a.value + b.value; }
  PLUMB_INLINE friend OneLane operator-(OneLane a, OneLane b) { return a.value - b.value; }
  PLUMB_INLINE friend OneLane operator*(OneLane a, OneLane b) { return a.value * b.value; }
  PLUMB_INLINE friend OneLane operator/(OneLane a, OneLane b) { return a.value / b.value; }
  PLUMB_INLINE friend OneLane operator-(OneLane a) { return -a.value; }
  PLUMB_INLINE friend Mask operator<(OneLane a, OneLane b) { return {a.value < b.value}; }
  PLUMB_INLINE friend Mask operator<=(OneLane a, OneLane b) { return {a.value <= b.value}; }
  PLUMB_INLINE friend Mask operator>(OneLane a, OneLane b) { return {a.value > b.value}; }
  PLUMB_INLINE friend Mask operator>=(OneLane a, OneLane b) { return {a.value >= b.value}; }
  PLUMB_INLINE friend OneLane min(OneLane a, OneLane b) { return a.value < b.value ? a : b; }
  PLUMB_INLINE friend OneLane max(OneLane a, OneLane b) { return a.value > b.value ? a : b; }
  PLUMB_INLINE friend OneLane abs(OneLane a) { return __builtin_fabsf(a.value); }
  PLUMB_INLINE friend OneLane sqrt(OneLane a) { return __builtin_sqrtf(a.value); }
  PLUMB_INLINE friend OneLane select(Mask mask, OneLane a, OneLane b) { return mask.value ? a : b; }
};

}  // namespace plumb
