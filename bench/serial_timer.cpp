#include "bench/serial_timer.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

namespace plumb::bench {
namespace {

/// A shorter lap cannot have lost its core to another program.
constexpr double least_interrupted_ms = 0.05;

double thread_cpu_ms() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

}  // namespace

void SerialTimer::run(int count, Task task, void* context) {
  for (int call = 0; call < count; ++call) task(context);
}

void SerialTimer::step_begins() {
  cpu_ms_ = thread_cpu_ms();
  lap_start_ = Clock::now();
}

// The thread's own clock takes a call to the system, which is longer than most laps.
double SerialTimer::lap() {
  const Clock::time_point start = std::exchange(lap_start_, Clock::now());
  const double ms = std::chrono::duration<double, std::milli>(lap_start_ - start).count();
  const double before = cpu_ms_;
  cpu_ms_ += ms;
  if (ms < least_interrupted_ms) return ms;
  step_begins();
  return std::clamp(cpu_ms_ - before, 0.0, ms);
}

void SerialTimer::stage_finished(std::string_view name) {
  add_time(stages_, name, std::exchange(serial_ms_, 0) + lap());
}

double SerialTimer::share() const {
  double serial_ms = 0;
  for (const StageTime& stage : stages_) serial_ms += stage.ms;
  return serial_ms / (serial_ms + shared_ms_);
}

}  // namespace plumb::bench
