// A snapshot crosses the same lossy transport as inputs do, in chunks. On every frame the client
// says which it has, and the host sends again those that should have arrived by then.
#pragma once

#include <array>
#include <bit>
#include <optional>
#include <vector>

#include "net/packet.hpp"

namespace plumb::net {

/// Chunks that may be on their way at once: the bits of `Packet::arrived`.
constexpr Tick chunk_window = 64;

constexpr Tick chunks_in(std::size_t bytes) {
  return static_cast<Tick>((bytes + chunk_bytes - 1) / chunk_bytes);
}

/// Ticks of inputs that a host keeps, so that those since a snapshot outlast its journey: four for
/// each chunk, which allows for 15 kB/s at 60 Hz, but no more memory than the largest snapshot.
inline Tick history_for(std::size_t snapshot_bytes, const Rules& rules) {
  const std::size_t wanted = std::bit_ceil(4 * (snapshot_bytes / chunk_bytes));
  return static_cast<Tick>(std::min(wanted, most_snapshot_bytes / rules.row_size()));
}

struct Upload {
  std::vector<std::byte> bytes{};
  Tick tick = 0;
  Tick wanted = 0;
  std::uint64_t arrived = 0;

  struct Sending {
    Tick chunk = -1;
    Tick frame = 0;
  };
  std::array<Sending, chunk_window> latest{};

  /// A chunk that is neither there nor on its way. It then counts as sent.
  std::optional<Tick> take_due(Tick frame, Tick patience) {
    const Tick end = std::min(wanted + chunk_window, chunks_in(bytes.size()));
    for (Tick chunk = wanted; chunk < end; ++chunk) {
      Sending& sending = latest[chunk % chunk_window];
      const bool on_its_way = sending.chunk == chunk && frame <= sending.frame + patience;
      if (on_its_way || ((arrived >> (chunk - wanted)) & 1U) != 0) continue;
      sending = {chunk, frame};
      return chunk;
    }
    return std::nullopt;
  }

  Bytes data_of(Tick chunk) const {
    const Bytes rest = Bytes(bytes).subspan(static_cast<std::size_t>(chunk) * chunk_bytes);
    return rest.first(std::min(chunk_bytes, rest.size()));
  }
};

/// Its memory grows with what has arrived, whatever size is claimed.
struct Download {
  std::vector<std::byte> bytes{};
  std::size_t total = 0;
  Tick epoch = 0;
  Tick tick = 0;
  Tick wanted = 0;
  std::uint64_t arrived = 0;

  bool complete() const { return total > 0 && wanted == chunks_in(total); }
  bool fits(const Packet& packet) const {
    return total == 0 || (total == packet.total && tick == packet.tick);
  }

  void take(const Packet& packet) {
    total = packet.total;
    epoch = packet.epoch;
    tick = packet.tick;
    if (packet.chunk < wanted || packet.chunk >= wanted + chunk_window) return;
    const std::size_t offset = static_cast<std::size_t>(packet.chunk) * chunk_bytes;
    bytes.resize(std::max(bytes.size(), offset + packet.data.size()));
    std::copy(packet.data.begin(), packet.data.end(), &bytes[offset]);
    arrived |= std::uint64_t{1} << (packet.chunk - wanted);
    for (; (arrived & 1U) != 0; arrived >>= 1U) ++wanted;
  }
};

}  // namespace plumb::net
