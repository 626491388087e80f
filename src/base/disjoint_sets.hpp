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

/// The same on many threads at once. Only a root is given a new set, and only by the thread that
/// finds it a root still. Any other link may be shortened by anyone, since all ancestors will do.
template <class Parent>
inline void join_sets_atomically(const Parent& parent, std::uint32_t a, std::uint32_t b) {
  const auto above = [&](std::uint32_t item) {
    return __atomic_load_n(&parent(item), __ATOMIC_RELAXED);
  };
  for (;;) {
    std::uint32_t above_a = above(a);
    std::uint32_t above_b = above(b);
    if (above_a == above_b) return;
    if (above_a < above_b) {
      std::swap(a, b);
      std::swap(above_a, above_b);
    }
    if (above_a != a) {
      const std::uint32_t next = above(above_a);
      if (next != above_a) __atomic_store_n(&parent(a), next, __ATOMIC_RELAXED);
      a = above_a;
    } else if (__atomic_compare_exchange_n(&parent(a), &above_a, above_b, true, __ATOMIC_RELAXED,
                                           __ATOMIC_RELAXED)) {
      return;
    }
  }
}

}  // namespace plumb
