#include "progress.hpp"

#include <unistd.h>

#include <cstdio>

namespace plumb::cli {

Progress::Progress(std::uint32_t ticks) : ticks_(ticks), is_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (width_ > 0) std::fprintf(stderr, "\r%*s\r", width_, "");
}

void Progress::show(std::uint32_t done) {
  if (!is_terminal_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now - last_shown_ < std::chrono::milliseconds(100)) return;
  last_shown_ = now;
  width_ = std::fprintf(stderr, "\rtick %u of %u (%.0f%%)", done, ticks_, 100.0 * done / ticks_);
}

}  // namespace plumb::cli
