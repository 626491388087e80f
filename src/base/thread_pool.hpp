#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "plumb/execution.hpp"

namespace plumb {

/// The task system of a world that was given none. Its threads sleep between steps, unless the next
/// follows at once.
class ThreadPool final : public TaskSystem {
 public:
  /// The thread that calls `run` is one of the `workers`.
  explicit ThreadPool(int workers);
  ~ThreadPool() override;

  int worker_count() const override { return static_cast<int>(threads_.size()) + 1; }
  void run(int count, Task task, void* context) override;

 private:
  void serve();
  void run_waiting_calls(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::condition_variable work_finished_;
  Task task_ = nullptr;
  void* context_ = nullptr;
  // These two are written under the mutex, and watched without it by a thread that is about to
  // sleep.
  std::atomic<int> waiting_calls_{0};
  std::atomic<int> running_calls_{0};
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace plumb
