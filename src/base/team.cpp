#include "base/team.hpp"

#include <optional>
#include <thread>

#include "simd/float_mode.hpp"

namespace plumb {
namespace {

/// In an offer and in a share, the bits below the number of the loop.
constexpr std::uint64_t count_bits = 0xFFFF;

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

// The owner takes from the front and others from the back, so each keeps to its own memory. A share
// that still names an earlier loop is whole. One that names a later loop tells that this is over.
std::optional<std::uint32_t> claim(std::atomic<std::uint64_t>& taken, std::uint64_t offer,
                                   std::uint32_t size, bool from_front) {
  std::uint64_t seen = taken.load(std::memory_order_relaxed);
  while (seen <= (offer | count_bits)) {
    const std::uint64_t now = std::max(seen, offer & ~count_bits);
    const auto front = static_cast<std::uint32_t>(now & 0xFFU);
    const auto back = static_cast<std::uint32_t>((now >> 8U) & 0xFFU);
    if (front + back == size) break;
    if (taken.compare_exchange_weak(seen, now + (from_front ? 1 : 0x100),
                                    std::memory_order_relaxed)) {
      return from_front ? front : size - 1 - back;
    }
  }
  return std::nullopt;
}

}  // namespace

Team::Team(TaskSystem* tasks, StageObserver* observer)
    : tasks_(tasks),
      observer_(observer),
      capacity_(tasks != nullptr ? static_cast<std::uint32_t>(tasks->worker_count()) : 1),
      shares_(capacity_) {}

void Team::convene(Call lead) {
  if (capacity() == 1) return lead();
  lead_ = lead;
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
  if (worker > 0) return help(worker);
  lead_();
  dismissed_.store(true, std::memory_order_release);
}

void Team::help(std::uint32_t worker) {
  while (!dismissed_.load(std::memory_order_acquire)) {
    run_errand_if_free();
    const std::uint64_t offer = offer_.load(std::memory_order_acquire);
    if (const std::uint32_t done = work_through_pieces(offer, worker); done > 0) {
      done_by_helpers_.fetch_add(done, std::memory_order_release);
    }
    wait_until([&] {
      return offer_.load(std::memory_order_relaxed) != offer ||
             errand_state_.load(std::memory_order_relaxed) == ErrandState::Offered ||
             dismissed_.load(std::memory_order_relaxed);
    });
  }
}

std::uint32_t Team::piece_size(std::uint32_t count, std::uint32_t grain) const {
  const std::uint32_t most = most_pieces() * grain;
  return count <= most ? grain : grain * ((count + most - 1) / most);
}

void Team::share(const Loop& loop) {
  if (observer_ != nullptr) observer_->sharing_began();
  const std::uint32_t pieces = (loop.count + loop.piece_size - 1) / loop.piece_size;
  const std::uint64_t offer = (offer_.load(std::memory_order_relaxed) | count_bits) + 1 + pieces;
  loop_ = loop;
  offer_.store(offer, std::memory_order_release);

  const std::uint32_t left = pieces - work_through_pieces(offer, 0);
  left_to_helpers_ += left;
  wait_until([&] { return done_by_helpers_.load(std::memory_order_acquire) == left_to_helpers_; });
  if (observer_ != nullptr) observer_->sharing_ended();
}

std::uint32_t Team::work_through_pieces(std::uint64_t offer, std::uint32_t worker) {
  const auto pieces = static_cast<std::uint32_t>(offer & count_bits);
  const auto start_of = [&](std::uint32_t owner) {
    return (pieces * owner + capacity_ - 1) / capacity_;
  };
  std::uint32_t done = 0;
  std::uint32_t owner = worker;
  do {
    const std::uint32_t first = start_of(owner);
    const std::uint32_t size = start_of(owner + 1) - first;
    while (const auto piece = claim(shares_[owner].taken, offer, size, owner == worker)) {
      const std::uint32_t begin = (first + *piece) * loop_.piece_size;
      loop_.work(loop_.context, begin, std::min(begin + loop_.piece_size, loop_.count), worker);
      ++done;
    }
    owner = owner + 1 < capacity_ ? owner + 1 : 0;
  } while (owner != worker && done < pieces);
  return done;
}

void Team::offer_errand(Call errand) {
  assert(errand_state_ == ErrandState::None);
  errand_ = errand;
  errand_state_.store(ErrandState::Offered, std::memory_order_release);
}

void Team::run_errand_if_free() {
  ErrandState state = errand_state_.load(std::memory_order_relaxed);
  if (state != ErrandState::Offered || !errand_state_.compare_exchange_strong(
                                           state, ErrandState::Taken, std::memory_order_acquire)) {
    return;
  }
  errand_();
  errand_state_.store(ErrandState::None, std::memory_order_release);
}

void Team::finish_errand() {
  if (observer_ != nullptr) observer_->sharing_began();
  run_errand_if_free();
  wait_until([&] { return errand_state_.load(std::memory_order_acquire) == ErrandState::None; });
  if (observer_ != nullptr) observer_->sharing_ended();
}

}  // namespace plumb
