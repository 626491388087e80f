// The one function that plumb-runner.wasm imports, and the hook that calls it.

#include <emscripten/stack.h>

#include <cstdint>
#include <utility>

#include "base/heap_guard.hpp"
#include "plumb/scene/runner.h"

using namespace plumb;

extern "C" {

/// Where the stack goes back to when a call runs out of memory. A call from inside a hook must
/// leave the frames of the call around it alone.
std::uintptr_t plumb_guard_stack = 0;

[[clang::import_module("host"), clang::import_name("hook")]] void plumb_host_hook(
    const PlumbHookCall* call);

// The runner links standard error for a game with no `on_error`. Here it always has one, so these
// are never called, and defining them keeps them from being imported.
constexpr int unsupported = 52;
int __wasi_fd_write(int /*file*/, const void* /*parts*/, int /*count*/, void* /*written*/) {
  return unsupported;
}
int __wasi_fd_seek(int /*file*/, std::int64_t /*offset*/, int /*whence*/, void* /*place*/) {
  return unsupported;
}
int __wasi_fd_close(int /*file*/) { return unsupported; }

}  // extern "C"

namespace {

[[gnu::constructor]] void note_stack() { plumb_guard_stack = emscripten_stack_get_base(); }

void call_host(void* /*context*/, const PlumbHookCall* call) {
  const std::uintptr_t outer = std::exchange(plumb_guard_stack, emscripten_stack_get_current());
  std::uint64_t* const tag = heap_guard.world_tag;
  plumb_host_hook(call);
  plumb_guard_stack = outer;
  heap_guard.world_tag = tag;
  heap_guard.stake = Stake::World;
}

}  // namespace

/// For `plumb_runner_create`.
extern "C" [[clang::export_name("plumb_runner_host_hook")]] PlumbHook plumb_runner_host_hook() {
  return call_host;
}
