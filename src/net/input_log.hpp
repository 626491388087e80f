#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "net/rules.hpp"

namespace plumb::net {

/// One player's latest entries, with no gaps. An entry never changes once it is here.
class InputLog {
 public:
  explicit InputLog(std::size_t entry_size, Tick capacity = history_ticks)
      : entry_size_(entry_size),
        capacity_(capacity),
        bytes_(entry_size * static_cast<std::size_t>(capacity)) {}

  /// From now on, keeps at least this many entries.
  void keep(Tick ticks) {
    if (ticks <= capacity_) return;
    InputLog longer(entry_size_, ticks);
    longer.end_ = longer.first_ = oldest();
    while (longer.end_ < end_) {
      const Bytes entry = at(longer.end_);
      longer.append(entry[0] != std::byte{0}, entry.subspan(1));
    }
    *this = std::move(longer);
  }

  /// Forgets everything. `present` is what to predict until there is an entry.
  void restart(Tick tick, bool present) {
    first_ = end_ = tick - 1;
    append(present, {});
  }

  /// The first tick that has no entry.
  Tick end() const { return end_; }
  Tick oldest() const { return std::max(first_, end_ - capacity_); }
  /// From `end()` on, the prediction: the last entry again.
  Bytes at(Tick tick) const { return {&bytes_[offset_of(std::min(tick, end_ - 1))], entry_size_}; }
  bool ends_present() const { return at(end_)[0] != std::byte{0}; }

  /// An empty `input` stands for zeros.
  void append(bool present, Bytes input) {
    std::byte* const entry = &bytes_[offset_of(end_++)];
    entry[0] = static_cast<std::byte>(present);
    std::fill(std::copy(input.begin(), input.end(), entry + 1), entry + entry_size_, std::byte{0});
  }

  void fill(Tick end, bool present, Bytes input) {
    while (end_ < end) append(present, input);
  }

 private:
  std::size_t offset_of(Tick tick) const {
    return static_cast<std::size_t>((tick + capacity_) % capacity_) * entry_size_;
  }

  std::size_t entry_size_;
  Tick capacity_;
  std::vector<std::byte> bytes_;
  Tick first_ = 0;
  Tick end_ = 0;
};

}  // namespace plumb::net
