// What the C and C++ libraries would ask of their host, answered here so that plumb.wasm imports
// nothing. They write only when they are about to abort, and nobody could read it.

#include <cstddef>

#include "plumb/result.hpp"

extern "C" void emscripten_notify_memory_growth(std::size_t /*memory*/) {}

void plumb::abort_with(const Error& /*error*/) { __builtin_trap(); }

void std::__libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }
