#include "base/thread_pool.hpp"

#include "simd/float_mode.hpp"

namespace plumb {
namespace {

/// Going to sleep and waking again takes some tens of microseconds, so it first watches for about
/// as long. That bridges the end of a step, and the gap between the steps of a replay.
template <class Condition>
void linger_until(std::unique_lock<std::mutex>& lock, const Condition& condition) {
  constexpr int most_spins = 2000;
  lock.unlock();
  for (int spins = 0; spins < most_spins && !(condition() && lock.try_lock()); ++spins) {
    pause_briefly();
  }
  if (!lock.owns_lock()) lock.lock();
}

}  // namespace

ThreadPool::ThreadPool(int workers) {
  for (int worker = 1; worker < workers; ++worker) threads_.emplace_back([this] { serve(); });
}

ThreadPool::~ThreadPool() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  work_arrived_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::run(int count, Task task, void* context) {
  std::unique_lock lock(mutex_);
  task_ = task;
  context_ = context;
  waiting_calls_ = count;
  work_arrived_.notify_all();
  // The caller also makes the calls that no thread woke in time for.
  run_waiting_calls(lock);
  const auto all_done = [this] { return running_calls_ == 0; };
  linger_until(lock, all_done);
  work_finished_.wait(lock, all_done);
}

void ThreadPool::serve() {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    run_waiting_calls(lock);
    work_finished_.notify_one();
    linger_until(lock, [this] { return waiting_calls_ > 0; });
    work_arrived_.wait(lock, [this] { return closing_ || waiting_calls_ > 0; });
  }
}

void ThreadPool::run_waiting_calls(std::unique_lock<std::mutex>& lock) {
  while (waiting_calls_ > 0) {
    --waiting_calls_;
    ++running_calls_;
    lock.unlock();
    task_(context_);
    lock.lock();
    --running_calls_;
  }
}

}  // namespace plumb
