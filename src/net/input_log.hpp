#pragma once

#include <algorithm>
#include <vector>

#include "net/rules.hpp"

namespace plumb::net {

/// One player's latest entries, with no gaps. An entry never changes once it is here.
class InputLog {
 public:
  explicit InputLog(std::size_t entry_size)
      : entry_size_(entry_size), bytes_(entry_size * history_ticks) {}

  /// Forgets everything. `present` is what to predict until there is an entry.
  void restart(Tick tick, bool present) {
    end_ = tick - 1;
    append(present, {});
  }

  /// The first tick that has no entry.
  Tick end() const { return end_; }
  Tick oldest() const { return end_ - history_ticks; }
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
    return static_cast<std::size_t>((tick + history_ticks) % history_ticks) * entry_size_;
  }

  std::size_t entry_size_;
  std::vector<std::byte> bytes_;
  Tick end_ = 0;
};

}  // namespace plumb::net
