// What the libraries would ask of their host, answered here so that plumb.wasm imports nothing.

#include <cstddef>

extern "C" void emscripten_notify_memory_growth(std::size_t /*memory*/) {}
