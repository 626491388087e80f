#pragma once

#include <chrono>
#include <cstdint>

namespace plumb::cli {

/// A line on standard error, if that is a terminal and the run is long enough to wait for.
class Progress {
 public:
  explicit Progress(std::uint32_t ticks);
  /// Erases the line.
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void show(std::uint32_t done);

 private:
  std::uint32_t ticks_;
  bool is_terminal_;
  int width_ = 0;
  std::chrono::steady_clock::time_point last_shown_ = std::chrono::steady_clock::now();
};

}  // namespace plumb::cli
