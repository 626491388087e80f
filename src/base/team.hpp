#pragma once

// The threads of one step. The first to arrive leads: it runs the stages, and shares out their
// loops. The others help with whatever is on offer until the leader is done. The leader waits only
// for work that somebody has already claimed, so a helper that comes late, or never, costs nothing.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/buffer.hpp"
#include "plumb/execution.hpp"

namespace plumb {

#if defined(__wasm__)
inline constexpr bool target_has_threads = false;
#else
inline constexpr bool target_has_threads = true;
#endif

class Team {
 public:
  /// With no task system, the caller works alone.
  explicit Team(TaskSystem* tasks = nullptr);

  /// The most workers there can be.
  std::uint32_t capacity() const {
    return target_has_threads ? static_cast<std::uint32_t>(shares_.size()) : 1;
  }
  /// How many may take part in a loop right now.
  std::uint32_t size() const { return convened_ ? capacity() : 1; }

  /// Makes the list hold one item for each worker.
  template <class Scratch>
  void equip(std::vector<Scratch>& list) const {
    if (list.size() != capacity()) list = std::vector<Scratch>(capacity());
  }

  /// Runs `lead()` on one of the team's threads, with the others standing by.
  template <class Lead>
  void convene(const Lead& lead) {
    convene([](const void* context) { (*static_cast<const Lead*>(context))(); }, &lead);
  }

  /// Calls `work(begin, end, worker)` on pieces of [0, count), and returns when all are done.
  /// Pieces start at multiples of `grain`, the least that is worth handing to another thread.
  template <class Work>
  void for_each(std::size_t count, std::uint32_t grain, const Work& work) {
    const auto end = static_cast<std::uint32_t>(count);
    if (!target_has_threads || !convened_ || end <= grain) {
      if (end > 0) work(0U, end, 0U);
      return;
    }
    share({[](const void* context, std::uint32_t from, std::uint32_t to, std::uint32_t worker) {
             (*static_cast<const Work*>(context))(from, to, worker);
           },
           &work, end, grain});
  }

 private:
  struct Loop {
    void (*work)(const void* context, std::uint32_t begin, std::uint32_t end, std::uint32_t worker);
    const void* context;
    std::uint32_t count;
    std::uint32_t piece_size;
  };

  /// A worker's own run of pieces, first in the low half and end in the high. It gets the same
  /// part of each loop, whose data is then still in its cache, unless another finishes early.
  struct alignas(cache_line) Share {
    std::atomic<std::uint64_t> pieces{0};
  };

  void convene(void (*lead)(const void*), const void* context);
  void arrive();
  void help(std::uint32_t worker);
  void share(Loop loop);
  void work_through_pieces(std::uint32_t worker);

  TaskSystem* tasks_;
  std::vector<Share> shares_;
  bool convened_ = false;
  void (*lead_)(const void*) = nullptr;
  const void* lead_context_ = nullptr;
  std::atomic<std::uint32_t> arrivals_{0};

  alignas(cache_line) Loop loop_{};  ///< Read only by a worker that holds one of its pieces.
  std::atomic<std::uint32_t> loops_offered_{0};
  std::atomic<bool> dismissed_{false};
  alignas(cache_line) std::atomic<std::uint32_t> pieces_left_{0};
};

}  // namespace plumb
