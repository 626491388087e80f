#pragma once

#include <cstdint>

#include "math/position.hpp"

namespace plumb::testing {

/// The same numbers with every standard library, which <random>'s distributions do not give.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// Steele, Lea and Flood's SplitMix64.
  std::uint64_t bits() {
    state_ += 0x9E3779B97F4A7C15ULL;
    std::uint64_t mixed = (state_ ^ (state_ >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBULL;
    return mixed ^ (mixed >> 31U);
  }

  std::uint32_t below(std::uint64_t count) { return static_cast<std::uint32_t>(bits() % count); }

  float between(float low, float high) {
    return low + (high - low) * (static_cast<float>(bits() >> 40U) * 0x1p-24f);
  }

  bool chance(float probability) { return between(0, 1) < probability; }

  Vec3 vector(float low, float high) {
    return {between(low, high), between(low, high), between(low, high)};
  }

  Vec3 direction() {
    for (;;) {
      const Vec3 candidate = vector(-1, 1);
      if (length(candidate) > 0.1f && length(candidate) <= 1) return normalized(candidate);
    }
  }

  Quat rotation() {
    for (;;) {
      const Quat candidate{between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)};
      const float size = length_squared(candidate);
      if (size > 0.01f && size <= 1) return normalized(candidate);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace plumb::testing
