#pragma once

// plumb.wasm outlives a shortage of memory. When an allocation fails it abandons the call from C,
// running no destructor, and returns an error. What else that takes depends on what the call has at
// stake just then. capi/wasm_heap.cpp does the work, and no other program uses any of this.

#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace plumb {

enum class Stake : std::uint8_t {
  Nothing,  ///< Nothing has changed, and all that the call has allocated can be freed.
  Store,    ///< What it has allocated belongs to a store that is sound at any allocation.
  World,    ///< A world may be half changed. The call gets the reserve, and after that it is lost.
};

struct HeapGuard {
  /// Does not return. Null unless this program is plumb.wasm.
  void (*abandon)() = nullptr;
  Stake stake = Stake::Nothing;
  std::uint64_t* world_tag = nullptr;  ///< Of the world that the call may change.
  const void* suited_world = nullptr;  ///< One that the reserve is known to be enough for.
  void* reserve = nullptr;
  std::size_t reserve_size = 0;

  void release_reserve() {
    std::free(reserve);
    reserve = nullptr;
    reserve_size = 0;
    suited_world = nullptr;
  }

  /// If there is no room for a reserve this large, it keeps what it had.
  bool hold_reserve(std::size_t size) {
    const std::size_t held = reserve_size;
    if (size <= held || replace_reserve(size)) return true;
    if (held > 0) replace_reserve(held);
    return false;
  }

 private:
  bool replace_reserve(std::size_t size) {
    release_reserve();
    reserve = std::malloc(size);
    reserve_size = reserve != nullptr ? size : 0;
    return reserve != nullptr;
  }
};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): so is the heap.
inline constinit HeapGuard heap_guard;

inline bool heap_is_guarded() {
#ifdef __wasm__
  return heap_guard.abandon != nullptr;
#else
  return false;
#endif
}

}  // namespace plumb
