#include "base/team.hpp"

#include <optional>
#include <thread>

#include "simd/float_mode.hpp"

namespace plumb {
namespace {

/// Enough to even out the load, and few enough that claiming them costs little.
constexpr std::uint32_t pieces_per_worker = 8;

/// Spins first, since most waits are under a microsecond. Then it yields: with more threads than
/// cores, the one being waited for may need this core.
template <class Condition>
void wait_until(const Condition& condition) {
  for (int spins = 0; !condition(); spins = std::min(spins + 1, 256)) {
    if (spins < 256) {
      pause_briefly();
    } else {
      std::this_thread::yield();
    }
  }
}

/// The owner takes from the front and others from the back, so each keeps to its own memory.
std::optional<std::uint32_t> claim(std::atomic<std::uint64_t>& pieces, bool from_front) {
  std::uint64_t seen = pieces.load(std::memory_order_relaxed);
  for (;;) {
    const auto first = static_cast<std::uint32_t>(seen);
    const auto end = static_cast<std::uint32_t>(seen >> 32U);
    if (first == end) return std::nullopt;
    const std::uint64_t rest = from_front ? seen + 1 : seen - (std::uint64_t{1} << 32U);
    if (pieces.compare_exchange_weak(seen, rest, std::memory_order_acquire)) {
      return from_front ? first : end - 1;
    }
  }
}

}  // namespace

Team::Team(TaskSystem* tasks)
    : tasks_(tasks),
      shares_(tasks != nullptr ? static_cast<std::size_t>(tasks->worker_count()) : 1) {}

void Team::convene(void (*lead)(const void*), const void* context) {
  if (capacity() == 1) {
    lead(context);
    return;
  }
  lead_ = lead;
  lead_context_ = context;
  arrivals_.store(0, std::memory_order_relaxed);
  dismissed_.store(false, std::memory_order_relaxed);
  convened_ = true;
  tasks_->run(
      static_cast<int>(capacity()), [](void* team) { static_cast<Team*>(team)->arrive(); }, this);
  convened_ = false;
}

void Team::arrive() {
  const FloatMode mode;
  const std::uint32_t worker = arrivals_.fetch_add(1, std::memory_order_relaxed);
  if (worker > 0) {
    help(worker);
    return;
  }
  lead_(lead_context_);
  dismissed_.store(true, std::memory_order_release);
}

void Team::help(std::uint32_t worker) {
  while (!dismissed_.load(std::memory_order_acquire)) {
    const std::uint32_t seen = loops_offered_.load(std::memory_order_acquire);
    work_through_pieces(worker);
    wait_until([&] {
      return loops_offered_.load(std::memory_order_relaxed) != seen ||
             dismissed_.load(std::memory_order_relaxed);
    });
  }
}

void Team::share(Loop loop) {
  const std::uint32_t grains = (loop.count + loop.piece_size - 1) / loop.piece_size;
  const std::uint32_t most_pieces = pieces_per_worker * capacity();
  loop.piece_size *= (grains + most_pieces - 1) / most_pieces;
  const std::uint64_t pieces = (loop.count + loop.piece_size - 1) / loop.piece_size;

  loop_ = loop;
  pieces_left_.store(static_cast<std::uint32_t>(pieces), std::memory_order_relaxed);
  const auto start_of = [&](std::uint32_t worker) {
    return (pieces * worker + capacity() - 1) / capacity();
  };
  for (std::uint32_t worker = 0; worker < capacity(); ++worker) {
    shares_[worker].pieces.store(start_of(worker) | (start_of(worker + 1) << 32U),
                                 std::memory_order_release);
  }
  loops_offered_.fetch_add(1, std::memory_order_release);

  work_through_pieces(0);
  wait_until([&] { return pieces_left_.load(std::memory_order_acquire) == 0; });
}

void Team::work_through_pieces(std::uint32_t worker) {
  std::uint32_t done = 0;
  for (std::uint32_t distance = 0; distance < capacity(); ++distance) {
    Share& share = shares_[(worker + distance) % capacity()];
    while (const std::optional<std::uint32_t> piece = claim(share.pieces, distance == 0)) {
      const std::uint32_t begin = *piece * loop_.piece_size;
      loop_.work(loop_.context, begin, std::min(begin + loop_.piece_size, loop_.count), worker);
      ++done;
    }
  }
  if (done > 0) pieces_left_.fetch_sub(done, std::memory_order_release);
}

}  // namespace plumb
