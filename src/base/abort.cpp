#include <cstdio>
#include <cstdlib>

#include "plumb/result.hpp"

namespace plumb {

void abort_with([[maybe_unused]] const Error& error) {
#ifdef __wasm__
  __builtin_trap();  // The module imports nothing to print with.
#else
  std::fprintf(stderr, "plumb: value() of a failed call: %s\n", error.message.c_str());
  std::abort();
#endif
}

}  // namespace plumb
