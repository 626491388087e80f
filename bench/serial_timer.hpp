#pragma once

// Measures how much of a step no other thread could help with, on any number of cores.
//
// It is the world's task system, and runs its tasks in turn. So the leader does all the work and
// never waits, and the step tells it which stretches it had offered to others.

#include <chrono>
#include <vector>

#include "bench/measure.hpp"

namespace plumb::bench {

class SerialTimer final : public TaskSystem, public StageObserver {
 public:
  explicit SerialTimer(int workers) : workers_(workers) { stages_.reserve(64); }

  int worker_count() const override { return workers_; }
  void run(int count, Task task, void* context) override;

  void step_begins();
  void sharing_began() override { serial_ms_ += lap(); }
  void sharing_ended() override { shared_ms_ += lap(); }
  void stage_finished(std::string_view name) override;

  /// The serial time of each stage, in all.
  const std::vector<StageTime>& stages() const { return stages_; }
  /// Of the time of all steps.
  double share() const;

 private:
  using Clock = std::chrono::steady_clock;

  /// ms of this thread's CPU time since the last lap.
  double lap();

  int workers_;
  Clock::time_point lap_start_;
  double cpu_ms_ = 0;     ///< When the lap began.
  double serial_ms_ = 0;  ///< Of this stage.
  double shared_ms_ = 0;
  std::vector<StageTime> stages_;
};

}  // namespace plumb::bench
