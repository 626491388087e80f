#pragma once

// The threads of one step. The first to arrive leads: it runs the stages, and shares out their
// loops. The others help with whatever is on offer until the leader is done. The leader waits only
// for work that somebody has already claimed, so a helper that comes late, or never, costs nothing.
//
// A step has hundreds of loops, so what counts is how few cache lines change hands in each. Every
// counter here only rises, and none is reset. To offer a loop, the leader writes one line. Each
// worker then claims pieces on a line of its own, and reports on a third when it finds no more.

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
  explicit Team(TaskSystem* tasks = nullptr, StageObserver* observer = nullptr);

  /// The most workers there can be.
  std::uint32_t capacity() const { return target_has_threads ? capacity_ : 1; }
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
    convene(call_of(lead));
  }

  /// Whether `for_each` would offer this loop to others.
  bool shares(std::size_t count, std::uint32_t grain) const {
    return target_has_threads && convened_ && count > grain;
  }
  std::uint32_t most_pieces() const { return pieces_per_worker * capacity(); }
  /// The size of the pieces into which it would cut it.
  std::uint32_t piece_size(std::uint32_t count, std::uint32_t grain) const;

  /// Calls `work(begin, end, worker)` on pieces of [0, count), and returns when all are done.
  /// Pieces start at multiples of `grain`, the least that is worth handing to another thread.
  template <class Work>
  void for_each(std::size_t count, std::uint32_t grain, const Work& work) {
    const auto end = static_cast<std::uint32_t>(count);
    if (!shares(end, grain)) {
      if (end > 0) work(0U, end, 0U);
      return;
    }
    share({[](const void* context, std::uint32_t from, std::uint32_t to, std::uint32_t worker) {
             (*static_cast<const Work*>(context))(from, to, worker);
           },
           &work, end, piece_size(end, grain)});
  }

  /// Runs both, in either order or at once. A helper takes the `errand`, which must not use the
  /// team. The leader runs `main`, which may share loops.
  template <class Errand, class Main>
  void alongside(const Errand& errand, const Main& main) {
    const bool shared = size() > 1;
    shared ? offer_errand(call_of(errand)) : errand();
    main();
    if (shared) finish_errand();
  }

 private:
  /// Enough to even out the load, and few enough that claiming them costs little.
  static constexpr std::uint32_t pieces_per_worker = 8;

  struct Call {
    void (*function)(const void* context) = nullptr;
    const void* context = nullptr;

    void operator()() const { function(context); }
  };

  struct Loop {
    void (*work)(const void* context, std::uint32_t begin, std::uint32_t end, std::uint32_t worker);
    const void* context;
    std::uint32_t count;
    std::uint32_t piece_size;
  };

  /// What has been taken of one worker's run of pieces. A worker gets the same part of each loop,
  /// whose data is then still in its cache, unless another finishes early.
  struct alignas(cache_line) Share {
    /// From the top: the number of a loop, then a byte each for those from the back and the front.
    std::atomic<std::uint64_t> taken{0};
  };

  enum class ErrandState : std::uint8_t { None, Offered, Taken };

  template <class Function>
  static Call call_of(const Function& function) {
    return {[](const void* context) { (*static_cast<const Function*>(context))(); }, &function};
  }

  void convene(Call lead);
  void arrive();
  void help(std::uint32_t worker);
  void share(const Loop& loop);
  /// Returns how many it did.
  std::uint32_t work_through_pieces(std::uint64_t offer, std::uint32_t worker);
  void offer_errand(Call errand);
  void run_errand_if_free();
  void finish_errand();

  TaskSystem* tasks_;
  StageObserver* observer_;
  std::uint32_t capacity_;
  std::vector<Share> shares_;
  bool convened_ = false;
  Call lead_;
  Call errand_;
  std::atomic<std::uint32_t> arrivals_{0};

  alignas(cache_line) Loop loop_{};  ///< Read only by a worker that holds one of its pieces.
  /// The number of the latest loop, and in the low two bytes its count of pieces.
  std::atomic<std::uint64_t> offer_{0};
  std::atomic<ErrandState> errand_state_{ErrandState::None};
  std::atomic<bool> dismissed_{false};

  alignas(cache_line) std::atomic<std::uint32_t> done_by_helpers_{0};  ///< Pieces, of all loops.
  alignas(cache_line) std::uint32_t left_to_helpers_ = 0;
};

/// Any worker may get the largest task next time. So that no steady step allocates, this gives one
/// buffer of each as much room as any has.
template <class Scratch, class BufferOf>
void even_out(std::vector<Scratch>& list, const BufferOf& buffer_of) {
  if (!target_has_threads) return;
  std::size_t most = 0;
  for (Scratch& scratch : list) most = std::max(buffer_of(scratch).capacity(), most);
  for (Scratch& scratch : list) buffer_of(scratch).reserve_exactly(most);
}

}  // namespace plumb
