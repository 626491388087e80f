#pragma once

#include <algorithm>
#include <functional>

namespace plumb {

/// Items with equal keys end in no promised order. In WebAssembly it is a heapsort, since each use
/// of the library's usual sort adds kilobytes to what players download.
template <class Items, class KeyOf = std::identity>
void sort_items(Items&& items, KeyOf key_of = {}) {
#ifdef __EMSCRIPTEN__
  std::ranges::make_heap(items, {}, key_of);
  std::ranges::sort_heap(items, {}, key_of);
#else
  std::ranges::sort(items, {}, key_of);
#endif
}

}  // namespace plumb
