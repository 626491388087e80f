#include <cstdio>
#include <cstdlib>

#include "plumb/result.hpp"

namespace plumb {

void abort_with(const Error& error) {
  std::fprintf(stderr, "plumb: value() of a failed call: %s\n", error.message.c_str());
  std::abort();
}

}  // namespace plumb
