#pragma once

// Union-find over a forest that the caller stores. `parent(item)` gives a reference to an item's
// link, and an item that links to itself is a root. A parent is never above its child in number, so
// a set's root is its lowest item, in whatever order it was joined.

#include <cstdint>
#include <utility>

namespace plumb {

/// Halves the path on its way.
template <class Parent>
std::uint32_t root_of(const Parent& parent, std::uint32_t item) {
  while (parent(item) != item) item = parent(item) = parent(parent(item));
  return item;
}

/// Rem's algorithm: it climbs from both items at once, and stops where their paths meet.
template <class Parent>
inline void join_sets(const Parent& parent, std::uint32_t a, std::uint32_t b) {
  // Two steps up without a branch mostly find that they are joined already.
  a = parent(a) = parent(parent(parent(a)));
  b = parent(b) = parent(parent(parent(b)));
  while (parent(a) != parent(b)) {
    if (parent(a) < parent(b)) std::swap(a, b);
    const std::uint32_t above = std::exchange(parent(a), parent(b));
    if (above == a) return;
    a = above;
  }
}

}  // namespace plumb
