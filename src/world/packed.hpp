#pragma once

// A record is hashed as its canonical values laid end to end, never as it lies in memory, where
// padding could hold anything. So a struct's layout is free to change, and the hash is not.
//
// No field can be left out. For the records of the manifest, `pack` is generated. Any other is
// added whole, or is taken apart with a structured binding, which stops compiling when it gains a
// member.

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "base/hash.hpp"

namespace plumb {

/// Tells −0 from 0.
template <class Value>
bool same_bits(const Value& a, const Value& b) {
  using Bytes = std::array<std::byte, sizeof(Value)>;
  return std::bit_cast<Bytes>(a) == std::bit_cast<Bytes>(b);
}

class Packed {
 public:
  /// The values must have no padding of their own.
  template <class... Values>
  void add(const Values&... values) {
    std::byte* next = bytes_ + size_;
    size_ += (sizeof(values) + ...);
    assert(size_ <= sizeof(bytes_));
    ((std::memcpy(next, &values, sizeof(values)), next += sizeof(values)), ...);
  }

  template <class Seed>
  std::uint64_t hash(Seed seed) const {
    return hash_bytes(bytes_, size_, static_cast<std::uint64_t>(seed));
  }

  friend bool operator==(const Packed& a, const Packed& b) {
    return std::ranges::equal(std::span(a.bytes_, a.size_), std::span(b.bytes_, b.size_));
  }

 private:
  /// Room for the most that a snapshot's record can have: 64 rotations, each with its place.
  std::byte bytes_[64 * 17];
  std::size_t size_ = 0;
};

}  // namespace plumb
