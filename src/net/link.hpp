#pragma once

#include <array>
#include <bit>
#include <memory>
#include <optional>
#include <vector>

#include "net/packet.hpp"

namespace plumb::net {

// A snapshot crosses the same lossy transport as inputs do, in chunks. On every frame the client
// says which it has, and the host sends again those that should have arrived by then.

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

/// How far away a peer is, and how far behind, with frames for a clock. Each packet echoes the
/// newest frame that its sender has seen, which gives the round trip as NTP finds it.
class Timing {
 public:
  /// The peer's newest tick.
  Tick tick() const { return tick_; }
  Tick round_trip() const { return (round_trip_ + unit / 2) / unit; }
  Tick echo(Tick frame) const { return newest_ == 0 ? 0 : newest_ + frame - arrived_; }

  /// One frame in this many should wait for the peer, or none if 0. Small leads are mostly jitter.
  Tick frames_per_wait() const {
    return lead_ < 3 * unit / 2 ? 0 : std::max<Tick>(2, 12 * unit / lead_);
  }
  /// Packets will show it only gradually that this peer has waited, or has skipped ahead.
  void shift(Tick ticks) { lead_ += ticks * unit; }

  /// For a peer whose frames may count from 0 again.
  void restart(Tick tick) {
    tick_ = tick;
    newest_ = 0;
    lead_ = 0;
  }

  void note(const Packet& packet, Tick frame, Tick own_tick) {
    if (packet.frame <= newest_) return;
    newest_ = packet.frame;
    arrived_ = frame;
    if (packet.echo != 0) {
      const Tick sample = unit * std::clamp<Tick>(frame - packet.echo, 0, most_prediction);
      round_trip_ += measured_ ? (sample - round_trip_) / smoothing : sample;
      measured_ = true;
    }
    if (packet.kind != PacketKind::Inputs) return;
    tick_ = packet.tick;
    const Tick ahead = std::clamp<Tick>(own_tick - tick_, -most_prediction, most_prediction);
    lead_ += (unit * ahead - round_trip_ / 2 - lead_) / smoothing;
  }

 private:
  static constexpr Tick unit = 256;  ///< Of the two averages, to a tick.
  static constexpr Tick smoothing = 16;

  Tick tick_ = 0;
  Tick newest_ = 0;
  Tick arrived_ = 0;
  Tick round_trip_ = 0;
  Tick lead_ = 0;
  bool measured_ = false;
};

enum class LinkState : std::uint8_t {
  Closed,
  Wanting,  ///< A client needs a snapshot. On the client, this lasts until it has loaded one.
  Sending,  ///< The host has made it.
  Live,
};

/// What a peer knows of another.
struct Link {
  LinkState state = LinkState::Closed;
  Tick epoch = 0;
  Tick heard = 0;   ///< The frame of its last packet.
  Tick stalls = 0;  ///< Frames that have waited for it.
  Timing timing{};
  std::unique_ptr<Upload> upload{};

  std::array<Tick, most_players> ends{};  ///< Of its logs.
  std::uint32_t dropped = 0;              ///< The players that it has dropped, in a mesh.

  bool awaited = false;  ///< Whether a host takes its inputs, rather than writing it absent.
  Tick overdue = 0;      ///< Frames for which a host has wanted its next input above all others.

  Tick checked = 0;      ///< Its hashes have been compared with ours up to here.
  Tick hash_wanted = 0;  ///< And ours with its.
  Tick desync = -1;      ///< The first tick that differed.
  bool desync_reported = false;

  /// Inputs and hashes flow from this tick on.
  void restart(Tick tick) {
    timing.restart(tick);
    ends.fill(tick);
    checked = hash_wanted = tick;
    desync = -1;
    desync_reported = false;
  }

  void leave_for(LinkState next) {
    state = next;
    awaited = false;
    upload.reset();
  }
};

}  // namespace plumb::net
