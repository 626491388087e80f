#pragma once

#include <cstdint>

namespace plumb {

/// While one exists, this thread rounds to nearest, keeps denormals and traps nothing. Games often
/// set flush-to-zero, so every task and every public call that computes starts with one.
class FloatMode {
 public:
  FloatMode();
  ~FloatMode();
  FloatMode(const FloatMode&) = delete;
  FloatMode& operator=(const FloatMode&) = delete;

 private:
  std::uint64_t host_mode_;
};

/// Tells the core that this thread is waiting in a loop.
void pause_briefly();

}  // namespace plumb
