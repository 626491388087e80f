#pragma once

// Each use of `std::sort` is compiled anew. Together they would add 38 KB, a tenth, to the gzipped
// WebAssembly, so there it is a Shell sort, which is a few dozen instructions.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>

namespace plumb {

/// With Sedgewick's gaps, 4^k + 3 × 2^(k-1) + 1, no input takes more than n^(4/3) steps.
template <class Item, class KeyOf>
void shell_sort(std::span<Item> items, KeyOf key_of) {
  std::size_t power = 1;
  while (8 * power * power < items.size()) power *= 2;
  for (; power > 0; power /= 2) {
    const std::size_t gap = power == 1 ? 1 : power * power + 3 * power / 2 + 1;
    for (std::size_t next = gap; next < items.size(); ++next) {
      for (std::size_t place = next; place >= gap; place -= gap) {
        Item& later = items[place];
        Item& earlier = items[place - gap];
        if (!(std::invoke(key_of, later) < std::invoke(key_of, earlier))) break;
        std::swap(earlier, later);
      }
    }
  }
}

/// Items with equal keys end in no promised order.
template <class Items, class KeyOf = std::identity>
void sort_items(Items&& items, KeyOf key_of = {}) {
#ifdef __EMSCRIPTEN__
  shell_sort(std::span(std::ranges::data(items), std::ranges::size(items)), key_of);
#else
  std::ranges::sort(items, {}, key_of);
#endif
}

}  // namespace plumb
