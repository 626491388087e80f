#pragma once

#include <cstdint>

#include "plumb/body.hpp"

namespace plumb {

/// Two bodies, the lower id in the high half: the order of events.
using BodyPairKey = std::uint64_t;

constexpr BodyPairKey body_pair_key(BodyId one, BodyId other) {
  const auto a = static_cast<BodyPairKey>(one);
  const auto b = static_cast<BodyPairKey>(other);
  return a < b ? (a << 32U) | b : (b << 32U) | a;
}

constexpr BodyId first_body(BodyPairKey key) { return static_cast<BodyId>(key >> 32U); }
constexpr BodyId second_body(BodyPairKey key) { return static_cast<BodyId>(key & 0xFFFFFFFF); }

}  // namespace plumb
