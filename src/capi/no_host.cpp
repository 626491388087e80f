// What the libraries would ask of their host, answered here so that plumb.wasm imports
// nothing, and holds no code for printing.

#include <cstddef>

#include "plumb/result.hpp"

extern "C" void emscripten_notify_memory_growth(std::size_t /*memory*/) {}

void plumb::abort_with(const Error& /*error*/) { __builtin_trap(); }
