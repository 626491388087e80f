#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace plumb {

/// Yann Collet's XXH3, which is the same on every machine.
std::uint64_t hash_bytes(const void* bytes, std::size_t count, std::uint64_t seed);

/// The items must have no padding.
template <class Item>
std::uint64_t hash_list(const std::vector<Item>& items, std::uint64_t seed) {
  return hash_bytes(items.data(), items.size() * sizeof(Item), seed);
}

}  // namespace plumb
